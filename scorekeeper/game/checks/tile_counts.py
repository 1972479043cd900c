"""Doubts about the tile counts. Real sets lose tiles and players overdraw, so confirming overrides a doubt."""

from scorekeeper.core.errors import QuestionError
from scorekeeper.core.phrases import counted
from scorekeeper.game.actions import Action, Finish, Play
from scorekeeper.game.engine.lines import Doubt, EarlyFinish, RackMiscount, TooManyCopies
from scorekeeper.game.engine.state import GameState
from scorekeeper.game.equipment.board import square_name
from scorekeeper.game.equipment.tiles import BLANK, read_rack
from scorekeeper.game.setup import Setup


def play_doubt(state: GameState, play: Play) -> Doubt | None:
    """Return a doubt if the play needs more copies of a tile than the set has, or more tiles than the rack holds."""
    from_rack = [(square, tile.face) for square, tile in play.laid if tile.kind != "power"]
    if copies := _too_many_copies(state, [face for _, face in from_rack]):
        squares = tuple(square_name(square) for square, face in from_rack if face == copies.face)
        return TooManyCopies(copies.face, copies.extra, squares)
    held = state.racks[state.turn]
    if len(from_rack) > held:
        return RackMiscount(state.turn, held, len(from_rack), tuple(square_name(square) for square, _ in from_rack))
    return None


def finish_doubt(state: GameState, finish: Finish) -> Doubt | None:
    """Return a doubt if play could go on, or if the final racks disagree with the counts."""
    if not state.board_known or state.reached is not None:
        return None
    doubt = None if finish.racks is None else _racks_doubt(state, finish.racks)
    return EarlyFinish(doubt) if state.status == "playing" else doubt


def _racks_doubt(state: GameState, typed_racks: tuple[str, ...]) -> TooManyCopies | RackMiscount | None:
    racks = {seat: read_rack(typed_racks[seat]) for seat in state.active}
    for seat, faces in racks.items():
        if len(faces) != state.racks[seat]:
            return RackMiscount(seat, state.racks[seat], len(faces))
    return _too_many_copies(state, [face for faces in racks.values() for face in faces])


def _too_many_copies(state: GameState, faces: list[str]) -> TooManyCopies | None:
    """Return a doubt about the first face of which there are more here than the set has left."""
    for face, left in state.copies_left(faces).items():
        extra = faces.count(face) - left
        if extra > 0:
            return TooManyCopies(face, extra)
    return None


def unconfirmed_doubt(state: GameState, action: Action) -> QuestionError | None:
    """Return the refusal that asks the scorekeeper to confirm this action, if it needs confirming."""
    if not isinstance(action, Play | Finish) or action.confirmed:
        return None
    doubt = play_doubt(state, action) if isinstance(action, Play) else finish_doubt(state, action)
    if doubt is None:
        return None
    message = doubt_sentence(state.setup, doubt) + _question_about(doubt)
    if isinstance(doubt, EarlyFinish):
        return QuestionError("not-over", message)
    return QuestionError("tile-count", message, squares=doubt.squares)


def doubt_sentence(setup: Setup, doubt: Doubt) -> str:
    """Return what is in doubt. The refusal says it, and so does the game's record once it has been confirmed."""
    if isinstance(doubt, EarlyFinish):
        about_racks = f" {doubt_sentence(setup, doubt.racks)}" if doubt.racks else ""
        return f"By these rules play could go on.{about_racks}"
    if isinstance(doubt, RackMiscount):
        holds = f"By the count {setup.name(doubt.seat)} holds {counted(doubt.held, 'tile')}"
        return f"{holds}, and this play lays {doubt.entered}." if doubt.squares else f"{holds}, not {doubt.entered}."
    where = f"{doubt.squares[-1]}: " if doubt.squares else ""
    tile = "blank" if doubt.face == BLANK else f"{doubt.face} tile"
    if copies := setup.rules.tiles.counts[doubt.face]:
        return f"{where}The set has only {counted(copies, tile)}, and this makes {doubt.extra} too many."
    return f"{where}The set has no {tile}."


def _question_about(doubt: Doubt) -> str:
    """Return the question that points to the likeliest slip, after a space, or nothing if there is none."""
    if isinstance(doubt, EarlyFinish):
        return _question_about(doubt.racks) if doubt.racks else ""
    if isinstance(doubt, RackMiscount):
        return " Did someone draw too many or too few?" if doubt.squares else ""
    if not doubt.squares:
        return " Was a blank entered as a plain tile?"
    return f" Is one of them a {'plain tile' if doubt.face == BLANK else 'blank'}?"


def tiles_shown_after_overdraw(extra: int, due: int, *, mixed: bool) -> int:
    """Return how many tiles the opponent turns up when `extra` too many were drawn and `due` were owed.

    `mixed` says that a new tile has joined the rack.
    """
    return extra + (1 if due == 1 and not mixed else 2)
