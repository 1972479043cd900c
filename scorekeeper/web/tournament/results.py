"""Typing slips, and everything that the director can do to one match."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue
from wtforms import Form, RadioField, SelectField

from scorekeeper.store.desk.recounts import recount_of_match
from scorekeeper.store.tournament.events import log_of
from scorekeeper.tournament.commands import matches, results
from scorekeeper.tournament.event import Event, Fixture
from scorekeeper.tournament.fields import MAX_ROUNDS, MAX_TABLE
from scorekeeper.tournament.tables import fixture_at_table, unfinished_fixtures, unfinished_playoffs
from scorekeeper.web.common.forms import number_field
from scorekeeper.web.tournament.forms import ReasonForm, ScoresForm, SlipForm, player_choices
from scorekeeper.web.tournament.page import EventPage, divisions_to_pair
from scorekeeper.web.tournament.requests import find_or_404, polled, round_asked
from scorekeeper.wording.tournament.guidance import division_notices, next_step_notice, warning_notices

blueprint = Blueprint("results", __name__, url_prefix="/events/<event_id>")


class TableForm(Form):
    table = number_field("Table", 1, MAX_TABLE)


class QuickSlipForm(ScoresForm, TableForm):
    """A slip as the director types it: the table and two scores."""

    round = number_field("Round", 1, MAX_ROUNDS, optional=True)
    started = SelectField("Went first", choices={"": "Not said", "0": "First name", "1": "Second name"}, default="")


class ForfeitForm(ReasonForm):
    who = RadioField("Who forfeits")


class StarterForm(Form):
    starter = SelectField("Who goes first")


@blueprint.route("/results", methods=["GET", "POST"])
@polled
def typing(event_id: str) -> ResponseReturnValue:
    page = EventPage(event_id)
    event = page.event
    number = round_asked(event.rounds_published)

    def enter(form: QuickSlipForm) -> results.EnterResult:
        fixture = fixture_at_table(event, form.table.data or 0, form.round.data)
        # The answer to a question must reach this match, even if another round is published meanwhile.
        page.sent_with_answer["round"] = fixture.round_number
        if "confirmed" not in request.form:
            results.ask_about_earlier_slip(event, fixture, form.scores)
        starter = fixture.match.entrants[int(form.started.data)] if form.started.data else None
        return results.EnterResult(fixture.match.id, form.scores, starter, reason=form.reason.data or "")

    page.add_form("slip", QuickSlipForm, enter, round=number)
    step = next_step_notice(event)
    to_pair = divisions_to_pair(event, division_notices(event), step.round)
    warnings = [each for each in warning_notices(event) if each.code in ("disputed", "slip-differs")]
    out = [each for each in unfinished_fixtures(event) if number in (None, each.round_number)]
    out += unfinished_playoffs(event)
    return page.respond(
        "results",
        number=number,
        still_out=out,
        entered=_entered(event, number),
        step=step,
        to_pair=to_pair,
        warnings=warnings,
    )


def _entered(event: Event, number: int | None) -> list[Fixture]:
    """Return the matches that have a result in a round, or else in each division's latest. The newest comes first."""
    entered = []
    for division in event.divisions:
        for round_ in division.published:
            if round_.number == (number or len(division.published)):
                entered += [Fixture(division, round_, match) for match in round_.matches if match.result]
    return sorted(entered, key=lambda each: -each.match.revision)


@blueprint.route("/matches/<int:match_id>", methods=["GET", "POST"])
def match(event_id: str, match_id: int) -> ResponseReturnValue:
    page = EventPage(event_id)
    event = page.event
    fixture = find_or_404(event.fixture, match_id)
    match = fixture.match
    players = player_choices(event, match)

    def enter(form: SlipForm) -> results.ScoresCommand:
        kind = results.CorrectResult if page.sent == "correct" else results.EnterResult
        return form.command(kind, match, reason=form.reason.data or "")

    def forfeit(form: ForfeitForm) -> results.Forfeit:
        who = match.entrants if form.who.data == "both" else (int(form.who.data),)
        return results.Forfeit(match_id, who, form.reason.data or "")

    def set_starter(form: StarterForm) -> matches.SetStarter:
        return matches.SetStarter(match_id, int(form.starter.data) or None)

    for name in ("enter", "correct"):
        page.add_form(name, SlipForm, enter, **SlipForm.data_for(match)).set_players(event, match)
    page.add_form("forfeit", ForfeitForm, forfeit).who.choices = players | {"both": "Both"}
    page.add_form("clear", ReasonForm, lambda form: results.ClearResult(match_id, form.reason.data or ""))
    page.add_form("dispute", ReasonForm, lambda form: results.Dispute(match_id, form.reason.data or ""))
    page.add_form("settle", ReasonForm, lambda form: results.Settle(match_id, form.reason.data or ""))
    starter_form = page.add_form("starter", StarterForm, set_starter, starter=match.starter or 0)
    starter_form.starter.choices = {"0": "They draw tiles"} | players
    table = match.table or None
    page.add_form("move", TableForm, lambda form: matches.MoveMatch(match_id, form.table.data or 0), table=table)
    page.add_button("unlink", results.LinkGame(match_id))
    page.add_button("remove", matches.RemovePlayoff(match_id))
    notices = warning_notices(event)
    warnings = [each for each in notices if each.match == match_id]
    stale = [each for each in notices if (each.code, each.division) == ("old-standings", fixture.division.id)]
    log = log_of(event_id, match=match_id, most=100)
    recount_id = recount_of_match(event_id, match_id)
    return page.respond(
        "match", fixture=fixture, log=log, warnings=warnings, old_standings_warnings=stale, recount_id=recount_id
    )
