"""The pages that are about a season: the ladder, a player's figures, and the club's records."""

from datetime import datetime

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from scorekeeper.club.ladder import Season
from scorekeeper.club.records import MAX_GAMES_LISTED
from scorekeeper.formats.spreadsheet.ladder import ladder_rows
from scorekeeper.sheets.club import ladder_listing
from scorekeeper.sheets.layout.listing import listings_pdf
from scorekeeper.store.club.careers import career_of
from scorekeeper.store.club.catching_up import await_summaries
from scorekeeper.store.club.ladders import ladder_of
from scorekeeper.store.club.players import get_directory
from scorekeeper.store.club.ratings.reading import rating_history
from scorekeeper.store.club.records import records_of
from scorekeeper.store.club.seasons import all_seasons
from scorekeeper.web.club.charts import line_chart
from scorekeeper.web.club.seasons import chosen_season
from scorekeeper.web.common import access, replies, requests
from scorekeeper.web.common.heavy_work import WorkQueue, heavy_work
from scorekeeper.web.common.long_downloads import long_download
from scorekeeper.wording.club.figures import ladder_notes, period_label, season_name
from scorekeeper.wording.club.ratings import history_labels

blueprint = Blueprint("ladder", __name__, url_prefix="/club")

_RECORDS = WorkQueue("requests for the records")  # Those of many years take a good part of a second.


def _season_page(template: str, season: Season, **values: object) -> str:
    return render_template(template, season=season, seasons=all_seasons(), **values)


@blueprint.get("/ladder")
@access.allow("scorer", "viewer")
def page() -> ResponseReturnValue:
    ladder = ladder_of(chosen_season(or_current=True))
    return _season_page("club/ladder.html", ladder.season, ladder=ladder, notes=ladder_notes(ladder))


@blueprint.get("/ladder.pdf")
@access.allow("scorer", "viewer")
@long_download
def pdf() -> ResponseReturnValue:
    ladder = ladder_of(chosen_season(or_current=True))
    data = listings_pdf([ladder_listing(ladder)], printed=datetime.now().astimezone(), paper=requests.chosen_paper())
    return replies.download(data, f"Ladder {season_name(ladder.season)}", ".pdf")


@blueprint.get("/ladder.<any(csv, xlsx):extension>")
@access.allow("scorer", "viewer")
def table(extension: str) -> ResponseReturnValue:
    ladder = ladder_of(chosen_season(or_current=True))
    return replies.spreadsheet(ladder_rows(ladder), f"Ladder {season_name(ladder.season)}", extension)


@blueprint.get("/players/<player_id>")
@access.allow("scorer", "viewer")
def player(player_id: str) -> ResponseReturnValue:
    season = chosen_season()
    career = career_of(player_id, season)
    history = rating_history(career.person, season)
    averages = {period_label(period): (each.average, each.average_against) for period, each in career.over_time.items()}
    rated = history.over_time if history else {}
    ratings = {label: (rating,) for label, rating in zip(history_labels(list(rated)), rated.values(), strict=True)}
    charts = {"average_chart": line_chart(averages), "rating_chart": line_chart(ratings)}
    return _season_page("club/player.html", season, career=career, history=history, directory=get_directory(), **charts)


@blueprint.get("/records")
@access.allow("scorer", "viewer")
def records() -> ResponseReturnValue:
    season = chosen_season()
    await_summaries()
    with heavy_work(_RECORDS):
        found = records_of(season)
    return _season_page("club/records.html", season, records=found, most_games=MAX_GAMES_LISTED)
