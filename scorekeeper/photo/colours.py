"""Telling a tile from an empty square by colour, against the tiles and squares of the same photograph.

A blank has no letter to give it away, and on some boards the network cannot tell it from a plain square.
"""

import numpy as np

from scorekeeper.core.priority import let_others_run
from scorekeeper.game.equipment.board import BoardLayout
from scorekeeper.photo.arrays import Flags, Floats, Kinds
from scorekeeper.photo.grid.perspective import all_places

_TILE = "tile"
_LIGHT_REACH = 1.5  # Over how many squares the light is taken to be much the same.
_LEAST_SPREAD = np.diag([0.012, 0.012, 0.05]) ** 2  # Of the three numbers of `in_any_light`.
_ODD_COLOUR = 0.2  # A neighbour that is this far from its usual colour counts for half.
_USUAL_SHORTFALL = 3  # How far the log likelihood of a real tile may be below that of most.
_FREEDOM = 4  # Of Student's t, whose long tails allow for glare and shadows.


def in_any_light(colours: Floats) -> Floats:
    """Return red, green and blue as two hues and a brightness, to which a change of light only adds a constant."""
    red, green, blue = np.moveaxis(np.log(colours + 12.0), -1, 0)
    return np.stack([red - green, blue - green, green], axis=-1)


def tile_odds(colours: Floats, lettered: Flags, empty: Flags, layout: BoardLayout) -> Floats:
    """Return the log odds that each square's colour is a tile's, given squares that are clearly one or the other."""
    if not lettered.any() or empty.sum() < 10:
        return np.zeros(len(colours))
    premiums = np.array(list("".join(layout.rows)))
    is_plain = premiums == "."
    nearness = _nearness(layout.size)
    kinds = np.where(lettered, _TILE, premiums)
    unlit, usual = _in_even_light(in_any_light(colours), kinds, lettered | empty, nearness)

    # How far each square is from a tile's usual colour, and from that of its own kind of empty square.
    any_empty = np.median(unlit[empty], axis=0)
    from_tile = unlit - usual[_TILE]
    from_empty = unlit - [usual.get(premium, any_empty) for premium in premiums]
    # What its neighbours share of that is glare or shadow.
    from_tile -= _average_around(from_tile, nearness * lettered, caution=1)
    from_empty -= _average_around(from_empty, nearness * (empty & is_plain), caution=1) * is_plain[:, None]

    if_tile = _likelihood(from_tile, from_tile[lettered])
    if_empty = np.zeros(len(colours))
    for group in (is_plain, ~is_plain):
        if_empty[group] = _likelihood(from_empty[group], from_empty[group & empty])
    # With no empty square of its kind to compare it with, a square's colour can only tell against a tile.
    comparable = np.isin(premiums, list(usual))
    comparable[len(colours) // 2] = False  # The centre has a star, and often a colour of its own.
    unlike_a_tile = np.minimum(if_tile - np.median(if_tile[lettered]) + _USUAL_SHORTFALL, 0)
    return np.where(comparable, if_tile - if_empty, unlike_a_tile)


def _nearness(size: int) -> Floats:
    """Return, for each pair of different squares, how far the same light falls on both: from 0 to 1."""
    places = all_places(size)
    nearness = np.exp(-((places[:, None] - places) ** 2).sum(axis=2) / (2 * _LIGHT_REACH**2))
    np.fill_diagonal(nearness, 0)
    return np.asarray(nearness)


def _in_even_light(colours: Floats, kinds: Kinds, known: Flags, nearness: Floats) -> tuple[Floats, dict[str, Floats]]:
    """Return the colours with uneven light taken out, and the usual colour of each kind among the `known` squares."""
    unlit = colours
    for _ in range(2):  # Each of the two is found from the other, so a second round betters both.
        usual = {kind: np.median(unlit[known & (kinds == kind)], axis=0) for kind in set(kinds[known].tolist())}
        from_usual = colours - [usual.get(kind, np.zeros(3)) for kind in kinds]
        unlit = colours - _average_around(from_usual, nearness * known, caution=0.1)
    return unlit, usual


def _average_around(values: Floats, nearness: Floats, caution: float) -> Floats:
    """Return each square's average of its neighbours' values. `caution` draws it towards 0 where they are few."""
    let_others_run()
    weights = nearness / (1 + (np.linalg.norm(values, axis=1) / _ODD_COLOUR) ** 2)
    return np.asarray(weights @ values / (weights.sum(axis=1, keepdims=True) + caution))


def _likelihood(differences: Floats, examples: Floats) -> Floats:
    """Return the log likelihood of these differences from a usual colour, going by how far the examples differ."""
    spread = 4 * _LEAST_SPREAD
    for _ in range(3):
        weights = (_FREEDOM + 3) / (_FREEDOM + _distances(examples, spread))
        spread = ((examples.T * weights) @ examples + 12 * _LEAST_SPREAD) / (len(examples) + 3) + _LEAST_SPREAD / 3
    surprise = (_FREEDOM + 3) * np.log1p(_distances(differences, spread) / _FREEDOM)
    return np.asarray(-(surprise + np.linalg.slogdet(spread)[1]) / 2)


def _distances(differences: Floats, spread: Floats) -> Floats:
    """Return the square of each difference's length, measured in spreads (its Mahalanobis distance)."""
    return np.asarray((differences @ np.linalg.inv(spread) * differences).sum(axis=1))
