"""Beginning a recount, its players and rules, and discarding one."""

from dataclasses import replace
from datetime import date

from flask import Blueprint, flash, redirect, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import DateField, Field, FieldList, HiddenField, SelectField, StringField
from wtforms.validators import InputRequired

from scorekeeper.core.codec import from_json
from scorekeeper.core.errors import ForbiddenError, MalformedError
from scorekeeper.core.fields import MAX_POINTS, Json, Label, ShortText
from scorekeeper.game.game import GameDetails
from scorekeeper.game.setup import Seat, Setup
from scorekeeper.store.club.players import get_directory
from scorekeeper.store.club.ratings.options import get_options
from scorekeeper.store.db.database import new_id, today
from scorekeeper.store.desk import recounts, starting
from scorekeeper.store.games import creating, house_rules
from scorekeeper.tournament.fields import Id
from scorekeeper.web.common.access import allow, current_link, link_for
from scorekeeper.web.common.forms import number_field, refusals_shown_on, render_form
from scorekeeper.web.common.requests import RequestId
from scorekeeper.web.desk.steps import go_to, render_step, step_asked_for, visible_recount
from scorekeeper.web.games.setup_forms import OptionsForm, option_data
from scorekeeper.wording.game.rules import PRESET_TITLES

blueprint = Blueprint("start", __name__)

RECOUNTS_LISTED = 50


class DeskPlayersForm(OptionsForm):
    """Who played a paper game, by which rules, and when."""

    names = FieldList(StringField("Player"), min_entries=4, max_entries=4)
    handicaps = FieldList(number_field("Handicap", 0, MAX_POINTS, optional=True), min_entries=4, max_entries=4)
    rules = SelectField("Rules")
    day = DateField("Played on", [InputRequired("Give the day of the game.")])
    request_id = HiddenField()

    def __init__(self, data: Json) -> None:
        super().__init__(request.form, data=data)
        self.rules.choices = {name: PRESET_TITLES.get(name, name) for name in house_rules.all_rules()}

    @property
    def has_handicaps(self) -> bool:
        return any(each.data or each.errors for each in self.handicaps)

    @property
    def offers_handicaps(self) -> bool:
        return self.has_handicaps or get_options().handicaps

    def setup(self) -> Setup:
        typed = [from_json(Label, each.data or "", "names") for each in self.names]
        seats = [Seat((name,), handicap=box.data or 0) for name, box in zip(typed, self.handicaps, strict=True) if name]
        if self.day.data and self.day.data.isoformat() > today():
            raise MalformedError("That date is in the future. Give the day of the game.", field="day")
        return creating.plan_game(self.rules.data, seats, self.typed_options())

    def field_for(self, name: str) -> Field | None:
        """Return the field for a refusal. One about the names goes above the form."""
        return None if name == "names" else self._fields.get(name)


@blueprint.route("", methods=["GET", "POST"])
@allow("scorer")
def index() -> ResponseReturnValue:
    form = DeskPlayersForm(
        {"rules": house_rules.default_rules(), "day": date.fromisoformat(today()), "request_id": new_id()}
    )
    if request.method == "POST" and form.validate():
        with refusals_shown_on(form, field_for=form.field_for):
            request_id = from_json(RequestId, form.request_id.data, "request_id")
            return go_to("sheet", starting.start_recount(form.setup(), GameDetails(str(form.day.data)), request_id))
    latest = recounts.latest_recounts(RECOUNTS_LISTED, of_events=current_link().role == "director")
    return render_form("desk/index.html", form=form, latest=latest, directory=get_directory())


@blueprint.post("/of-match")
def of_match() -> ResponseReturnValue:
    event_id = from_json(ShortText, request.form.get("event"), "event")
    match_id = from_json(Id, request.form.get("match", type=int), "match")
    return go_to("outcome", starting.start_for_match(event_id, match_id))


@blueprint.post("/of-result")
@allow("scorer")
def of_result() -> ResponseReturnValue:
    """Begin at the players' step, since a club result does not say by which rules it was played."""
    stored = visible_recount(starting.start_for_result(from_json(ShortText, request.form.get("result"), "result")))
    return go_to("outcome" if stored.setup_is_fixed else "players", stored.id)


@blueprint.post("/of-game")
@allow("scorer")
def of_game() -> ResponseReturnValue:
    game_id = from_json(ShortText, request.form.get("game"), "game")
    if not link_for("past_games.recount", game_id=game_id):
        raise ForbiddenError("Only the director can recount a tournament's game.")
    return go_to("outcome", starting.start_for_game(game_id))


@blueprint.route("/<recount_id>/players", methods=["GET", "POST"])
@allow("scorer")
def players(recount_id: str) -> ResponseReturnValue:
    stored = visible_recount(recount_id)
    if stored.setup_is_fixed:
        return go_to("outcome", recount_id)
    setup = stored.setup
    known = house_rules.all_rules()
    preset = setup.preset if setup.preset in known else "classic"
    data: Json = {"names": [seat.name for seat in setup.seats], "rules": preset}
    data["handicaps"] = [handicap or None for handicap in setup.handicaps]
    data |= option_data(setup.rules.changes_from(known[preset]))
    form = DeskPlayersForm({**data, "day": date.fromisoformat(stored.details.date or today())})
    if request.method == "POST" and form.validate():
        with refusals_shown_on(form, field_for=form.field_for):
            recounts.change_setup(recount_id, form.setup(), replace(stored.details, date=str(form.day.data)))
            return go_to(step_asked_for() or "sheet", recount_id)
    return render_step("players", stored, "players", form=form, directory=get_directory())


@blueprint.post("/<recount_id>/discard")
@allow("scorer")
def discard(recount_id: str) -> ResponseReturnValue:
    recounts.discard_recount(visible_recount(recount_id).id)
    flash("The recount is discarded.")
    return redirect(url_for(".index"), 303)
