"""A table's own page, where it scores its game or sends its slip, and the links that lead there."""

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.core.errors import MalformedError, RuleError
from scorekeeper.store.access.links import links_in_use
from scorekeeper.store.tournament import tables as event_tables
from scorekeeper.tournament.commands.results import SendSlip
from scorekeeper.tournament.tables import unfinished_fixtures
from scorekeeper.web.common.access import allow, current_link
from scorekeeper.web.common.addresses import server_origins
from scorekeeper.web.tournament.forms.results import SlipForm
from scorekeeper.web.tournament.page import EventPage, Refusal, directing

blueprint = Blueprint("table", __name__)


@blueprint.route("/events/<event_id>/matches/<int:match_id>/table", methods=["GET", "POST"])
@allow("table")
def page(event_id: str, match_id: int) -> ResponseReturnValue:
    desk = EventPage(event_id)
    fixture = event_tables.table_of(desk.event, match_id)
    desk.offer("slip", SlipForm, lambda form: SendSlip(**form.result(fixture.match))).offer(desk.event, fixture.match)
    if desk.sent != "start":
        return desk.serve("table", fixture=fixture)
    try:
        starter, by_points = request.form.get("starter", type=int), "by_points" in request.form
        game_id, _ = event_tables.start_table_game(event_id, match_id, current_link(), starter, by_points=by_points)
    except (MalformedError, RuleError) as error:
        return desk.show("table", Refusal(error.message), fixture=fixture)
    return redirect(url_for("game.page", game_id=game_id), 303)


@blueprint.get("/games/<game_id>/match")
@allow("table")
def of_game(game_id: str) -> ResponseReturnValue:
    event_id, match_id = event_tables.match_of(game_id)
    return redirect(url_for("events.results.match" if directing() else ".page", event_id=event_id, match_id=match_id))


@blueprint.get("/events/<event_id>/tables")
def links(event_id: str) -> ResponseReturnValue:
    desk = EventPage(event_id)
    playoffs = [each for each in desk.event.fixtures() if not each.round and not each.match.result]
    held = {link.match_id: (link, devices) for link, devices in links_in_use(event_id)}
    return desk.serve("tables", out=unfinished_fixtures(desk.event) + playoffs, held=held, origins=server_origins())


@blueprint.post("/events/<event_id>/matches/<int:match_id>/link")
def show_link(event_id: str, match_id: int) -> ResponseReturnValue:
    return redirect(url_for("connect.show", link_id=event_tables.table_link(event_id, match_id).id), 303)
