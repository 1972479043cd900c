"""Whether a picture is good enough to read."""

import cv2
import numpy as np

from scorekeeper.photo.arrays import Pixels
from scorekeeper.photo.grid.perspective import Grid
from scorekeeper.photo.network import SQUARE_PIXELS

_LEAST_LIGHT = 24  # Of 255.
_MOST_BLUR = 0.72  # This is a blur of about a tenth of a square, at which one letter in five is misread.


def is_too_dark(picture: Pixels) -> bool:
    return bool(np.quantile(picture[::8, ::8].max(axis=2), 0.95) < _LEAST_LIGHT)


def is_too_blurred(picture: Pixels, grid: Grid, size: int) -> bool:
    """Blur the board further, and see how much of their steepness its edges keep. Sharp edges lose most of it."""
    grey = cv2.cvtColor(grid.flatten(picture, size, SQUARE_PIXELS), cv2.COLOR_RGB2GRAY).astype(np.float32)

    def steepness(blur_pixels: int, axis: int) -> float:
        steps = np.diff(cv2.GaussianBlur(grey, (0, 0), blur_pixels), axis=axis)
        return float(np.quantile(np.abs(steps[::2, ::2]), 0.98))

    return any(steepness(3, axis) >= _MOST_BLUR * steepness(1, axis) for axis in (0, 1))
