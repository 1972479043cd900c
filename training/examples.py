"""The examples that the network learns from: the squares of small made-up boards, each of a new made-up set."""

from collections.abc import Iterator, Sequence
from itertools import count, islice, product
from pathlib import Path
from random import Random
from typing import NamedTuple

import cv2
import numpy as np

from scorekeeper.game.equipment.catalogue import TILE_SETS
from scorekeeper.game.equipment.tiles import BLANK
from scorekeeper.photo.arrays import Floats, Pixels
from scorekeeper.photo.network import CROP_PIXELS, EMPTY, HOW_OFTEN_DRAWN, KINDS, LETTERS, SQUARE_PIXELS, TURNED
from training.camera import spoil
from training.drawing import SQUARE, DrawnTile, draw_board, draw_tiles, middle_of
from training.looks import board_look, scatter, tile_look
from training.stamps import has_letter, rotation

_SIZE = 7
_SQUARES = list(product(range(_SIZE), range(_SIZE)))


class Examples(NamedTuple):
    """Crops, with the right answer for each: its place in `KINDS`, and its offset as `Guesses` has it."""

    crops: Pixels
    kinds: Floats
    offsets: Floats


def draw_examples(total: int, seed: int, fonts: Sequence[Path]) -> Examples:
    crops = np.empty((total, CROP_PIXELS, CROP_PIXELS, 3), np.uint8)
    examples = Examples(crops, np.empty(total, np.int64), np.empty((total, 2), np.float32))
    drawn = (each for board in count() for each in _squares_of_a_board(Random(f"{seed} {board}"), fonts))
    for number, (crop, kind, offset) in enumerate(islice(drawn, total)):
        examples.crops[number], examples.kinds[number], examples.offsets[number] = crop, KINDS.index(kind), offset
    return examples


def _squares_of_a_board(random: Random, fonts: Sequence[Path]) -> Iterator[tuple[Pixels, str, Floats]]:
    board = board_look(random, fonts)
    look = tile_look(random, fonts, board)
    rows = [random.choices(".dtDT", [7, 1, 1, 1, 1], k=_SIZE) for _ in range(_SIZE)]
    rows[_SIZE // 2][_SIZE // 2] = "D"
    picture = draw_board(["".join(row) for row in rows], board, random)
    covered = random.uniform(0.4, 0.85)
    tiles = {square: _any_tile(random, look.font) for square in _SQUARES if random.random() < covered}
    faces = draw_tiles(picture, tiles, look, random)
    photograph = spoil(picture, random)

    # A crop is aimed at the squares at first, and at the tiles' faces once it is known how they lean.
    aim = look.lean * random.choice([0, 1, 1]) + scatter(random, 0.025)
    for square in _SQUARES:
        tile = tiles.get(square)
        kind = EMPTY if tile is None else TURNED if tile.quarter_turns and tile.face != BLANK else tile.face
        at = middle_of(square) + SQUARE * (aim + scatter(random, random.choice([0.02, 0.02, 0.07])))
        offset = (faces.get(square, middle_of(square)) - at) / SQUARE
        if np.abs(offset).max() < 0.38:
            yield _crop(photograph, at, random), kind, offset


def _any_tile(random: Random, font: Path) -> DrawnTile:
    letter = random.choices(LETTERS, HOW_OFTEN_DRAWN)[0]
    if random.random() < 0.1 or not has_letter(font, letter):
        return DrawnTile(BLANK, 0, random.randrange(4))
    # A tile's value helps to tell O from Q, but is not to be relied on: there are sets that Scorekeeper does not know.
    values = [each.values[letter] for each in TILE_SETS.values() if each.values.get(letter)]
    value = random.choice(values) if random.random() < 0.8 else random.randint(1, 10)
    return DrawnTile(letter, value, random.randint(1, 3) if random.random() < 0.14 else 0)


def _crop(photograph: Pixels, at: Floats, random: Random) -> Pixels:
    linear = rotation(random.gauss(0, 1.5)) * (1 + scatter(random, 0.03)) * SQUARE / SQUARE_PIXELS
    to_photograph = np.column_stack([linear, at - linear @ np.full(2, CROP_PIXELS / 2 - 0.5)])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(photograph, to_photograph, (CROP_PIXELS, CROP_PIXELS), flags=flags)
