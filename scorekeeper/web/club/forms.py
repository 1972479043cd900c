"""The club's forms."""

from wtforms import Field, Form, fields
from wtforms.validators import DataRequired, InputRequired, Regexp, ValidationError

from scorekeeper.club import ladder, results
from scorekeeper.core.codec import from_json
from scorekeeper.core.errors import MalformedError
from scorekeeper.core.fields import MAX_NAME, MAX_POINTS, ShortText
from scorekeeper.web.club.did_you_mean import NameQuestions
from scorekeeper.web.common.forms import add_field_error, number_field
from scorekeeper.wording.club import METHOD_TITLES


def _check_name(_form: Form, field: fields.StringField) -> None:
    try:
        from_json(ShortText, field.data, "name")
    except MalformedError:
        raise ValidationError(f"A name is plain text of at most {MAX_NAME} characters.") from None


def _name_field(*, if_missing: str = "") -> fields.StringField:
    """Return a field for a name. It may be left empty, unless `if_missing` gives the message for that."""
    required = [DataRequired(if_missing)] if if_missing else []
    return fields.StringField("Name", [*required, _check_name], filters=[lambda text: (text or "").strip()])


def _day_field(label: str) -> fields.DateField:
    message = "Give a day, such as 2026-03-04."
    return fields.DateField(label, [InputRequired(message)], invalid_value_message=message)


class PlayerScoreForm(Form):
    player = _name_field()
    score = number_field("Score", -MAX_POINTS, MAX_POINTS, optional=True)


class ClubResultForm(Form):
    token = fields.HiddenField()  # New on each page, so that the same scores typed again are another request.
    date = _day_field("Played on")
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


class PlayerNameForm(Form):
    name = _name_field(if_missing="Type a name.")


class MemberForm(PlayerNameForm):
    status = fields.RadioField(
        "In the club",
        choices={"member": "Member", "guest": "Guest", "retired": "Retired"},
        description="Someone retired keeps their games, and is no longer offered on club nights.",
    )


class MergeForm(Form):
    kept = fields.SelectField("Same person as", [InputRequired("Choose someone.")])


class MemberListForm(Form):
    names = fields.TextAreaField("Names", description="One to a line, typed or pasted from a spreadsheet.")
    file = fields.FileField(
        "Or a spreadsheet", description="Excel or CSV, with a column headed Name. Only the names are kept."
    )
    # A browser forgets the chosen file, so a page that asks about a file sends its text back in this.
    file_text = fields.TextAreaField("From your spreadsheet", description="Empty this to use the names above instead.")
    answer = fields.RadioField(choices=[])  # To a question about a doubtful column.


class EnteringForm(Form):
    division = fields.SelectField("Division")


class SeasonForm(Form):
    # The season's id. A new season's is chosen with the page, so that a form sent twice stores it once.
    key = fields.HiddenField(validators=[Regexp(r"[0-9a-f]{16}\Z", message="Reload this page, and try again.")])
    name = _name_field(if_missing="Give the season a name.")
    first_day = _day_field("First day")
    last_day = _day_field("Last day")
    method = fields.RadioField("Rank by", choices=METHOD_TITLES)
    minimum = number_field("Games needed, for percentage", 1, ladder.MAX_COUNT)
    nights = number_field("Nights that count, for best nights", 1, ladder.MAX_COUNT)

    def season(self) -> ladder.Season:
        values = self.data
        values.update(first_day=str(self.first_day.data), last_day=str(self.last_day.data))
        return ladder.Season(id=values.pop("key"), **values)
