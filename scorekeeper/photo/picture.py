"""Opening a photograph, within the limits on its size."""

from io import BytesIO

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from scorekeeper.core.errors import FileError, check_file_size
from scorekeeper.photo import MAX_PHOTO_BYTES, MAX_PHOTO_PIXELS
from scorekeeper.photo.arrays import Pixels

LONGEST_SIDE = 1_600  # More pixels than this read no better.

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
        image = image.convert("RGB")
        image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
        return np.asarray(ImageOps.exif_transpose(image))
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise FileError(_TOO_MANY_PIXELS) from None
    except UnidentifiedImageError:
        raise FileError("That is not a JPEG, PNG or WebP picture. Take a photograph, or choose one of those.") from None
    except (OSError, SyntaxError, ValueError):
        raise FileError("The picture is damaged, or only part of it arrived. Send it again.") from None


def as_plain_jpeg(data: bytes) -> bytes:
    """Return a photograph as `open_picture` gives it, with nothing of where or by what camera it was taken."""
    jpeg = BytesIO()
    Image.fromarray(open_picture(data)).save(jpeg, "JPEG", quality=82)
    return jpeg.getvalue()
