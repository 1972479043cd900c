"""Photographs of boards that never were: drawn as the training examples are, then laid on a table and slanted."""

from dataclasses import replace
from pathlib import Path
from random import Random

import cv2
import font_roboto
import numpy as np

from training.drawing import SQUARE, DrawnTile, draw_board, draw_tiles
from training.looks import TileLook, board_look

FONT = Path(font_roboto.font_files["RobotoMedium"])
WIDTH, HEIGHT = 1_200, 1_100
# Boards, lines and tiles like those of four sets that are sold.
_COLOURS = [
    ((40, 120, 90), (235, 235, 225), (240, 230, 200)),
    ((205, 196, 170), (245, 242, 235), (215, 165, 110)),
    ((225, 170, 35), (250, 245, 230), (240, 242, 245)),
    ((120, 30, 45), (215, 180, 90), (230, 200, 150)),
]
_PREMIUMS = {"d": (150, 200, 230), "t": (30, 110, 185), "D": (240, 165, 175), "T": (215, 45, 55)}
_PREMIUMS |= {"q": (130, 190, 110), "Q": (240, 130, 30)}
_TILES = TileLook(
    colour=np.full(3, 240),
    ink=np.full(3, 20),
    wooden=False,
    size=np.array([0.93, 0.93]),
    corner=3,
    rim=0.8,
    side=0.7,
    lean=np.array([0.02, -0.06]),
    shadow=np.array([0.04, 0.04]),
    shadow_depth=0.4,
    untidiness=0.4,
    dimples=np.array([]),
    font=FONT,
    letter_size=np.array([0.52, 0.54]),
    letter_at=np.array([-0.03, -0.02]),
    value_size=0.18,
    value_at=np.array([0.32, 0.29]),
    blank_mark="none",
)


def photograph(board, tiles, layout, seed=0, **changes):
    """Return a JPEG of a board. Each seed gives another set and another slant."""
    return jpeg(picture_and_corners(board, tiles, layout, seed, **changes)[0])


def picture_and_corners(board, tiles, layout, seed=0, turned=(), **tile_changes):
    """Return the picture, and its grid's corners as shares of its size. Tiles on the `turned` squares lie sideways."""
    random = Random(seed)
    colour, lines, tile_colour = map(np.array, _COLOURS[seed % len(_COLOURS)])
    premiums = {kind: np.array(each) for kind, each in _PREMIUMS.items()}
    look = board_look(random, [FONT])
    look = replace(look, colour=colour, frame=colour * 0.8, line_colour=lines, line_width=0.07, premiums=premiums)
    drawing = draw_board(layout.rows, look, random)
    drawn = {square: DrawnTile(tile.face, tiles.value(tile), square in turned) for square, tile in board.items()}
    draw_tiles(drawing, drawn, replace(_TILES, **{"colour": tile_colour} | tile_changes), random)

    near, far = SQUARE, len(drawing) - SQUARE
    corners = np.array([[0.17, 0.14], [0.83, 0.14], [0.89, 0.88], [0.11, 0.88]])
    corners += [[random.uniform(-0.025, 0.025) for _ in range(2)] for _ in range(4)]
    flat = np.float32([[near, near], [far, near], [far, far], [near, far]])
    slant = cv2.getPerspectiveTransform(flat, np.float32(corners * (WIDTH, HEIGHT)))
    picture = cv2.warpPerspective(drawing, slant, (WIDTH, HEIGHT), borderValue=(150, 115, 80))
    picture *= np.linspace(0.8, 1, WIDTH)[:, None]
    picture += np.random.default_rng(seed).normal(0, 2, picture.shape)
    return np.clip(picture, 0, 255).astype(np.uint8), corners


def jpeg(picture):
    return cv2.imencode(".jpg", np.ascontiguousarray(picture[..., ::-1]))[1].tobytes()
