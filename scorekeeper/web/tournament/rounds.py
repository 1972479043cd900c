"""Pairings: every division's at once, changing one division's round, and typing one in from paper."""

import secrets

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue
from wtforms import BooleanField, FieldList, Form, FormField, RadioField, SelectField

from scorekeeper.core.errors import MalformedError
from scorekeeper.core.fields import MAX_POINTS
from scorekeeper.store.tournament.changes import draft_round
from scorekeeper.store.tournament.planning import Change
from scorekeeper.tournament.commands import pairings as commands
from scorekeeper.tournament.event import Division, Event, entrant_called
from scorekeeper.tournament.fields import MAX_ENTRANTS, MAX_ROUNDS, MAX_TABLE
from scorekeeper.tournament.pairing.next_round import PairingRequest
from scorekeeper.tournament.pairing.systems import SYSTEMS
from scorekeeper.tournament.reports.standings import Standing, division_standings
from scorekeeper.tournament.settings import RoundPlan
from scorekeeper.web.common.access import uploads
from scorekeeper.web.common.forms import number_field
from scorekeeper.web.tournament.forms import MAX_ROWS_FORM, EntrantForm, TwoEntrantsForm, refuse_in_row, text_field
from scorekeeper.web.tournament.page import EventPage, divisions_due, divisions_to_pair
from scorekeeper.web.tournament.requests import find_or_404, round_asked
from scorekeeper.web.tournament.slow_work import PAIRINGS, as_heavy_work
from scorekeeper.wording.tournament.guidance import division_notices, next_step_notice, warning_notices
from scorekeeper.wording.tournament.labels import AUTOMATIC_SYSTEM_NAMES, NO_GAME_NAMES

blueprint = Blueprint("rounds", __name__, url_prefix="/events/<event_id>")

_AS_PLANNED = "Empty: as planned."
_USUAL_REPEATS = "Empty: as planned, or any if you change to Chew or king of the hill."
_BEFORE_PAIRING = ("not-checked-in", "unplayable-plan")  # Warnings that are about no one round.
_UNNAMED_CHOICES = {"": "Is a mistake: tell me", "forfeit": "Forfeits", "absence": "Is excused"}


class PairForm(Form):
    system = SelectField("Pair by", choices=AUTOMATIC_SYSTEM_NAMES)
    repeats = number_field("Repeats allowed", 0, MAX_ROUNDS, optional=True, description=_USUAL_REPEATS)
    after = number_field("From the standings after round", 0, MAX_ROUNDS, optional=True, description=_AS_PLANNED)

    def asked(self, planned: RoundPlan) -> dict[str, object]:
        """Return the fields of a PairingRequest. A change to a system that usually has no limit on repeats lifts it."""
        system = SYSTEMS[self.system.data]
        if self.repeats.data is None and system is not planned.pairing and system.usual_repeats is None:
            return self.data | {"repeats": MAX_ROUNDS}
        return self.data


class SitOutForm(EntrantForm):
    kind = SelectField("Has", choices={kind: NO_GAME_NAMES[kind] for kind in ("absence", "forfeit", "bye")})
    spread = number_field("Spread", -MAX_POINTS, MAX_POINTS, optional=True, description="Empty: the usual.")


class PaperRow(Form):
    table = number_field("Table", 1, MAX_TABLE, optional=True)
    one = text_field("Player")
    score = number_field("Score", -MAX_POINTS, MAX_POINTS, optional=True)
    other = text_field("Opponent")
    against = number_field("Opponent's score", -MAX_POINTS, MAX_POINTS, optional=True)

    def players(self, division: Division) -> list[int]:
        players = []
        for field in (self.one, self.other):
            if field.data and field.data.strip():
                try:
                    players.append(entrant_called(division, field.data).id)
                except MalformedError as error:
                    refuse_in_row(self, field, error.message)
        return players

    def scores(self, players: list[int]) -> tuple[int, int] | None:
        if self.score.data is None and self.against.data is None:
            return None
        if self.score.data is None or self.against.data is None or len(players) < 2:
            refuse_in_row(self, self.score, "A result needs both players and both scores.")
        return self.score.data, self.against.data


class PaperForm(Form):
    rows = FieldList(FormField(PaperRow), max_entries=MAX_ENTRANTS)
    starts = BooleanField("The player on the left went first")
    others = RadioField("Anyone here who is not named", choices=_UNNAMED_CHOICES, default="")

    def command(self, division: Division, number: int) -> commands.TypeRound:
        pairs = []
        byes = []
        named = set()
        for row in (entry.form for entry in self.rows):
            players = row.players(division)
            scores = row.scores(players)
            named.update(players)
            if len(players) == 2:
                starter = players[0] if self.starts.data else None
                pairs.append(commands.PaperPair((players[0], players[1]), starter, row.table.data, scores))
            else:
                byes += players
        others = tuple(entrant.id for entrant in division.active if entrant.id not in named)
        forfeits = others if self.others.data == "forfeit" else ()
        absences = others if self.others.data == "absence" else ()
        return commands.TypeRound(division.id, number, tuple(pairs), tuple(byes), forfeits, absences)


@blueprint.route("/pairings", methods=["GET", "POST"])
@as_heavy_work(PAIRINGS, form="pair")
def pairings(event_id: str) -> ResponseReturnValue:
    page = EventPage(event_id)
    event = page.event
    last = max((division.last_round_to_pair for division in event.divisions), default=0) or 1
    number = round_asked(last) or next_step_notice(event).round or last
    sent_for = dict.fromkeys(request.form.getlist("division", type=int))

    def pair(_: Form) -> list[Change]:
        return [draft_round(each, _pairing_request(each), page.seen_revision, number) for each in sent_for]

    page.add_form("pair", Form, pair)
    page.add_button("publish", [commands.Publish(each, number) for each in sent_for])
    next_steps = division_notices(event)
    drafted = [division.id for division in event.divisions if division.draft and division.draft.number == number]
    return page.respond(
        "pairings",
        number=number,
        last=last,
        next_steps=next_steps,
        to_pair=divisions_to_pair(event, next_steps, number),
        to_publish=[each for each in drafted if each not in divisions_due(next_steps, "pair", number)],
        playing=divisions_due(next_steps, "enter-results", number),
        records={division.id: _draft_records(event, division, number) for division in event.divisions},
        warnings=[each for each in warning_notices(event) if each.round == number or each.code in _BEFORE_PAIRING],
    )


@blueprint.route("/divisions/<int:division_id>/rounds/<int:number>", methods=["GET", "POST"])
@as_heavy_work(PAIRINGS, form="pair")
def change(event_id: str, division_id: int, number: int) -> ResponseReturnValue:
    page = EventPage(event_id)
    division = find_or_404(page.event.division, division_id)
    if not 1 <= number <= division.last_round_to_pair:
        abort(404)
    round_ = division.rounds[number - 1] if number <= len(division.rounds) else None
    published = number < division.next_round
    plan = division.plan[number - 1]
    place = division_id, number

    def pair(form: PairForm) -> list[Change]:
        asked = _pairing_request(division_id, **form.asked(plan))
        if "take-back" in request.form:
            return [commands.TakeBack(*place), draft_round(division_id, asked, number=number)]
        return [draft_round(division_id, asked, page.seen_revision, number)]

    def sit_out(form: SitOutForm) -> Change:
        return commands.SetSitOut(*place, form.chosen(), form.kind.data, form.spread.data)

    page.add_form("pair", PairForm, pair, system=plan.automatic_system)
    for form in (
        page.add_form("swap", TwoEntrantsForm, lambda form: commands.Swap(*place, form.both())),
        page.add_form("seat", TwoEntrantsForm, lambda form: commands.FixPair(*place, form.both())),
        page.add_form("bye", EntrantForm, lambda form: commands.GiveBye(*place, form.chosen())),
        page.add_form("release", EntrantForm, lambda form: commands.Release(*place, form.chosen())),
    ):
        form.set_choices(division.active)
    page.add_form("sit-out", SitOutForm, sit_out).set_choices(division.entrants if published else division.active)
    page.add_button("publish", commands.Publish(*place))
    page.add_button("discard", commands.DiscardDraft(*place))
    page.add_button("take-back", commands.TakeBack(*place))
    return page.respond(
        "round",
        division=division,
        number=number,
        round=round_,
        published=published,
        by_hand=plan.pairing.by_hand,
        can_pair=division.can_pair_again(number),
        unplaced=division.unplaced(round_) if round_ and not published else (),
        records=_draft_records(page.event, division, number),
        warnings=[each for each in warning_notices(page.event) if (each.division, each.round) == place],
    )


@blueprint.route("/divisions/<int:division_id>/rounds/<int:number>/paper", methods=["GET", "POST"])
@uploads(MAX_ROWS_FORM)
@as_heavy_work(PAIRINGS, form="paper")
def paper(event_id: str, division_id: int, number: int) -> ResponseReturnValue:
    page = EventPage(event_id)
    division = find_or_404(page.event.division, division_id)
    if not 1 <= number <= division.next_round:
        abort(404)
    rows: list[dict[str, object]] = [{}] * (len(division.entrants) // 2 + 1)
    page.add_form("paper", PaperForm, lambda form: form.command(division, number), rows=rows)
    return page.respond("paper", division=division, number=number)


def _pairing_request(division_id: int, **typed: object) -> PairingRequest:
    """Return what a form asks for, with the director's answer to any question about it."""
    asked = {"seed": secrets.randbelow(2**31), **typed, "confirmed": "confirmed" in request.form}
    # A second question about repeats sends the first answer along with its own, which comes last.
    if repeats_allowed := request.form.getlist(f"repeats-{division_id}", type=int):
        asked["repeats"] = repeats_allowed[-1]
    if f"team-mates-{division_id}" in request.form:
        asked["keep_apart"] = False
    return PairingRequest.from_json(asked)


def _draft_records(event: Event, division: Division, number: int) -> dict[int, Standing]:
    """Return how each player stands, to judge a draft by. Empty unless the round is a draft, and not the first."""
    if number == 1 or not division.draft or division.draft.number != number:
        return {}
    return {row.entrant.id: row for row in division_standings(event, division.id)}
