"""The small network that says what one square shows. `training/` draws its examples and makes its weights."""

import threading
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import cv2
import numpy as np

from scorekeeper.core.priority import let_others_run
from scorekeeper.game.equipment.tiles import BLANK
from scorekeeper.photo.arrays import Floats, Pixels

EMPTY = "."
TURNED = "turned"  # A tile whose letter is on its side, or upside down.
LETTERS = (*"ABCDEFGHIJKLMNOPQRSTUVWXYZÄÅĄÆÇĆĘŁŃÑÓÖØŚÜŹŻ", "CH", "LL", "L·L", "NY", "QU", "RR")
# For each of `LETTERS`, against A to Z. The network's guesses lean the same way, and a reader must allow for that.
HOW_OFTEN_DRAWN = [1 if letter.isascii() and len(letter) == 1 else 0.4 for letter in LETTERS]
KINDS = (EMPTY, BLANK, TURNED, *LETTERS)  # In the order of the network's outputs. A change needs new weights.

SQUARE_PIXELS = 32
CROP_PIXELS = 48  # A crop is one square and a quarter of each neighbour, since a tile is seldom exactly in place.
WEIGHTS = "data/squares.onnx"

_BATCH = 64  # Larger batches are no quicker, and take more memory.
_one_at_a_time = threading.Lock()  # An OpenCV network holds its input between two calls.


class Guesses(NamedTuple):
    """For each crop, the chance of each of `KINDS`, and how far across and down its tile or square is off centre."""

    chances: Floats
    offsets: Floats  # In squares.

    def of(self, kind: str) -> Floats:
        return self.chances[:, KINDS.index(kind)]


def guess(crops: Pixels) -> Guesses:
    """Run the network on one or more crops."""
    outputs = []
    with _one_at_a_time:
        network = _network()
        for start in range(0, len(crops), _BATCH):
            let_others_run()
            network.setInput(as_input(crops[start : start + _BATCH]))
            outputs.append(network.forward().copy())
    scores, offsets = np.hsplit(np.concatenate(outputs).astype(float), [len(KINDS)])
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    return Guesses(odds / odds.sum(axis=1, keepdims=True), offsets)


def as_input(crops: Pixels) -> Floats:
    """Return crops with their colour planes first, and with the light's brightness, colour and contrast taken out."""
    planes = np.ascontiguousarray(crops.transpose(0, 3, 1, 2), dtype=np.float32)
    means = planes.mean(axis=(2, 3), keepdims=True)
    planes -= means
    # The second term keeps the noise on a plain square from being raised to the contrast of a letter.
    planes /= planes.std(axis=(1, 2, 3), keepdims=True) + 0.05 * means.mean(axis=1, keepdims=True) + 1
    return planes


@cache
def _network() -> cv2.dnn.Net:
    # OpenCV is given bytes, since on Windows it cannot open a path that has letters outside the code page.
    weights = files("scorekeeper.photo").joinpath(WEIGHTS).read_bytes()
    return cv2.dnn.readNetFromONNX(np.frombuffer(weights, np.uint8))
