"""The pages that are about a season: the ladder, a player's figures, the club's records, and the season's set-up."""

from collections.abc import Mapping
from datetime import date, datetime, timedelta
from math import ceil, floor
from typing import NamedTuple

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.club.career import Performance
from scorekeeper.club.ladder import ALL_TIME, Season, current_season, percentage
from scorekeeper.core.errors import NotFoundError
from scorekeeper.sheets.club import ladder_listing
from scorekeeper.sheets.layout.listing import listings_pdf
from scorekeeper.store.club.careers import career_of
from scorekeeper.store.club.ladders import ladder_of
from scorekeeper.store.club.players import get_directory
from scorekeeper.store.club.records import records_of
from scorekeeper.store.club.seasons import all_seasons, remove_season, save_season
from scorekeeper.store.db.database import new_id, today
from scorekeeper.web.club.forms.seasons import SeasonForm
from scorekeeper.web.common import access, replies, requests
from scorekeeper.web.common.forms import refusals_shown_on, render_form
from scorekeeper.wording.club.figures import SHARED_WINS, season_name

blueprint = Blueprint("ladder", __name__, url_prefix="/club")
seasons_blueprint = Blueprint("seasons", __name__, url_prefix="/club/seasons")

# The gaps that a chart's grid lines may have between them, in points scored. Four must span the averages.
_GRID_STEPS = (10, 25, 50, 100, 250, 500, 1_000, 5_000, 10_000)


def _chosen_season(*, or_current: bool = False) -> Season:
    """Return the season that the address names. If it names none, return all time or, if asked, the current one."""
    seasons = all_seasons()
    default = current_season(today(), seasons) if or_current else ALL_TIME
    known = {season.id: season for season in seasons} | {"all": ALL_TIME, "": default}
    if (wanted := request.args.get("season", "")) not in known:
        raise NotFoundError("There is no such season.")
    return known[wanted]


def _season_page(template: str, season: Season, **values: object) -> str:
    return render_template(template, season=season, seasons=all_seasons(), **values)


@blueprint.get("/ladder")
@access.allow("scorer", "viewer")
def page() -> ResponseReturnValue:
    season = _chosen_season(or_current=True)
    return _season_page("club/ladder.html", season, rows=ladder_of(season).rows, shared_wins=SHARED_WINS)


@blueprint.get("/ladder.pdf")
@access.allow("scorer", "viewer")
def pdf() -> ResponseReturnValue:
    season = _chosen_season(or_current=True)
    listing = ladder_listing(season, ladder_of(season).rows)
    data = listings_pdf([listing], printed=datetime.now().astimezone(), paper=requests.chosen_paper())
    return replies.download(data, f"Ladder {season_name(season)}", ".pdf")


@blueprint.get("/ladder.<any(csv, xlsx):extension>")
@access.allow("scorer", "viewer")
def table(extension: str) -> ResponseReturnValue:
    season = _chosen_season(or_current=True)
    headings = ["Rank", "Name", "Status", "Wins", "Losses", "Spread", "Percentage", "Games", "Nights"]
    rows = []
    for row in ladder_of(season).rows:
        record = row.record
        figures = [round(figure, 2) for figure in (record.wins, record.losses, record.spread, percentage(record))]
        rows.append((row.rank, row.person.name, row.person.status, *figures, record.games, row.nights))
    return replies.spreadsheet([headings, *rows], f"Ladder {season_name(season)}", extension)


@blueprint.get("/players/<player_id>")
@access.allow("scorer", "viewer")
def player(player_id: str) -> ResponseReturnValue:
    season = _chosen_season()
    career = career_of(player_id, season)
    chart = AverageChart(career.over_time) if len(career.over_time) > 1 else None
    return _season_page("club/player.html", season, career=career, chart=chart, directory=get_directory())


class AveragePoint(NamedTuple):
    """One period's marks: the player's average and the opponents'. Heights are measured down from the top."""

    period: str
    performance: Performance
    x: float
    own_y: float
    against_y: float


class AverageChart:
    """A player's average over two periods or more. Positions are percentages, so text keeps its size on a phone."""

    def __init__(self, over_time: Mapping[str, Performance]) -> None:
        averages = [score for each in over_time.values() for score in (each.average, each.average_against)]
        span = max(averages) - min(averages)
        step = next((step for step in _GRID_STEPS if span < 4 * step), _GRID_STEPS[-1])
        low = floor(min(averages) / step) * step
        high = max(ceil(max(averages) / step) * step, low + step)

        def height(score: float) -> float:
            return round(100 * (high - score) / (high - low), 2)

        spacing = 100 / (len(over_time) - 1)
        self.grid_lines = {score: height(score) for score in range(low, high + 1, step)}
        self.points = [
            AveragePoint(period, each, round(index * spacing, 2), height(each.average), height(each.average_against))
            for index, (period, each) in enumerate(over_time.items())
        ]


@blueprint.get("/records")
@access.allow("scorer", "viewer")
def records() -> ResponseReturnValue:
    season = _chosen_season()
    return _season_page("club/records.html", season, records=records_of(season))


@seasons_blueprint.route("", methods=["GET", "POST"])
def edit() -> ResponseReturnValue:
    """Change the season that the address names, or else add one: a year from today, ranked as the newest is."""
    seasons = all_seasons()
    season = _chosen_season()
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


@seasons_blueprint.post("/<season_id>/remove")
def remove(season_id: str) -> ResponseReturnValue:
    remove_season(season_id)
    flash("The season is removed. Its games are all still here.")
    return redirect(url_for(".edit"), 303)
