"""The forms of a result slip."""

from typing import Any

from wtforms import FieldList, Form, FormField, SelectField, StringField
from wtforms.validators import Length

from scorekeeper.core.errors import MalformedError
from scorekeeper.core.fields import MAX_NOTE, MAX_POINTS
from scorekeeper.tournament.event import Event
from scorekeeper.tournament.fields import MAX_ROUNDS, MAX_TABLE
from scorekeeper.tournament.rounds import HighWord, Match
from scorekeeper.web.common.forms import add_field_error, number_field
from scorekeeper.web.tournament.forms.setup import text_field


class ReasonForm(Form):
    reason = StringField("Reason", [Length(max=MAX_NOTE)], filters=[lambda text: text or ""])


class ScoresForm(ReasonForm):
    first = number_field("First score", -MAX_POINTS, MAX_POINTS)
    second = number_field("Second score", -MAX_POINTS, MAX_POINTS)

    @property
    def scores(self) -> tuple[int, int]:
        return self.first.data or 0, self.second.data or 0


class TableForm(Form):
    table = number_field("Table", 1, MAX_TABLE)


class TypedSlipForm(ScoresForm, TableForm):
    round = number_field("Round", 1, MAX_ROUNDS, optional=True)
    started = SelectField("Went first", choices={"": "Not said", "0": "First name", "1": "Second name"}, default="")


class FeatsForm(Form):
    word = text_field("Best word")
    points = number_field("Its points", 0, MAX_POINTS, optional=True)
    bingos = number_field("Bingos", 0, MAX_ROUNDS, optional=True)

    def high_word(self, entrant: int) -> tuple[HighWord, ...]:
        word, points = (self.word.data or "").strip(), self.points.data
        if bool(word) != (points is not None):
            add_field_error(
                self, self.points if word else self.word, message := "Give both the word and its points, or neither."
            )
            raise MalformedError(message)
        return (HighWord(entrant, word, points or 0),) if word else ()


class SlipForm(ScoresForm):
    starter = SelectField("Who went first", default="")
    winner = SelectField("Who won", default="", description="Only after a tiebreak or a resignation.")
    feats = FieldList(FormField(FeatsForm), min_entries=2, max_entries=2)

    @staticmethod
    def data_for(match: Match) -> dict[str, Any]:
        """The result in force, to be corrected."""
        result, words = match.result, {high.entrant: vars(high) for high in match.high_words}
        feats = [
            words.get(entrant, {}) | {"bingos": match.bingos and match.bingos[side]}
            for side, entrant in enumerate(match.entrants)
        ]
        scores = dict(zip(("first", "second"), (result and result.scores) or (), strict=False))
        return scores | {"winner": str((result and result.winner) or ""), "feats": feats}

    def offer(self, event: Event, match: Match) -> None:
        players = {str(each): event.name(each) for each in match.entrants}
        self.first.label.text, self.second.label.text = players.values()
        self.starter.choices = {
            "": f"As paired: {event.name(match.starter)}" if match.starter else "Not known"
        } | players
        self.winner.choices = {"": "As the scores say"} | players

    def result(self, match: Match) -> dict[str, Any]:
        """What every command for a result takes."""
        feats = [each.form for each in self.feats]
        bingos = [each.bingos.data for each in feats]
        return {
            "match": match.id,
            "scores": self.scores,
            "starter": int(self.starter.data) if self.starter.data else None,
            "winner": int(self.winner.data) if self.winner.data else None,
            "high_words": feats[0].high_word(match.entrants[0]) + feats[1].high_word(match.entrants[1]),
            "bingos": None if bingos == [None, None] else tuple(each or 0 for each in bingos),
        }
