"""What follows from the results: standings, prizes and figures, the log, and the page for viewers."""

from typing import Any

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.store.tournament import events
from scorekeeper.tournament.commands.matches import AddPlayoff
from scorekeeper.tournament.event import Event, for_viewers
from scorekeeper.tournament.reports.standings import division_standings
from scorekeeper.tournament.reports.statistics import division_statistics
from scorekeeper.web.common.access import allow
from scorekeeper.web.tournament.forms import TwoEntrantsForm
from scorekeeper.web.tournament.page import EventPage
from scorekeeper.web.tournament.requests import polled, round_asked, visible_event
from scorekeeper.wording.tournament.prizes import division_awards

blueprint = Blueprint("reports", __name__, url_prefix="/events/<event_id>")

_LOG_LINES_TO_A_PAGE = 100


@blueprint.get("/standings")
@polled
def standings(event_id: str) -> ResponseReturnValue:
    page = EventPage(event_id)
    after = round_asked(page.event.rounds_published)
    return page.respond("standings", after=after, **_standings_values(page.event, after))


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
    # The director's own screen may be the projector, so this page shows no draft to anyone.
    event = for_viewers(visible_event(event_id).event)
    chosen = [division for division in event.divisions if division.id == request.args.get("division", type=int)]
    show = request.args["show"] if request.args.get("show") in ("pairings", "names", "standings") else None
    values = _standings_values(event, None)
    values.update(show=show, division_id=chosen[0].id if chosen else None, divisions=chosen or event.divisions)
    return render_template("tournament/watch.html", event_id=event_id, event=event, **values)


def _standings_values(event: Event, after: int | None) -> dict[str, Any]:
    """Return what a page with standings needs. `table_rems` is how wide a window must be to show every column."""
    tiebreaks = [name for name in event.settings.order if name != "spread"]  # Spread always has a column.
    rows = {division.id: division_standings(event, division.id, after) for division in event.divisions}
    return {"standings": rows, "tiebreak_columns": tiebreaks, "table_rems": 50 + 6 * len(tiebreaks)}
