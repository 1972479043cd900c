"""A player's own page: choosing their name once, and then their table, standing and scorecard."""

from flask import Blueprint, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.core.names import is_found_by, plain_letters
from scorekeeper.core.phrases import ordinal
from scorekeeper.tournament.reports.scorecards import division_scorecards, running_records
from scorekeeper.web.common.access import allow
from scorekeeper.web.tournament.requests import find_or_404, number_asked, polled, public_event
from scorekeeper.wording.tournament.explained import explained_standings
from scorekeeper.wording.tournament.follow import player_news
from scorekeeper.wording.tournament.prizes import division_awards

blueprint = Blueprint("follow", __name__, url_prefix="/events/<event_id>/follow")
blueprint.add_app_template_filter(ordinal)

_EVENTS_REMEMBERED = 5  # The choices are in the device's cookie, which must stay small.


@blueprint.route("", methods=["GET", "POST"])
@allow("scorer", "viewer")
def page(event_id: str) -> ResponseReturnValue:
    """Lead to the card of the player whom this device has chosen, or offer the names. A `name` searches them."""
    event = public_event(event_id)
    if request.method == "POST":
        entrant = find_or_404(event.entrant, number_asked("entrant", request.form) or 0)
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
    event = public_event(event_id)
    if not any(each.id == entrant_id for each in event.entrants):
        return render_template("tournament/follow/gone.html", event_id=event_id, event=event), 404
    entrant, division = event.entrant(entrant_id), event.division_of(entrant_id)
    lines = division_scorecards(event, division.id)[entrant_id]
    standings = explained_standings(event, division)
    team = next((each for each in standings.teams if entrant in each.members), None)
    awards = [
        award
        for award in division_awards(event, division.id)
        if (award.entrant == entrant if award.entrant else team and award.winner == team.name)
    ]
    return render_template(
        "tournament/follow/card.html",
        event_id=event_id,
        event=event,
        division=division,
        entrant=entrant,
        news=player_news(event, entrant, lines),
        standings=standings,
        rows={row.entrant.id: row for row in standings.rows},
        team=team,
        awards=awards,
        card=list(zip(lines, running_records(lines), strict=True)),
    )


def _remember(event_id: str, entrant_id: int) -> None:
    others = [choice for choice in session.get("following", ()) if choice[0] != event_id]
    session["following"] = [[event_id, entrant_id], *others][:_EVENTS_REMEMBERED]
