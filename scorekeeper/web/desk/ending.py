"""Giving the ending: the unplayed tiles, any time over, and the final scores as they were agreed."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from scorekeeper.core.errors import MalformedError
from scorekeeper.game.desk.ending import likely_racks, read_endings
from scorekeeper.game.desk.figures import read_sheets
from scorekeeper.game.desk.final_board import readable_tiles, tiles_off_the_board
from scorekeeper.game.desk.papers import TypedEnding
from scorekeeper.game.equipment.board import Board
from scorekeeper.store.desk.recounts import StoredRecount, change_papers
from scorekeeper.web.common.access import allow
from scorekeeper.web.desk.steps import MAX_TYPED, go_to, render_step, step_asked_for, typed, version_of, visible_recount
from scorekeeper.wording.desk import surplus_notes

blueprint = Blueprint("ending", __name__)


@blueprint.route("/<recount_id>/ending", methods=["GET", "POST"])
@allow("scorer")
def page(recount_id: str) -> ResponseReturnValue:
    stored = visible_recount(recount_id)
    board = readable_tiles(stored.setup.rules, stored.papers.board)
    if request.method == "POST":
        endings = tuple(map(_typed_ending, range(len(stored.setup.seats))))
        step = step_asked_for()
        # Someone who only passes through has not agreed to what was suggested, which may yet change with the board.
        if not step or list(endings) != _endings_to_show(stored, board):
            stored = change_papers(recount_id, lambda papers: replace(papers, endings=endings))
        if step or not _fault(stored):
            return go_to(step or "outcome", recount_id)
    rules = stored.setup.rules
    left = list(tiles_off_the_board(rules.tiles, board).elements())
    endings_shown = _endings_to_show(stored, board)
    return render_step(
        "ending",
        stored,
        "ending",
        endings=endings_shown,
        suggested=not stored.papers.endings and any(each.rack for each in endings_shown),
        left=left,
        pouch_is_empty=len(left) <= len(stored.setup.seats) * rules.rack_size,
        surplus=surplus_notes(rules.tiles, board),
        error=_fault(stored) if stored.papers.endings else None,
        most_typed=MAX_TYPED,
        version=version_of(endings_shown),
    )


def _typed_ending(player: int) -> TypedEnding:
    rack, overtime, final = (typed(f"{part}-{player}") for part in ("rack", "overtime", "final"))
    return TypedEnding(rack, overtime, final, resigned=f"resigned-{player}" in request.form)


def _endings_to_show(stored: StoredRecount, board: Board) -> Sequence[TypedEnding]:
    """Return the endings as they were typed, or else with all that the board and the result on record suggest."""
    setup, papers = stored.setup, stored.papers
    if papers.endings:
        return list(papers.endings)
    racks: dict[int, str] = {}
    with suppress(MalformedError):
        racks = likely_racks(setup, papers, board, read_sheets(setup, papers))
    finals = dict(enumerate(map(str, papers.agreed)))
    return [TypedEnding(racks.get(player, ""), final=finals.get(player, "")) for player in range(len(setup.seats))]


def _fault(stored: StoredRecount) -> MalformedError | None:
    try:
        read_endings(stored.setup, stored.papers)
    except MalformedError as error:
        return error
    return None
