"""The fields and forms that several of an event's views use."""

from collections.abc import Sequence
from typing import Any, NoReturn

from wtforms import Field, FieldList, Form, FormField, SelectField, StringField
from wtforms.validators import InputRequired, Length

from scorekeeper.core.errors import MalformedError
from scorekeeper.core.fields import MAX_NAME, MAX_NOTE, MAX_POINTS
from scorekeeper.tournament import fields, rounds
from scorekeeper.tournament.commands.results import ScoresCommand
from scorekeeper.tournament.event import Entrant, Event
from scorekeeper.web.common.forms import add_field_error, number_field

MAX_ROWS_FORM = 1_000_000  # Bytes, for a form with a row for each player. An ordinary form may not have enough.


def name_field(label: str) -> StringField:
    return StringField(label, [InputRequired("Type a name."), Length(max=MAX_NAME)])


def text_field(label: str, description: str = "") -> StringField:
    return StringField(label, [Length(max=MAX_NAME)], description=description)


def refuse_in_row(row: Form, field: Field, message: str) -> NoReturn:
    """Refuse a form for a field in one of its rows, which an error's own `field` cannot name."""
    add_field_error(row, field, message)
    raise MalformedError(message)


def player_choices(event: Event, match: rounds.Match) -> dict[str, str]:
    return {str(entrant): event.name(entrant) for entrant in match.entrants}


def _entrant_choices(entrants: Sequence[Entrant]) -> dict[str, str]:
    by_name = sorted(entrants, key=lambda entrant: entrant.name.casefold())
    return {"": "Choose…"} | {str(entrant.id): entrant.name for entrant in by_name}


class EntrantForm(Form):
    one = SelectField("Player")

    def set_choices(self, entrants: Sequence[Entrant]) -> None:
        self.one.choices = _entrant_choices(entrants)

    def chosen(self, field: str = "one") -> int:
        if not self[field].data:
            raise MalformedError("Choose a player.", field=field)
        return int(self[field].data)


class TwoEntrantsForm(EntrantForm):
    other = SelectField("And")

    def set_choices(self, entrants: Sequence[Entrant]) -> None:
        self.one.choices = _entrant_choices(entrants)
        self.other.choices = _entrant_choices(entrants)

    def both(self) -> tuple[int, int]:
        return self.chosen("one"), self.chosen("other")


class ReasonForm(Form):
    reason = StringField("Reason", [Length(max=MAX_NOTE)])


class ScoresForm(ReasonForm):
    first = number_field("First score", -MAX_POINTS, MAX_POINTS)
    second = number_field("Second score", -MAX_POINTS, MAX_POINTS)

    @property
    def scores(self) -> tuple[int, int]:
        return self.first.data or 0, self.second.data or 0


class BestPlaysRow(Form):
    word = text_field("Best word")
    points = number_field("Its points", 0, MAX_POINTS, optional=True)
    bingos = number_field("Bingos", 0, fields.MAX_BINGOS, optional=True)

    def high_word(self, entrant: int) -> rounds.HighWord | None:
        word = (self.word.data or "").strip()
        if word and self.points.data is not None:
            return rounds.HighWord(entrant, word, self.points.data)
        if word or self.points.data is not None:
            refuse_in_row(self, self.points if word else self.word, "Give both the word and its points, or neither.")
        return None


class SlipForm(ScoresForm):
    starter = SelectField("Who went first", default="")
    winner = SelectField("Who won", default="", description="Only after a tiebreak or a resignation.")
    feats = FieldList(FormField(BestPlaysRow), min_entries=2, max_entries=2)

    @staticmethod
    def data_for(match: rounds.Match) -> dict[str, Any]:
        """Return the result in force, to be corrected."""
        best = {high.entrant: vars(high) for high in match.high_words}
        bingos = dict(zip(match.entrants, match.bingos or (None, None), strict=True))
        data: dict[str, Any] = {"feats": [best.get(each, {}) | {"bingos": bingos[each]} for each in match.entrants]}
        if match.result and match.result.scores:
            data["first"], data["second"] = match.result.scores
            data["winner"] = str(match.result.winner or "")
        return data

    def set_players(self, event: Event, match: rounds.Match) -> None:
        players = player_choices(event, match)
        self.first.label.text, self.second.label.text = players.values()
        as_paired = f"As paired: {event.name(match.starter)}" if match.starter else "Not known"
        self.starter.choices = {"": as_paired} | players
        self.winner.choices = {"": "As the scores say"} | players

    def command(self, kind: type[ScoresCommand], match: rounds.Match, **more: Any) -> ScoresCommand:
        high_words = [row.form.high_word(entrant) for row, entrant in zip(self.feats, match.entrants, strict=True)]
        first, second = (row.form.bingos.data for row in self.feats)
        bingos = None if first is None and second is None else (first or 0, second or 0)
        starter = int(self.starter.data) if self.starter.data else None
        winner = int(self.winner.data) if self.winner.data else None
        return kind(match.id, self.scores, starter, tuple(filter(None, high_words)), bingos, winner=winner, **more)
