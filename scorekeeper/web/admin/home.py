"""The home page, the set-up page, a device's settings, and the page about Scorekeeper."""

from flask import Blueprint, flash, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue
from wtforms import Form, RadioField

from scorekeeper.store.access.links import ROLES
from scorekeeper.store.backups import copies
from scorekeeper.store.club import nights
from scorekeeper.store.db import settings
from scorekeeper.store.games import creating, past_games, search
from scorekeeper.store.tournament.events import running_events
from scorekeeper.web.common import addresses, requests
from scorekeeper.web.common.access import allow, current_link, link_for, public
from scorekeeper.web.common.forms import render_form
from scorekeeper.words.built_in import notices

blueprint = Blueprint("home", __name__)

GAMES_SHOWN = 6


class PreferencesForm(Form):
    """The first three are each device's own, and are kept in its cookie. Only the director sets the paper."""

    text_size = RadioField("Text size", choices={"": "Normal", "large": "Large", "largest": "Largest"}, default="")
    theme = RadioField("Light or dark", choices={"": "As the device", "light": "Light", "dark": "Dark"}, default="")
    palette = RadioField("Premium colours", choices={"": "The rulebook's", "traditional": "Traditional"}, default="")
    paper = RadioField("Paper, for the whole club", choices=requests.PAPER_TITLES)


def _backup_status_if_allowed() -> copies.BackupStatus | None:
    return copies.status() if link_for("backups.index") else None


@blueprint.get("/")
@allow(*ROLES)
def index() -> ResponseReturnValue:
    if current_link().role not in ("director", "scorer"):
        return redirect(addresses.landing_path(current_link()))
    playing = search.unfinished_games(GAMES_SHOWN + 1)
    recent = past_games.recent_games(GAMES_SHOWN)
    return render_template(
        "admin/home.html",
        events=running_events(under_way_only=current_link().role != "director"),
        night=nights.tonight(),
        playing=playing[:GAMES_SHOWN],
        more_playing=len(playing) > GAMES_SHOWN,
        recent=recent,
        is_first_visit=not (playing or recent or past_games.find_past_games(search.GameSearch(), most=1)),
        backup_status=_backup_status_if_allowed(),
    )


@blueprint.post("/sample-game")
@allow("scorer")
def sample() -> ResponseReturnValue:
    return redirect(url_for("game.page", game_id=creating.add_sample_game(current_link())), 303)


@blueprint.get("/set-up")
@allow(*ROLES)
def set_up() -> ResponseReturnValue:
    return render_template("admin/set_up.html", backup_status=_backup_status_if_allowed())


@blueprint.get("/about")
@public
def about() -> ResponseReturnValue:
    return render_template("admin/about.html", notices=notices())


@blueprint.route("/settings", methods=["GET", "POST"])
@allow(*ROLES)
def preferences() -> ResponseReturnValue:
    form = PreferencesForm(request.form, data=dict(session), paper=requests.chosen_paper())
    if current_link().role != "director":
        del form.paper
    if request.method == "POST" and form.validate():
        session.update(text_size=form.text_size.data, theme=form.theme.data, palette=form.palette.data)
        if "paper" in form:
            settings.put("paper", form.paper.data)
        flash("Saved.")
        return redirect(url_for(".preferences"), 303)
    return render_form("admin/settings.html", form=form)
