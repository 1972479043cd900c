"""What the steps of a recount share. Each stores what was typed before it checks it, so a refusal loses nothing."""

import hashlib
from collections.abc import Callable
from typing import Any, NamedTuple

from flask import redirect, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.core.errors import ForbiddenError, MalformedError, RuleError, ScorekeeperError
from scorekeeper.game.desk.ending import read_endings
from scorekeeper.game.desk.figures import read_sheet, read_sheets
from scorekeeper.game.desk.final_board import read_board
from scorekeeper.store.desk.recounts import StoredRecount, get_recount
from scorekeeper.web.common.access import current_link
from scorekeeper.web.common.forms import render_form

MAX_TYPED = 40  # The characters that one box holds.

# Each step's title, endpoint and any further arguments, by the name that its button sends as `go`.
_STEPS: dict[str, tuple[str, str, dict[str, Any]]] = {
    "players": ("Players", "desk.start.players", {}),
    "sheet": ("Sheet", "desk.sheets.page", {"number": 1}),
    "second-sheet": ("Second sheet", "desk.sheets.page", {"number": 2}),
    "board": ("Board", "desk.board.page", {}),
    "ending": ("Ending", "desk.ending.page", {}),
    "outcome": ("Recount", "desk.outcome.page", {}),
}


class DeskStep(NamedTuple):
    name: str
    title: str
    url: str


class UnfinishedStep(NamedTuple):
    name: str
    error: ScorekeeperError


def visible_recount(recount_id: str) -> StoredRecount:
    """Return a recount. That of a tournament's match is the director's alone, as the match's result is."""
    stored = get_recount(recount_id)
    if stored.subject.event_id and current_link().role != "director":
        raise ForbiddenError("Only the director can open the recount of a tournament's game.")
    return stored


def step_url(name: str, recount_id: str) -> str:
    _, endpoint, arguments = _STEPS[name]
    return url_for(endpoint, recount_id=recount_id, **arguments)


def go_to(name: str, recount_id: str) -> ResponseReturnValue:
    return redirect(step_url(name, recount_id), 303)


def step_asked_for() -> str | None:
    """Return the step whose own button sent the form. That leaves the present step as it is, finished or not."""
    name = request.form.get("go")
    return name if name in _STEPS else None


def typed(name: str) -> str:
    """Return what one box of the form holds, as a line of plain text."""
    text = request.form.get(name, "")
    if len(text) > MAX_TYPED:
        raise MalformedError(f"A box holds at most {MAX_TYPED} characters.", field=name)
    return " ".join("".join(filter(str.isprintable, text)).split())


def version_of(*values: object) -> str:
    """Return a short name for some stored values, by which a form or a script can tell that they have changed."""
    return hashlib.sha256(repr(values).encode()).hexdigest()[:16]


def first_unfinished_step(stored: StoredRecount) -> UnfinishedStep | None:
    setup, papers = stored.setup, stored.papers
    checks: list[tuple[str, Callable[[], object]]] = [
        ("sheet", lambda: read_sheet(setup, papers, 0)),
        ("second-sheet", lambda: read_sheet(setup, papers, 1)),
        ("sheet", lambda: read_sheets(setup, papers)),
        ("board", lambda: read_board(setup.rules, papers.board)),
        ("ending", lambda: read_endings(setup, papers)),
    ]
    for name, check in checks:
        try:
            check()
        except (MalformedError, RuleError) as error:
            return UnfinishedStep(name, error)
    return None


def render_step(template: str, stored: StoredRecount, step: str, /, **values: Any) -> ResponseReturnValue:
    """Show a step's page, with the way to each of the others."""
    steps = {name: DeskStep(name, title, step_url(name, stored.id)) for name, (title, _, _) in _STEPS.items()}
    if stored.setup_is_fixed:
        del steps["players"]
    return render_form(f"desk/{template}.html", recount=stored, steps=steps, step=step, **values)
