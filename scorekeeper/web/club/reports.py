"""The reports of the club's nights."""

from datetime import datetime

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.core import codec, fields
from scorekeeper.sheets.club import report_listing
from scorekeeper.sheets.layout.listing import listings_pdf
from scorekeeper.store.club import reports
from scorekeeper.web.common import replies, requests
from scorekeeper.web.common.access import allow, link_for
from scorekeeper.web.common.long_downloads import long_download

blueprint = Blueprint("reports", __name__, url_prefix="/club/nights")

DAYS_SHOWN = 30


@blueprint.get("")
@allow("scorer", "viewer")
def index() -> ResponseReturnValue:
    before = codec.from_json(fields.ExactDay, request.args["before"], "before") if request.args.get("before") else None
    games = reports.past_days(DAYS_SHOWN + 1, before)
    return render_template("club/nights.html", days=list(games)[:DAYS_SHOWN], games=games, more=len(games) > DAYS_SHOWN)


@blueprint.get("/<date>")
@allow("scorer", "viewer")
def page(date: str) -> ResponseReturnValue:
    return render_template("club/report.html", report=reports.report_of(date))


@blueprint.get("/<date>/report.pdf")
@allow("scorer", "viewer")
@long_download
def pdf(date: str) -> ResponseReturnValue:
    printed = datetime.now().astimezone()
    listing = report_listing(reports.report_of(date), printed.tzinfo, tablets=bool(link_for("club.nights.close")))
    data = listings_pdf([listing], printed=printed, paper=requests.chosen_paper())
    return replies.download(data, f"Club night {date}", ".pdf")
