"""How a GCG file's game ended, by its rack lines: those that give or take points for unplayed tiles."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from scorekeeper.formats.gcg.notation import face_value, faces_of
from scorekeeper.formats.gcg.parsing import GcgEvent
from scorekeeper.game.equipment.tiles import TileSet


@dataclass(frozen=True)
class GcgEnding:
    """A file's rack lines. If they make one whole ending, `racks` are each player's unplayed tiles."""

    lines: tuple[GcgEvent, ...]
    last_move: int  # The line of the last play, exchange or withdrawal.
    racks: tuple[tuple[str, ...], ...] | None

    @property
    def last(self) -> GcgEvent | None:
        """The line that finishes the game, or None if play goes on after the last rack line."""
        return self.lines[-1] if self.lines and self.lines[-1].line > self.last_move else None

    @property
    def rule(self) -> Literal["transfer", "doubled"]:
        return "transfer" if {event.kind for event in self.lines} == {"out", "penalty"} else "doubled"

    def worth(self, event: GcgEvent, tile_set: TileSet) -> int:
        """Return the points that a rack line should have. If its tiles cannot be read, they are as written."""
        faces = faces_of(event.tiles, tile_set)
        if not faces:
            return event.score
        if event.kind == "penalty":
            return -face_value(faces, tile_set)
        transferred = any(other.kind == "penalty" and other.player != event.player for other in self.lines)
        return face_value(faces, tile_set) * (1 if transferred else 2)


def ending_of(events: Sequence[GcgEvent], tile_set: TileSet) -> GcgEnding:
    lines = tuple(event for event in events if event.kind in ("out", "penalty"))
    last_move = max((event.line for event in events if event.kind in ("play", "exchange", "withdrawal")), default=0)
    after_play = bool(lines) and lines[0].line > last_move
    return GcgEnding(lines, last_move, _racks(lines, tile_set) if after_play else None)


def _racks(lines: Sequence[GcgEvent], tile_set: TileSet) -> tuple[tuple[str, ...], ...] | None:
    """Return each player's unplayed tiles, or None if the lines contradict each other or leave a rack out."""
    racks: dict[int, tuple[str, ...]] = {}
    for event in lines:
        holder = event.player if event.kind == "penalty" else 1 - event.player
        faces = faces_of(event.tiles, tile_set)
        if not faces or sorted(racks.setdefault(holder, faces)) != sorted(faces):
            return None
    kinds = sorted(event.kind for event in lines)
    one_went_out = kinds in (["out"], ["out", "penalty"]) and len(racks) == 1
    nobody_went_out = kinds == ["penalty", "penalty"] and len(racks) == 2
    return (racks.get(0, ()), racks.get(1, ())) if one_went_out or nobody_went_out else None
