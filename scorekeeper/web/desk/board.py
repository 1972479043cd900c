"""Giving the final board: by a photograph, square by square, or word by word. Also the photograph that is kept."""

from flask import Blueprint, Response, flash, request
from flask.typing import ResponseReturnValue

from scorekeeper.core.errors import BusyError, FileError, MalformedError, RuleError, ScorekeeperError
from scorekeeper.core.phrases import counted
from scorekeeper.game.desk.final_board import lay_words, read_board, readable_tiles, typed_squares
from scorekeeper.game.desk.papers import TypedBoard
from scorekeeper.game.equipment.board import square_name
from scorekeeper.game.equipment.tiles import BLANK
from scorekeeper.photo import MAX_PHOTO_BYTES
from scorekeeper.store.desk import photos
from scorekeeper.store.desk.recounts import StoredRecount, change_papers
from scorekeeper.web.common.access import allow, link_for, uploads
from scorekeeper.web.common.photos import read_final_board
from scorekeeper.web.desk.steps import go_to, render_step, step_asked_for, typed, version_of, visible_recount
from scorekeeper.wording.desk import surplus_notes

blueprint = Blueprint("board", __name__)

MAX_WORDS_TYPED = 4_000  # Characters, which is ten times what a full board needs.
_ROOM_FOR_THE_FORM = 200_000


@blueprint.route("/<recount_id>/board", methods=["GET", "POST"])
@allow("scorer")
@uploads(MAX_PHOTO_BYTES + _ROOM_FOR_THE_FORM)
def page(recount_id: str) -> ResponseReturnValue:
    stored = visible_recount(recount_id)
    if request.method == "GET":
        return _render(
            stored, error=_fault(stored) if "check" in request.args and stored.papers.board.squares else None
        )
    goes_on = request.form.get("do", "next") == "next" and not step_asked_for()
    board, word_faults = lay_words(stored.setup.rules, _typed_board(stored, checked=goes_on))
    stored = change_papers(recount_id, lambda papers: papers.with_board(board))
    if step := step_asked_for():
        return go_to(step, recount_id)
    if link_for("photo_api.read_board") and (request.form.get("do") == "photo" or request.files.get("photo")):
        return _take_photograph(stored)
    if request.form.get("do") == "forget-photo":
        photos.set_photo(recount_id, None)
    error = _fault(stored) if goes_on and not word_faults else None
    if error or word_faults:
        return _render(stored, error=error, word_faults=word_faults)
    return go_to("outcome" if goes_on else "board", recount_id)


@blueprint.get("/<recount_id>/photo.jpg")
@allow("scorer")
def photo(recount_id: str) -> ResponseReturnValue:
    return Response(photos.get_photo(visible_recount(recount_id).id), mimetype="image/jpeg")


def _typed_board(stored: StoredRecount, *, checked: bool) -> TypedBoard:
    """Return the board as the form has it. A doubt ends when its square is changed, or the whole board is `checked`."""
    lines = range(stored.setup.rules.board.size)
    squares = {}
    for name in (square_name((row, column)) for row in lines for column in lines):
        text = typed(name)
        if text == BLANK:
            text = typed(f"blank-{name}").lower() or BLANK
        if text not in ("", "."):
            squares[name] = text
    before = stored.papers.board
    doubtful = (
        () if checked else tuple(name for name in before.doubtful if squares.get(name) == before.squares.get(name))
    )
    words = request.form.get("words", "").replace("\r\n", "\n")  # A browser counts a line's end as one character.
    if len(words) > MAX_WORDS_TYPED:
        raise MalformedError(f"At most {MAX_WORDS_TYPED:,} characters of words can be laid at once.", field="words")
    return TypedBoard(squares, doubtful, "".join(each for each in words if each.isprintable() or each in "\n\t"))


def _take_photograph(stored: StoredRecount) -> ResponseReturnValue:
    """Put what the uploaded photograph shows in place of the board. If it cannot be read, the board stays."""
    rules = stored.setup.rules
    try:
        seen, jpeg = read_final_board(rules.tiles, rules.board, keep="keep" in request.form)
    except (RuleError, FileError, MalformedError, BusyError) as error:
        return _render(stored, photo_error=error)
    board = TypedBoard(typed_squares(seen.board), tuple(map(square_name, seen.doubtful)), stored.papers.board.words)
    change_papers(stored.id, lambda papers: papers.with_board(board))
    photos.set_photo(stored.id, jpeg)
    flash(f"The photograph shows {counted(len(seen.board), 'tile')}. Check them against the board.")
    return go_to("board", stored.id)


def _fault(stored: StoredRecount) -> RuleError | None:
    try:
        read_board(stored.setup.rules, stored.papers.board)
    except RuleError as error:
        return error
    return None


def _render(
    stored: StoredRecount,
    *,
    error: RuleError | None = None,
    word_faults: list[str] | None = None,
    photo_error: ScorekeeperError | None = None,
) -> ResponseReturnValue:
    rules = stored.setup.rules
    board = stored.papers.board
    return render_step(
        "board",
        stored,
        "board",
        error=error,
        word_faults=word_faults,
        photo_error=photo_error,
        unnamed=[name for name, text in board.squares.items() if text == BLANK],
        surplus=surplus_notes(rules.tiles, readable_tiles(rules, board)),
        long_tiles=[letter for letter in rules.tiles.alphabet if len(letter) > 1],
        most_typed=MAX_WORDS_TYPED,
        version=version_of(board),
    )
