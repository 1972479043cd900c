"""The forms for the club's ratings."""

from wtforms import Form, fields
from wtforms.validators import Optional

from scorekeeper.core.ratings import MAX_GAMES, MAX_RATING
from scorekeeper.web.common.forms import number_field
from scorekeeper.wording.club.ratings import SYSTEM_TITLES


class RatingOptionsForm(Form):
    system = fields.RadioField("Rating system", choices={"none": "None"} | SYSTEM_TITLES)
    first_day = fields.DateField(
        "Rate games from",
        [Optional()],
        description="Leave this empty to rate every game. Give a day if earlier games are in your opening ratings "
        "already, or to start a points ladder afresh: over years, its ratings drift far apart.",
        invalid_value_message="Give a day, such as 2026-03-04, or leave this empty.",
    )
    handicaps = fields.BooleanField(
        "Give handicaps",
        description="The lower-rated player starts each club game with points, which count towards the win. "
        "Records and averages leave them out, and tournaments have none.",
    )


class GivenRatingForm(Form):
    token = fields.HiddenField()  # New on each page, so that the same rating given again is another request.
    rating = number_field("Rating", 0, MAX_RATING)
    when = fields.RadioField(
        "It is",
        choices={"opening": "An opening rating, from before their first game here", "now": "Their rating from now on"},
    )
    games = number_field(
        "Games behind it",
        0,
        MAX_GAMES,
        optional=True,
        description="Leave this empty for an established rating. One with few games behind it moves faster.",
    )
    reason = fields.StringField("Reason", description="Optional. It stays on record, where only you can see it.")

    @property
    def is_opening(self) -> bool:
        return bool(self.when.data == "opening")
