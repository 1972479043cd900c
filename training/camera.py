"""What a room's light and a phone's camera do to a picture."""

from random import Random

import cv2
import numpy as np

from scorekeeper.photo.arrays import Floats, Pixels
from training.looks import scatter
from training.stamps import rotation


def spoil(drawing: Floats, random: Random) -> Pixels:
    """Return a drawing as a phone might see it: unevenly lit, from afar, out of focus, shaken, noisy and compressed."""
    noise = np.random.default_rng(random.getrandbits(32))
    distance = random.choice([random.uniform(0.6, 1), random.uniform(0.33, 0.8)])
    slant = [1, random.uniform(0.7, 1)]
    random.shuffle(slant)
    small: Floats = cv2.resize(
        drawing, None, fx=distance * slant[0], fy=distance * slant[1], interpolation=cv2.INTER_AREA
    )
    small = _blurred(_lit(small, random, noise), distance, random)
    small += noise.standard_normal(small.shape, np.float32) * random.choice([1, 2, random.uniform(2, 7)])
    if random.random() < 0.4:  # Phones sharpen, which leaves a halo round each edge.
        small += random.uniform(0.3, 1.3) * (small - cv2.GaussianBlur(small, (0, 0), random.uniform(0.8, 2)))
    quality = [cv2.IMWRITE_JPEG_QUALITY, random.randint(40, 95)]
    jpeg = cv2.imencode(".jpg", np.clip(small, 0, 255).astype(np.uint8), quality)[1]
    return cv2.resize(np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR)), drawing.shape[1::-1])


def _lit(picture: Floats, random: Random, noise: np.random.Generator) -> Floats:
    def patches(across: int) -> Floats:
        coarse = noise.standard_normal((across, across), np.float32)
        return cv2.resize(coarse, picture.shape[1::-1], interpolation=cv2.INTER_CUBIC)[..., None]

    light = 1 + 0.07 * patches(4) + random.uniform(0, 0.03) * patches(40)
    if random.random() < 0.25:  # The shadow of a hand, or of the phone.
        light *= 1 - random.uniform(0.15, 0.55) * np.clip(patches(4) * random.uniform(1, 10), 0, 1)
    lit: Floats = picture * light
    if random.random() < 0.3:  # Glare.
        lit += (270 - lit) * random.uniform(0.2, 0.75) * np.clip(patches(random.randint(3, 12)) - 0.3, 0, 1)
    lit = 255 * np.clip(lit / 255, 0, 2) ** random.uniform(0.75, 1.5)
    exposure = random.choice([random.uniform(0.7, 1.2), random.uniform(0.25, 1)])
    lit *= (exposure * (1 + scatter(random, 0.07, 3))).astype(np.float32)
    return lit


def _blurred(picture: Floats, distance: float, random: Random) -> Floats:
    if random.random() < 0.25:
        shake = np.zeros((13, 13), np.float32)
        step = rotation(random.uniform(0, 180))[0] * distance * random.uniform(1.5, 6)
        start, end = ((16 * (6 + way * step)).astype(int).tolist() for way in (-1, 1))
        cv2.line(shake, start, end, 1, shift=4)
        picture = cv2.filter2D(picture, -1, shake / shake.sum())
    focus = random.choice([0.3, random.uniform(0.3, 1), random.uniform(0.5, 2.4) * distance])
    return cv2.GaussianBlur(picture, (0, 0), focus)
