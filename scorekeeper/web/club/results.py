"""Entering a result by its final scores, correcting it, and marking a recorded game as friendly."""

from datetime import date
from typing import Literal

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.club.night import Night
from scorekeeper.club.results import ClubResult
from scorekeeper.core import codec, fields
from scorekeeper.core.errors import QuestionError
from scorekeeper.store.club import nights, players, recorded_games, typed_results
from scorekeeper.store.db.database import new_id, today
from scorekeeper.store.desk.recounts import recount_of_result
from scorekeeper.store.games.loading import get_game
from scorekeeper.web.club.did_you_mean import NameQuestions
from scorekeeper.web.club.forms.results import ClubResultForm
from scorekeeper.web.common.access import allow, current_link
from scorekeeper.web.common.forms import refusals_shown_on, render_form, shown_refusal
from scorekeeper.web.common.requests import form_request_id
from scorekeeper.wording.club.results import result_summary

blueprint = Blueprint("results", __name__, url_prefix="/club")


@blueprint.route("/results/new", methods=["GET", "POST"])
@allow("scorer")
def new() -> ResponseReturnValue:
    """Take in a result: for the night's table that the address names, or for any people on any day."""
    day = codec.from_json(fields.ExactDay, request.args.get("date") or today(), "date")
    night = nights.night_on(day) if "table" in request.args else None
    table = night.table(request.args["table"]) if night else None
    seated = [{"player": person.name} for person in table.people] if table else []
    form = ClubResultForm(request.form, token=new_id(), date=date.fromisoformat(day), players=seated)
    questions = NameQuestions(request.form, players.get_directory())
    if request.method == "POST" and (slip := form.slip(questions)):
        table_id = table.id if table else None
        ask = "again" not in request.form
        with refusals_shown_on(form, field_for=form.field_for):
            result, _ = typed_results.add_result(slip, form_request_id(), current_link(), table_id=table_id, ask=ask)
            flash(f"Saved: {result_summary(result)}.")
            return redirect(_page_after(result, night), 303)
    doubted = isinstance(shown_refusal(), QuestionError)
    values = {"table": table, "latest": typed_results.latest_typed(most=5), "doubted": doubted, "today": today()}
    return render_form("club/result_new.html", form=form, questions=questions, **values)


def _page_after(result: ClubResult, night: Night | None) -> str:
    """Return the address of the page that the scorer came from, or of an empty form for the same day."""
    if night is None:
        return url_for(".new", date=result.date)
    if night.closed:
        return url_for("club.reports.page", date=night.date)
    if "closing" in request.args:
        return url_for("club.nights.close", date=night.date)
    return url_for("club.tonight.page")


@blueprint.route("/results/<result_id>", methods=["GET", "POST"])
@allow("scorer")
def page(result_id: str) -> ResponseReturnValue:
    history = typed_results.get_history(result_id)
    result = history.result
    if result.game_id:
        return redirect(url_for("game.page", game_id=result.game_id), 303)
    directory = players.get_directory()
    questions = NameQuestions(request.form, directory)
    rows = [{"player": directory.name_for(each.player, each.name), "score": each.score} for each in result.scores]
    friendly = result.state == "friendly"
    form = ClubResultForm(request.form, date=date.fromisoformat(result.date), players=rows, friendly=friendly)
    if request.method == "POST" and (slip := form.slip(questions)):
        with refusals_shown_on(form, field_for=form.field_for):
            corrected = typed_results.change_result(result_id, current_link(), slip.state, slip)
            flash(f"Corrected: {result_summary(corrected)}.")
            return redirect(url_for(".page", result_id=result_id), 303)
    values = {"history": history, "may_change": history.may_change(current_link().role, today()), "today": today()}
    return render_form(
        "club/result.html", form=form, questions=questions, recount_id=recount_of_result(result_id), **values
    )


@blueprint.post("/results/<result_id>/take-back")
@allow("scorer")
def take_back(result_id: str) -> ResponseReturnValue:
    typed_results.change_result(result_id, current_link(), "taken-back")
    return redirect(url_for(".page", result_id=result_id), 303)


@blueprint.post("/results/<result_id>/put-back")
@allow("scorer")
def put_back(result_id: str) -> ResponseReturnValue:
    typed_results.change_result(result_id, current_link(), typed_results.get_history(result_id).state_to_put_back)
    flash("The result is back.")
    return redirect(url_for(".page", result_id=result_id), 303)


@blueprint.route("/games/<game_id>", methods=["GET", "POST"])
@allow("scorer")
def game(game_id: str) -> ResponseReturnValue:
    """Show or change whether a recorded game counts on the ladder."""
    if request.method == "POST":
        use = codec.from_json(Literal["counts", "friendly"], request.form.get("use"), "use")
        recorded_games.mark_game(game_id, current_link(), friendly=use == "friendly")
        return redirect(url_for(".game", game_id=game_id), 303)
    stored = get_game(game_id)
    return render_template("club/game_use.html", stored=stored, status=recorded_games.ladder_status(stored))
