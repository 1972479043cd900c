"""The photograph that a request sends. The reader is loaded at its first use: it is large, and may not be installed."""

import re
from importlib import import_module

from flask import request

from scorekeeper.core.errors import MalformedError
from scorekeeper.core.priority import let_others_run
from scorekeeper.game.equipment.board import Board, BoardLayout
from scorekeeper.game.equipment.tiles import TileSet
from scorekeeper.photo.seen import Spot
from scorekeeper.photo.sighting import Sighting
from scorekeeper.web.common.heavy_work import heavy_work

_SHARE = r"(-?[01]?\.[0-9]+|-?[01])"
_SPOT = re.compile(f"{_SHARE},{_SHARE}")


def look_at_upload(tiles: TileSet, layout: BoardLayout, record: Board | None = None) -> Sighting:
    """Read the request's `photo`, within its `corners` if it has them."""
    corners, photo = _touched_corners(), _uploaded_photo()
    with heavy_work():
        _load_libraries()
        from scorekeeper.photo.reading import look_at

        return look_at(photo, tiles, layout, record, corners)


def photo_to_keep() -> bytes:
    """Return the request's `photo` as a small JPEG, without the place and camera that a phone writes into it."""
    photo = _uploaded_photo()
    with heavy_work():
        from scorekeeper.photo.picture import as_plain_jpeg

        return as_plain_jpeg(photo)


def _load_libraries() -> None:
    """Import the reader's libraries one at a time. The first import of each stops every thread for a moment."""
    for name in ("numpy", "PIL.Image", "cv2"):
        import_module(name)
        let_others_run()


def _uploaded_photo() -> bytes:
    file = request.files.get("photo")
    if file:
        file.seek(0)
    if not file or not (photo := file.read()):
        raise MalformedError("No picture was sent. Take a photograph, or choose one.", field="photo")
    return bytes(photo)


def _touched_corners() -> list[Spot]:
    spots = [_SPOT.fullmatch(spot) for spot in request.form.get("corners", "").split()]
    if spots and (len(spots) != 4 or not all(spots)):
        message = "'corners' must be four pairs such as 0.1,0.25, which are shares of the picture's width and height."
        raise MalformedError(message, field="corners")
    return [(float(spot[1]), float(spot[2])) for spot in spots if spot]
