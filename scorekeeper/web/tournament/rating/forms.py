"""The forms that mend what a check has found, and that apply a rating list."""

from collections.abc import Iterable

from flask import request
from wtforms import DateField, FieldList, Form, FormField, HiddenField, IntegerField
from wtforms.validators import InputRequired, Optional
from wtforms.widgets import HiddenInput

from scorekeeper.core.errors import ConflictError
from scorekeeper.tournament.commands.base import Command
from scorekeeper.tournament.commands.roster import EditEntrants, EntryEdit
from scorekeeper.tournament.commands.setup import ChangeSettings
from scorekeeper.tournament.event import Event
from scorekeeper.tournament.fields import MAX_ENTRANTS
from scorekeeper.tournament.rating_lists import RatingList, changes_from
from scorekeeper.web.tournament import forms

_MENDED_HERE = ("name", "member_number", "country")


class FiledEntrantRow(Form):
    entrant = IntegerField(validators=[InputRequired()], widget=HiddenInput())
    name_ = forms.name_field("Name")  # `name` is the row's own.
    member_number = forms.text_field("Member number")
    country = forms.text_field("Country")

    def change(self, event: Event) -> EntryEdit:
        entrant = event.entrant(self.entrant.data or 0)
        fields = dict(zip(_MENDED_HERE, (self.name_, self.member_number, self.country), strict=True))
        typed = {name: (field.data or "").strip() for name, field in fields.items() if field.raw_data}
        return EntryEdit(entrant.id, {name: text for name, text in typed.items() if text != getattr(entrant, name)})


class MendingForm(Form):
    """All that can be typed on the page that checks an event. It shows only the fields that a federation needs."""

    director_id = forms.text_field("Director's member number", "Such as AA000000.")
    tournament_id = forms.text_field("Tournament's number", "As the federation gave it.")
    date = DateField("First day", [Optional()], invalid_value_message="Type a date, such as 2026-03-14.")
    rows = FieldList(FormField(FiledEntrantRow), max_entries=MAX_ENTRANTS)

    def changes(self, event: Event) -> list[Command]:
        typed = {
            "director_id": (self.director_id.data or "").strip().upper(),
            "tournament_id": (self.tournament_id.data or "").strip(),
            "date": self.date.data and self.date.data.isoformat(),
        }
        was = vars(event.settings)
        settings = {name: value for name, value in typed.items() if self[name].raw_data and value != was[name]}
        changes: list[Command] = [ChangeSettings(settings)] if settings else []
        return changes + _as_one_command(row.form.change(event) for row in self.rows)


class ListChoicesForm(Form):
    """Whom on the list each entrant is. The page has a field `is-ID` for each, with a position in the list."""

    list_id = HiddenField()

    def changes(self, event: Event, list_id: str, listed: RatingList) -> list[Command]:
        if self.list_id.data != list_id:
            raise ConflictError("conflict", "Someone has just loaded another rating list. Look at what it says.")
        edits = []
        for entrant in event.entrants:
            position = request.form.get(f"is-{entrant.id}", -1, type=int)
            if 0 <= position < len(listed.players):
                edits.append(EntryEdit(entrant.id, changes_from(listed.players[position], entrant)))
        return _as_one_command(edits)


def _as_one_command(edits: Iterable[EntryEdit]) -> list[Command]:
    """Return the command for the edits that change something, or no command if none does."""
    changing = tuple(edit for edit in edits if edit.changes)
    return [EditEntrants(changing)] if changing else []
