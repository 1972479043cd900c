"""The forms that pair a round, change it, or type it in from paper."""

import secrets
from collections.abc import Iterable

from flask import request
from wtforms import BooleanField, FieldList, Form, FormField, RadioField, SelectField

from scorekeeper.core.errors import MalformedError
from scorekeeper.core.fields import MAX_POINTS
from scorekeeper.tournament.commands import base as c
from scorekeeper.tournament.commands.pairings import PaperPair, TypeRound
from scorekeeper.tournament.event import Division, Entrant, entrant_called
from scorekeeper.tournament.fields import MAX_ENTRANTS, MAX_ROUNDS, MAX_TABLE
from scorekeeper.tournament.pairing.next_round import PairingRequest
from scorekeeper.web.common.forms import add_field_error, number_field
from scorekeeper.web.tournament.forms.setup import text_field
from scorekeeper.wording.tournament.labels import SYSTEM_NAMES
from scorekeeper.wording.tournament.pages import SIT_OUTS


def pairing_request(division: int, **asked: object) -> PairingRequest:
    """What a form asks for, with any answer that the director has given to a refusal."""
    allowed = request.form.get(f"repeats-{division}", type=int)
    answers = {"confirmed": "confirmed" in request.form} | ({} if allowed is None else {"repeats": allowed})
    return PairingRequest.from_json({"seed": secrets.randbelow(2**31), **asked, **answers})


class PairForm(Form):
    system = SelectField("Pair by", choices={name: title for name, title in SYSTEM_NAMES.items() if name != "manual"})
    repeats = number_field("Repeats allowed", 0, MAX_ROUNDS, optional=True, description="Empty: as planned.")
    after = number_field(
        "From the standings after round", 0, MAX_ROUNDS, optional=True, description="Empty: as planned."
    )


class EntrantForm(Form):
    one = SelectField("Player")

    def offer(self, entrants: Iterable[Entrant]) -> None:
        choices = {str(each.id): each.name for each in sorted(entrants, key=lambda each: each.name.casefold())}
        for name in {"one", "other"} & self._fields.keys():
            self[name].choices = {"": "Choose…"} | choices  # type: ignore[attr-defined]

    def chosen(self, name: str = "one") -> int:
        if not self[name].data:
            raise MalformedError("Choose a player.", field=name)
        return int(self[name].data)


class TwoEntrantsForm(EntrantForm):
    other = SelectField("And")

    def both(self) -> tuple[int, int]:
        return self.chosen(), self.chosen("other")


class SitOutForm(EntrantForm):
    kind = SelectField("Has", choices={kind: SIT_OUTS[kind] for kind in ("absence", "forfeit", "bye")})
    spread = number_field("Spread", -MAX_POINTS, MAX_POINTS, optional=True, description="Empty: the usual.")


class PaperRow(Form):
    table = number_field("Table", 1, MAX_TABLE, optional=True)
    one = text_field("Player")
    score = number_field("Score", -MAX_POINTS, MAX_POINTS, optional=True)
    other = text_field("Opponent")
    against = number_field("Opponent's score", -MAX_POINTS, MAX_POINTS, optional=True)

    def players(self, division: Division) -> list[int]:
        found = []
        for field in (self.one, self.other):
            try:
                found += [entrant_called(division, field.data).id] if field.data and field.data.strip() else []
            except MalformedError as error:
                add_field_error(self, field, error.message)
                raise
        return found

    def scores(self, players: int) -> tuple[int, int] | None:
        score, against = self.score.data, self.against.data
        if score is None and against is None:
            return None
        if score is None or against is None or players < 2:
            add_field_error(self, self.score, message := "A result needs both players and both scores.")
            raise MalformedError(message)
        return score, against


class PaperForm(Form):
    rows = FieldList(FormField(PaperRow), max_entries=MAX_ENTRANTS)
    starts = BooleanField("The player on the left went first")
    others = RadioField(
        "Anyone here who is not named",
        choices={"": "Is a mistake: tell me", "forfeit": "Forfeits", "absence": "Is excused"},
        default="",
    )

    def command(self, division: Division, number: int) -> c.Command:
        pairs, byes = [], []
        for row in (each.form for each in self.rows):
            players = row.players(division)
            scores = row.scores(len(players))
            if len(players) == 2:
                starter = players[0] if self.starts.data else None
                pairs.append(PaperPair((players[0], players[1]), starter, row.table.data, scores))
            else:
                byes += players
        named = {*byes, *(each for pair in pairs for each in pair.entrants)}
        rest = tuple(each.id for each in division.active if each.id not in named)
        forfeits, absences = (rest if self.others.data == kind else () for kind in ("forfeit", "absence"))
        return TypeRound(division.id, number, tuple(pairs), tuple(byes), forfeits, absences)
