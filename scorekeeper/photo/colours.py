"""Telling a tile from an empty square by colour, against the tiles and squares of the same photograph.

A blank has no letter to give it away, and on some boards the network cannot tell it from a plain square.
"""

import numpy as np

from scorekeeper.core.priority import let_others_run
from scorekeeper.game.equipment.board import BoardLayout
from scorekeeper.photo.arrays import Flags, Floats
from scorekeeper.photo.grid.perspective import all_places

_TILE = "tile"
_LIGHT_REACH = 1.5  # Over how many squares the light is taken to be much the same.
_LEAST_SPREAD = np.diag([0.012, 0.012, 0.05]) ** 2  # Of the three numbers of `in_any_light`.
_FREEDOM = 4  # Of Student's t, whose long tails allow for glare and shadows.


def in_any_light(colours: Floats) -> Floats:
    """Return red, green and blue as two hues and a brightness, to which a change of light only adds a constant."""
    red, green, blue = np.moveaxis(np.log(colours + 12.0), -1, 0)
    return np.stack([red - green, blue - green, green], axis=-1)


def tile_odds(colours: Floats, lettered: Flags, empty: Flags, layout: BoardLayout) -> Floats:
    """Return the log odds that each square's colour is a tile's, given squares that are clearly one or the other."""
    if not lettered.any() or empty.sum() < 10:
        return np.zeros(len(colours))
    colours = in_any_light(colours)
    premiums = np.array(list("".join(layout.rows)))
    kinds = np.where(lettered, _TILE, premiums)
    known = lettered | empty
    places = all_places(layout.size)
    nearness = np.exp(-((places[:, None] - places) ** 2).sum(axis=2) / (2 * _LIGHT_REACH**2))
    np.fill_diagonal(nearness, 0)

    def around(values: Floats, among: Flags, caution: float) -> Floats:
        """Return each square's average of its neighbours' values, drawn towards 0 where it has few neighbours."""
        let_others_run()
        weights = nearness * among / (1 + (np.linalg.norm(values, axis=1) / 0.2) ** 2)
        return np.asarray(weights @ values / (weights.sum(axis=1, keepdims=True) + caution))

    unlit = colours
    for _ in range(2):
        usual = {kind: np.median(unlit[known & (kinds == kind)], axis=0) for kind in set(kinds[known].tolist())}
        unlit = colours - around(colours - [usual.get(kind, np.zeros(3)) for kind in kinds], known, 0.1)
    plain = np.median(unlit[empty], axis=0)
    as_tile = unlit - usual[_TILE]
    as_empty = unlit - [usual.get(premium, plain) for premium in premiums]
    as_tile -= around(as_tile, lettered, 1)
    as_empty -= around(as_empty, empty & (premiums == "."), 1) * (premiums == ".")[:, None]

    if_empty = np.zeros(len(colours))
    for group in (premiums == ".", premiums != "."):
        if_empty[group] = _likelihood(as_empty[group], as_empty[group & empty])
    comparable = np.isin(premiums, list(usual))
    comparable[len(colours) // 2] = False  # The centre has a star, and often a colour of its own.
    if_tile = _likelihood(as_tile, as_tile[lettered])
    return np.where(comparable, if_tile - if_empty, np.minimum(if_tile - np.median(if_tile[lettered]) + 3, 0))


def _likelihood(differences: Floats, examples: Floats) -> Floats:
    """Return the log likelihood of these differences from a usual colour, going by how far the examples differ."""
    spread = 4 * _LEAST_SPREAD
    for _ in range(3):
        weights = (_FREEDOM + 3) / (_FREEDOM + _distances(examples, spread))
        spread = ((examples.T * weights) @ examples + 12 * _LEAST_SPREAD) / (len(examples) + 3) + _LEAST_SPREAD / 3
    surprise = (_FREEDOM + 3) * np.log1p(_distances(differences, spread) / _FREEDOM)
    return np.asarray(-(surprise + np.linalg.slogdet(spread)[1]) / 2)


def _distances(differences: Floats, spread: Floats) -> Floats:
    return np.asarray((differences @ np.linalg.inv(spread) * differences).sum(axis=1))
