"""Closing a night, and the reports of past ones."""

from datetime import datetime

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.club.night import SETTLEMENTS, Night
from scorekeeper.core.codec import from_json
from scorekeeper.core.errors import ConflictError
from scorekeeper.core.fields import ExactDay
from scorekeeper.sheets.club import report_listing
from scorekeeper.sheets.layout.listing import listings_pdf
from scorekeeper.store.club.closing import close_night, past_days, report_of, silent_tablets
from scorekeeper.store.club.nights import open_night, tonight
from scorekeeper.web.common.access import allow, current_link, link_for
from scorekeeper.web.common.forms import refusals_flashed, render_form
from scorekeeper.web.common.replies import download
from scorekeeper.web.common.requests import chosen_paper

blueprint = Blueprint("nights", __name__, url_prefix="/club/nights")

DAYS_SHOWN = 30


@blueprint.get("")
@allow("scorer", "viewer")
def index() -> ResponseReturnValue:
    before = from_json(ExactDay, request.args["before"], "before") if request.args.get("before") else None
    games = past_days(DAYS_SHOWN + 1, before)
    return render_template("club/nights.html", days=list(games)[:DAYS_SHOWN], games=games, more=len(games) > DAYS_SHOWN)


@blueprint.route("/<date>/close", methods=["GET", "POST"])
def close(date: str) -> ResponseReturnValue:
    night = tonight()
    if night and night.date == date and request.method == "POST":
        with refusals_flashed(also=(ConflictError,)):
            _close_as_chosen(night)
        night = tonight()
    if night is None or night.date != date:
        return redirect(url_for(".report", date=date), 303)
    return render_form("club/close.html", night=night, silent=silent_tablets(night))


def _close_as_chosen(night: Night) -> None:
    settlements = {
        table.id: settlement
        for table in night.playing
        for settlement in SETTLEMENTS
        if settlement == request.form.get(f"settle-{table.id}")
    }
    seen = {table.id: request.form.get(f"seen-{table.id}", "") for table in night.playing}
    close_night(settlements, seen, current_link())


@blueprint.post("/<date>/open")
def reopen(date: str) -> ResponseReturnValue:
    open_night(from_json(ExactDay, date, "date"))
    return redirect(url_for("club.tonight.page"), 303)


@blueprint.get("/<date>")
@allow("scorer", "viewer")
def report(date: str) -> ResponseReturnValue:
    return render_template("club/report.html", report=report_of(date))


@blueprint.get("/<date>/report.pdf")
@allow("scorer", "viewer")
def pdf(date: str) -> ResponseReturnValue:
    printed = datetime.now().astimezone()
    directing = bool(link_for("club.nights.close"))
    listing = report_listing(report_of(date), printed.tzinfo, tablets=directing)
    return download(listings_pdf([listing], printed=printed, paper=chosen_paper()), f"Club night {date}", ".pdf")
