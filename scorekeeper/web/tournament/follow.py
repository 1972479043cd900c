"""A player's own page: choosing their name once, and then their table, standing and scorecard."""

from collections.abc import Sequence

from flask import Blueprint, abort, g, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.core.names import is_found_by, plain_letters
from scorekeeper.core.once import OncePerVersion
from scorekeeper.core.phrases import ordinal
from scorekeeper.tournament.event import Event
from scorekeeper.tournament.reports.scorecards import running_records
from scorekeeper.web.common.access import allow
from scorekeeper.web.tournament.requests import find_or_404, number_asked, polled, public_event
from scorekeeper.wording.tournament.follow import FollowedDivision, followed_division, player_news

blueprint = Blueprint("follow", __name__, url_prefix="/events/<event_id>/follow")
blueprint.add_app_template_filter(ordinal)

_EVENTS_REMEMBERED = 5  # The choices are in the device's cookie, which must stay small.
_divisions_followed = OncePerVersion[tuple[Event, list[FollowedDivision]]](room=3)


@blueprint.route("", methods=["GET", "POST"])
@allow("scorer", "viewer")
def page(event_id: str) -> ResponseReturnValue:
    """Lead to the card of the player whom this device has chosen, or offer the names. A `name` searches them."""
    event = public_event(event_id)
    if request.method == "POST":
        entrant_id = number_asked("entrant", request.form) or abort(400, "Choose a name from the list.")
        entrant = find_or_404(event.entrant, entrant_id)
        _remember(event_id, entrant.id)
        return redirect(url_for(".card", event_id=event_id, entrant_id=entrant.id), 303)
    chosen = dict(session.get("following", ())).get(event_id)
    if "name" not in request.args and any(each.id == chosen for each in event.entrants):
        return redirect(url_for(".card", event_id=event_id, entrant_id=chosen))
    typed = request.args.get("name", "")[:100]
    found = [each for each in event.entrants if is_found_by(f"{each.name} {each.team}", typed)]
    found.sort(key=lambda each: plain_letters(each.name))
    return render_template("tournament/follow/choose.html", event_id=event_id, event=event, typed=typed, found=found)


@blueprint.get("/<int:entrant_id>")
@allow("scorer", "viewer")
@polled
def card(event_id: str, entrant_id: int) -> ResponseReturnValue:
    event, divisions = _divisions_followed.get(event_id, g.event_tag, lambda: _followed(event_id))
    followed = next((each for each in divisions if entrant_id in each.cards), None)
    if followed is None:
        return render_template("tournament/follow/gone.html", event_id=event_id, event=event), 404
    entrant, lines = event.entrant(entrant_id), followed.cards[entrant_id]
    return render_template(
        "tournament/follow/card.html",
        event_id=event_id,
        event=event,
        division=followed.division,
        entrant=entrant,
        news=player_news(followed, entrant),
        standings=followed.standings,
        rows=followed.rows,
        neighbours=_neighbours,
        team=followed.team_of(entrant),
        awards=followed.awards_of(entrant),
        card=list(zip(lines, running_records(lines), strict=True)),
    )


def _followed(event_id: str) -> tuple[Event, list[FollowedDivision]]:
    """Return what every card is made from. After each result, all the players' phones ask for theirs at once."""
    event = public_event(event_id)
    return event, [followed_division(event, division) for division in event.divisions]


def _neighbours(row: object, rows: Sequence[object]) -> list[object]:
    """Return the rows just above and just below one of the standings."""
    at = next(at for at, each in enumerate(rows) if each is row)
    return [*rows[max(at - 1, 0) : at], *rows[at + 1 : at + 2]]


def _remember(event_id: str, entrant_id: int) -> None:
    others = [choice for choice in session.get("following", ()) if choice[0] != event_id]
    session["following"] = [[event_id, entrant_id], *others][:_EVENTS_REMEMBERED]
