"""A director's rulings: making a penalty, a warning or a note, and taking one back."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue
from wtforms import Form, RadioField, StringField
from wtforms.validators import InputRequired, Length

from scorekeeper.core.errors import MalformedError
from scorekeeper.core.fields import MAX_NOTE, MAX_POINTS
from scorekeeper.tournament.commands import rulings
from scorekeeper.tournament.commands.base import Command
from scorekeeper.tournament.event import Event, Fixture
from scorekeeper.tournament.fields import MAX_ROUNDS
from scorekeeper.tournament.phrases import round_name
from scorekeeper.tournament.reports.scorecards import rulings_in_force
from scorekeeper.tournament.rounds import Match
from scorekeeper.web.common.forms import number_field
from scorekeeper.web.tournament.forms import EntrantForm
from scorekeeper.web.tournament.page import EventPage
from scorekeeper.web.tournament.requests import find_or_404, number_asked
from scorekeeper.wording.tournament.rulings import ruling_sentence

blueprint = Blueprint("rulings", __name__, url_prefix="/events/<event_id>")
blueprint.add_app_template_global(ruling_sentence)
blueprint.add_app_template_global(rulings_in_force)

_KINDS = {
    "dock": "Penalty: take spread away",
    "give": "Give spread back",
    "warning": "Warning",
    "note": "Note on the player’s table",
}


class RulingForm(EntrantForm):
    kind = RadioField("Ruling", [InputRequired("Choose one.")], choices=_KINDS, default="dock")
    round = number_field("Round", 1, MAX_ROUNDS, optional=True, description="If empty, the player’s latest.")
    points = number_field("Points of spread", 1, MAX_POINTS, optional=True, description="Not for a warning or a note.")
    reason = StringField("Reason", [InputRequired("Give a reason."), Length(max=MAX_NOTE)])

    def command(self, event: Event, fixture: Fixture | None) -> Command:
        """A note on the table that the page was opened for needs no player."""
        is_on_this_table = self.kind.data == "note" and not self.one.data
        entrant = fixture.match.entrants[0] if fixture and is_on_this_table else self.chosen()
        number = self.round.data or len(event.division_of(entrant).published) or 1
        reason = self.reason.data or ""
        if self.kind.data in ("dock", "give"):
            if not self.points.data:
                raise MalformedError("Type how many points of spread.", field="points")
            spread = -self.points.data if self.kind.data == "dock" else self.points.data
            return rulings.GivePenalty(entrant, number, spread, reason)
        if self.points.data:
            raise MalformedError("Only a penalty has points. Choose that, or empty this box.", field="points")
        if self.kind.data == "warning":
            return rulings.GiveWarning(entrant, number, reason)
        return rulings.AddNote(_match_of(event, entrant, number).id, reason)


def _match_of(event: Event, entrant: int, number: int) -> Match:
    division = event.division_of(entrant)
    place = division.published[number - 1].places.get(entrant) if number <= len(division.published) else None
    if not isinstance(place, Match):
        message = f"{event.name(entrant)} has no table in {round_name(event, division, number)}. Choose another round."
        raise MalformedError(message, field="round")
    return place


@blueprint.route("/rulings", methods=["GET", "POST"])
def page(event_id: str) -> ResponseReturnValue:
    """`entrant` or `match` in the query fills in the form, for that player or that table."""
    page = EventPage(event_id)
    event = page.event
    entrant_id, match_id = number_asked("entrant"), number_asked("match")
    fixture = find_or_404(event.fixture, match_id) if match_id else None
    entrants = [event.entrant(each) for each in fixture.match.entrants] if fixture else event.entrants
    filled_in = {"one": entrant_id, "round": fixture.round_number if fixture else None}
    page.add_form("ruling", RulingForm, lambda form: form.command(event, fixture), **filled_in).set_choices(entrants)
    # The id comes with the form, so that a ruling which someone else has just taken back is a conflict.
    page.add_form("take-back", Form, lambda _: rulings.TakeBackRuling(number_asked("ruling", request.form) or 0))
    return page.respond("rulings/page", fixture=fixture)
