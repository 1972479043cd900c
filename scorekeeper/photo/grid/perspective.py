"""Where a board's squares lie in a picture."""

from dataclasses import dataclass

import cv2
import numpy as np

from scorekeeper.photo.arrays import Floats, Pixels


@dataclass(frozen=True)
class Grid:
    """A perspective from places on a board to pixels. A place is across and down in squares, from the middle of A1."""

    matrix: Floats

    def pixels(self, places: Floats) -> Floats:
        return _through(self.matrix, places)

    def places(self, pixels: Floats) -> Floats:
        return _through(np.linalg.inv(self.matrix), pixels)

    def moved_to(self, across: float, down: float) -> "Grid":
        """Return the grid whose A1 is at this place."""
        return Grid(self.matrix @ np.array([[1, 0, across], [0, 1, down], [0, 0, 1]]))

    def flatten(self, picture: Pixels, size: int, square_pixels: int, margin: int = 0) -> Pixels:
        """Return `size` rows and columns of squares as they look from above, with `margin` more squares all round."""
        first = 0.5 / square_pixels - 0.5 - margin
        to_places = np.array([[1 / square_pixels, 0, first], [0, 1 / square_pixels, first], [0, 0, 1]])
        side = (size + 2 * margin) * square_pixels
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        matrix = self.matrix @ to_places
        return cv2.warpPerspective(picture, matrix, (side, side), flags=flags, borderMode=cv2.BORDER_REPLICATE)


def all_places(size: int) -> Floats:
    """Return the middle of every square, row by row."""
    return np.array([(column, row) for row in range(size) for column in range(size)], float)


def _through(matrix: Floats, points: Floats) -> Floats:
    return cv2.perspectiveTransform(np.asarray(points, float).reshape(1, -1, 2), matrix).reshape(-1, 2)
