"""Opening a photograph, within the limits on its size."""

from io import BytesIO
from math import ceil

import numpy as np
from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from scorekeeper.core.errors import FileError, check_file_size
from scorekeeper.core.priority import let_others_run
from scorekeeper.photo import MAX_PHOTO_BYTES, MAX_PHOTO_PIXELS
from scorekeeper.photo.arrays import Pixels

LONGEST_SIDE = 1_600  # More pixels than this read no better.

_ROWS_A_STRIP = 64
_FORMATS = ("JPEG", "PNG", "WEBP")
_TOO_MANY_PIXELS = f"The picture has more than {MAX_PHOTO_PIXELS // 1_000_000} million pixels, which is the limit."


def open_picture(data: bytes) -> Pixels:
    """Return a photograph the right way up, and shrunk to `LONGEST_SIDE`."""
    check_file_size(len(data), MAX_PHOTO_BYTES)
    try:
        image: Image.Image = Image.open(BytesIO(data), formats=_FORMATS)
        if image.width * image.height > MAX_PHOTO_PIXELS:
            raise FileError(_TOO_MANY_PIXELS)
        shrink = min(LONGEST_SIDE / max(image.size), 1)
        image.draft("RGB", (int(image.width * shrink) or 1, int(image.height * shrink) or 1))
        image = _in_plain_colours(image)
        image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
        return np.asarray(ImageOps.exif_transpose(image))
    except MemoryError:
        raise FileError("The picture is too large for this computer's memory. Send a smaller one.") from None
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise FileError(_TOO_MANY_PIXELS) from None
    except UnidentifiedImageError:
        raise FileError("That is not a JPEG, PNG or WebP picture. Take a photograph, or choose one of those.") from None
    except (OSError, SyntaxError, ValueError):
        if _is_whole_webp(data):  # Its decoder fails in the same way when it lacks memory.
            raise FileError("The picture is damaged, or too large for this computer's memory. Send a JPEG.") from None
        raise FileError("The picture is damaged, or only part of it arrived. Send it again.") from None


def _is_whole_webp(data: bytes) -> bool:
    """Return whether a file is a WebP picture of the length that its header states."""
    return data[8:12] == b"WEBP" and len(data) >= 8 + int.from_bytes(data[4:8], "little")


def _in_plain_colours(image: Image.Image) -> Image.Image:
    """Return a picture as red, green and blue. A large one is shrunk a strip at a time, so as not to be held twice."""
    factor = max(max(image.size) // LONGEST_SIDE, 1)
    plain = Image.new("RGB", (ceil(image.width / factor), ceil(image.height / factor)))
    for top in range(0, plain.height, _ROWS_A_STRIP):
        let_others_run()
        strip = image.crop((0, top * factor, image.width, min((top + _ROWS_A_STRIP) * factor, image.height)))
        if strip.mode == "I;16":  # Pillow would make all but the darkest of these greys white.
            strip = Image.fromarray((np.asarray(strip) >> 8).astype(np.uint8))
        plain.paste(strip.convert("RGB").reduce(factor), (0, top))
    plain.getexif()[ExifTags.Base.Orientation] = image.getexif().get(ExifTags.Base.Orientation, 1)
    return plain


def as_plain_jpeg(picture: Pixels) -> bytes:
    """Return an opened photograph as a JPEG, which says nothing of where or by what camera it was taken."""
    jpeg = BytesIO()
    Image.fromarray(picture).save(jpeg, "JPEG", quality=82)
    return jpeg.getvalue()
