"""What follows from the results: standings, prizes and figures, the log, and the page for viewers."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.store.tournament import events
from scorekeeper.tournament.commands.matches import AddPlayoff
from scorekeeper.tournament.event import Event, for_viewers
from scorekeeper.tournament.reports.standings import Standing
from scorekeeper.tournament.reports.standings import division_standings as tournament_standings
from scorekeeper.tournament.reports.statistics import division_statistics
from scorekeeper.web.common.access import allow
from scorekeeper.web.tournament.forms.rounds import TwoEntrantsForm
from scorekeeper.web.tournament.page import EventPage, polled, round_asked, visible_event
from scorekeeper.wording.tournament.prizes import division_awards

blueprint = Blueprint("reports", __name__, url_prefix="/events/<event_id>")

LOG_PAGE = 100


def standings_after(event: Event, after: int | None) -> dict[int, list[Standing]]:
    return {each.id: tournament_standings(event, each.id, after) for each in event.divisions}


@blueprint.get("/standings")
@polled
def standings(event_id: str) -> ResponseReturnValue:
    desk = EventPage(event_id)
    last = desk.event.rounds_published
    after = round_asked("round", last) if last else None
    return desk.serve("standings", after=after, last=last, tables=standings_after(desk.event, after))


@blueprint.route("/prizes", methods=["GET", "POST"])
def prizes(event_id: str) -> ResponseReturnValue:
    desk = EventPage(event_id)
    event = desk.event
    desk.offer("playoff", TwoEntrantsForm, lambda form: AddPlayoff(form.both())).offer(event.entrants)
    return desk.serve(
        "prizes",
        awards={each.id: division_awards(event, each.id) for each in event.divisions},
        figures={each.id: division_statistics(event, each.id) for each in event.divisions},
    )


@blueprint.get("/log")
def log(event_id: str) -> ResponseReturnValue:
    desk = EventPage(event_id)
    before = request.args.get("before", desk.event.revision + 1, type=int)
    lines = events.log_of(event_id, before=before, most=LOG_PAGE + 1)
    return desk.serve("log", log=lines[:LOG_PAGE], more=len(lines) > LOG_PAGE)


@blueprint.get("/watch")
@allow("scorer", "viewer")
@polled
def watch(event_id: str) -> ResponseReturnValue:
    # The director's own screen may be the projector, so this page shows no draft to anyone.
    event = for_viewers(visible_event(event_id).event)
    chosen = [each for each in event.divisions if each.id == request.args.get("division", type=int)]
    return render_template(
        "tournament/watch.html",
        event_id=event_id,
        event=event,
        chosen=chosen[0].id if chosen else None,
        divisions=chosen or event.divisions,
        show=request.args["show"] if request.args.get("show") in ("pairings", "names", "standings") else None,
        tables=standings_after(event, None),
    )
