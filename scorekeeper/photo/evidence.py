"""Putting the network's guesses and the colours together, as evidence for each thing that a square might hold."""

import numpy as np

from scorekeeper.game.equipment.board import BoardLayout
from scorekeeper.game.equipment.tiles import BLANK, TileSet
from scorekeeper.photo.arrays import Flags, Floats
from scorekeeper.photo.colours import tile_odds
from scorekeeper.photo.looking import Looks
from scorekeeper.photo.network import EMPTY, HOW_OFTEN_DRAWN, KINDS, LETTERS
from scorekeeper.photo.sighting import Evidence, unaccented

_LEAST_CHANCE = 1e-5  # No chance is taken to be less: the network has seen only drawings.
_TRUST_ON_BLANKS = 0.7  # How far the network is trusted to tell a blank from an empty square.
# These two are log odds.
_AGAINST_A_BLANK = 3.0
_AGAINST_AN_OVERREAD_LETTER = 4.0
_PRINTED_AS = {"QU": "Q", "Q": "QU"}  # Some Catalan sets print their QU tile as Q.


def weigh(looks: Looks, tiles: TileSet, layout: BoardLayout) -> Evidence:
    faces = [letter for letter in tiles.alphabet if tiles.counts[letter]]
    empty, blank = (looks.chances[:, KINDS.index(kind)] + _LEAST_CHANCE for kind in (EMPTY, BLANK))
    letters = looks.chances[:, -len(LETTERS) :] @ _shares(faces) + _LEAST_CHANCE
    lettered = letters.sum(axis=1) > 4 * (empty + blank)
    letters *= _commonness(letters[lettered], np.array([tiles.counts[face] for face in faces]))
    clearly_empty = (empty + blank > 0.9) & (blank < np.maximum(empty, _high(blank, ~lettered)))
    by_colour = tile_odds(looks.colours, lettered, clearly_empty, layout)

    # On a board whose plain squares look like blanks to the network, only a square that stands out from them counts.
    by_network = np.log(blank / empty)
    by_network -= max(_high(by_network, ~lettered) + 2, 0)
    for_blank = _TRUST_ON_BLANKS * np.clip(by_network, -6, 6) + np.clip(by_colour, -9, 9) - _AGAINST_A_BLANK
    # The network weighs a letter against "empty or blank". Colour moves that a little, and can never add much.
    for_either = np.logaddexp(0, for_blank)
    for_letters = np.log(letters / (empty + blank)[:, None])
    for_letters += (for_either + np.clip(by_colour - for_either, -5, 1.5))[:, None]
    return {
        divmod(number, layout.size): dict(zip([*faces, BLANK], odds, strict=True))
        for number, odds in enumerate(np.column_stack([for_letters, for_blank]).tolist())
    }


def _shares(faces: list[str]) -> Floats:
    """Return how much each of `LETTERS` counts for each face. One that the set lacks counts for the most like it."""
    shares = np.zeros((len(LETTERS), len(faces)))
    for row, letter in enumerate(LETTERS):
        alike = (letter, _PRINTED_AS.get(letter), unaccented(letter))
        if face := next((each for each in alike if each in faces), None):
            shares[row, faces.index(face)] = 1 / HOW_OFTEN_DRAWN[row] if face == letter else 1
    return shares


def _commonness(letters: Floats, copies: Floats) -> Floats:
    """Return how likely each face is before its tile is looked at, with an average one as 1.

    A face that is seen more often than the set has it is less likely: in this set's lettering, another looks like it.
    """
    seen = np.bincount(letters.argmax(axis=1), minlength=len(copies))
    overread = 1 - copies / np.maximum(seen, copies)
    return np.asarray(copies / copies.mean() * np.exp(-_AGAINST_AN_OVERREAD_LETTER * overread))


def _high(values: Floats, among: Flags) -> float:
    """Return a value that only a few of these squares are above."""
    return float(np.quantile(values[among], 0.85)) if among.any() else 0
