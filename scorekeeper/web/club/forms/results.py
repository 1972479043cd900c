"""The form for a result that is typed as final scores."""

from wtforms import Field, Form, fields

from scorekeeper.club import results
from scorekeeper.core.fields import MAX_POINTS
from scorekeeper.web.club.did_you_mean import NameQuestions
from scorekeeper.web.club.forms.common import day_field, name_field
from scorekeeper.web.common.forms import add_field_error, number_field


class PlayerScoreForm(Form):
    player = name_field()
    score = number_field("Score", -MAX_POINTS, MAX_POINTS, optional=True)


class ClubResultForm(Form):
    token = fields.HiddenField()  # New on each page, so that the same scores typed again are another request.
    date = day_field("Played on")
    players = fields.FieldList(fields.FormField(PlayerScoreForm), min_entries=4, max_entries=4)
    friendly = fields.BooleanField("Friendly", description="Keep it off the ladder.")

    @property
    def filled_rows(self) -> list[PlayerScoreForm]:
        return [row.form for row in self.players if row.form.player.data or row.form.score.data is not None]

    @property
    def rows_shown(self) -> int:
        """How many rows are in view: two, and any up to the last that is filled in or at fault."""
        used = [number for number, row in enumerate(self.players, 1) if row.form in self.filled_rows or row.errors]
        return max([2, *used])

    def slip(self, questions: NameQuestions) -> results.ClubSlip | None:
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
        return results.ClubSlip(str(self.date.data), names, scores, "friendly" if self.friendly.data else "counts")

    def field_for(self, slip_field: str) -> Field | None:
        """Return the field for an error about the slip's `date`, or about a name such as `players.1`."""
        if slip_field.startswith("players."):
            return self.filled_rows[int(slip_field.removeprefix("players."))].player
        return self.date if slip_field == "date" else None
