"""The JSON route that reads a board from a photograph. It stores nothing, and consults no word list."""

from typing import Annotated

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from scorekeeper.core.codec import from_json
from scorekeeper.core.fields import String, max_characters, one_of
from scorekeeper.game.equipment.board import square_name
from scorekeeper.game.equipment.board_rows import read_rows, write_rows
from scorekeeper.game.equipment.catalogue import BOARDS, TILE_SETS
from scorekeeper.photo import MAX_PHOTO_BYTES
from scorekeeper.web.common.access import allow, uploads
from scorekeeper.web.common.photos import looking_at_upload

blueprint = Blueprint("photo_api", __name__, url_prefix="/api")

_TileSetName = Annotated[String, one_of(TILE_SETS)]
_LayoutName = Annotated[String, one_of(BOARDS)]
_Rows = Annotated[String, max_characters(5_000)]


@blueprint.post("/read-board")
@allow("scorer", "table")
@uploads(MAX_PHOTO_BYTES)
def read_board() -> ResponseReturnValue:
    tiles = TILE_SETS[from_json(_TileSetName, request.form.get("tiles") or "english", "tiles")]
    usual_layout = "super" if tiles.name.endswith("-super") else "standard"
    layout = BOARDS[from_json(_LayoutName, request.form.get("layout") or usual_layout, "layout")]
    rows = from_json(_Rows, request.form.get("before", ""), "before").split()
    before = read_rows(rows, tiles, layout, "before") if rows else None
    with looking_at_upload(tiles, layout, before) as sighting:
        seen = sighting.whole() if before is None else sighting.one_play()
    doubtful = list(map(square_name, seen.doubtful))
    return {"board": write_rows(seen.board, layout), "doubtful": doubtful, "sure": seen.sure}
