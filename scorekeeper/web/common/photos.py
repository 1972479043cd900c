"""The photograph that a request sends. The reader is loaded at its first use: it is large, and may not be installed."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import TYPE_CHECKING

from flask import request

from scorekeeper.core.errors import MalformedError
from scorekeeper.core.priority import Priority, at_priority, let_others_run
from scorekeeper.game.equipment.board import Board, BoardLayout
from scorekeeper.game.equipment.tiles import TileSet
from scorekeeper.photo.seen import SeenBoard, Spot
from scorekeeper.photo.sighting import Sighting
from scorekeeper.web.common.heavy_work import heavy_work

if TYPE_CHECKING:
    from scorekeeper.photo.arrays import Pixels

_SHARE = r"(-?[01]?\.[0-9]+|-?[01])"
_SPOT = re.compile(f"{_SHARE},{_SHARE}")


@contextmanager
def looking_at_upload(tiles: TileSet, layout: BoardLayout, record: Board | None = None) -> Iterator[Sighting]:
    """Read the request's `photo`, within its `corners` if it has them. Other photographs wait until the `with` ends."""
    corners = _touched_corners()
    with _uploaded_picture() as picture:
        from scorekeeper.photo.reading import look_at_picture

        yield look_at_picture(picture, tiles, layout, record, corners)


def read_final_board(tiles: TileSet, layout: BoardLayout, *, keep: bool) -> tuple[SeenBoard, bytes | None]:
    """Return all that the request's `photo` shows and, to `keep`, the photograph as a small and anonymous JPEG."""
    corners = _touched_corners()
    with _uploaded_picture() as picture:
        from scorekeeper.photo.picture import as_plain_jpeg
        from scorekeeper.photo.reading import look_at_picture

        seen = look_at_picture(picture, tiles, layout, None, corners).whole()
        return seen, as_plain_jpeg(picture) if keep else None


@contextmanager
def _uploaded_picture() -> Iterator["Pixels"]:
    """Open the request's `photo` as heavy work. One that waits for its turn stays on the disk.

    It stands aside for turns alone. Players are waiting for it, and a crowd of viewers could hold it up for a minute.
    """
    no_picture = MalformedError("No picture was sent. Take a photograph, or choose one.", field="photo")
    if not (file := request.files.get("photo")):
        raise no_picture
    with heavy_work(), at_priority(Priority.PAGE):
        file.seek(0)
        if not (photo := file.read()):
            raise no_picture
        _load_libraries()
        from scorekeeper.photo.picture import open_picture

        yield open_picture(photo)


def _load_libraries() -> None:
    """Import the reader's libraries one at a time. The first import of each stops every thread for a moment."""
    for name in ("numpy", "PIL.Image", "cv2"):
        import_module(name)
        let_others_run()


def _touched_corners() -> list[Spot]:
    spots = [_SPOT.fullmatch(spot) for spot in request.form.get("corners", "").split()]
    if spots and (len(spots) != 4 or not all(spots)):
        message = "'corners' must be four pairs such as 0.1,0.25, which are shares of the picture's width and height."
        raise MalformedError(message, field="corners")
    return [(float(spot[1]), float(spot[2])) for spot in spots if spot]
