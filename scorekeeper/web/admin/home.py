"""The home page, the set-up page, and the small pages under that."""

from flask import Blueprint, flash, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue
from wtforms import Form, RadioField

from scorekeeper.store.access.links import ROLES
from scorekeeper.store.db import settings
from scorekeeper.store.games.creating import add_sample_game
from scorekeeper.store.games.search import finished_games, unfinished_games
from scorekeeper.web.common.access import allow, current_link, public
from scorekeeper.web.common.addresses import landing_path
from scorekeeper.web.common.requests import PAPER_TITLES, chosen_paper
from scorekeeper.words.built_in import notices

blueprint = Blueprint("home", __name__)

SHOWN = 6


@blueprint.get("/")
@allow(*ROLES)
def index() -> ResponseReturnValue:
    if current_link().role not in ("director", "scorer"):
        return redirect(landing_path(current_link()))
    playing = unfinished_games(SHOWN + 1)
    return render_template(
        "admin/home.html", playing=playing[:SHOWN], more=playing[SHOWN:], recent=finished_games(SHOWN)
    )


@blueprint.post("/sample-game")
@allow("scorer")
def sample() -> ResponseReturnValue:
    return redirect(url_for("game.page", game_id=add_sample_game(current_link())), 303)


@blueprint.get("/set-up")
@allow(*ROLES)
def set_up() -> ResponseReturnValue:
    return render_template("admin/set_up.html")


@blueprint.get("/about")
@public
def about() -> ResponseReturnValue:
    return render_template("admin/about.html", notices=notices())


class PreferencesForm(Form):
    text_size = RadioField("Text size", choices={"": "Normal", "large": "Large", "largest": "Largest"}, default="")
    theme = RadioField("Light or dark", choices={"": "As the device", "light": "Light", "dark": "Dark"}, default="")
    palette = RadioField("Premium colours", choices={"": "The rulebook's", "traditional": "Traditional"}, default="")
    paper = RadioField("Paper, for the whole club", choices=PAPER_TITLES)


@blueprint.route("/settings", methods=["GET", "POST"])
@allow(*ROLES)
def preferences() -> ResponseReturnValue:
    form = PreferencesForm(request.form, data=dict(session), paper=chosen_paper())
    if current_link().role != "director":
        del form.paper
    if request.method == "POST" and form.validate():
        session.update(text_size=form.text_size.data, theme=form.theme.data, palette=form.palette.data)
        if "paper" in form:
            settings.put("paper", form.paper.data)
        flash("Saved.")
        return redirect(url_for(".preferences"), 303)
    return render_template("admin/settings.html", form=form)
