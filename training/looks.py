"""How a made-up set looks. Most are near a set that is sold, and the rest are there so that no colour is assumed."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

import numpy as np

from scorekeeper.photo.arrays import Floats

_BOARDS = ("cfc4a8", "d8cdb8", "b09870", "3f7f45", "1f6f60", "7fb5a0", "e0a820", "7a2030", "e8e8e4", "a0a4a8", "22242c")
_LINES = ("f4f0e8", "f4f0e8", "ffffff", "202020", "d8b050")
_PREMIUMS = {"d": "98c8e8", "t": "2070b8", "q": "80c070", "D": "f0a8b0", "T": "d83038", "Q": "f08020"}
_LIGHT_TILES = ("f0e6c8", "f0e6c8", "f6f6f2", "f6f6f2", "e0c090", "d8b890", "c08850", "b06830", "f0d860")
_DARK_TILES = ("18181c", "701828", "183878", "205030", "c02830", "503020")
_DARK_INKS = ("101010", "101010", "101010", "302018", "14452c", "202860")
_LIGHT_INKS = ("ffffff", "f0e8d0", "e8c860")


@dataclass(frozen=True)
class BoardLook:
    """Lengths are in squares."""

    colour: Floats
    frame: Floats
    line_colour: Floats
    line_width: float
    line_shadow: float  # How dark the shadow of a raised grid is, from 0 to 1.
    premiums: dict[str, Floats]
    premium_corner: int  # As `rounded_square` takes it.
    teeth: bool
    folds: bool
    labels: str  # "none", "words", "short", "number" or "dots".
    label_ink: Floats
    label_degrees: int
    font: Path


@dataclass(frozen=True)
class TileLook:
    """Lengths are in squares."""

    colour: Floats
    ink: Floats
    wooden: bool
    size: Floats
    corner: int  # As `rounded_square` takes it.
    rim: float  # The brightness of a tile's edge, with its face as 1.
    side: float  # The same for its side, which shows when the camera is not above it.
    lean: Floats  # How far the face seems to lie from the tile's foot, across and down.
    shadow: Floats
    shadow_depth: float
    untidiness: float  # From 0 for tiles that are held in place, to 1.
    dimples: Floats  # The places of the hollows that some tiles have, so that they can be stacked.
    font: Path
    letter_size: Floats
    letter_at: Floats
    value_size: float  # 0 if the tiles have no values.
    value_at: Floats
    blank_mark: str  # "none", "emblem", "star", "dot", "zero" or "logo".


def board_look(random: Random, fonts: Sequence[Path]) -> BoardLook:
    colour = _near(random, _BOARDS)
    lines = _near(random, _LINES) if random.random() < 0.8 else colour * random.uniform(0.5, 1.3)
    return BoardLook(
        colour=colour,
        frame=random.choice([colour, _near(random, _BOARDS), _near(random, _LINES)]),
        line_colour=lines,
        line_width=random.choice([random.uniform(0.015, 0.06), random.uniform(0.04, 0.16)]),
        line_shadow=random.choice([0, 0, random.uniform(0.1, 0.6)]),
        premiums={kind: _near(random, [usual], spread=22) for kind, usual in _PREMIUMS.items()},
        premium_corner=random.choice([0, 0, 0, 0, 3, 8, 20]),
        teeth=random.random() < 0.5,
        folds=random.random() < 0.3,
        labels=random.choice(["none", *["words"] * 5, "short", "short", "number", "dots"]),
        label_ink=_near(random, ["101010", "101010", "ffffff"]),
        label_degrees=random.choice([0, 0, 0, 90, 180, 270, 45]),
        font=random.choice(fonts),
    )


def tile_look(random: Random, fonts: Sequence[Path], board: BoardLook) -> TileLook:
    colour = _near(random, _DARK_TILES if random.random() < 0.15 else _LIGHT_TILES, spread=8)
    if random.random() < 0.15:  # Wood on beige is common, and the hardest to see.
        colour = board.colour * random.uniform(0.8, 1.05) + scatter(random, 8, 3)
    height = random.uniform(0.36, 0.66)
    return TileLook(
        colour=colour,
        ink=_near(random, _DARK_INKS if colour.mean() > 95 else _LIGHT_INKS, odd=0),
        wooden=random.random() < 0.45,
        size=random.uniform(0.84, 0.99) + scatter(random, 0.015),
        corner=random.choice([0, 1, 2, 3, 5, 7]),
        rim=random.choice([random.uniform(0.55, 0.95), random.uniform(0.8, 1.15)]),
        side=random.uniform(0.45, 0.95),
        lean=np.clip(scatter(random, random.choice([0.03, 0.07, 0.15])), -0.32, 0.32),
        shadow=scatter(random, 0.06),
        shadow_depth=random.uniform(0.05, 0.7),
        untidiness=random.random(),
        dimples=_dimples(random),
        font=random.choice(fonts),
        letter_size=np.array([height * random.uniform(0.78, 1.15), height]),
        letter_at=scatter(random, 0.025) - (0.03, 0.02),
        value_size=random.uniform(0.11, 0.23) if random.random() < 0.93 else 0,
        value_at=np.array(
            [random.uniform(0.19 + height / 6, 0.35), random.uniform(0.2, 0.34) * random.choice([1] * 24 + [-1])]
        ),
        blank_mark=random.choice(["none"] * 10 + ["emblem"] * 3 + ["star", "dot", "zero", "logo"]),
    )


def _dimples(random: Random) -> Floats:
    across, above, below = random.uniform(0.16, 0.32), -random.uniform(0.27, 0.37), random.uniform(0.25, 0.37)
    top = [(-across, above), (across, above)]
    patterns = [[*top, (-across, below), (across, below)], [*top, (0, below)], [(0, above), (0, below)]]
    return np.array(random.choice(patterns) if random.random() < 0.3 else [])


def _near(random: Random, colours: Sequence[str], spread: float = 12, odd: float = 0.12) -> Floats:
    """Return a colour near one of these, or with the chance `odd` any colour at all."""
    if random.random() < odd:
        return np.array([random.uniform(0, 255) for _ in range(3)])
    usual = np.array(list(bytes.fromhex(random.choice(colours))))
    return np.array(np.clip(usual + scatter(random, spread, 3), 0, 255))


def scatter(random: Random, spread: float, count: int = 2) -> Floats:
    """Return random numbers around 0."""
    return np.array([random.gauss(0, spread) for _ in range(count)])
