"""Counting tiles. Real sets lose tiles and players overdraw, so these are doubts that confirming overrides."""

from collections.abc import Iterator

from scorekeeper.core.errors import QuestionError
from scorekeeper.core.phrases import counted
from scorekeeper.game.actions import Action, Finish, Play
from scorekeeper.game.engine.state import GameState
from scorekeeper.game.equipment.board import square_name
from scorekeeper.game.equipment.tiles import BLANK, read_rack


def doubt_about(state: GameState, action: Action) -> QuestionError | None:
    """What the scorekeeper has to confirm before `action` goes through, if anything."""
    if isinstance(action, Play):
        return play_doubt(state, action)
    return finish_doubt(state, action) if isinstance(action, Finish) else None


def play_doubt(state: GameState, play: Play) -> QuestionError | None:
    from_rack = [(square, tile) for square, tile in play.laid if tile.kind != "power"]
    for face, extra in _beyond_the_set(state, [tile.face for _, tile in from_rack]):
        squares = [square_name(square) for square, tile in from_rack if tile.face == face]
        hint = "Is one of them a plain tile?" if face == BLANK else "Is one of them a blank?"
        return QuestionError("tile-count", f"{squares[-1]}: {_too_many(state, face, extra)} {hint}", squares=squares)
    held = state.racks[state.turn]
    if len(from_rack) > held:
        message = (
            f"By the count {state.setup.name(state.turn)} holds {counted(held, 'tile')}, and this play lays "
            f"{len(from_rack)}. Did someone draw too many or too few?"
        )
        return QuestionError("tile-count", message, squares=(square_name(square) for square, _ in from_rack))
    return None


def finish_doubt(state: GameState, finish: Finish) -> QuestionError | None:
    if not state.board_known or state.reached is not None:
        return None
    doubt = None if finish.racks is None else _racks_doubt(state, finish.racks)
    if state.status == "playing":
        return QuestionError("not-over", "By these rules play could go on." + (f" {doubt.message}" if doubt else ""))
    return doubt


def _racks_doubt(state: GameState, written: tuple[str, ...]) -> QuestionError | None:
    racks = {seat: read_rack(written[seat]) for seat in state.active}
    for seat, faces in racks.items():
        if len(faces) != state.racks[seat]:
            held = counted(state.racks[seat], "tile")
            return QuestionError("tile-count", f"By the count {state.setup.name(seat)} holds {held}, not {len(faces)}.")
    for face, extra in _beyond_the_set(state, [face for faces in racks.values() for face in faces]):
        return QuestionError("tile-count", f"{_too_many(state, face, extra)} Was a blank entered as a plain tile?")
    return None


def _beyond_the_set(state: GameState, faces: list[str]) -> Iterator[tuple[str, int]]:
    """Each face of which there are more than the set has left, and by how many."""
    for face in dict.fromkeys(faces):
        if (extra := faces.count(face) - state.copies_left(face)) > 0:
            yield face, extra


def _too_many(state: GameState, face: str, extra: int) -> str:
    copies = state.rules.tiles.counts[face]
    thing = "blank" if face == BLANK else f"{face} tile"
    if not copies:
        return f"The set has no {thing}."
    return f"The set has only {counted(copies, thing)}, and this makes {extra} too many."
