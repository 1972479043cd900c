"""The buttons that attach a recount to a result, and the one that corrects that result."""

from flask import Blueprint, flash, request
from flask.typing import ResponseReturnValue

from scorekeeper.core.codec import from_json
from scorekeeper.core.errors import ConflictError
from scorekeeper.core.fields import ShortText
from scorekeeper.store.desk import applying, attaching
from scorekeeper.tournament.fields import Id
from scorekeeper.web.common.access import allow, current_link
from scorekeeper.web.common.forms import refusals_flashed
from scorekeeper.web.desk.steps import go_to, visible_recount

blueprint = Blueprint("result", __name__, url_prefix="/<recount_id>")


@blueprint.post("/apply")
@allow("scorer")
def apply(recount_id: str) -> ResponseReturnValue:
    stored = visible_recount(recount_id)
    with refusals_flashed(also=(ConflictError,)):
        applying.apply_recount(stored, request.form.get("seen", ""), request.form.get("seq", type=int), current_link())
        flash("The record now agrees with this recount.")
    return go_to("outcome", recount_id)


@blueprint.post("/attach-to-match")
def attach_to_match(recount_id: str) -> ResponseReturnValue:
    event_id = from_json(ShortText, request.form.get("event"), "event")
    match_id = from_json(Id, request.form.get("match", type=int), "match")
    with refusals_flashed():
        attaching.attach_to_match(recount_id, event_id, match_id)
    return go_to("outcome", recount_id)


@blueprint.post("/attach-to-result")
@allow("scorer")
def attach_to_result(recount_id: str) -> ResponseReturnValue:
    result_id = from_json(ShortText, request.form.get("result"), "result")
    with refusals_flashed():
        attaching.attach_to_result(visible_recount(recount_id).id, result_id)
    return go_to("outcome", recount_id)


@blueprint.post("/add-as-result")
def add_as_result(recount_id: str) -> ResponseReturnValue:
    with refusals_flashed(also=(ConflictError,)):
        attaching.add_as_result(visible_recount(recount_id), current_link())
    return go_to("outcome", recount_id)


@blueprint.post("/detach")
def detach(recount_id: str) -> ResponseReturnValue:
    with refusals_flashed():
        attaching.detach(recount_id)
    return go_to("outcome", recount_id)
