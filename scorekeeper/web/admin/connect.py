"""Connecting tablets: making and revoking links, their QR codes and address, and joining by a short code."""

import re
from contextlib import suppress
from urllib.parse import urlsplit

import segno
from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup
from wtforms import Form, RadioField, SelectField, StringField
from wtforms.validators import Length

from scorekeeper.core.codec import optional, required
from scorekeeper.core.errors import DatabaseError, ForbiddenError, NotFoundError
from scorekeeper.core.fields import MAX_NAME, ShortText
from scorekeeper.store.access import links, short_codes
from scorekeeper.store.db.database import data_folder
from scorekeeper.store.games.search import unfinished_games
from scorekeeper.store.tournament.events import running_events
from scorekeeper.web.common import access, addresses, networks, requests
from scorekeeper.web.common.addresses import landing_path, link_address, server_origins
from scorekeeper.web.common.forms import add_field_error, refusals_shown_on, render_form

blueprint = Blueprint("connect", __name__)
blueprint.add_app_template_global(addresses.address_change)

GAMES_OFFERED = 200
CODES_SHOWN = 12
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
        choices=addresses.lan_origins(),
        events=running_events(),
    )


def _qr_code(url: str) -> Markup:
    return Markup(segno.make(url, error="m").svg_inline(omitsize=True, light="#fff", title="QR code of the link"))


@blueprint.get("/connect/<link_id>")
def show(link_id: str) -> ResponseReturnValue:
    """Show a link's QR code and short code."""
    if not (live := links.links_with_ids([link_id])):
        raise NotFoundError("That link has been revoked.")
    url = link_address(live[0])
    short_code = None
    with suppress(DatabaseError):  # A full disk can store no short code, but the QR code still works.
        short_code = short_codes.code_for(link_id)
    return render_template(
        "admin/connect/link.html",
        link=live[0],
        address=url,
        qr_code=_qr_code(url),
        short_code=short_code,
        origins=server_origins(),
        choices=addresses.lan_origins(),
    )


@blueprint.post("/connect/address")
def choose_address() -> ResponseReturnValue:
    """Put another of this computer's addresses in every QR code, and go back to the link that was being shown."""
    origin = request.form.get("origin", "")
    if origin not in addresses.lan_origins():
        flash("This computer no longer has that address.", "refusal")
    elif networks.choose_address(data_folder(), urlsplit(origin).hostname or ""):
        flash(f"QR codes and slips now hold {origin}.")
    else:
        flash("The choice could not be written to the data folder. Is its disk full?", "refusal")
    link_id = request.form.get("link")
    return redirect(url_for(".show", link_id=link_id) if link_id else url_for(".index"), 303)


@blueprint.get("/connect/again")
def again() -> ResponseReturnValue:
    """Show the QR codes of the links that devices already hold, at the present address, the latest used first."""
    held = [(link, devices[0].heard_at) for link, devices in links.links_in_use() if devices]
    held.sort(key=lambda each: each[1], reverse=True)
    origins = server_origins()
    # Players gather round this page, so it leaves out a director's code.
    shown = [link for link, _ in held if link.role != "director"][:CODES_SHOWN] if origins else []
    return render_template(
        "admin/connect/again.html",
        held=held,
        qr_codes={link.id: _qr_code(link_address(link, origins[0])) for link in shown},
        origins=origins,
        events=running_events(),
    )


@blueprint.post("/connect/again")
def all_back() -> ResponseReturnValue:
    addresses.forget_old_addresses()
    return redirect(url_for(".index"), 303)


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
