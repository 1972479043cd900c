"""A table's own page, where it scores its game or sends its slip, and the links that lead there."""

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import Form

from scorekeeper.store.access.links import links_in_use
from scorekeeper.store.tournament import tables
from scorekeeper.tournament.closing import why_closed
from scorekeeper.tournament.commands.results import Dispute, SendSlip
from scorekeeper.tournament.tables import unfinished_fixtures, unfinished_playoffs
from scorekeeper.web.common import access, addresses, forms
from scorekeeper.web.tournament.forms import ReasonForm, SlipForm
from scorekeeper.web.tournament.page import EventPage
from scorekeeper.web.tournament.requests import is_director

blueprint = Blueprint("table", __name__)


@blueprint.route("/events/<event_id>/matches/<int:match_id>/table", methods=["GET", "POST"])
@access.allow("table")
def page(event_id: str, match_id: int) -> ResponseReturnValue:
    page = EventPage(event_id)
    fixture = tables.fixture_in_play(page.event, match_id)
    form = page.add_form("slip", SlipForm, lambda form: form.command(SendSlip, fixture.match))
    form.set_players(page.event, fixture.match)
    page.add_form("dispute", ReasonForm, lambda form: Dispute(match_id, form.reason.data or ""))
    closed = why_closed(page.event, fixture)
    if page.sent != "start":
        return page.respond("table", fixture=fixture, closed=closed)
    with forms.refusals_shown_on(Form()):
        starter = request.form.get("starter", type=int)
        by_points = "by_points" in request.form
        game_id, _ = tables.start_table_game(event_id, match_id, access.current_link(), starter, by_points=by_points)
        return redirect(url_for("game.page", game_id=game_id), 303)
    return page.render("table", fixture=fixture, closed=closed)


@blueprint.get("/games/<game_id>/match")
@access.allow("table")
def of_game(game_id: str) -> ResponseReturnValue:
    event_id, match_id = tables.match_of(game_id)
    return redirect(url_for("events.results.match" if is_director() else ".page", event_id=event_id, match_id=match_id))


@blueprint.get("/events/<event_id>/tables")
def links(event_id: str) -> ResponseReturnValue:
    page = EventPage(event_id)
    still_out = unfinished_fixtures(page.event) + unfinished_playoffs(page.event)
    in_use = {link.match_id: (link, devices) for link, devices in links_in_use(event_id)}
    return page.respond("tables", still_out=still_out, links=in_use, origins=addresses.server_origins())


@blueprint.post("/events/<event_id>/matches/<int:match_id>/link")
def show_link(event_id: str, match_id: int) -> ResponseReturnValue:
    return redirect(url_for("connect.show", link_id=tables.table_link(event_id, match_id).id), 303)
