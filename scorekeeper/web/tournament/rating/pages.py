"""The page that checks an event for a federation, and the one that fills in entries from its rating list."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date

from flask import Blueprint, redirect
from flask.typing import ResponseReturnValue
from wtforms import Form

from scorekeeper.formats.federations.checks import UNWRITABLE, check_event
from scorekeeper.formats.federations.entrant_checks import NEW_PLAYER
from scorekeeper.formats.federations.findings import Finding
from scorekeeper.formats.text_files import MAX_BYTES
from scorekeeper.store.tournament import rating_lists
from scorekeeper.tournament.rating_lists import Federation, RatingList, likely_federation, review
from scorekeeper.web.common.access import uploads
from scorekeeper.web.common.forms import refusals_shown_on
from scorekeeper.web.common.heavy_work import UPLOADS
from scorekeeper.web.tournament.forms import MAX_ROWS_FORM
from scorekeeper.web.tournament.page import EventPage
from scorekeeper.web.tournament.rating import api
from scorekeeper.web.tournament.rating.api import FEDERATION, uploaded_list
from scorekeeper.web.tournament.rating.forms import ListChoicesForm, MendingForm
from scorekeeper.web.tournament.requests import MAX_UPLOAD
from scorekeeper.web.tournament.slow_work import as_heavy_work
from scorekeeper.wording.tournament.ratings import FEDERATION_TITLES, change_words, entry_words, estimate_note

blueprint = Blueprint("rating", __name__)
blueprint.register_blueprint(api.blueprint)
blueprint.add_app_template_global(estimate_note)


@blueprint.route("/events/<event_id>/rating", methods=["GET", "POST"])
@blueprint.route(f"/events/<event_id>/rating/{FEDERATION}", methods=["GET", "POST"])
@uploads(MAX_ROWS_FORM)
@as_heavy_work(UPLOADS)
def page(event_id: str, federation: Federation | None = None) -> ResponseReturnValue:
    page = EventPage(event_id)
    event, settings = page.event, page.event.settings
    federation = federation or likely_federation(settings)
    findings = check_event(event, federation, rating_lists.list_of(federation))
    by_entrant = _by_entrant([each for each in findings if each.code != NEW_PLAYER])
    details = vars(settings) | {"date": settings.date and date.fromisoformat(settings.date)}
    rows = [vars(event.entrant(id_)) | {"entrant": id_, "name_": event.name(id_)} for id_ in by_entrant]
    page.add_form("mend", MendingForm, lambda form: form.changes(event), rows=rows, **details)
    return page.respond(
        "rating/check",
        federation=federation,
        federations=FEDERATION_TITLES,
        findings=findings,
        by_entrant=by_entrant,
        new_players=[event.entrant(each.entrant) for each in findings if each.entrant and each.code == NEW_PLAYER],
        is_writable=all(each.code not in (UNWRITABLE, "no-games") for each in findings),
    )


def _by_entrant(findings: Sequence[Finding]) -> dict[int, list[Finding]]:
    grouped = defaultdict(list)
    for finding in findings:
        if finding.entrant:
            grouped[finding.entrant].append(finding)
    return dict(grouped)


@blueprint.route("/events/<event_id>/rating-list", methods=["GET", "POST"])
@blueprint.route(f"/events/<event_id>/rating-list/{FEDERATION}", methods=["GET", "POST"])
@uploads(MAX_UPLOAD, stated=MAX_BYTES)
@as_heavy_work(UPLOADS)
def rating_list(event_id: str, federation: Federation | None = None) -> ResponseReturnValue:
    page = EventPage(event_id)
    event = page.event
    federation = federation or likely_federation(event.settings)
    if page.sent == "remove":
        rating_lists.remove_list(federation)
        return redirect(page.url("rating.rating_list", federation=federation), 303)
    if page.sent == "load":
        with refusals_shown_on(page.add_form("load", Form, lambda _: [])):
            rating_lists.save_list(federation, *uploaded_list())
            return redirect(page.url("rating.rating_list", federation=federation), 303)
    loaded = rating_lists.loaded_lists().get(federation)
    listed = rating_lists.list_by_id(loaded.id) if loaded else RatingList([])
    list_id = loaded.id if loaded else ""
    page.add_form("apply", ListChoicesForm, lambda form: form.changes(event, list_id, listed))
    values = {
        "federation": federation,
        "federations": FEDERATION_TITLES,
        "loaded": loaded,
        "listed": listed,
        "review": review(listed, event.entrants),
        "change_words": change_words,
        "entry_words": entry_words,
    }
    return page.render("rating/list", **values) if page.sent == "load" else page.respond("rating/list", **values)
