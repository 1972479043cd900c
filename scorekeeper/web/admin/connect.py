"""Connecting tablets: making and revoking links, their QR codes, and joining by a short code."""

import segno
from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup
from wtforms import Form, RadioField, SelectField, StringField
from wtforms.validators import Length

from scorekeeper.core import fields
from scorekeeper.core.errors import NotFoundError
from scorekeeper.store.access import links, short_codes
from scorekeeper.store.access.links import ROLES
from scorekeeper.store.games.search import unfinished_games
from scorekeeper.store.tournament.events import running_events
from scorekeeper.web.common.access import public, sign_in
from scorekeeper.web.common.addresses import landing_path, link_address, server_origins
from scorekeeper.web.common.forms import add_field_error, as_choices, refusals_shown_on
from scorekeeper.web.common.requests import json_body

blueprint = Blueprint("connect", __name__)


class LinkForm(Form):
    role = RadioField("What the device may do", choices=as_choices(ROLES), default="scorer")
    game = SelectField("Game, for one table", default="")
    label = StringField("A name for the link, if you like", [Length(max=fields.MAX_NAME)])


class JoinForm(Form):
    code = StringField("Six-digit code")


@blueprint.route("/connect", methods=["GET", "POST"])
def index() -> ResponseReturnValue:
    form = LinkForm(request.form, data=request.args.to_dict())
    games = {game.id: " v ".join(game.names) for game in unfinished_games(200)}
    form.game.choices = {"": "Choose a game…"} | games
    if request.method == "POST" and form.validate():
        game_id = (form.game.data or None) if form.role.data == "table" else None
        with refusals_shown_on(form):
            made = links.create_link(form.role.data, game_id, form.label.data or games.get(game_id or "", ""))
            return redirect(url_for(".show", link_id=made.id), 303)
    values = {"links": links.links_in_use(), "origins": server_origins(), "events": running_events()}
    html = render_template("admin/connect/index.html", form=form, **values)
    return html, 422 if form.errors else 200


@blueprint.get("/connect/<link_id>")
def show(link_id: str) -> ResponseReturnValue:
    if not (found := links.links_with_ids([link_id])):
        raise NotFoundError("That link has been revoked.")
    reachable = server_origins()
    origin = request.args["at"] if request.args.get("at") in reachable else next(iter(reachable), None)
    address, (code, expires_at) = link_address(found[0], origin), short_codes.code_for(link_id)
    qr = Markup(segno.make(address, error="m").svg_inline(omitsize=True, light="#fff", title="QR code of the link"))
    values = {"address": address, "origin": origin, "origins": reachable, "code": code, "expires_at": expires_at}
    return render_template("admin/connect/link.html", link=found[0], qr=qr, **values)


@blueprint.post("/connect/<link_id>/revoke")
def revoke(link_id: str) -> ResponseReturnValue:
    event_id = next((each.event_id for each in links.links_with_ids([link_id])), None)
    links.revoke_link(link_id)
    flash("Revoked. That link no longer opens anything.")
    return redirect(url_for("events.table.links", event_id=event_id) if event_id else url_for(".index"), 303)


@blueprint.route("/join", methods=["GET", "POST"])
@public
def join() -> ResponseReturnValue:
    form, status = JoinForm(request.form), 200
    if request.method == "POST":
        digits = "".join(character for character in form.code.data or "" if character in "0123456789")
        try:
            if link := short_codes.redeem(digits[:20], request.remote_addr or ""):
                sign_in(link)
                return redirect(landing_path(link), 303)
            message, status = "That code is wrong, or has run out. Ask the director to show it again.", 401
        except short_codes.TooManyTriesError:
            message, status = "Too many wrong codes. Scan the director's QR code, or try again in ten minutes.", 429
        add_field_error(form, form.code, message)
    return render_template("admin/connect/join.html", form=form), status


@blueprint.post("/api/links")
def create() -> ResponseReturnValue:
    body = json_body()
    role, game_id = fields.required(body, "role", fields.short_text), fields.optional(body, "game", fields.short_text)
    made = links.create_link(role, game_id, fields.optional(body, "label", fields.short_text) or "")
    return {"id": made.id, "key": made.key, "role": made.role, "game": made.game_id, "url": link_address(made)}, 201


@blueprint.post("/api/links/<link_id>/revoke")
def revoke_by_api(link_id: str) -> ResponseReturnValue:
    links.revoke_link(link_id)
    return {"id": link_id, "revoked": True}
