"""Entering a result by its final scores, correcting it, and marking a recorded game as friendly."""

from datetime import date

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.club.results import ClubResult, ResultState, read_day
from scorekeeper.core import fields
from scorekeeper.core.errors import MalformedError, RuleError
from scorekeeper.store.club import nights as club_nights
from scorekeeper.store.club import recorded_games as club_games
from scorekeeper.store.club import typed_results as club_results
from scorekeeper.store.db.database import new_id, today
from scorekeeper.store.games.loading import get_game
from scorekeeper.web.club.did_you_mean import NameQuestions
from scorekeeper.web.club.forms import ResultForm
from scorekeeper.web.common.access import allow, current_link

blueprint = Blueprint("results", __name__, url_prefix="/club")

LATEST = 5


def _said(result: ClubResult) -> str:
    return ", ".join(f"{each.name} {each.score}" for each in result.by_place)


@blueprint.route("/results/new", methods=["GET", "POST"])
@allow("scorer")
def new() -> ResponseReturnValue:
    day = read_day(request.args.get("date") or today(), "date")
    night = club_nights.night_on(day) if "table" in request.args else None
    table = night.table(request.args["table"]) if night else None
    seated = [{"player": person.name} for person in table.people] if table else []
    form = ResultForm(request.form, token=new_id(), date=date.fromisoformat(day), players=seated)
    latest, roll = club_results.latest_typed(LATEST)
    spellings, doubted = NameQuestions(request.form, roll), False
    if request.method == "POST" and (slip := form.slip(spellings)):
        try:
            result, _ = club_results.add_result(
                slip,
                form.request_id(slip),
                current_link(),
                friendly=form.friendly.data,
                table_id=table.id if table else None,
                ask="again" not in request.form,
            )
            flash(f"Saved: {_said(result)}.")
            if night and (night.closed or "closing" in request.args):
                return redirect(url_for("club.nights.report" if night.closed else "club.nights.close", date=day), 303)
            if night:
                return redirect(url_for("club.tonight.page"), 303)
            return redirect(url_for(".new", date=slip.date), 303)
        except (MalformedError, RuleError) as error:
            form.refuse(error)
            doubted = isinstance(error, RuleError) and error.confirmable
    values = {"table": table, "latest": latest, "doubted": doubted, "today": today()}
    html = render_template("club/result_new.html", form=form, spellings=spellings, **values)
    return html, 422 if request.method == "POST" else 200


@blueprint.route("/results/<result_id>", methods=["GET", "POST"])
@allow("scorer")
def page(result_id: str) -> ResponseReturnValue:
    filed = club_results.get_result(result_id)
    result, spellings = filed.result, NameQuestions(request.form, filed.roll)
    if result.game_id:
        return redirect(url_for("game.page", game_id=result.game_id), 303)
    rows = [{"player": filed.roll.name_for(each.player, each.name), "score": each.score} for each in result.scores]
    friendly = result.state == "friendly"
    form = ResultForm(request.form, date=date.fromisoformat(result.date), players=rows, friendly=friendly)
    if request.method == "POST" and (slip := form.slip(spellings)):
        try:
            state: ResultState = "friendly" if form.friendly.data else "counts"
            flash(f"Corrected: {_said(club_results.change_result(result_id, current_link(), state, slip))}.")
            return redirect(url_for(".page", result_id=result_id), 303)
        except (MalformedError, RuleError) as error:
            form.refuse(error)
    values = {"filed": filed, "may_change": filed.open_to(current_link()), "today": today()}
    html = render_template("club/result.html", form=form, spellings=spellings, **values)
    return html, 422 if request.method == "POST" else 200


@blueprint.post("/results/<result_id>/take-back")
@allow("scorer")
def take_back(result_id: str) -> ResponseReturnValue:
    club_results.change_result(result_id, current_link(), "taken-back")
    return redirect(url_for(".page", result_id=result_id), 303)


@blueprint.post("/results/<result_id>/put-back")
@allow("scorer")
def put_back(result_id: str) -> ResponseReturnValue:
    states = [version.state for version in club_results.get_result(result_id).history if version.state != "taken-back"]
    club_results.change_result(result_id, current_link(), states[-1] if states else "counts")
    flash("The result is back.")
    return redirect(url_for(".page", result_id=result_id), 303)


@blueprint.route("/games/<game_id>", methods=["GET", "POST"])
@allow("scorer")
def game(game_id: str) -> ResponseReturnValue:
    if request.method == "POST":
        use = fields.choice(("counts", "friendly"))(request.form.get("use"), "use")
        club_games.mark_game(game_id, current_link(), friendly=use == "friendly")
        return redirect(url_for(".game", game_id=game_id), 303)
    return render_template("club/game_use.html", stored=get_game(game_id))
