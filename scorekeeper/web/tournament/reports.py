"""What follows from the results: standings, prizes and figures, the log, and the page for viewers."""

from collections.abc import Sequence
from typing import Any

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.store.tournament import events
from scorekeeper.tournament.commands.matches import AddPlayoff
from scorekeeper.tournament.event import Division, Event
from scorekeeper.tournament.importing import awaits_takeover
from scorekeeper.tournament.reports.statistics import division_statistics
from scorekeeper.web.common.access import allow
from scorekeeper.web.tournament.forms import TwoEntrantsForm
from scorekeeper.web.tournament.page import EventPage
from scorekeeper.web.tournament.requests import polled, public_event, round_asked
from scorekeeper.wording.tournament import pairings
from scorekeeper.wording.tournament.explained import explained_standings
from scorekeeper.wording.tournament.prizes import division_awards

blueprint = Blueprint("reports", __name__, url_prefix="/events/<event_id>")
blueprint.record_once(lambda state: state.app.jinja_env.globals.update(pairing_words=pairings))

_LOG_LINES_TO_A_PAGE = 100
_WATCH_VIEWS = ("pairings", "names", "standings", "teams", "prizes")


@blueprint.get("/standings")
@polled
def standings(event_id: str) -> ResponseReturnValue:
    page = EventPage(event_id)
    after = round_asked(page.event.rounds_published)
    return page.respond("standings", after=after, **_standings_values(page.event, page.event.divisions, after))


@blueprint.route("/prizes", methods=["GET", "POST"])
def prizes(event_id: str) -> ResponseReturnValue:
    page = EventPage(event_id)
    event = page.event
    page.add_form("playoff", TwoEntrantsForm, lambda form: AddPlayoff(form.both())).set_choices(event.entrants)
    awards = {division.id: division_awards(event, division.id) for division in event.divisions}
    statistics = {division.id: division_statistics(event, division.id) for division in event.divisions}
    return page.respond("prizes", awards=awards, statistics=statistics)


@blueprint.get("/log")
def log(event_id: str) -> ResponseReturnValue:
    page = EventPage(event_id)
    before = request.args.get("before", page.event.revision + 1, type=int)
    lines = events.log_of(event_id, before=before, most=_LOG_LINES_TO_A_PAGE + 1)
    return page.respond("log", log=lines[:_LOG_LINES_TO_A_PAGE], has_earlier=len(lines) > _LOG_LINES_TO_A_PAGE)


@blueprint.get("/watch")
@allow("scorer", "viewer")
@polled
def watch(event_id: str) -> ResponseReturnValue:
    event = public_event(event_id)
    chosen = [division for division in event.divisions if division.id == request.args.get("division", type=int)]
    divisions = chosen or event.divisions
    show = request.args["show"] if request.args.get("show") in _WATCH_VIEWS else None
    with_prizes = [each for each in divisions if show == "prizes" or (show is None and each.finished)]
    return render_template(
        "tournament/watch.html",
        event_id=event_id,
        event=event,
        being_set_up=awaits_takeover(event),
        show=show,
        division_id=chosen[0].id if chosen else None,
        divisions=divisions,
        awards={each.id: division_awards(event, each.id) for each in with_prizes},
        **_standings_values(event, divisions, None),
    )


def _standings_values(event: Event, divisions: Sequence[Division], after: int | None) -> dict[str, Any]:
    """Return what a page with standings needs. `table_rems` is how wide a window must be to show every column."""
    tiebreaks = [name for name in event.settings.order if name != "spread"]  # Spread always has a column.
    explained = {division.id: explained_standings(event, division, after) for division in divisions}
    return {"standings": explained, "tiebreak_columns": tiebreaks, "table_rems": 56 + 6 * len(tiebreaks)}
