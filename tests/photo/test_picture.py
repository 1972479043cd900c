from io import BytesIO

import numpy as np
import pytest
from PIL import ExifTags, Image

from scorekeeper.core.errors import FileError
from scorekeeper.photo import MAX_PHOTO_BYTES
from scorekeeper.photo.picture import as_plain_jpeg, open_picture


def saved(image, kind="JPEG", **more):
    file = BytesIO()
    image.save(file, kind, **more)
    return file.getvalue()


def from_a_phone_on_its_side():
    """Stored 4,000 pixels wide with red at the left, and marked to be turned clockwise."""
    image = Image.new("RGB", (4_000, 3_000), "blue")
    image.paste("red", (0, 0, 2_000, 3_000))
    exif = Image.Exif()
    exif.update({ExifTags.Base.Orientation: 6, ExifTags.Base.Model: "Ann's phone"})
    return saved(image, exif=exif)


def test_a_photograph_is_turned_as_its_exif_says_and_shrunk():
    picture = open_picture(from_a_phone_on_its_side())
    assert picture.shape == (1_600, 1_200, 3)
    assert (np.argmax(picture[10, 10]), np.argmax(picture[-10, 10])) == (0, 2)


def test_a_kept_photograph_says_nothing_of_the_phone():
    kept = as_plain_jpeg(open_picture(from_a_phone_on_its_side()))
    assert b"phone" not in kept
    assert Image.open(BytesIO(kept)).size == (1_200, 1_600)


@pytest.mark.parametrize(
    ("mode", "kind"), [("L", "JPEG"), ("CMYK", "JPEG"), ("RGBA", "PNG"), ("P", "PNG"), ("RGB", "WEBP")]
)
def test_other_kinds_of_picture_read_alike(mode, kind):
    picture = open_picture(saved(Image.new("RGB", (30, 20), (102, 102, 102)).convert(mode), kind))
    assert picture.shape == (20, 30, 3)
    assert np.abs(picture.astype(int) - 102).max() <= 2


def test_sixteen_bits_of_grey_keep_their_shades():
    shades = Image.fromarray(np.full((20, 30), 102 * 257, np.uint16))
    assert (open_picture(saved(shades, "PNG")) == 102).all()


@pytest.mark.parametrize(("kind", "more"), [("JPEG", {"progressive": True}), ("PNG", {}), ("WEBP", {})])
@pytest.mark.parametrize("orientation", [3, 6, 8])
def test_each_kind_of_large_picture_is_turned_and_shrunk_whole(kind, more, orientation):
    upright = Image.new("RGB", (3_301, 331), "blue")
    upright.paste("red", (0, 0, 1_650, 165))
    (exif := Image.Exif())[ExifTags.Base.Orientation] = orientation
    stored = upright.rotate({3: 180, 6: 90, 8: 270}[orientation], expand=True)
    picture = open_picture(saved(stored, kind, exif=exif, **more))
    assert picture.shape[1] == 1_600
    assert [np.argmax(picture[row, column]) for row in (0, -1) for column in (0, -1)] == [0, 2, 2, 2]


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
@pytest.mark.parametrize("side", [8_001, 10_000, 14_000])
def test_a_small_file_of_too_many_pixels_is_refused(side):
    with pytest.raises(FileError, match="more than 64 million pixels"):
        open_picture(saved(Image.new("1", (side, side)), "PNG"))


def test_too_many_bytes_are_refused():
    with pytest.raises(FileError, match="larger than 20 MB"):
        open_picture(bytes(MAX_PHOTO_BYTES + 1))


@pytest.mark.parametrize(
    "data",
    [b"", b"#player1 Ann", b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", saved(Image.new("RGB", (9, 9)), "TIFF")],
    ids=len,
)
def test_what_is_not_a_picture_is_refused(data):
    with pytest.raises(FileError, match="not a JPEG, PNG or WebP"):
        open_picture(data)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_half_a_picture_is_refused(kind):
    data = saved(Image.effect_noise((300, 300), 50), kind)
    with pytest.raises(FileError, match="only part of it arrived"):
        open_picture(data[: len(data) // 2])
