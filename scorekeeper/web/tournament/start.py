"""The list of tournaments, the ways to begin one, and its front page."""

from datetime import date

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from scorekeeper.core.errors import MalformedError
from scorekeeper.formats.text_files import MAX_BYTES
from scorekeeper.store.db.database import new_id, today
from scorekeeper.store.tournament import changes as event_changes
from scorekeeper.store.tournament.events import list_events
from scorekeeper.store.tournament.importing import import_event
from scorekeeper.store.tournament.sample import add_sample_event
from scorekeeper.tournament.commands.setup import AddDivision
from scorekeeper.web.common.access import allow, current_link, uploads
from scorekeeper.web.common.forms import refusals_shown_on
from scorekeeper.web.common.requests import form_request_id
from scorekeeper.web.tournament.forms.setup import NewEventForm
from scorekeeper.web.tournament.page import EventPage, directing, polled
from scorekeeper.wording.tournament.guidance import division_notices, next_step_notice
from scorekeeper.wording.tournament.guidance import warning_notices as tournament_warnings

blueprint = Blueprint("start", __name__, url_prefix="/events")

MAX_UPLOAD = 2 * MAX_BYTES


def uploaded(name: str) -> list[tuple[str, bytes]]:
    """Each file sent, with a name that is fit to show."""
    files = [file for file in request.files.getlist(name) if file.filename]
    names = ("".join(filter(str.isprintable, str(file.filename)))[-100:] for file in files)
    return [(shown, file.read()) for shown, file in zip(names, files, strict=True)]


def _to(endpoint: str, event_id: str) -> Response:
    return redirect(url_for(endpoint, event_id=event_id), 303)


@blueprint.route("", methods=["GET", "POST"])
@uploads(MAX_UPLOAD)
def index() -> ResponseReturnValue:
    fault = None
    if request.method == "POST":
        try:
            request_id = form_request_id()
            return _to(".overview", import_event(uploaded("files"), current_link(), request_id)[0])
        except MalformedError as error:
            fault = error.message
    return render_template("tournament/index.html", events=list_events(), fault=fault), 422 if fault else 200


@blueprint.route("/new", methods=["GET", "POST"])
def new() -> ResponseReturnValue:
    form = NewEventForm(request.form, date=date.fromisoformat(today()), rules="naspa", rounds=6)
    form.offer()
    if request.method == "POST" and form.validate():
        with refusals_shown_on(form):
            steps = [AddDivision("A", form.plan())]
            event_id, _ = event_changes.create_event(form.settings(), current_link(), steps, form_request_id())
            return _to("events.players.roster", event_id)
    html = render_template("tournament/new.html", form=form, nonce=request.form.get("nonce") or new_id())
    return html, 422 if form.errors else 200


@blueprint.post("/sample")
def sample() -> ResponseReturnValue:
    return _to(".overview", add_sample_event(current_link(), form_request_id()))


@blueprint.get("/<event_id>")
@allow("scorer", "viewer")
@polled
def overview(event_id: str) -> ResponseReturnValue:
    if not directing():
        return redirect(url_for("events.reports.watch", event_id=event_id))
    desk = EventPage(event_id)
    event, step = desk.event, next_step_notice(desk.event)
    said = ("old-standings", step.division) if step.code == "pair-again" else None
    warnings = [each for each in tournament_warnings(event) if (each.code, each.division) != said]
    return desk.serve("overview", step=step, steps=division_notices(event), warnings=warnings)


@blueprint.post("/<event_id>/put-away")
def put_away(event_id: str) -> ResponseReturnValue:
    event_changes.put_away(event_id, "back" not in request.form)
    return _to(".overview", event_id) if "back" in request.form else redirect(url_for(".index"), 303)
