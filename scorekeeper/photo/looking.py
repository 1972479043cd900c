"""Showing each square to the network: first to learn which way up the tiles lie, and then closely, to read them."""

from collections.abc import Iterable
from typing import NamedTuple

import cv2
import numpy as np

from scorekeeper.core.priority import let_others_run
from scorekeeper.game.equipment.board import Square
from scorekeeper.game.equipment.tiles import BLANK
from scorekeeper.photo.arrays import Flags, Floats, Pixels
from scorekeeper.photo.grid.perspective import Grid, all_places
from scorekeeper.photo.network import CROP_PIXELS, EMPTY, KINDS, SQUARE_PIXELS, TURNED, guess

_TURNED_AT = KINDS.index(TURNED)
_LETTERS = np.s_[..., _TURNED_AT + 1 :]  # Picks the letters out of the chances of `KINDS`.

_SURELY_EMPTY = 0.9
_LEAST_DOUBT = 0.03  # A tile that is less in doubt than this is not looked at again.
_CROP_EDGE = 14  # The pixels on each side of a crop that do not count towards its colour.
_VOTERS = 12  # How many tiles are tried each way up, to find the top of the board.
_TURNED_TILE = 0.03  # How much less likely it is for a tile to lie otherwise than the rest.
_MOST_SECOND_LOOKS = 120  # This bounds the time. With many unclear tiles, each is tried from fewer places.
_NUDGES = np.array([[0, 0], [0.05, 0.02], [-0.05, -0.02], [-0.02, 0.05], [0.02, -0.05]])


class Looks(NamedTuple):
    """For each square, row by row with the tiles upright: the chance of each of `KINDS`, and its colour."""

    chances: Floats
    colours: Floats


def look_at_squares(picture: Pixels, grid: Grid, size: int, recorded: Iterable[Square]) -> Looks:
    """Read every square. The squares that are `recorded` to hold tiles help to say which way up the board is."""
    flat = _from_above(picture, grid, size)
    places = all_places(size)
    first = guess(_crops(flat, places))
    lettered = 1 - first.of(EMPTY) - first.of(BLANK)  # The chance that a square holds a letter, any way up.
    to_squares, to_tiles = _offsets(places, first.offsets, lettered)
    turns = _quarter_turns(flat, places + to_tiles, lettered.reshape(size, size), recorded)

    chances = first.chances.copy()
    worth_a_look = (first.of(EMPTY) < _SURELY_EMPTY) | _beside(lettered.reshape(size, size) > 0.5).ravel()
    if worth_a_look.any():
        chances[worth_a_look] = _closer_look(flat, (places + to_tiles)[worth_a_look], turns)
    colours = _middle_colours(flat, places + (to_tiles + to_squares) / 2)
    upright = np.rot90(np.arange(size * size).reshape(size, size), turns).ravel()
    return Looks(chances[upright], colours[upright])


def _from_above(picture: Pixels, grid: Grid, size: int) -> Pixels:
    """Flatten the board, with a margin of one square. A large one is averaged down, or its thin lines would break."""
    centre = grid.pixels(np.array([[0, 0], [1, 0], [0, 1]]) + size // 2)
    if abs(np.linalg.det(centre[1:] - centre[0])) < (1.25 * SQUARE_PIXELS) ** 2:
        return grid.flatten(picture, size, SQUARE_PIXELS, margin=1)
    large = grid.flatten(picture, size, 2 * SQUARE_PIXELS, margin=1)
    return cv2.resize(large, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)


def _crops(flat: Pixels, places: Floats, turns: int = 0) -> Pixels:
    """Cut a crop at each place, and turn it anticlockwise."""
    let_others_run()
    middles = ((places + 1.5) * SQUARE_PIXELS - 0.5).tolist()
    crops = [cv2.getRectSubPix(flat, (CROP_PIXELS, CROP_PIXELS), middle) for middle in middles]
    return np.rot90(np.array(crops), turns, axes=(1, 2))


def _turned(offsets: Floats, turns: int) -> Floats:
    """Return offsets as they are once their picture is turned anticlockwise."""
    for _ in range(turns % 4):
        offsets = offsets[:, ::-1] * (1, -1)
    return offsets


def _offsets(places: Floats, guessed: Floats, lettered: Floats) -> tuple[Floats, Floats]:
    """Return how far each square, and a tile's face on it, lie from the grid.

    A lens bends the grid a little, and a face stands above the board, so it seems to lean away from the camera. Both
    change smoothly from square to square, so they are fitted to all of the network's guesses at once.
    """
    across, down = (places / places.max() * 2 - 1).T
    # The terms of the two fits: the lean is linear in the place, and the bend is a polynomial with a lens's terms.
    lean = np.column_stack([np.ones_like(across), across, down])
    bend = np.column_stack([lean, lean[:, 1:] * across[:, None], down**2, lean[:, 1:] * (across**2 + down**2)[:, None]])
    terms = np.hstack([bend, lean * lettered[:, None]])
    weights = np.ones(len(places))
    for _ in range(3):  # Least squares, each time with less weight on the guesses that fit worst.
        weighted = terms.T * weights
        fitted = np.linalg.solve(weighted @ terms + 0.3 * np.eye(terms.shape[1]), weighted @ guessed)
        weights = 1 / (1 + (np.linalg.norm(guessed - terms @ fitted, axis=1) / 0.06) ** 2)
    to_squares = bend @ fitted[:-3]
    return to_squares, to_squares + lean @ fitted[-3:]


def _quarter_turns(flat: Pixels, aims: Floats, lettered: Floats, recorded: Iterable[Square]) -> int:
    """Return how many times the picture must be turned anticlockwise to bring the top of the board to the top."""
    clearest = np.argsort(-lettered.ravel(), kind="stable")[:_VOTERS]
    crops = np.concatenate([_crops(flat, aims[clearest], turns) for turns in range(4)])
    upright = guess(crops).chances[_LETTERS].sum(axis=1).reshape(4, -1)
    weights = lettered.ravel()[clearest]
    votes = np.log(upright + 0.02) @ weights / max(weights.sum(), 2)
    squares = list(recorded)
    covered = [sum(np.rot90(lettered, turns)[square] for square in squares) for turns in range(4)]
    return int(np.argmax(votes + np.array(covered)))


def _beside(tiles: Flags) -> Flags:
    """Return the squares that hold one of these tiles, or touch one."""
    return cv2.dilate(tiles.astype(np.uint8), cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))) > 0


def _middle_colours(flat: Pixels, places: Floats) -> Floats:
    """Return the colour at each place, well inside the edges of a square or a tile."""
    middles = _crops(flat, places)[:, _CROP_EDGE:-_CROP_EDGE, _CROP_EDGE:-_CROP_EDGE]
    return np.asarray(np.median(middles.reshape(len(places), -1, 3), axis=1))


def _closer_look(flat: Pixels, aims: Floats, turns: int) -> Floats:
    """Return the chances for these places, seen upright. The least clear tiles are looked at again."""
    guesses = guess(_crops(flat, aims, turns))
    chances = guesses.chances.copy()
    best_reading = np.delete(chances, _TURNED_AT, axis=1).max(axis=1)
    doubt = np.where(guesses.of(EMPTY) < _SURELY_EMPTY, 1 - best_reading, 0)
    unclear = np.argsort(-doubt, kind="stable")[: min((doubt > _LEAST_DOUBT).sum(), _MOST_SECOND_LOOKS)]
    if len(unclear):
        centred = (aims + _turned(guesses.offsets, -turns))[unclear]
        chances[unclear] = _any_way_up(flat, centred, turns, _from_nearby(flat, centred, turns))
    return chances


def _from_nearby(flat: Pixels, aims: Floats, turns: int) -> Floats:
    """Return each tile's chances as the geometric mean of looks from slightly different places."""
    nudges = _NUDGES[: _MOST_SECOND_LOOKS // len(aims)]
    nudged = guess(np.concatenate([_crops(flat, aims + nudge, turns) for nudge in nudges])).chances
    means = np.exp(np.log(nudged.reshape(len(nudges), len(aims), -1) + 1e-9).mean(axis=0))
    return np.asarray(means / means.sum(axis=1, keepdims=True))


def _any_way_up(flat: Pixels, aims: Floats, turns: int, upright: Floats) -> Floats:
    """Return the `upright` chances with that of a turned tile shared among the letters that it shows other ways up."""
    other_ways = guess(np.concatenate([_crops(flat, aims, turns + more) for more in (1, 2, 3)])).chances
    if_turned = other_ways.reshape(3, len(aims), -1)[_LETTERS].sum(axis=0)
    letters = upright[_LETTERS] + _TURNED_TILE * if_turned
    lettered = upright[:, _TURNED_AT:].sum(axis=1, keepdims=True)
    chances = upright.copy()
    chances[_LETTERS] = lettered * letters / letters.sum(axis=1, keepdims=True)
    chances[:, _TURNED_AT] = 0
    return chances
