"""Typing a paper sheet: a column of turns for each player."""

from dataclasses import fields

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.core.errors import MalformedError
from scorekeeper.game.desk.figures import read_sheet, read_sheets
from scorekeeper.game.desk.papers import MAX_ROUNDS_ON_A_SHEET, Papers, TypedColumn, TypedTurn
from scorekeeper.store.desk.recounts import StoredRecount, change_papers
from scorekeeper.web.common.access import allow
from scorekeeper.web.desk.steps import MAX_TYPED, go_to, render_step, step_asked_for, typed, version_of, visible_recount

blueprint = Blueprint("sheets", __name__)

_USUAL_LINES = 16
_MORE_LINES = 8


@blueprint.route("/<recount_id>/sheets/<int(min=1, max=2):number>", methods=["GET", "POST"])
@allow("scorer")
def page(recount_id: str, number: int) -> ResponseReturnValue:
    stored = visible_recount(recount_id)
    index = number - 1
    error = None
    if request.method == "POST":
        stored = _store(stored, index)
        if step := step_asked_for():
            return go_to(step, recount_id)
        if "more" in request.form or "insert" in request.form or "remove" in request.form:
            lines = request.form.get("lines", 0, type=int) + _MORE_LINES * ("more" in request.form)
            return redirect(url_for(".page", recount_id=recount_id, number=number, lines=lines), 303)
        error = _fault(stored, index)
        if error is None:
            return go_to("second-sheet" if "second" in request.form else "outcome", recount_id)
    elif "check" in request.args and any(stored.papers.sheets):
        error = _fault(stored, index)
    return _render(stored, index, error)


def _store(stored: StoredRecount, index: int) -> StoredRecount:
    players = range(len(stored.setup.seats))
    sheet = tuple(_with_lines_moved(_typed_column(player), player) for player in players)
    first = request.form.get("first", -1, type=int)

    def retyped(papers: Papers) -> Papers:
        papers = papers.with_sheet(index, sheet, first if first in players else papers.first)
        return papers.with_totals_from_zero(index, "from_zero" in request.form)

    return change_papers(stored.id, retyped)


def _typed_column(player: int) -> TypedColumn:
    if any(typed(f"{part.name}-{player}-{MAX_ROUNDS_ON_A_SHEET}") for part in fields(TypedTurn)):
        raise MalformedError(f"A sheet holds at most {MAX_ROUNDS_ON_A_SHEET} turns for each player.")
    return tuple(
        TypedTurn(*(typed(f"{part.name}-{player}-{line}") for part in fields(TypedTurn)))
        for line in range(MAX_ROUNDS_ON_A_SHEET)
    )


def _with_lines_moved(column: TypedColumn, player: int) -> TypedColumn:
    """Return a column with a line put in or taken out, if one of its two buttons for that sent the form."""
    line = request.form.get(f"line-{player}", 0, type=int) - 1
    if line not in range(len(column)):
        return column
    if request.form.get("insert") == str(player) and column[-1].is_empty:
        return (*column[:line], TypedTurn(), *column[line:-1])
    return (*column[:line], *column[line + 1 :]) if request.form.get("remove") == str(player) else column


def _fault(stored: StoredRecount, index: int) -> MalformedError | None:
    try:
        read_sheet(stored.setup, stored.papers, index)
    except MalformedError as error:
        return error
    try:
        read_sheets(stored.setup, stored.papers)
    except MalformedError as error:
        return None if error.field else error  # One that names a box is about the other sheet.
    return None


def _render(stored: StoredRecount, index: int, error: MalformedError | None) -> ResponseReturnValue:
    papers = stored.papers
    sheet = papers.sheets[index] or ((),) * len(stored.setup.seats)
    longest = max((len(column) for each in papers.sheets for column in each), default=0)
    lines = min(max(_USUAL_LINES, longest + 2, request.args.get("lines", 0, type=int)), MAX_ROUNDS_ON_A_SHEET)
    return render_step(
        "sheet",
        stored,
        "second-sheet" if index else "sheet",
        columns=[(*column, *[TypedTurn()] * (lines - len(column))) for column in sheet],
        lines=lines,
        from_zero=index in papers.from_zero,
        has_room=lines < MAX_ROUNDS_ON_A_SHEET,
        most_typed=MAX_TYPED,
        error=error,
        version=version_of(papers.sheets[index], papers.first),
    )
