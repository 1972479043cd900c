"""A recount's own page: its next question, or why the papers fit no game, or what it found. Saving, and the report."""

from dataclasses import replace
from datetime import datetime

from flask import Blueprint, redirect, request
from flask.typing import ResponseReturnValue

from scorekeeper.core.codec import from_json
from scorekeeper.core.errors import ConflictError, MalformedError, NotFoundError
from scorekeeper.core.fields import Integer
from scorekeeper.game.desk.ending import read_endings
from scorekeeper.game.desk.final_board import read_board
from scorekeeper.game.desk.findings import Findings, examine
from scorekeeper.game.desk.papers import Papers
from scorekeeper.game.desk.solving import Solution, WhichPlay, with_challenge_answered, with_play_chosen
from scorekeeper.game.engine.state import GameState
from scorekeeper.game.equipment.board import read_position
from scorekeeper.game.rebuild import MAX_TURNS, UnexplainedError
from scorekeeper.sheets.desk.report import RecountReport, recount_report
from scorekeeper.store.desk import applying, attaching, saving
from scorekeeper.store.desk.recounts import StoredRecount, change_papers
from scorekeeper.store.games.loading import get_game
from scorekeeper.web.common.access import allow, current_link
from scorekeeper.web.common.forms import refusals_flashed
from scorekeeper.web.common.replies import download
from scorekeeper.web.common.requests import chosen_paper, is_from_a_browser
from scorekeeper.web.desk import steps
from scorekeeper.web.desk.searches import search, search_briefly
from scorekeeper.wording import desk as words

blueprint = Blueprint("outcome", __name__)


@blueprint.get("/<recount_id>")
@allow("scorer")
def page(recount_id: str) -> ResponseReturnValue:
    """Lead on to the first step that is unfinished, or else show how far the recount has come."""
    stored = steps.visible_recount(recount_id)
    if stored.is_saved:
        return _show_findings(stored, saving.saved_findings(stored))
    if unfinished := steps.first_unfinished_step(stored):
        return redirect(steps.step_url(unfinished.name, recount_id) + "?check", 303)
    # A browser is shown that a long search is going on. Any other client waits for it.
    found = search_briefly(stored) if is_from_a_browser() else search(stored)
    if found is None:
        return steps.render_step("searching", stored, "outcome")
    if isinstance(found, Solution) and found.game:
        return _show_findings(stored, examine(stored.setup, stored.papers, found.game), complete=found.complete)
    board = read_board(stored.setup.rules, stored.papers.board)
    shown = {
        "state": replace(GameState.start(stored.setup), board=board),
        "version": _version_asked_about(stored.papers),
    }
    if isinstance(found, UnexplainedError):
        surplus = words.surplus_notes(stored.setup.rules.tiles, board)
        sheet_url = _sheet_at(stored, found.turn)
        return steps.render_step(
            "unexplained", stored, "outcome", error=found, surplus=surplus, sheet_url=sheet_url, **shown
        )
    template = "which_play" if isinstance(found.question, WhichPlay) else "challenged"
    return steps.render_step(template, stored, "outcome", question=found.question, **shown)


@blueprint.post("/<recount_id>/answer")
@allow("scorer")
def answer(recount_id: str) -> ResponseReturnValue:
    stored = steps.visible_recount(recount_id)
    turn = from_json(Integer, request.form.get("turn", type=int), "turn")
    squares = (request.form.get("squares") or request.form.get("guess") or "").split()
    layout = stored.setup.rules.board
    could_be_a_play = len(squares) <= layout.size and all(layout.holds(read_position(each)[0]) for each in squares)
    if turn not in range(MAX_TURNS) or not could_be_a_play:
        raise MalformedError("That is not an answer to this recount's question.")

    def with_answer(papers: Papers) -> Papers:
        if request.form.get("version") != _version_asked_about(papers):
            raise ConflictError("stale", "The sheet or the board has changed since that was asked.")
        if "challenged" in request.form:
            answers = with_challenge_answered(papers.answers, turn, challenged=request.form["challenged"] == "yes")
        else:
            answers = with_play_chosen(papers.answers, turn, squares, guessed="guess" in request.form)
        return replace(papers, answers=answers)

    with refusals_flashed(also=(ConflictError,)):
        change_papers(recount_id, with_answer)
    return steps.go_to("outcome", recount_id)


@blueprint.post("/<recount_id>/ask-again")
@allow("scorer")
def ask_again(recount_id: str) -> ResponseReturnValue:
    change_papers(steps.visible_recount(recount_id).id, Papers.without_answers)
    return steps.go_to("outcome", recount_id)


@blueprint.post("/<recount_id>/save")
@allow("scorer")
def save(recount_id: str) -> ResponseReturnValue:
    stored = steps.visible_recount(recount_id)
    with refusals_flashed(also=(ConflictError,)):
        if request.form.get("version") != steps.version_of(stored.setup, stored.papers):
            raise ConflictError("stale", "This recount has changed since it was shown. Check it, then save it again.")
        if not stored.is_saved and isinstance(found := search(stored), Solution) and found.game:
            saving.save_recount(stored, found.game, current_link())
    return steps.go_to("outcome", recount_id)


@blueprint.get("/<recount_id>/report.pdf")
@allow("scorer")
def report(recount_id: str) -> ResponseReturnValue:
    stored = steps.visible_recount(recount_id)
    if not stored.is_saved:
        raise NotFoundError("There is no report until the recount is saved.")
    findings = saving.saved_findings(stored)
    content = RecountReport(findings, stored.setup, stored.details, stored.game_id or "", _notes(stored, findings))
    pdf = recount_report(content, printed=datetime.now().astimezone(), paper=chosen_paper())
    name = " ".join(["recount", stored.details.date or "", *(seat.name for seat in stored.seated.seats)])
    return download(pdf, name, ".pdf")


def _sheet_at(stored: StoredRecount, turn: int | None) -> str:
    """Return the address of the sheet, with the line of a turn picked out."""
    address = steps.step_url("sheet" if stored.papers.sheets[0] else "second-sheet", stored.id)
    if turn is None:
        return address
    seats = len(stored.setup.seats)
    return f"{address}#turn-{stored.papers.players_by_seat(seats)[turn % seats]}-{turn // seats}"


def _version_asked_about(papers: Papers) -> str:
    """Return the version of all that a question depends on. An answer to an earlier question is still good."""
    return steps.version_of(papers.first, papers.sheets, papers.board.squares)


def _notes(stored: StoredRecount, findings: Findings) -> list[str]:
    """Return what a reader should know before trusting the figures."""
    board = findings.game.state.board
    racks_note = words.racks_note(stored.setup, board, read_endings(stored.setup, stored.papers))
    return list(filter(None, [*words.surplus_notes(stored.setup.rules.tiles, board), racks_note]))


def _show_findings(stored: StoredRecount, findings: Findings, *, complete: bool = True) -> ResponseReturnValue:
    unattached = stored.is_saved and not stored.subject.is_attached
    return steps.render_step(
        "findings",
        stored,
        "outcome",
        findings=findings,
        complete=complete,
        notes=_notes(stored, findings),
        on_record=applying.on_record(stored, findings.game),
        game_has_changed=stored.is_saved and get_game(stored.game_id or "").game.actions != findings.game.actions,
        results=attaching.results_between(stored) if unattached else [],
        matches=attaching.matches_between(stored) if unattached and current_link().role == "director" else [],
        is_director=current_link().role == "director",
        version=steps.version_of(stored.setup, stored.papers),
    )
