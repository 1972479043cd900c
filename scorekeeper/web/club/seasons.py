"""Setting up seasons, and choosing the one that a page is about."""

from datetime import date, timedelta

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.club.ladder import Season
from scorekeeper.core.errors import NotFoundError
from scorekeeper.store.club import seasons as club_seasons
from scorekeeper.store.db.database import new_id, today
from scorekeeper.web.club.forms import SeasonForm
from scorekeeper.web.common.forms import refusals_shown_on

blueprint = Blueprint("seasons", __name__, url_prefix="/club/seasons")

ALL_TIME = "all"


def chosen_season() -> Season | None:
    """The season that the address names, if it names one."""
    if not (wanted := request.args.get("season")):
        return None
    known = {season.id: season for season in club_seasons.all_seasons()} | {ALL_TIME: Season()}
    if wanted not in known:
        raise NotFoundError("There is no such season.")
    return known[wanted]


@blueprint.route("", methods=["GET", "POST"])
def edit() -> ResponseReturnValue:
    seasons, season = club_seasons.all_seasons(), chosen_season()
    if season and season.id:
        days = {"first_day": date.fromisoformat(season.first_day), "last_day": date.fromisoformat(season.last_day)}
        values = vars(season) | days | {"key": season.id}
    else:
        first = date.fromisoformat(today())
        values = vars(seasons[0] if seasons else Season()) | {"name": "", "key": new_id()}
        values |= {"first_day": first, "last_day": first + timedelta(days=364)}
    form = SeasonForm(request.form, data=values)
    if request.method == "POST" and form.validate():
        with refusals_shown_on(form):
            return redirect(url_for("club.ladder.page", season=club_seasons.save_season(form.season())), 303)
    html = render_template("club/seasons.html", form=form, seasons=seasons, season=season)
    return html, 422 if form.errors else 200


@blueprint.post("/<season_id>/remove")
def remove(season_id: str) -> ResponseReturnValue:
    club_seasons.remove_season(season_id)
    flash("The season is removed. Its games are all still here.")
    return redirect(url_for(".edit"), 303)
