"""Drawing a board and its tiles from straight above, in a frame one square wide."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import NamedTuple

import cv2
import numpy as np

from scorekeeper.game.equipment.board import PREMIUMS, Square, column_name
from scorekeeper.game.equipment.tiles import BLANK
from scorekeeper.photo.arrays import Floats
from training.looks import BoardLook, TileLook, scatter
from training.stamps import UNIT, disc, emblem, lettering, paint, rotation, rounded_square, stamp, star, teeth

SQUARE = 44  # Pixels.

_BLACK = np.zeros(3)
_LABELS = (
    ("DOUBLE", "TRIPLE", "LETTER\nSCORE", "WORD\nSCORE"),
    ("DOUBLE", "TRIPLE", "LETTER", "WORD"),
    ("2x", "3x", "LETTER", "WORD"),
    ("DOPPELTER", "DREIFACHER", "BUCHSTABEN\nWERT", "WORT\nWERT"),
    ("PODWOJNA", "POTROJNA", "PREMIA\nLITEROWA", "PREMIA\nSLOWNA"),
    ("LETTRE", "LETTRE", "COMPTE\nDOUBLE", "COMPTE\nTRIPLE"),
    ("DOBLE", "TRIPLE", "TANTO DE\nLETRA", "TANTO DE\nPALABRA"),
)


class DrawnTile(NamedTuple):
    face: str  # A letter, or `BLANK`.
    value: int
    quarter_turns: int = 0


def middle_of(square: Square) -> Floats:
    """Return the pixel in the middle of a square, across and down."""
    return np.array([(line + 1.5) * SQUARE - 0.5 for line in reversed(square)])


def draw_board(rows: Sequence[str], look: BoardLook, random: Random) -> Floats:
    """Draw an empty board, whose rows are as `BoardLayout` has them."""
    side = (len(rows) + 2) * SQUARE
    picture = np.empty((side, side, 3), np.float32)
    picture[:] = look.frame
    picture[SQUARE:-SQUARE, SQUARE:-SQUARE] = look.colour
    premiums = [((r, c), kind) for r, row in enumerate(rows) for c, kind in enumerate(row) if kind != "."]
    for square, kind in premiums:
        stamp(picture, rounded_square(look.premium_corner), look.premiums[kind], middle_of(square), SQUARE)
    _draw_lines(picture, len(rows), look, random)
    if look.folds:
        fold = int(middle_of((len(rows) // 2,) * 2)[0] + random.uniform(-5, 5))
        (picture if random.random() < 0.5 else picture.swapaxes(0, 1))[fold : fold + 2] *= random.uniform(0.4, 0.9)
    words = random.choice(_LABELS)
    for square, kind in premiums:
        if look.teeth:
            count = max(PREMIUMS[kind])
            stamp(picture, teeth(count), look.premiums[kind], middle_of(square), SQUARE * (1 - look.line_width))
        if square == (len(rows) // 2,) * 2:
            mark = star(random.choice([5, 5, 5, 4, 6, 8]), random.choice([0.4, 0.5, 0.65]))
            size = SQUARE * random.uniform(0.5, 0.95)
            stamp(picture, mark, look.label_ink, middle_of(square), size, look.label_degrees)
        else:
            _draw_label(picture, middle_of(square), kind, words, look, random)
    if random.random() < 0.5:
        for line in range(len(rows)):
            for text, square in ((column_name(line), (-1, line)), (str(line + 1), (line, -1))):
                stamp(picture, lettering(look.font, text), look.label_ink, middle_of(square) + 6, SQUARE * 0.3)
    return picture


def _draw_lines(picture: Floats, size: int, look: BoardLook, random: Random) -> None:
    """Draw the grid, over its shadow if it is raised."""
    along = (np.arange(size * SQUARE + 8) - 3.5) / SQUARE
    inside = picture[SQUARE - 4 : 4 - SQUARE, SQUARE - 4 : 4 - SQUARE]
    for colour, ink, shifts in ((_BLACK, look.line_shadow, scatter(random, 0.04)), (look.line_colour, 1, (0, 0))):
        distances = [np.abs(along - shift - np.round(along - shift)) for shift in shifts]
        across, down = (np.clip((look.line_width / 2 - each) * SQUARE + 0.5, 0, 1) for each in distances)
        paint(inside, (ink * np.maximum.outer(across, down)).astype(np.float32), colour)


def _draw_label(picture: Floats, at: Floats, kind: str, words: Sequence[str], look: BoardLook, random: Random) -> None:
    times, of_word = max(PREMIUMS[kind]), kind.isupper()
    if look.labels == "dots":
        for along in np.arange(times) - (times - 1) / 2:
            stamp(picture, disc(), look.label_ink, at + np.array([along * 0.22 * SQUARE, 0]), 0.14 * SQUARE)
    elif look.labels != "none":
        what = "W" if of_word else "L"
        text = {
            "words": f"{words[times > 2]}\n{words[2 + of_word]}",
            "short": random.choice([f"{'DTQ'[times - 2]}{what}", f"{times}{what}", f"{times}{what}S"]),
            "number": random.choice([f"{times}x", f"x{times}", f"{times}"]),
        }[look.labels]
        mask = lettering(look.font, text)
        size = SQUARE * min(random.uniform(0.6, 0.88) * UNIT / max(mask.shape), 0.42)
        # A mask that shrinks so far is blurred first, or its strokes would fall between the pixels.
        blurred = cv2.GaussianBlur(mask, (0, 0), 0.3 * UNIT / size)
        taller = min(random.uniform(1, 1.5), 0.95 * SQUARE * UNIT / (size * len(mask)))
        stamp(picture, blurred, look.label_ink, at, np.array([size, size * taller]), look.label_degrees)


def draw_tiles(
    picture: Floats, tiles: Mapping[Square, DrawnTile], look: TileLook, random: Random
) -> dict[Square, Floats]:
    """Lay tiles on a drawn board, and return the pixel in the middle of each one's face."""
    feet = {square: middle_of(square) + scatter(random, 0.05 * look.untidiness * SQUARE) for square in tiles}
    angles = {square: random.gauss(0, 4.5 * look.untidiness) for square in tiles}
    shape, size, lean = rounded_square(look.corner), look.size * SQUARE, look.lean * SQUARE
    for square, foot in feet.items():
        shadow = rounded_square(look.corner, blur=2)
        stamp(picture, shadow, _BLACK, foot + look.shadow * SQUARE, size * 1.04, angles[square], look.shadow_depth)
    for height in (0, 0.35, 0.7):
        for square, foot in feet.items():
            stamp(picture, shape, look.colour * look.side, foot + lean * height, size, angles[square])
    for square, foot in feet.items():
        _draw_face(picture, tiles[square], foot + lean, angles[square] + 90 * tiles[square].quarter_turns, look, random)
    return {square: foot + lean for square, foot in feet.items()}


def _draw_face(picture: Floats, tile: DrawnTile, at: Floats, degrees: float, look: TileLook, random: Random) -> None:
    def mark(mask: Floats, colour: Floats, where: Floats, size: float | Floats, ink: float = 1) -> None:
        stamp(picture, mask, colour, at + rotation(degrees) @ where * SQUARE, size * SQUARE, degrees, ink)

    middle = np.zeros(2)
    colour = look.colour * random.gauss(1, 0.06 if look.wooden else 0.012) + scatter(random, 1 + 2 * look.wooden, 3)
    mark(rounded_square(look.corner), colour * look.rim, middle, look.size)
    mark(rounded_square(look.corner), colour, middle, look.size - 0.06)
    for _ in range(3 * look.wooden):
        grain = np.array([random.uniform(0.03, 0.15), 0.8])
        mark(disc(2), colour * 0.6, np.array([random.uniform(-0.35, 0.35), 0]), grain, random.uniform(0, 0.3))
    for dimple in look.dimples:
        mark(disc(2), colour * 0.3, dimple, 0.18, random.uniform(0.25, 0.7))
        mark(disc(2), colour * 1.08, dimple + look.shadow / 2, 0.13)
    if random.random() < 0.15:  # A smudge, or a knot in the wood.
        mark(disc(4), colour * 0.3, scatter(random, 0.2), random.uniform(0.06, 0.2), random.uniform(0.1, 0.5))
    if tile.face != BLANK:
        letter = lettering(look.font, tile.face)
        widest = 0.78 * UNIT / (letter.shape[1] - 8)
        size = np.minimum(look.letter_size, (widest, 0.5 if len(tile.face) > 1 else 1))
        mark(letter, look.ink, look.letter_at, size, random.choice([1, 1, 1, 1, random.uniform(0.35, 1)]))
    elif look.blank_mark not in ("none", "zero"):
        marks = {
            "emblem": (emblem(random), random.uniform(0.38, 0.7)),
            "star": (star(random.choice([4, 5, 6, 8]), 0.4), random.uniform(0.2, 0.6)),
            "dot": (disc(), random.uniform(0.08, 0.2)),
            "logo": (cv2.GaussianBlur(lettering(look.font, "CROSS\nWORD"), (0, 0), 2), 0.12),
        }
        mask, height = marks[look.blank_mark]
        mark(mask, look.ink, middle, height)
    if look.value_size and (tile.face != BLANK or look.blank_mark == "zero"):
        value = cv2.GaussianBlur(lettering(look.font, str(tile.value)), (0, 0), 1.8)
        mark(value, look.ink, look.value_at, np.array([0.7 if tile.value > 9 else 0.95, 1]) * look.value_size)
