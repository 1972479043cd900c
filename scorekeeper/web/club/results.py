"""Entering a result by its final scores, correcting it, and marking a recorded game as friendly."""

from datetime import date
from typing import Literal

from flask import Blueprint, flash, redirect, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.club.doubts import table_with_tablet
from scorekeeper.club.night import Night, Sitting
from scorekeeper.club.people import PlayerDirectory
from scorekeeper.club.results import ClubResult, ScoreDetails
from scorekeeper.club.slips import ResultHistory
from scorekeeper.core import codec, fields
from scorekeeper.core.errors import QuestionError
from scorekeeper.store.club import nights, players, recorded_games, typed_results
from scorekeeper.store.club.ratings.options import get_options
from scorekeeper.store.club.ratings.reading import handicaps_for
from scorekeeper.store.db.database import new_id, today
from scorekeeper.store.desk.recounts import recount_of_result
from scorekeeper.store.games.loading import get_game
from scorekeeper.web.club.did_you_mean import NameQuestions
from scorekeeper.web.club.forms.results import ClubResultForm, GameUseForm, PlayerScoreForm
from scorekeeper.web.common.access import allow, current_link
from scorekeeper.web.common.forms import refusals_shown_on, render_form, shown_refusal
from scorekeeper.web.common.requests import form_request_id
from scorekeeper.wording.club.results import details_line, result_summary, why_only_the_director

blueprint = Blueprint("results", __name__, url_prefix="/club")
blueprint.add_app_template_filter(details_line)
blueprint.add_app_template_filter(why_only_the_director)


@blueprint.route("/results/new", methods=["GET", "POST"])
@allow("scorer")
def new() -> ResponseReturnValue:
    """Take in a result: for the night's table that the address names, or for any people on any day."""
    day = codec.from_json(fields.ExactDay, request.args.get("date") or today(), "date")
    night = nights.night_on(day) if "table" in request.args else None
    table = night.table(request.args["table"]) if night else None
    seated = _rows_for(table) if table else []
    form = ClubResultForm(request.form, token=new_id(), date=date.fromisoformat(day), players=seated)
    questions = NameQuestions(request.form, players.get_directory())
    on_tablet = None  # A table whose scores these may be, though the address names none.
    if request.method == "POST" and (slip := form.slip(questions)):
        table_id = table.id if table else None
        ask = "again" not in request.form
        with refusals_shown_on(form, field_for=form.field_for):
            result, _ = typed_results.add_result(slip, form_request_id(), current_link(), table_id=table_id, ask=ask)
            flash(f"Saved: {result_summary(result)}.")
            return redirect(_page_after(result, night), 303)
        if not table:
            on_tablet = table_with_tablet(nights.night_on(slip.date), slip.names)
    latest = typed_results.latest_typed(most=5)
    return _render("club/result_new.html", form, questions, table=table, on_tablet=on_tablet, latest=latest)


def _rows_for(table: Sitting) -> list[fields.Json]:
    """Return the form's rows for a night's table, with the handicaps that its tablet's game has or the ratings give."""
    names = [person.name for person in table.people]
    handicaps = handicaps_for(names)
    if table.game_id and len(started_with := get_game(table.game_id).game.setup.handicaps) == len(names):
        handicaps = list(started_with)
    rows = zip(names, handicaps, strict=True)
    return [PlayerScoreForm.data_for(name, None, ScoreDetails(handicap)) for name, handicap in rows]


def _render(template: str, form: ClubResultForm, questions: NameQuestions, **values: object) -> ResponseReturnValue:
    doubted = isinstance(shown_refusal(), QuestionError)
    values |= {"doubted": doubted, "today": today(), "handicaps": form.has_handicaps or get_options().handicaps}
    return render_form(template, form=form, questions=questions, **values)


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
    if history.result.game_id:
        return redirect(url_for("game.page", game_id=history.result.game_id), 303)
    questions = NameQuestions(request.form, players.get_directory())
    form = _filled_in(history.result, questions.directory)
    if request.method == "POST" and (slip := form.slip(questions)):
        ask = "again" not in request.form
        with refusals_shown_on(form, field_for=form.field_for):
            corrected = typed_results.change_result(result_id, current_link(), slip.state, slip, ask=ask)
            flash(f"Corrected: {result_summary(corrected)}.")
            return redirect(url_for(".page", result_id=result_id), 303)
    return _result_page(history, form, questions)


def _filled_in(result: ClubResult, directory: PlayerDirectory) -> ClubResultForm:
    rows = [
        PlayerScoreForm.data_for(directory.name_for(own.player, own.name), own.score, own.details)
        for own in result.scores
    ]
    friendly = result.state == "friendly"
    sent = request.form or None  # WTForms would take an empty form for one that was sent with its box unticked.
    return ClubResultForm(sent, date=date.fromisoformat(result.date), players=rows, friendly=friendly)


def _result_page(history: ResultHistory, form: ClubResultForm, questions: NameQuestions) -> ResponseReturnValue:
    may_change = history.may_change(current_link().role, today())
    values = {"history": history, "may_change": may_change, "recount_id": recount_of_result(history.result.id)}
    return _render("club/result.html", form, questions, **values)


@blueprint.post("/results/<result_id>/take-back")
@allow("scorer")
def take_back(result_id: str) -> ResponseReturnValue:
    typed_results.change_result(result_id, current_link(), "taken-back")
    return redirect(url_for(".page", result_id=result_id), 303)


@blueprint.post("/results/<result_id>/put-back")
@allow("scorer")
def put_back(result_id: str) -> ResponseReturnValue:
    history = typed_results.get_history(result_id)
    form = ClubResultForm()  # It only carries a question. A result that is taken back has no form to correct it.
    with refusals_shown_on(form):
        ask = "again" not in request.form
        typed_results.change_result(result_id, current_link(), history.state_to_put_back, ask=ask)
        flash("The result is back.")
        return redirect(url_for(".page", result_id=result_id), 303)
    return _result_page(history, form, NameQuestions(request.form, players.get_directory()))


@blueprint.route("/games/<game_id>", methods=["GET", "POST"])
@allow("scorer")
def game(game_id: str) -> ResponseReturnValue:
    """Show or change whether a recorded game counts on the ladder."""
    stored = get_game(game_id)
    status = recorded_games.ladder_status(stored)
    form = GameUseForm(request.form, date=date.fromisoformat(status.date) if status.date else None)
    if request.method == "POST":
        friendly = codec.from_json(Literal["counts", "friendly"], request.form.get("use"), "use") == "friendly"
        if form.validate():
            with refusals_shown_on(form):
                recorded_games.mark_game(game_id, current_link(), friendly=friendly, date=str(form.date.data or ""))
                return redirect(url_for(".game", game_id=game_id), 303)
    return render_form("club/game_use.html", stored=stored, status=status, form=form, today=today())
