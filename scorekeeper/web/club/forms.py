"""The club's forms."""

import hashlib
from typing import Any

from wtforms import (
    BooleanField,
    DateField,
    FieldList,
    FileField,
    Form,
    FormField,
    HiddenField,
    RadioField,
    SelectField,
    StringField,
    TextAreaField,
)
from wtforms.validators import DataRequired, InputRequired, Regexp, ValidationError

from scorekeeper.club.ladder import MAX_COUNT, METHODS, Season
from scorekeeper.club.results import ClubSlip
from scorekeeper.core import fields
from scorekeeper.core.errors import MalformedError, RuleError
from scorekeeper.web.club.did_you_mean import NameQuestions
from scorekeeper.web.common.forms import add_field_error, number_field

_A_DAY = "Give a day, such as 2026-03-04."


def _plain_name(_form: Form, field: StringField) -> None:
    try:
        fields.short_text(field.data, "name")
    except MalformedError:
        raise ValidationError(f"A name is plain text of at most {fields.MAX_NAME} characters.") from None


def _name_field(label: str, needed: str = "", **more: Any) -> StringField:
    validators: list[Any] = [DataRequired(needed), _plain_name] if needed else [_plain_name]
    return StringField(label, validators, filters=[lambda text: (text or "").strip()], **more)


def _day_field(label: str) -> DateField:
    return DateField(label, [InputRequired(_A_DAY)], invalid_value_message=_A_DAY)


class NameForm(Form):
    name = _name_field("Name", "Type a name.")


class ScoreForm(Form):
    player = _name_field("Name")
    score = number_field("Score", -fields.MAX_POINTS, fields.MAX_POINTS, optional=True)


class ResultForm(Form):
    token = HiddenField()
    date = _day_field("Played on")
    players = FieldList(FormField(ScoreForm), min_entries=4, max_entries=4)
    friendly = BooleanField("Friendly", description="Keep it off the ladder.")

    @property
    def rows(self) -> list[ScoreForm]:
        return [row.form for row in self.players if row.form.player.data or row.form.score.data is not None]

    def slip(self, spellings: NameQuestions) -> ClubSlip | None:
        """What was typed, or None with each fault and each question shown beside its field."""
        valid, names = self.validate(), tuple(spellings.meant(str(row.player.data)) for row in self.rows)
        unscored = [row for row in self.rows if row.score.data is None]
        for row in unscored:
            add_field_error(self, row.score, "Type the final score.")
        if not valid or unscored or not spellings.settled:
            return None
        return ClubSlip(str(self.date.data), names, tuple(row.score.data or 0 for row in self.rows))

    def request_id(self, slip: ClubSlip) -> str:
        """The same for the same form sent twice; another if the page was gone back to and filled in differently."""
        return hashlib.sha256(ascii([self.token.data, slip, self.friendly.data]).encode()).hexdigest()[:32]

    def refuse(self, error: MalformedError | RuleError) -> None:
        kind, _, seat = (error.field or "").partition(".")
        add_field_error(
            self, self.rows[int(seat)].player if seat else self.date if kind == "date" else None, error.message
        )


class PlayerForm(NameForm):
    status = RadioField(
        "In the club",
        choices={"member": "Member", "guest": "Guest", "retired": "Retired"},
        description="Someone retired keeps their games, and is no longer offered on club nights.",
    )


class MergeForm(Form):
    kept = SelectField("Same person as", [InputRequired("Choose someone.")])


class ImportForm(Form):
    names = TextAreaField("Names", description="One to a line, typed or pasted from a spreadsheet.")
    file = FileField(
        "Or a spreadsheet", description="Excel or CSV, with a column headed Name. Only the names are kept."
    )


class SeasonForm(Form):
    key = HiddenField(validators=[Regexp(r"[0-9a-f]{16}\Z", message="Reload this page, and try again.")])
    name = _name_field("Name", "Give the season a name.")
    first_day = _day_field("First day")
    last_day = _day_field("Last day")
    method = RadioField("Rank by", choices=METHODS)
    minimum = number_field("Games needed, for percentage", 1, MAX_COUNT)
    nights = number_field("Nights that count, for best nights", 1, MAX_COUNT)

    def season(self) -> Season:
        days = str(self.first_day.data), str(self.last_day.data)
        counts = self.minimum.data or 0, self.nights.data or 0
        return Season(self.key.data or "", str(self.name.data), *days, self.method.data, *counts)
