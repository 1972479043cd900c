"""Typing slips, and everything that the director can do to one match."""

from flask import Blueprint
from flask.typing import ResponseReturnValue
from wtforms import Form, RadioField, SelectField

from scorekeeper.store.tournament import events
from scorekeeper.tournament.commands import base as c
from scorekeeper.tournament.commands.matches import MoveMatch, RemovePlayoff, SetStarter
from scorekeeper.tournament.commands.results import (
    ClearResult,
    CorrectResult,
    Dispute,
    EnterResult,
    Forfeit,
    LinkGame,
    Settle,
)
from scorekeeper.tournament.tables import fixture_at_table, unfinished_fixtures
from scorekeeper.web.tournament.forms.results import ReasonForm, SlipForm, TableForm, TypedSlipForm
from scorekeeper.web.tournament.page import EventPage, found, polled, round_asked
from scorekeeper.wording.tournament.guidance import division_notices, next_step_notice, warning_notices

blueprint = Blueprint("results", __name__, url_prefix="/events/<event_id>")


class ForfeitForm(ReasonForm):
    who = RadioField("Who forfeits")


class StarterForm(Form):
    starter = SelectField("Who goes first")


@blueprint.route("/results", methods=["GET", "POST"])
@polled
def typing(event_id: str) -> ResponseReturnValue:
    desk = EventPage(event_id)
    event = desk.event
    last = event.rounds_published
    number = round_asked("round", last) if last else None

    def slip(form: TypedSlipForm) -> c.Command:
        _, round_, match = fixture_at_table(event, form.table.data or 0, form.round.data)
        # The answer to a question must reach this match, even if another round is published meanwhile.
        desk.pinned["round"] = round_.number if round_ else ""
        starter = match.entrants[int(form.started.data)] if form.started.data else None
        return EnterResult(match.id, form.scores, starter, reason=form.reason.data or "")

    desk.offer("slip", TypedSlipForm, slip, round=number)
    shown = [
        each
        for each in event.fixtures()
        if each.round and each.round.published and each.round.number == (number or len(each.division.published))
    ]
    out = [each for each in unfinished_fixtures(event) if each.round and number in (None, each.round.number)]
    playoffs = [each for each in event.fixtures() if not each.round and not each.match.result]
    return desk.serve(
        "results",
        number=number,
        last=last,
        out=out + playoffs,
        entered=sorted((each for each in shown if each.match.result), key=lambda each: -each.match.revision),
        step=next_step_notice(event),
        steps=division_notices(event),
        warnings=[each for each in warning_notices(event) if each.code in ("disputed", "slip-differs")],
    )


@blueprint.route("/matches/<int:match_id>", methods=["GET", "POST"])
def match(event_id: str, match_id: int) -> ResponseReturnValue:
    desk = EventPage(event_id)
    event = desk.event
    fixture = found(event.fixture, match_id)
    held, players = fixture.match, {str(each): event.name(each) for each in fixture.match.entrants}

    def forfeit(form: ForfeitForm) -> c.Command:
        who = held.entrants if form.who.data == "both" else (int(form.who.data),)
        return Forfeit(match_id, who, form.reason.data or "")

    for name, kind in (("enter", EnterResult), ("correct", CorrectResult)):

        def slip(form: SlipForm, kind: type[EnterResult | CorrectResult] = kind) -> c.Command:
            return kind(**form.result(held), reason=form.reason.data or "")

        desk.offer(name, SlipForm, slip, **SlipForm.data_for(held)).offer(event, held)
    desk.offer("forfeit", ForfeitForm, forfeit).who.choices = players | {"both": "Both"}
    desk.offer("clear", ReasonForm, lambda f: ClearResult(match_id, f.reason.data or ""))
    desk.offer("dispute", ReasonForm, lambda f: Dispute(match_id, f.reason.data or ""))
    desk.offer("settle", ReasonForm, lambda f: Settle(match_id, f.reason.data or ""))
    desk.offer(
        "starter", StarterForm, lambda f: SetStarter(match_id, int(f.starter.data) or None), starter=held.starter or 0
    ).starter.choices = {"0": "They draw tiles"} | players
    desk.offer("move", TableForm, lambda f: MoveMatch(match_id, f.table.data or 0), table=held.table or None)
    desk.button("unlink", LinkGame(match_id))
    desk.button("remove", RemovePlayoff(match_id))
    notices = warning_notices(event)
    return desk.serve(
        "match",
        fixture=fixture,
        log=events.log_of(event_id, match=match_id, most=100),
        warnings=[each for each in notices if each.match == match_id],
        paired_on=[each for each in notices if (each.code, each.division) == ("old-standings", fixture.division.id)],
    )
