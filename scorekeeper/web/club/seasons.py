"""Setting up seasons, and the season that a page's address chooses."""

from datetime import date, timedelta

from flask import Blueprint, flash, redirect, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.club.ladder import ALL_TIME, Season, current_season
from scorekeeper.core.errors import NotFoundError
from scorekeeper.store.club.seasons import all_seasons, remove_season, save_season
from scorekeeper.store.db.database import new_id, today
from scorekeeper.web.club.forms.seasons import SeasonForm
from scorekeeper.web.common.forms import refusals_shown_on, render_form

blueprint = Blueprint("seasons", __name__, url_prefix="/club/seasons")


def chosen_season(*, or_current: bool = False) -> Season:
    """Return the season that the address names. If it names none, return all time or, if asked, the current one."""
    seasons = all_seasons()
    default = current_season(today(), seasons) if or_current else ALL_TIME
    known = {season.id: season for season in seasons} | {"all": ALL_TIME, "": default}
    if (wanted := request.args.get("season", "")) not in known:
        raise NotFoundError("There is no such season.")
    return known[wanted]


@blueprint.route("", methods=["GET", "POST"])
def edit() -> ResponseReturnValue:
    """Change the season that the address names, or else add one: a year from today, ranked as the newest is."""
    seasons = all_seasons()
    season = chosen_season()
    if season.id:
        first_day, last_day = map(date.fromisoformat, (season.first_day, season.last_day))
        values = vars(season) | {"key": season.id}
    else:
        first_day = date.fromisoformat(today())
        last_day = first_day + timedelta(days=364)
        values = vars(seasons[0] if seasons else ALL_TIME) | {"key": new_id(), "name": ""}
    form = SeasonForm(request.form, data=values | {"first_day": first_day, "last_day": last_day})
    if request.method == "POST" and form.validate():
        with refusals_shown_on(form):
            return redirect(url_for("club.ladder.page", season=save_season(form.season())), 303)
    return render_form("club/seasons.html", form=form, seasons=seasons, season=season)


@blueprint.post("/<season_id>/remove")
def remove(season_id: str) -> ResponseReturnValue:
    remove_season(season_id)
    flash("The season is removed. Its games are all still here.")
    return redirect(url_for(".edit"), 303)
