"""Joining blobs into the rows and columns of a lattice, which may run on past the board's edge."""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from scorekeeper.core.priority import let_others_run
from scorekeeper.photo.arrays import Flags, Floats
from scorekeeper.photo.grid.blobs import Blobs
from scorekeeper.photo.grid.perspective import Grid

_SEEDS_TRIED = 8
_MOST_BLOBS = 2_500
_LEAST_SQUARES = 24
_ON_A_SQUARE = 0.17  # How far from a square's middle a blob may be, in squares.
_STEP = 1.3  # From a blob to its neighbour, in its own sides.
_REACHES = (1, 2, 3, 4, 6, 8, 11, 15, 21)  # In squares from the seed.


class Lattice(NamedTuple):
    grid: Grid
    places: Floats  # Those of its squares that a blob was found on.


def find_lattices(blobs: Blobs) -> list[Lattice]:
    """Return the lattices that the blobs make, the one with most squares first."""
    if len(blobs.middles) < _LEAST_SQUARES:
        return []
    largest = np.argsort(-blobs.widths)[:_MOST_BLOBS]
    blobs = Blobs(blobs.middles[largest], blobs.sides[largest])
    lattices = []
    joins = np.zeros(len(largest))
    tries = 0
    for seed, grid in _seeds(blobs):
        if joins[seed] >= 2:  # A second try on the same board may get further than the first.
            continue
        if grown := _grow(blobs, grid):
            lattices.append(grown[0])
            joins += grown[1]
        if (tries := tries + 1) == _SEEDS_TRIED:
            break
    return sorted(lattices, key=lambda lattice: -len(lattice.places))


def _seeds(blobs: Blobs) -> Iterator[tuple[int, Grid]]:
    """Yield blobs that have like blobs beside them, those with most first, each with the grid that those suggest."""
    widths = blobs.widths.astype(np.float32)
    across, down = blobs.middles.astype(np.float32).T
    near = np.maximum(np.abs(across - across[:, None]), np.abs(down - down[:, None])) < 2.6 * widths[:, None]
    seeds, others = np.nonzero(near)
    apart = blobs.middles[others] - blobs.middles[seeds]
    # In the seed's own sides. Lines lie between squares, so a neighbour is a little more than one side away.
    in_sides = np.einsum("ni,nij->nj", apart, np.linalg.inv(blobs.sides)[seeds])
    steps = np.round(in_sides / _STEP).astype(int)
    beside = (np.abs(steps).max(axis=1) == 1) & (np.abs(widths[others] / widths[seeds] - 1) < 0.3)
    beside &= (np.abs(in_sides - _STEP * steps) < 0.25 + 0.15 * np.abs(steps)).all(axis=1)
    taken = np.zeros((len(widths), 3, 3), bool)
    taken[seeds[beside], *(steps[beside] + 1).T] = True
    neighbours = taken.sum(axis=(1, 2))
    for seed in np.argsort(-neighbours, kind="stable")[: (neighbours >= 3).sum()]:
        own = beside & (seeds == seed)
        sides = np.linalg.lstsq(steps[own], apart[own], rcond=None)[0]
        yield int(seed), Grid(np.vstack([np.column_stack([sides.T, blobs.middles[seed]]), [0, 0, 1]]))


def _grow(blobs: Blobs, grid: Grid) -> tuple[Lattice, Flags] | None:
    """Take in blobs further and further from the seed, fitting the grid again each time. Say which were taken."""
    for reach in _REACHES:
        let_others_run()
        if abs(np.linalg.det(grid.matrix)) < 1:
            return None
        places = grid.places(blobs.middles)
        nearest = np.round(places)
        sides = [grid.places(blobs.middles + blobs.sides[:, side]) - places for side in (0, 1)]
        area = np.linalg.det(np.stack(sides, axis=1))
        joined = (np.abs(places - nearest).max(axis=1) < _ON_A_SQUARE) & (np.abs(nearest).max(axis=1) <= reach)
        joined &= (area > 0.33) & (area < 1.25)
        squares = np.unique(nearest[joined], axis=0)
        if len(squares) < 4:
            return None
        if reach > 2 and len(squares) >= 12:
            matrix = cv2.findHomography(nearest[joined], blobs.middles[joined])[0]
        else:
            known = np.column_stack([nearest[joined], np.ones(joined.sum())])
            matrix = np.vstack([np.linalg.lstsq(known, blobs.middles[joined], rcond=None)[0].T, [0, 0, 1]])
        if matrix is None:
            return None
        grid = Grid(matrix)
    return (Lattice(grid, squares), joined) if len(squares) >= _LEAST_SQUARES else None
