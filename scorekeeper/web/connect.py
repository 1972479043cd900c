"""Connecting tablets: making and revoking links, their QR codes, and joining by a short code."""

from urllib.parse import urlsplit

import segno
from flask import Blueprint, current_app, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup
from wtforms import Form, RadioField, SelectField, StringField
from wtforms.validators import Length

from scorekeeper.game import fields
from scorekeeper.store import links, short_codes
from scorekeeper.store.errors import NotFoundError
from scorekeeper.store.events import running_events
from scorekeeper.store.game_lists import unfinished_games
from scorekeeper.store.links import ROLES, Link
from scorekeeper.web.access import public, sign_in
from scorekeeper.web.addresses import is_loopback, lan_addresses
from scorekeeper.web.forms import as_choices, blame, refusals_shown_on
from scorekeeper.web.home import landing
from scorekeeper.web.replies import json_body

blueprint = Blueprint("connect", __name__)


class LinkForm(Form):
    role = RadioField("What the device may do", choices=as_choices(ROLES), default="scorer")
    game = SelectField("Game, for one table", default="")
    label = StringField("A name for the link, if you like", [Length(max=fields.MAX_NAME)])


class JoinForm(Form):
    code = StringField("Six-digit code")


def origins() -> list[str]:
    """Where a tablet can find this server. With none, it listens on this machine alone."""
    here = urlsplit(request.host_url)
    typed = [] if is_loopback(here.hostname or "") else [request.host_url.rstrip("/")]
    port = current_app.config.get("LAN_PORT")
    return list(dict.fromkeys(typed + [f"http://{address}:{port}" for address in lan_addresses() if port]))


def address_of(link: Link, origin: str | None = None) -> str:
    """What a link's QR code holds."""
    return f"{origin or next(iter(origins()), request.host_url.rstrip('/'))}{landing(link)}?key={link.key}"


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
    values = {"links": links.links_in_use(), "origins": origins(), "events": running_events()}
    html = render_template("connect/index.html", form=form, **values)
    return html, 422 if form.errors else 200


@blueprint.get("/connect/<link_id>")
def show(link_id: str) -> ResponseReturnValue:
    if not (found := links.links_with_ids([link_id])):
        raise NotFoundError("That link has been revoked.")
    reachable = origins()
    origin = request.args["at"] if request.args.get("at") in reachable else next(iter(reachable), None)
    address, (code, expires_at) = address_of(found[0], origin), short_codes.code_for(link_id)
    qr = Markup(segno.make(address, error="m").svg_inline(omitsize=True, light="#fff", title="QR code of the link"))
    values = {"address": address, "origin": origin, "origins": reachable, "code": code, "expires_at": expires_at}
    return render_template("connect/link.html", link=found[0], qr=qr, **values)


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
                return redirect(landing(link), 303)
            message, status = "That code is wrong, or has run out. Ask the director to show it again.", 401
        except short_codes.TooManyTriesError:
            message, status = "Too many wrong codes. Scan the director's QR code, or try again in ten minutes.", 429
        blame(form, form.code, message)
    return render_template("connect/join.html", form=form), status


@blueprint.post("/api/links")
def create() -> ResponseReturnValue:
    body = json_body()
    role, game_id = fields.required(body, "role", fields.short_text), fields.optional(body, "game", fields.short_text)
    made = links.create_link(role, game_id, fields.optional(body, "label", fields.short_text) or "")
    return {"id": made.id, "key": made.key, "role": made.role, "game": made.game_id, "url": address_of(made)}, 201


@blueprint.post("/api/links/<link_id>/revoke")
def revoke_by_api(link_id: str) -> ResponseReturnValue:
    links.revoke_link(link_id)
    return {"id": link_id, "revoked": True}
