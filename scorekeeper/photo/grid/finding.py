"""Choosing where the board is: by its premiums, or from four corners that a person touched."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

import cv2
import numpy as np

from scorekeeper.core.priority import let_others_run
from scorekeeper.game.equipment.board import BoardLayout
from scorekeeper.photo.arrays import Flags, Floats, Kinds, Pixels
from scorekeeper.photo.colours import in_any_light
from scorekeeper.photo.grid.blobs import find_blobs
from scorekeeper.photo.grid.lattice import Lattice, find_lattices
from scorekeeper.photo.grid.perspective import Grid, all_places
from scorekeeper.photo.seen import Spot

_SEARCH_SIDES = (800, 1_300, 500)  # The picture's longest side in each search, until one finds a board.
_LEAST_FIT = 0.28
_CLEAR_FIT = 0.4


class _Window(NamedTuple):
    fit: float
    grid: Grid


def find_grid(picture: Pixels, layout: BoardLayout) -> Grid | None:
    """Return the board's grid, any way up, or None if there is no board. Part of it may lie outside the picture."""
    windows = []
    for side in _SEARCH_SIDES:
        let_others_run()
        scale = min(side / max(picture.shape), 1)
        small = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        enlarge = np.array([[1 / scale, 0, 0.5 / scale - 0.5], [0, 1 / scale, 0.5 / scale - 0.5], [0, 0, 1]])
        for lattice in find_lattices(find_blobs(small))[:2]:
            fit, grid = _best_window(small, lattice, layout)
            windows.append(_Window(fit, Grid(enlarge @ grid.matrix)))
            if fit >= _CLEAR_FIT:
                return windows[-1].grid
    best = max(windows, key=lambda each: each.fit, default=None)
    return best.grid if best and best.fit >= _LEAST_FIT else None


def grid_from_corners(picture: Pixels, layout: BoardLayout, corners: Sequence[Spot]) -> Grid | None:
    """Return the grid with these four outer corners, or None if they do not go round a board."""
    touched = (np.array(corners) * picture.shape[1::-1]).astype(np.float32)
    across, down = (touched - touched.mean(axis=0)).T
    clockwise = touched[np.argsort(np.arctan2(down, across))]
    if not cv2.isContourConvex(clockwise) or cv2.contourArea(clockwise) < (8 * layout.size) ** 2:
        return None
    outer = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32) * layout.size - 0.5
    rough = Grid(cv2.getPerspectiveTransform(outer, clockwise))
    # A thumb is half a square wide. Seen from above, the squares themselves are easy to find, and are more exact.
    margin, pixels = 2, 36
    exact = find_grid(rough.flatten(picture, layout.size, pixels, margin), layout)
    if exact is None:
        colours = _square_colours(picture, rough, layout.size).reshape(-1, 3)
        return rough if _fit(colours, np.array(list("".join(layout.rows)))) >= _LEAST_FIT else None
    to_places = np.array([[1, 0, 0.5 - (margin + 0.5) * pixels], [0, 1, 0.5 - (margin + 0.5) * pixels], [0, 0, pixels]])
    return Grid(rough.matrix @ to_places @ exact.matrix)


def in_picture(picture: Pixels, grid: Grid, places: Floats) -> Flags:
    pixels = grid.pixels(places)
    return np.asarray(((pixels >= 0) & (pixels < picture.shape[1::-1])).all(axis=1))


def _best_window(picture: Pixels, lattice: Lattice, layout: BoardLayout) -> _Window:
    """Return the board-sized part of a lattice that best fits the premiums."""
    size = layout.size
    span = 2 * size + 1
    first = np.round(np.median(lattice.places, axis=0)) - size
    grid = lattice.grid.moved_to(*first)
    colours = _square_colours(picture, grid, span)
    shown = in_picture(picture, grid, all_places(span)).reshape(span, span)
    premiums = np.array([list(row) for row in layout.rows])
    found = lattice.places - first
    blobs_inside = {
        corner: ((found >= corner) & (found < np.add(corner, size))).all(axis=1).mean()
        for corner in product(range(span - size + 1), repeat=2)
    }
    enough = 0.85 * max(blobs_inside.values())
    fits = {}
    for left, top in (corner for corner, share in blobs_inside.items() if share >= enough):
        let_others_run()
        part = np.s_[top : top + size, left : left + size]
        fits[left, top] = _fit(colours[part][shown[part]], premiums[shown[part]])
    best = max(fits, key=lambda corner: fits[corner] + blobs_inside[corner])
    return _Window(fits[best], grid.moved_to(*best))


def _square_colours(picture: Pixels, grid: Grid, size: int) -> Floats:
    """Return each square's colour, in a form that a shadow changes little."""
    insides = grid.flatten(picture, size, 8).reshape(size, 8, size, 8, 3)[:, 1:7, :, 1:7]
    return in_any_light(np.median(insides, axis=(1, 3))) * (1, 1, 0.4)


def _fit(colours: Floats, premiums: Kinds) -> float:
    """Return how often the two squares nearest in colour to a premium square are of its kind.

    That is nearly 1 on an empty board, and about 0.1 by chance. Tiles lower it, but favour no wrong answer.
    """
    marked = np.flatnonzero(premiums != ".")
    if len(marked) < 15:
        return 0
    squared = (colours**2).sum(axis=1)
    distances = squared[marked, None] + squared - 2 * colours[marked] @ colours.T
    distances[np.arange(len(marked)), marked] = np.inf
    nearest = np.argpartition(distances, 2, axis=1)[:, :2]
    return float((premiums[nearest] == premiums[marked, None]).mean())
