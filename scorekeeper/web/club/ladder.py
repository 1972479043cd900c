"""The ladder, a player's page and the club's records."""

from collections.abc import Iterator
from datetime import datetime

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from scorekeeper.club.ladder import LadderRow, Season, percentage
from scorekeeper.formats.spreadsheet.writing import CellValue
from scorekeeper.sheets.club.ladder import ladder_listing, season_span
from scorekeeper.sheets.layout.listing import listings_pdf
from scorekeeper.store.club.seasons import all_seasons, career_of, current_season, ladder_of, records_of
from scorekeeper.web.club.chart import chart_of
from scorekeeper.web.club.seasons import chosen_season
from scorekeeper.web.common.access import allow
from scorekeeper.web.common.replies import download, spreadsheet
from scorekeeper.web.common.requests import chosen_paper

blueprint = Blueprint("ladder", __name__, url_prefix="/club")


def _season_page(template: str, season: Season, **values: object) -> str:
    return render_template(template, season=season, span=season_span(season), seasons=all_seasons(), **values)


@blueprint.get("/ladder")
@allow("scorer", "viewer")
def page() -> ResponseReturnValue:
    season = chosen_season() or current_season()
    return _season_page("club/ladder.html", season, rungs=ladder_of(season))


@blueprint.get("/ladder.pdf")
@allow("scorer", "viewer")
def pdf() -> ResponseReturnValue:
    season = chosen_season() or current_season()
    listing = ladder_listing(season, ladder_of(season))
    data = listings_pdf([listing], printed=datetime.now().astimezone(), paper=chosen_paper())
    return download(data, f"Ladder {season.name}", ".pdf")


@blueprint.get("/ladder.<any(csv, xlsx):form>")
@allow("scorer", "viewer")
def table(form: str) -> ResponseReturnValue:
    season = chosen_season() or current_season()
    return spreadsheet(_rows(ladder_of(season)), f"Ladder {season.name}", form)


def _rows(rungs: list[LadderRow]) -> Iterator[list[CellValue]]:
    yield ["Rank", "Name", "Status", "Wins", "Losses", "Spread", "Percentage", "Games", "Nights"]
    for rung in rungs:
        record = rung.record
        figures = [round(each, 2) for each in (record.wins, record.losses, record.spread, percentage(record))]
        yield [rung.rank, rung.person.name, rung.person.status, *figures, record.games, rung.nights]


@blueprint.get("/players/<player_id>")
@allow("scorer", "viewer")
def player(player_id: str) -> ResponseReturnValue:
    season = chosen_season() or Season()
    career, roll = career_of(player_id, season)
    return _season_page("club/player.html", season, career=career, roll=roll, chart=chart_of(career.over_time))


@blueprint.get("/records")
@allow("scorer", "viewer")
def records() -> ResponseReturnValue:
    season = chosen_season() or Season()
    return _season_page("club/records.html", season, records=records_of(season))
