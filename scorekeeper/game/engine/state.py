"""The state of a game after some actions: the board, the counts, whose turn it is, and whether play is over."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from scorekeeper.game.actions import Finish
from scorekeeper.game.engine.copying import replace, with_added
from scorekeeper.game.engine.lines import PlayLine, ScoreLine
from scorekeeper.game.equipment.board import Board
from scorekeeper.game.equipment.tiles import BLANK
from scorekeeper.game.rules import Rules
from scorekeeper.game.setup import Setup

GameStatus = Literal["playing", "ending", "finished"]

STARS_EACH = 2  # With Power Tiles.
FORFEIT_SECONDS = {"naspa": 601, "wespa": 600}  # The overtime from which a seat forfeits.
_PASSES_TO_STALL = {"all-pass": 1, "all-pass-twice": 2}


class OpenPlay(NamedTuple):
    """The play that can still be challenged, and the state before it."""

    line: PlayLine
    before: "GameState"


@dataclass(frozen=True)
class GameState:
    """Everything that follows from a set-up and the actions in force. A tuple of figures has one for each seat."""

    setup: Setup
    board: Board
    points: tuple[int, ...]  # The handicap and what was scored during play: no overtime and no unplayed tiles.
    pouch: int
    racks: tuple[int, ...]  # How many tiles each rack holds.
    power_blanks: tuple[int, ...]  # 3-point blanks not yet played.
    stars: tuple[int, ...]  # Star tiles not yet played.
    owed: tuple[int, ...]  # Turns that the seat has lost and has yet to miss.
    overtime: tuple[int, ...]  # In seconds.
    lines: tuple[ScoreLine, ...] = ()
    actions_applied: int = 0
    turn: int = 0  # The seat whose turn it is, or would be if play went on.
    extra_turns: int = 0
    passes_in_a_row: int = 0
    scoreless_in_a_row: int = 0
    board_known: bool = True  # False once a play has been recorded by its points alone.
    open_play: OpenPlay | None = None
    resigned: tuple[int, ...] = ()  # The seats that have resigned, in the order in which they did.
    reached: int | None = None  # The seat that has reached its Finish Line target.
    finish: Finish | None = None

    @classmethod
    def start(cls, setup: Setup) -> "GameState":
        rules = setup.rules
        seats = len(setup.seats)
        return cls(
            setup,
            board={},
            points=setup.handicaps,
            pouch=rules.tiles.size - seats * rules.rack_size,
            racks=(rules.rack_size,) * seats,
            power_blanks=(1 if rules.power_tiles else 0,) * seats,
            stars=(STARS_EACH if rules.power_tiles else 0,) * seats,
            owed=(0,) * seats,
            overtime=(0,) * seats,
        )

    @property
    def rules(self) -> Rules:
        return self.setup.rules

    @property
    def active(self) -> list[int]:
        """The seats that have not resigned."""
        return [seat for seat in range(len(self.points)) if seat not in self.resigned]

    @property
    def unseen(self) -> Counter[str]:
        """The faces that are not on the board, with their copies, in the order of the alphabet."""
        return Counter({face: left for face, left in self.copies_left(self.rules.tiles.counts).items() if left})

    def copies_left(self, faces: Iterable[str]) -> dict[str, int]:
        """Return how many of the set's tiles with each of these faces are not on the board."""
        laid = [letter if kind == "letter" else BLANK for letter, kind in self.board.values() if kind != "power"]
        counts = self.rules.tiles.counts
        return {face: max(0, counts[face] - laid.count(face)) for face in faces}

    @property
    def out(self) -> int | None:
        """The seat that the counts show to have gone out."""
        if self.pouch or not self.board_known:
            return None
        return next((seat for seat in self.active if not self.racks[seat]), None)

    @property
    def stalled(self) -> bool:
        """Whether so many turns have scored nothing that the rules end the game."""
        if self.rules.stall == "six-zeros":
            return self.scoreless_in_a_row >= 6
        passes_each = _PASSES_TO_STALL.get(self.rules.stall)
        return passes_each is not None and self.passes_in_a_row >= passes_each * len(self.active)

    @property
    def out_or_stalled(self) -> bool:
        return self.out is not None or self.stalled

    @property
    def forfeit_seconds(self) -> int | None:
        """How far over its time a seat must be to lose by it, if the rules have such a limit."""
        return FORFEIT_SECONDS.get(self.rules.forfeit)

    @property
    def forfeiter(self) -> int | None:
        """The seat that has lost on time. If both have, it is the one further over, and then the one behind."""
        limit = self.forfeit_seconds
        if limit is None or max(self.overtime) < limit:
            return None
        return max(range(len(self.points)), key=lambda seat: (self.overtime[seat], -self.points[seat]))

    @property
    def status(self) -> GameStatus:
        if self.finish or (self.resigned and len(self.active) < 2) or self.forfeiter is not None:
            return "finished"
        return "ending" if self.reached is not None or self.out_or_stalled else "playing"

    @property
    def to_move(self) -> int | None:
        return self.turn if self.status == "playing" else None

    def with_line(self, line: ScoreLine) -> "GameState":
        """Return this state with one more line, whose points are added to its seat's."""
        points = self.points if line.seat is None else with_added(self.points, line.seat, line.points)
        return replace(self, lines=(*self.lines, line), points=points)
