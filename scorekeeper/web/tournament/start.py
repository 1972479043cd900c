"""The list of tournaments, taking one over from files or opening the sample, and an event's overview."""

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import Form

from scorekeeper.formats.text_files import MAX_BYTES
from scorekeeper.store.tournament import changes, events, importing
from scorekeeper.store.tournament.sample import add_sample_event
from scorekeeper.web.common import forms, requests
from scorekeeper.web.common.access import allow, current_link, uploads
from scorekeeper.web.common.heavy_work import UPLOADS, heavy_work
from scorekeeper.web.tournament.page import EventPage, divisions_to_pair
from scorekeeper.web.tournament.requests import MAX_UPLOAD, is_director, polled, uploaded_files
from scorekeeper.wording.tournament.guidance import division_notices, next_step_notice, warning_notices

blueprint = Blueprint("start", __name__, url_prefix="/events")


@blueprint.route("", methods=["GET", "POST"])
@uploads(MAX_UPLOAD, stated=MAX_BYTES)
def index() -> ResponseReturnValue:
    form = Form()
    if request.method == "POST":
        with forms.refusals_shown_on(form), heavy_work(UPLOADS):
            request_id = requests.form_request_id()  # It covers the files, so take it before they are read.
            event_id, _ = importing.import_event(uploaded_files("files"), current_link(), request_id)
            return redirect(url_for("events.takeover.page", event_id=event_id), 303)
    return forms.render_form("tournament/index.html", events=events.list_events(), form=form)


@blueprint.post("/sample")
def sample() -> ResponseReturnValue:
    with heavy_work(UPLOADS):
        event_id = add_sample_event(current_link(), requests.form_request_id())
    return redirect(url_for(".overview", event_id=event_id), 303)


@blueprint.get("/<event_id>")
@allow("scorer", "viewer")
@polled
def overview(event_id: str) -> ResponseReturnValue:
    if not is_director():
        return redirect(url_for("events.reports.watch", event_id=event_id))
    page = EventPage(event_id)
    step = next_step_notice(page.event)
    next_steps = division_notices(page.event)
    warnings = warning_notices(page.event)
    if step.code == "pair-again":  # The step itself says that its round was paired on old standings.
        warnings = [each for each in warnings if (each.code, each.division) != ("old-standings", step.division)]
    to_pair = divisions_to_pair(page.event, next_steps, step.round)
    return page.respond("overview", step=step, next_steps=next_steps, to_pair=to_pair, warnings=warnings)


@blueprint.post("/<event_id>/put-away")
def put_away(event_id: str) -> ResponseReturnValue:
    away = "back" not in request.form
    changes.put_away(event_id, away)
    return redirect(url_for(".index") if away else url_for(".overview", event_id=event_id), 303)
