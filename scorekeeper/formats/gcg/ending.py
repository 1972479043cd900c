"""What the rack lines of a GCG file say about how its game ended."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from scorekeeper.formats.gcg.notation import face_value, faces_of
from scorekeeper.formats.gcg.parsing import GcgEvent
from scorekeeper.game.equipment.tiles import TileSet


@dataclass(frozen=True)
class GcgEnding:
    """`racks` are the unplayed tiles by player, when the rack lines make one whole ending; else each stands alone."""

    lines: tuple[GcgEvent, ...]
    last_move: int  # The line of the last play, exchange or withdrawal.
    racks: tuple[tuple[str, ...], ...] | None

    @property
    def last(self) -> GcgEvent | None:
        """The line that finishes the game."""
        return self.lines[-1] if self.lines and self.lines[-1].line > self.last_move else None

    @property
    def rule(self) -> Literal["transfer", "doubled"]:
        return "transfer" if {event.kind for event in self.lines} == {"out", "penalty"} else "doubled"

    def worth(self, event: GcgEvent, tile_set: TileSet) -> int:
        """What a rack line counts. Tiles that cannot be read count as written."""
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
    whole = bool(lines) and lines[0].line > last_move
    return GcgEnding(lines, last_move, _racks(lines, tile_set) if whole else None)


def _racks(lines: Sequence[GcgEvent], tile_set: TileSet) -> tuple[tuple[str, ...], ...] | None:
    racks: dict[int, tuple[str, ...]] = {}
    for event in lines:
        holder = event.player if event.kind == "penalty" else 1 - event.player
        faces = faces_of(event.tiles, tile_set)
        if not faces or sorted(racks.setdefault(holder, faces)) != sorted(faces):
            return None
    shape = sorted(event.kind for event in lines), len(racks)
    whole = shape in ((["out"], 1), (["out", "penalty"], 1), (["penalty", "penalty"], 2))
    return (racks.get(0, ()), racks.get(1, ())) if whole else None
