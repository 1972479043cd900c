"""The form for a result that is typed as final scores, and the one that makes a recorded game count."""

from wtforms import Field, Form, fields
from wtforms.validators import Optional, ValidationError

from scorekeeper.club import results
from scorekeeper.club.slips import ClubSlip
from scorekeeper.core.codec import from_json
from scorekeeper.core.errors import MalformedError
from scorekeeper.core.fields import MAX_POINTS, Json
from scorekeeper.game.equipment.tiles import plain_word
from scorekeeper.web.club.did_you_mean import NameQuestions
from scorekeeper.web.club.forms.common import day_field, name_field
from scorekeeper.web.common.forms import add_field_error, number_field


def _check_best_word(_form: Form, field: fields.StringField) -> None:
    try:
        from_json(results.BestWord, field.data or "", "best_word")
    except MalformedError:
        raise ValidationError(f"Type one word, of at most {results.MAX_BEST_WORD} letters.") from None


class PlayerScoreForm(Form):
    player = name_field()
    score = number_field("Score", -MAX_POINTS, MAX_POINTS, optional=True)
    handicap = number_field("Handicap", 0, MAX_POINTS, optional=True)
    bingos = number_field("Bingos", 0, results.MAX_TYPED_BINGOS, optional=True)
    best_word = fields.StringField("Best word", [_check_best_word])
    best_word_points = number_field("Its points", 0, MAX_POINTS, optional=True)

    @staticmethod
    def data_for(name: str, score: int | None, details: results.ScoreDetails) -> Json:
        """Return what fills a row in. A figure that is 0 only for want of one leaves its box empty."""
        figures = {"handicap": details.handicap or None, "best_word_points": details.best_word_points or None}
        return {"player": name, "score": score, **details._asdict(), **figures}

    @property
    def details(self) -> results.ScoreDetails:
        word = plain_word(self.best_word.data or "")
        return results.ScoreDetails(self.handicap.data or 0, self.bingos.data, word, self.best_word_points.data or 0)

    @property
    def has_plays(self) -> bool:
        """Whether any of the boxes for bingos and the best word is filled in or at fault."""
        boxes = (self.bingos, self.best_word, self.best_word_points)
        return any(box.errors or box.data not in (None, "") for box in boxes)


class ClubResultForm(Form):
    token = fields.HiddenField()  # New on each page, so that the same scores typed again are another request.
    date = day_field("Played on")
    players = fields.FieldList(fields.FormField(PlayerScoreForm), min_entries=4, max_entries=4)
    friendly = fields.BooleanField("Friendly", description="Keep it off the ladder.")

    @property
    def filled_rows(self) -> list[PlayerScoreForm]:
        rows = [row.form for row in self.players]
        return [
            row
            for row in rows
            if row.player.data or row.score.data is not None or row.details != results.ScoreDetails()
        ]

    @property
    def has_handicaps(self) -> bool:
        return any(row.form.handicap.data or row.form.handicap.errors for row in self.players)

    @property
    def has_plays(self) -> bool:
        return any(row.form.has_plays for row in self.players)

    @property
    def rows_shown(self) -> int:
        """How many rows are in view: two, and any up to the last that is filled in or at fault."""
        used = [number for number, row in enumerate(self.players, 1) if row.form in self.filled_rows or row.errors]
        return max([2, *used])

    def slip(self, questions: NameQuestions) -> ClubSlip | None:
        """Return what was typed, or None with each fault and each question shown beside its field."""
        valid = self.validate()
        rows = self.filled_rows
        names = tuple(questions.meant(str(row.player.data)) for row in rows)
        unscored = [row for row in rows if row.score.data is None]
        for row in unscored:
            add_field_error(self, row.score, "Type the final score.")
        if not valid or unscored or not questions.settled:
            return None
        scores = tuple(row.score.data or 0 for row in rows)
        state: results.ResultState = "friendly" if self.friendly.data else "counts"
        return ClubSlip(str(self.date.data), names, scores, state, tuple(row.details for row in rows))

    def field_for(self, slip_field: str) -> Field | None:
        """Return the field for an error about the slip's `date`, or about a name such as `players.1`."""
        if slip_field.startswith("players."):
            return self.filled_rows[int(slip_field.removeprefix("players."))].player
        return self.date if slip_field == "date" else None


class GameUseForm(Form):
    """The day on which a recorded game counts. Only a game whose file gives no date is asked for it."""

    date = fields.DateField("Played on", [Optional()], invalid_value_message="Give a day, such as 2026-03-04.")
