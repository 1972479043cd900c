"""Putting the network's guesses and the colours together, as evidence for each thing that a square might hold."""

import numpy as np

from scorekeeper.game.equipment.board import BoardLayout
from scorekeeper.game.equipment.tiles import BLANK, TileSet
from scorekeeper.photo.arrays import Floats
from scorekeeper.photo.colours import tile_odds
from scorekeeper.photo.looking import Looks
from scorekeeper.photo.network import EMPTY, KINDS, LETTERS
from scorekeeper.photo.sighting import Evidence, unaccented

_SMALLEST = 1e-5  # No chance is taken to be less: the network has seen only drawings.
_NETWORK_ON_BLANKS = 0.7  # How far the network is trusted to tell a blank from an empty square.
_BLANK_RARITY = 3.0
_PRINTED_AS = {"QU": "Q", "Q": "QU"}  # Some Catalan sets print their QU tile as Q.


def weigh(looks: Looks, tiles: TileSet, layout: BoardLayout) -> Evidence:
    empty, blank = (looks.chances[:, KINDS.index(kind)] + _SMALLEST for kind in (EMPTY, BLANK))
    faces = [letter for letter in tiles.alphabet if tiles.counts[letter]]
    letters = looks.chances[:, -len(LETTERS) :] @ _shares(faces) + _SMALLEST
    letters *= np.array([tiles.counts[face] / 4 for face in faces]) ** 0.4
    lettered = letters.sum(axis=1) > 0.8 * (letters.sum(axis=1) + empty + blank)
    clearly_empty = (empty + blank > 0.9) & (blank < np.maximum(empty, np.quantile(blank[~lettered], 0.8)))
    by_colour = tile_odds(looks.colours, lettered, clearly_empty, layout)

    # On a board whose plain squares look like blanks to the network, only a square that stands out from them counts.
    by_network = np.log(blank / empty)
    by_network -= max(np.quantile(by_network[~lettered], 0.85) + 2, 0)
    for_blank = _NETWORK_ON_BLANKS * np.clip(by_network, -6, 6) + np.clip(by_colour, -9, 9) - _BLANK_RARITY
    for_letters = np.log(letters / (empty + blank)[:, None]) + np.logaddexp(0, for_blank)[:, None]
    for_letters += np.clip(by_colour - np.logaddexp(0, for_blank), -5, 3)[:, None]
    return {
        divmod(number, layout.size): dict(zip([*faces, BLANK], odds, strict=True))
        for number, odds in enumerate(np.column_stack([for_letters, for_blank]).tolist())
    }


def _shares(faces: list[str]) -> Floats:
    """Return which of a set's faces each of `LETTERS` counts for: itself, or else the face that is most like it."""
    shares = np.zeros((len(LETTERS), len(faces)))
    for row, letter in enumerate(LETTERS):
        if face := next(
            (each for each in (letter, _PRINTED_AS.get(letter), unaccented(letter)) if each in faces), None
        ):
            shares[row, faces.index(face)] = 1
    return shares
