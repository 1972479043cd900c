"""Doubts about the tile counts. Real sets lose tiles and players overdraw, so confirming overrides a doubt."""

from scorekeeper.core.errors import QuestionError
from scorekeeper.core.phrases import counted
from scorekeeper.game.actions import Action, Finish, Play
from scorekeeper.game.engine.lines import Doubt
from scorekeeper.game.engine.state import GameState
from scorekeeper.game.equipment.board import Square, square_name
from scorekeeper.game.equipment.tiles import BLANK, read_rack


def play_doubt(state: GameState, play: Play) -> Doubt | None:
    """Return a doubt if the play needs more copies of a tile than the set has, or more tiles than the rack holds."""
    squares = [square for square, tile in play.laid if tile.kind != "power"]
    doubt = _too_many_copies(state, [tile.face for _, tile in play.laid if tile.kind != "power"], squares)
    if doubt or len(squares) <= state.racks[state.turn]:
        return doubt
    sentence = f"{_holds(state, state.turn)}, and this play lays {len(squares)}."
    return Doubt(sentence, "Did someone draw too many or too few?", tuple(map(square_name, squares)))


def finish_doubt(state: GameState, finish: Finish) -> Doubt | None:
    """Return a doubt if play could go on, or if the final racks disagree with the counts."""
    if not state.board_known or state.reached is not None:
        return None
    doubt = None if finish.racks is None else _racks_doubt(state, finish.racks)
    if state.status != "playing":
        return doubt
    about_racks = f" {doubt.sentence}" if doubt else ""
    return Doubt(f"By these rules play could go on.{about_racks}", doubt.question if doubt else "", code="not-over")


def _racks_doubt(state: GameState, typed_racks: tuple[str, ...]) -> Doubt | None:
    racks = {seat: read_rack(typed_racks[seat]) for seat in state.active}
    for seat, faces in racks.items():
        if len(faces) != state.racks[seat]:
            return Doubt(f"{_holds(state, seat)}, not {len(faces)}.")
    return _too_many_copies(state, [face for faces in racks.values() for face in faces], squares=[])


def _holds(state: GameState, seat: int) -> str:
    return f"By the count {state.setup.name(seat)} holds {counted(state.racks[seat], 'tile')}"


def _too_many_copies(state: GameState, faces: list[str], squares: list[Square]) -> Doubt | None:
    """Return a doubt about the first face of which the set has too few left. Only a play gives their `squares`."""
    face = next((face for face in dict.fromkeys(faces) if faces.count(face) > state.copies_left(face)), None)
    if face is None:
        return None
    tile = "blank" if face == BLANK else f"{face} tile"
    fault = f"The set has no {tile}."
    if copies := state.rules.tiles.counts[face]:
        extra = faces.count(face) - state.copies_left(face)
        fault = f"The set has only {counted(copies, tile)}, and this makes {extra} too many."
    if not squares:
        return Doubt(fault, "Was a blank entered as a plain tile?")
    at = tuple(square_name(square) for square, each in zip(squares, faces, strict=True) if each == face)
    return Doubt(f"{at[-1]}: {fault}", f"Is one of them a {'plain tile' if face == BLANK else 'blank'}?", at)


def unconfirmed_doubt(state: GameState, action: Action) -> QuestionError | None:
    """Return the refusal that asks the scorekeeper to confirm this action, if it needs confirming."""
    if not isinstance(action, Play | Finish) or action.confirmed:
        return None
    doubt = play_doubt(state, action) if isinstance(action, Play) else finish_doubt(state, action)
    if doubt is None:
        return None
    return QuestionError(doubt.code, f"{doubt.sentence} {doubt.question}".strip(), squares=doubt.squares)
