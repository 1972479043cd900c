"""Finding the patches of a picture that may be squares or tiles."""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from scorekeeper.core.priority import let_others_run
from scorekeeper.photo.arrays import Floats, Pixels

_LEAST_SIDE = 8  # Pixels.
_LEAST_FILL = 0.8  # Of the four-sided figure round a blob.


class Blobs(NamedTuple):
    """For each blob, its middle, and two of its sides as vectors, the second a quarter turn clockwise of the first."""

    middles: Floats
    sides: Floats

    @property
    def widths(self) -> Floats:
        return np.asarray(np.linalg.det(self.sides) ** 0.5)


def find_blobs(picture: Pixels) -> Blobs:
    largest = (min(picture.shape[:2]) / 7) ** 2
    found = {}
    for mask in _masks(picture):
        for outline in cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
            let_others_run()
            area = -cv2.contourArea(outline, oriented=True)  # Below zero for the outline of a hole.
            if not _LEAST_SIDE**2 < area < largest:
                continue
            box = tuple(pixels // 4 for pixels in cv2.boundingRect(outline))  # Several masks find the same blob.
            if box not in found and (corners := _four_corners(outline, area)) is not None:
                found[box] = corners
    corners = np.array(list(found.values())).reshape(-1, 4, 2)
    across = (corners[:, 1] - corners[:, 0] + corners[:, 2] - corners[:, 3]) / 2
    down = (corners[:, 3] - corners[:, 0] + corners[:, 2] - corners[:, 1]) / 2
    return Blobs(corners.mean(axis=1), np.stack([across, down], axis=1))


def _masks(picture: Pixels) -> Iterator[Pixels]:
    """Yield ways of parting squares from lines. No one way suits both a dark line and a light one, or every blur."""
    lab = cv2.cvtColor(cv2.GaussianBlur(picture, (0, 0), 0.9), cv2.COLOR_RGB2Lab)
    light = cv2.extractChannel(lab, 0)
    small = np.ones((3, 3), np.uint8)
    for reach in (15, 41):
        for shade in (cv2.bitwise_not(light), light):
            mask = cv2.adaptiveThreshold(shade, 255, cv2.ADAPTIVE_THRESH_MEAN_C, cv2.THRESH_BINARY, reach, 2)
            yield cv2.morphologyEx(mask, cv2.MORPH_OPEN, small)
    edges = cv2.transform(cv2.morphologyEx(lab, cv2.MORPH_GRADIENT, small), np.array([[1.0, 1.5, 1.5]]))
    around = cv2.blur(edges, (41, 41))
    for share in (0.7, 1.2):
        mask = cv2.compare(edges, cv2.convertScaleAbs(around, alpha=share, beta=1), cv2.CMP_LE)
        yield cv2.morphologyEx(mask, cv2.MORPH_OPEN, small)


def _four_corners(outline: Floats, area: float) -> Floats | None:
    """Return an outline's corners, clockwise, if it is nearly a square seen at a slant."""
    hull = cv2.convexHull(outline)
    if len(hull) < 4 or area < _LEAST_FILL * cv2.contourArea(hull):
        return None
    corners = cv2.approxPolyN(hull.astype(np.float32), 4).reshape(-1, 2).astype(float)
    if len(corners) != 4:
        return None
    enclosed = cv2.contourArea(corners.astype(np.float32), oriented=True)
    sides = np.hypot(*(corners - corners[[1, 2, 3, 0]]).T).tolist()
    is_square = (
        area > _LEAST_FILL * abs(enclosed)
        and max(sides) < 2.2 * min(sides)
        and abs(sides[0] - sides[2]) + abs(sides[1] - sides[3]) < 0.1 * sum(sides)
        and abs(enclosed) > 0.7 * sides[0] * sides[1]
    )
    return (corners if enclosed > 0 else corners[::-1]) if is_square else None
