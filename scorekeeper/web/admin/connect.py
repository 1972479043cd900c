"""Connecting tablets: making and revoking links, their QR codes, and joining by a short code."""

import re

import segno
from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup
from wtforms import Form, RadioField, SelectField, StringField
from wtforms.validators import Length

from scorekeeper.core.codec import optional, required
from scorekeeper.core.errors import ForbiddenError, NotFoundError
from scorekeeper.core.fields import MAX_NAME, ShortText
from scorekeeper.store.access import links, short_codes
from scorekeeper.store.games.search import unfinished_games
from scorekeeper.store.tournament.events import running_events
from scorekeeper.web.common import access, requests
from scorekeeper.web.common.addresses import landing_path, link_address, server_origins
from scorekeeper.web.common.forms import add_field_error, refusals_shown_on, render_form

blueprint = Blueprint("connect", __name__)

GAMES_OFFERED = 200
ROLE_DESCRIPTIONS = {
    "scorer": "Start and score casual games, enter club results, judge words.",
    "table": "Score one game, and nothing else.",
    "judge": "Judge words, and nothing else.",
    "viewer": "Watch games, pairings and standings. Sees no rack.",
    "director": "Everything, as you can.",
}


class LinkForm(Form):
    role = RadioField("What the device may do", choices=ROLE_DESCRIPTIONS, default="scorer")
    game = SelectField("Game, for one table", default="")
    label = StringField("A name for the link, if you like", [Length(max=MAX_NAME)])


class JoinForm(Form):
    code = StringField("Six-digit code")


@blueprint.route("/connect", methods=["GET", "POST"])
def index() -> ResponseReturnValue:
    form = LinkForm(request.form, data=request.args.to_dict())
    game_titles = {game.id: " v ".join(game.names) for game in unfinished_games(GAMES_OFFERED)}
    form.game.choices = {"": "Choose a game…"} | game_titles
    if request.method == "POST" and form.validate():
        game_id = form.game.data if form.role.data == "table" else ""
        with refusals_shown_on(form):
            link = links.create_link(form.role.data, game_id or None, form.label.data or game_titles.get(game_id, ""))
            return redirect(url_for(".show", link_id=link.id), 303)
    return render_form(
        "admin/connect/index.html",
        form=form,
        role_descriptions=ROLE_DESCRIPTIONS,
        links=links.links_in_use(),
        origins=server_origins(),
        events=running_events(),
    )


@blueprint.get("/connect/<link_id>")
def show(link_id: str) -> ResponseReturnValue:
    """Show a link's QR code and short code. `at` chooses among the server's addresses."""
    if not (live := links.links_with_ids([link_id])):
        raise NotFoundError("That link has been revoked.")
    link = live[0]
    origins = server_origins()
    origin = request.args["at"] if request.args.get("at") in origins else next(iter(origins), None)
    url = link_address(link, origin)
    qr = Markup(segno.make(url, error="m").svg_inline(omitsize=True, light="#fff", title="QR code of the link"))
    code = short_codes.code_for(link_id)
    return render_template(
        "admin/connect/link.html", link=link, address=url, qr_code=qr, short_code=code, origin=origin, origins=origins
    )


@blueprint.post("/connect/<link_id>/revoke")
def revoke(link_id: str) -> ResponseReturnValue:
    live = links.links_with_ids([link_id])
    links.revoke_link(link_id)
    flash("Revoked. That link no longer opens anything.")
    if live and live[0].event_id:
        return redirect(url_for("events.table.links", event_id=live[0].event_id), 303)
    return redirect(url_for(".index"), 303)


@blueprint.route("/join", methods=["GET", "POST"])
@access.public
def join() -> ResponseReturnValue:
    form = JoinForm(request.form)
    status = 200
    if request.method == "POST":
        digits = re.sub("[^0-9]", "", form.code.data or "")[:20]
        try:
            if link := short_codes.redeem(digits, request.remote_addr or ""):
                access.sign_in(link)
                return redirect(landing_path(link), 303)
            status = 401
            add_field_error(form, form.code, "That code is wrong, or has run out. Ask the director to show it again.")
        except ForbiddenError as too_many_tries:
            status = 429
            add_field_error(form, form.code, too_many_tries.message)
    return render_template("admin/connect/join.html", form=form), status


@blueprint.post("/api/links")
def create() -> ResponseReturnValue:
    body = requests.json_body()
    role = required(body, "role", ShortText)
    link = links.create_link(role, optional(body, "game", ShortText), optional(body, "label", ShortText) or "")
    return {"id": link.id, "key": link.key, "role": link.role, "game": link.game_id, "url": link_address(link)}, 201


@blueprint.post("/api/links/<link_id>/revoke")
def revoke_by_api(link_id: str) -> ResponseReturnValue:
    links.revoke_link(link_id)
    return {"id": link_id, "revoked": True}
