"""The form that sets a division's prizes."""

from collections.abc import Sequence

from wtforms import BooleanField, FieldList, Form, FormField, SelectField

from scorekeeper.core.ratings import MAX_RATING
from scorekeeper.tournament.fields import MAX_ENTRANTS
from scorekeeper.tournament.reports.prizes import with_free_places
from scorekeeper.tournament.settings import Prize
from scorekeeper.web.common.forms import number_field
from scorekeeper.web.tournament.forms import refuse_in_row, text_field
from scorekeeper.wording.tournament.labels import PRIZE_NAMES

MAX_ROWS = 200
_SPARE_ROWS = 4
_REMOVE = "remove"
_KIND_CHOICES = {"": "Choose…"} | dict(PRIZE_NAMES.items()) | {_REMOVE: "Remove this prize"}


class PrizeRow(Form):
    kind = SelectField("Prize for", choices=_KIND_CHOICES, default="")
    place = number_field("Place", 1, MAX_ENTRANTS, optional=True)
    value = number_field("Value", 0, 10**9, optional=True)
    prize_class = text_field("Only in class")
    below = number_field("Only rated below", 1, MAX_RATING, optional=True)
    title = text_field("Own title")

    def prize(self) -> Prize | None:
        """Return the row's prize, or None if the row is empty or is to be removed. Any other row needs a kind."""
        if not self.kind.data and any(field.data not in (None, "") for field in self):
            refuse_in_row(self, self.kind, "Choose what this prize is for, or choose to remove it.")
        if self.kind.data in ("", _REMOVE):
            return None
        return Prize(
            self.kind.data,
            place=self.place.data or 0,
            value=self.value.data or 0,
            name=self.title.data or "",
            prize_class=self.prize_class.data or "",
            below=self.below.data,
        )


class PrizesForm(Form):
    rows = FieldList(FormField(PrizeRow), max_entries=MAX_ROWS)
    everywhere = BooleanField("Give every division these prizes")

    @staticmethod
    def rows_for(prizes: Sequence[Prize]) -> list[dict[str, object]]:
        """Return a row for each prize, and some empty ones."""
        rows = [vars(prize) | {"title": prize.name} for prize in prizes]
        return (rows + [{}] * _SPARE_ROWS)[:MAX_ROWS]

    def prizes(self) -> tuple[Prize, ...]:
        return with_free_places(prize for row in self.rows if (prize := row.form.prize()))
