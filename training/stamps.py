"""Letters and shapes as masks, and printing a mask on a picture."""

from functools import cache
from pathlib import Path
from random import Random

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from scorekeeper.photo.arrays import Floats

UNIT = 40  # A mask's pixels for a capital's height or a shape's width. Its mark is in its middle.
_MIDDLE = UNIT  # Of the mask of a shape, which has room for a blurred edge.


def stamp(
    picture: Floats, mask: Floats, colour: Floats, at: Floats, size: float | Floats, degrees: float = 0, ink: float = 1
) -> None:
    """Print a mask with its middle `at` a pixel, `size` pixels to its unit (or across and down), turned clockwise."""
    linear = rotation(degrees) * (np.asarray(size) / UNIT)
    half = np.array(mask.shape[::-1]) / 2
    reach = np.abs(linear) @ half
    left, top = np.maximum(at - reach, 0).astype(int)
    right, bottom = (at + reach + 1).astype(int)
    part = picture[top:bottom, left:right]
    shift = at - (left, top) - linear @ (half - 0.5)
    cover = cv2.warpAffine(mask, np.column_stack([linear, shift]), part.shape[1::-1])
    paint(part, cover * np.float32(ink), colour)


def paint(picture: Floats, cover: Floats, colour: Floats) -> None:
    """Colour each pixel as far as `cover` says, from 0 to 1."""
    picture += cv2.merge([cover] * 3) * cv2.subtract(colour.astype(float), picture)


def rotation(degrees: float) -> Floats:
    sine, cosine = np.sin(np.radians(degrees)), np.cos(np.radians(degrees))
    return np.array([[cosine, -sine], [sine, cosine]])


@cache
def lettering(font_file: Path, text: str) -> Floats:
    """Return one or more centred lines of text. Accents and tails stand outside the height of the capitals."""
    font = _font(font_file)
    lines = text.split("\n")
    width = int(max(map(font.getlength, lines))) + 8
    height = int(UNIT * 1.4 * len(lines)) + UNIT // 2
    image = Image.new("L", (width, height))
    for number, line in enumerate(lines):
        baseline = height / 2 + UNIT * (0.5 + 1.4 * (number - (len(lines) - 1) / 2))
        ImageDraw.Draw(image).text((width / 2, baseline), line, 255, font, anchor="ms")
    return _as_mask(image, blur=0.6)


@cache
def has_letter(font_file: Path, letter: str) -> bool:
    missing = lettering(font_file, "\uffff")
    return not any(np.array_equal(lettering(font_file, character), missing) for character in letter)


@cache
def _font(font_file: Path) -> ImageFont.FreeTypeFont:
    capital = -ImageFont.truetype(font_file, 200).getbbox("H", anchor="ls")[1]
    return ImageFont.truetype(font_file, 200 * UNIT / capital)


@cache
def rounded_square(corner_pixels: int, blur: float = 0.4) -> Floats:
    """Return a square with rounded corners. With corners of half a unit it is a disc."""
    image = Image.new("L", (2 * _MIDDLE, 2 * _MIDDLE))
    near, far = _MIDDLE - UNIT // 2, _MIDDLE + UNIT // 2 - 1
    ImageDraw.Draw(image).rounded_rectangle((near, near, far, far), corner_pixels, 255)
    spare = max(near - 2 - int(3 * blur), 0)
    return _as_mask(image, blur)[spare : 2 * _MIDDLE - spare, spare : 2 * _MIDDLE - spare].copy()


def disc(blur: float = 0.4) -> Floats:
    return rounded_square(UNIT // 2, blur)


@cache
def star(points: int, waist: float) -> Floats:
    angles = np.arange(2 * points) * np.pi / points
    radii = np.resize([UNIT / 2, waist * UNIT / 2], 2 * points)
    image = Image.new("L", (UNIT + 4, UNIT + 4))
    corners = np.column_stack([radii * np.sin(angles), -radii * np.cos(angles)]) + UNIT / 2 + 2
    ImageDraw.Draw(image).polygon(corners.ravel().tolist(), 255)
    return _as_mask(image)


@cache
def teeth(count: int) -> Floats:
    """Return the points that stick out of each side of a premium square, and show past a tile that lies on it."""
    image = Image.new("L", (2 * _MIDDLE, 2 * _MIDDLE))
    for quarter in range(4):
        for along in (np.arange(count) - (count - 1) / 2) * 0.24:
            tooth = np.array([[along - 0.1, 0.48], [along + 0.1, 0.48], [along, 0.64]]) @ rotation(90 * quarter)
            ImageDraw.Draw(image).polygon((tooth * UNIT + _MIDDLE - 0.5).ravel().tolist(), 255)
    return _as_mask(image)[10:-10, 10:-10].copy()


def emblem(random: Random) -> Floats:
    """Return a little picture such as some sets have on their blanks: a face, or a scribble in a ring or a box."""
    image = Image.new("L", (2 * UNIT, 2 * UNIT))
    pen = ImageDraw.Draw(image)
    width = random.randint(2, 5)
    pen.rounded_rectangle((20, 20, 59, 59), random.choice([19, 19, 19, 4]), outline=255, width=width)
    if is_face := random.random() < 0.7:
        pen.arc((28, 30, 51, 52), 20, 160, 255, width=width)
        for eye in (33, 46):
            pen.circle((eye, random.randint(33, 37)), random.randint(2, 4), 255)
    for _ in range(random.randint(0, 2) if is_face else random.randint(4, 7)):
        pen.line([random.randint(26, 53) for _ in range(4)], 255, width)
    if is_face and random.random() < 0.3:
        pen.polygon([(22, 28), (14, 12), (32, 20), (40, 8), (48, 20), (66, 12), (58, 28)], 255)
    return _as_mask(image)


def _as_mask(image: Image.Image, blur: float = 0.6) -> Floats:
    return cv2.GaussianBlur(np.asarray(image, np.float32) / 255, (0, 0), blur)
