"""The JSON routes of rating lists, and of an event's results for a federation."""

from typing import get_args

from flask import Blueprint
from flask.typing import ResponseReturnValue

from scorekeeper.core.codec import to_json
from scorekeeper.core.errors import FileError, MalformedError, RuleError
from scorekeeper.formats.federations.checks import UNWRITABLE, check_event
from scorekeeper.formats.federations.names import filed_names
from scorekeeper.formats.federations.results import write_results
from scorekeeper.formats.text_files import MAX_BYTES
from scorekeeper.store.tournament import rating_lists
from scorekeeper.tournament.rating_lists import Federation, changes_from
from scorekeeper.web.common import replies
from scorekeeper.web.common.access import uploads
from scorekeeper.web.common.heavy_work import UPLOADS
from scorekeeper.web.common.long_downloads import long_download
from scorekeeper.web.tournament.requests import MAX_UPLOAD, uploaded_files, visible_event
from scorekeeper.web.tournament.slow_work import as_heavy_work

blueprint = Blueprint("api", __name__, url_prefix="/api")

FEDERATION = f"<any({', '.join(map(repr, get_args(Federation)))}):federation>"  # As part of a route.


def uploaded_list() -> tuple[str, bytes]:
    files = uploaded_files("file")
    if len(files) != 1:
        raise MalformedError("Choose the one file that holds the rating list.", field="file")
    return files[0]


@blueprint.get("/rating-lists")
def lists() -> ResponseReturnValue:
    return {"lists": to_json(list(rating_lists.loaded_lists().values()))}


@blueprint.post(f"/rating-lists/{FEDERATION}")
@uploads(MAX_UPLOAD, stated=MAX_BYTES)
@as_heavy_work(UPLOADS)
def load_list(federation: Federation) -> ResponseReturnValue:
    return dict(to_json(rating_lists.save_list(federation, *uploaded_list()))), 201


@blueprint.delete(f"/rating-lists/{FEDERATION}")
def remove_list(federation: Federation) -> ResponseReturnValue:
    rating_lists.remove_list(federation)
    return lists()


@blueprint.get(f"/events/<event_id>/rating-list/{FEDERATION}")
@as_heavy_work(UPLOADS)
def matches(event_id: str, federation: Federation) -> ResponseReturnValue:
    event = visible_event(event_id).event
    listed = rating_lists.list_of(federation)
    if listed is None:
        raise RuleError("no-rating-list", "No rating list of that federation is loaded.")
    found = []
    for entrant in event.entrants:
        match = listed.match(entrant)
        players = [listed.players[index] for index in match.candidates]
        candidates = [each._asdict() | {"changes": changes_from(each, entrant)} for each in players]
        found.append({"entrant": entrant.id, "name": entrant.name, "kind": match.kind, "candidates": candidates})
    return {"revision": event.revision, "matches": found}


@blueprint.get(f"/events/<event_id>/rating/{FEDERATION}")
@as_heavy_work(UPLOADS)
def check(event_id: str, federation: Federation) -> ResponseReturnValue:
    event = visible_event(event_id).event
    listed = rating_lists.list_of(federation)
    findings = check_event(event, federation, listed)
    return {
        "revision": event.revision,
        "ready": all(each.level == "note" for each in findings),
        "findings": to_json(findings),
        "names": [{"entrant": id_, "name": name} for id_, name in filed_names(event, federation, listed).items()],
    }


@blueprint.get(f"/events/<event_id>/rating/{FEDERATION}/file")
@long_download
def results(event_id: str, federation: Federation) -> ResponseReturnValue:
    event = visible_event(event_id).event
    try:
        file = write_results(event, federation, rating_lists.list_of(federation))
    except FileError as error:
        raise RuleError(UNWRITABLE, error.cause) from None
    return replies.download(file.data, event.settings.name, file.suffix, mimetype=replies.KEEP_NAME)
