"""The form for a season."""

from wtforms import Form, fields
from wtforms.validators import Regexp

from scorekeeper.club import ladder
from scorekeeper.web.club.forms.common import day_field, name_field
from scorekeeper.web.common.forms import number_field
from scorekeeper.wording.club.figures import METHOD_TITLES


class SeasonForm(Form):
    # The season's id. A new season's is chosen with the page, so that a form sent twice stores it once.
    key = fields.HiddenField(validators=[Regexp(r"[0-9a-f]{16}\Z", message="Reload this page, and try again.")])
    name = name_field(if_missing="Give the season a name.")
    first_day = day_field("First day")
    last_day = day_field("Last day")
    method = fields.RadioField("Rank by", choices=METHOD_TITLES)
    minimum = number_field("Games needed, for percentage", 1, ladder.MAX_COUNT)
    nights = number_field("Nights that count, for best nights", 1, ladder.MAX_COUNT)

    def season(self) -> ladder.Season:
        values = self.data
        values.update(first_day=str(self.first_day.data), last_day=str(self.last_day.data))
        return ladder.Season(id=values.pop("key"), **values)
