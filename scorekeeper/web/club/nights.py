"""Closing a night, and the reports of past ones."""

from datetime import datetime

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.club.results import read_day
from scorekeeper.core.errors import ConflictError, RuleError
from scorekeeper.sheets.club.report import report_listing
from scorekeeper.sheets.layout.listing import listings_pdf
from scorekeeper.store.club import closing as club_closing
from scorekeeper.store.club import nights as club_nights
from scorekeeper.web.common.access import allow, current_link, link_for
from scorekeeper.web.common.replies import download
from scorekeeper.web.common.requests import chosen_paper

blueprint = Blueprint("nights", __name__, url_prefix="/club/nights")

PAGE = 30


@blueprint.get("")
@allow("scorer", "viewer")
def index() -> ResponseReturnValue:
    before = read_day(request.args["before"], "before") if request.args.get("before") else ""
    days = club_closing.past_days(PAGE + 1, before)
    return render_template("club/nights.html", days=days[:PAGE], more=len(days) > PAGE)


@blueprint.route("/<date>/close", methods=["GET", "POST"])
def close(date: str) -> ResponseReturnValue:
    night, refusal = club_nights.tonight(), None
    if night and night.date == date and request.method == "POST":
        choices = {table.id: request.form.get(f"settle-{table.id}") for table in night.playing}
        settled = {table: way for table in choices for way in club_closing.SETTLEMENTS if way == choices[table]}
        seen = {table: request.form.get(f"seen-{table}", "") for table in choices}
        try:
            club_closing.close_night(settled, seen, current_link())
        except (RuleError, ConflictError) as error:
            refusal = error.message
        night = club_nights.tonight()
    if night is None or night.date != date:
        return redirect(url_for(".report", date=date), 303)
    html = render_template("club/close.html", night=night, silent=club_closing.silent_tablets(night), refusal=refusal)
    return html, 422 if refusal else 200


@blueprint.post("/<date>/open")
def reopen(date: str) -> ResponseReturnValue:
    club_nights.open_night(read_day(date, "date"))
    return redirect(url_for("club.tonight.page"), 303)


@blueprint.get("/<date>")
@allow("scorer", "viewer")
def report(date: str) -> ResponseReturnValue:
    return render_template("club/report.html", report=club_closing.report_of(date))


@blueprint.get("/<date>/report.pdf")
@allow("scorer", "viewer")
def pdf(date: str) -> ResponseReturnValue:
    printed, director = datetime.now().astimezone(), bool(link_for("club.nights.close"))
    listing = report_listing(club_closing.report_of(date), printed.tzinfo, tablets=director)
    return download(listings_pdf([listing], printed=printed, paper=chosen_paper()), f"Club night {date}", ".pdf")
