"""The ladder and a night's report to post: the pages that offer them, and the files themselves."""

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.club.ladder import Season
from scorekeeper.store.club.ladders import ladder_of
from scorekeeper.store.club.reports import report_of
from scorekeeper.store.club.seasons import all_seasons
from scorekeeper.store.db.database import today
from scorekeeper.web.club.seasons import chosen_season
from scorekeeper.web.common.access import allow
from scorekeeper.web.common.bulletins import bulletin_offer, bulletin_reply
from scorekeeper.wording.bulletin import Bulletin
from scorekeeper.wording.club.bulletins import ladder_bulletin, night_bulletin
from scorekeeper.wording.club.figures import season_name

blueprint = Blueprint("posting", __name__, url_prefix="/club")


def _ladder(season: Season) -> tuple[Bulletin, str]:
    """Return the bulletin, and the name of its files."""
    return ladder_bulletin(ladder_of(season), today()), f"Ladder {season_name(season)}"


def _night(date: str) -> tuple[Bulletin, str]:
    """Return the bulletin, and the name of its files."""
    return night_bulletin(report_of(date), with_ladder=_wants_ladder()), f"Club night {date}"


def _wants_ladder() -> bool:
    return request.args.get("ladder") != "no"


@blueprint.get("/ladder/share")
@allow("scorer", "viewer")
def ladder_page() -> ResponseReturnValue:
    season = chosen_season(or_current=True)
    offer = bulletin_offer(
        *_ladder(season), lambda extension: url_for(".ladder_file", extension=extension, season=season.id or "all")
    )
    return render_template("club/posting/ladder.html", offer=offer, season=season, seasons=all_seasons())


@blueprint.get("/ladder.<any(html, txt, json):extension>")
@allow("scorer", "viewer")
def ladder_file(extension: str) -> ResponseReturnValue:
    return bulletin_reply(*_ladder(chosen_season(or_current=True)), extension)


@blueprint.get("/nights/<date>/share")
@allow("scorer", "viewer")
def night_page(date: str) -> ResponseReturnValue:
    ladder = None if _wants_ladder() else "no"
    offer = bulletin_offer(
        *_night(date), lambda extension: url_for(".night_file", date=date, extension=extension, ladder=ladder)
    )
    return render_template("club/posting/night.html", offer=offer, date=date, with_ladder=_wants_ladder())


@blueprint.get("/nights/<date>/report.<any(html, txt, json):extension>")
@allow("scorer", "viewer")
def night_file(date: str, extension: str) -> ResponseReturnValue:
    return bulletin_reply(*_night(date), extension)
