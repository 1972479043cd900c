"""The table after some actions, and what follows from it: who moves, and whether the game is over."""

from collections import Counter
from dataclasses import dataclass
from typing import Literal

from scorekeeper.game.actions import Finish
from scorekeeper.game.engine.copying import replace, with_added
from scorekeeper.game.engine.lines import PlayLine, ScoreLine
from scorekeeper.game.equipment.board import Board
from scorekeeper.game.equipment.tiles import BLANK, Tile
from scorekeeper.game.rules import STARS, Rules
from scorekeeper.game.setup import Setup

GameStatus = Literal["playing", "ending", "finished"]

# The seconds over time from which a seat forfeits.
FORFEIT_SECONDS = {"naspa": 601, "wespa": 600}


@dataclass(frozen=True)
class OpenPlay:
    """The play that can still be challenged, its position among the lines, and the table before it."""

    line: PlayLine
    position: int
    before: "GameState"


@dataclass(frozen=True)
class GameState:
    """Everything that the actions in force have made of a set-up. Tuples run by seat."""

    setup: Setup
    board: Board
    points: tuple[int, ...]  # Scored during play: no overtime and no unplayed tiles.
    pouch: int
    racks: tuple[int, ...]
    power_blanks: tuple[int, ...]
    stars: tuple[int, ...]
    owed: tuple[int, ...]  # Lost turns not yet served.
    overtime: tuple[int, ...]
    lines: tuple[ScoreLine, ...] = ()
    applied: int = 0
    turn: int = 0
    extra_turns: int = 0
    passes: int = 0
    zeros: int = 0
    board_known: bool = True
    open_play: OpenPlay | None = None
    resigned: tuple[int, ...] = ()
    reached: int | None = None  # The seat that reached its Finish Line target.
    finish: Finish | None = None

    @classmethod
    def start(cls, setup: Setup) -> "GameState":
        rules, seats = setup.rules, len(setup.seats)
        zeros = (0,) * seats
        return cls(
            setup,
            board={},
            points=zeros,
            pouch=rules.tiles.size - seats * rules.rack_size,
            racks=(rules.rack_size,) * seats,
            power_blanks=(int(rules.power_tiles),) * seats,
            stars=(STARS if rules.power_tiles else 0,) * seats,
            owed=zeros,
            overtime=zeros,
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
        """The faces that are not on the board, in the order of the alphabet."""
        return +Counter({face: self.copies_left(face) for face in self.rules.tiles.counts})

    def copies_left(self, face: str) -> int:
        """How many of a face the set has that are not on the board."""
        tiles = list(self.board.values())
        laid = sum(tile.kind == "blank" for tile in tiles) if face == BLANK else tiles.count(Tile(face))
        return max(0, self.rules.tiles.counts[face] - laid)

    @property
    def out(self) -> int | None:
        """The seat that the counts show to have gone out."""
        if self.pouch or not self.board_known:
            return None
        return next((seat for seat in self.active if not self.racks[seat]), None)

    @property
    def stalled(self) -> bool:
        if self.rules.stall == "six-zeros":
            return self.zeros >= 6
        rounds = {"all-pass": 1, "all-pass-twice": 2}.get(self.rules.stall)
        return rounds is not None and self.passes >= rounds * len(self.active)

    @property
    def played_out(self) -> bool:
        """Whether the game has ended the classic way."""
        return self.out is not None or self.stalled

    @property
    def forfeit_seconds(self) -> int | None:
        """How far over its time a seat must be to lose by it, if the rules have such a limit."""
        return FORFEIT_SECONDS.get(self.rules.forfeit)

    @property
    def forfeiter(self) -> int | None:
        """The seat that has lost on time: the one further over, and if that is level, the one behind."""
        limit = self.forfeit_seconds
        if limit is None or max(self.overtime) < limit:
            return None
        return max(range(len(self.points)), key=lambda seat: (self.overtime[seat], -self.points[seat]))

    @property
    def status(self) -> GameStatus:
        if self.finish or len(self.active) < 2 or self.forfeiter is not None:
            return "finished"
        return "ending" if self.reached is not None or self.played_out else "playing"

    @property
    def to_move(self) -> int | None:
        return self.turn if self.status == "playing" else None

    def with_line(self, line: ScoreLine) -> "GameState":
        """This state with one more line, and its points."""
        points = self.points if line.seat is None else with_added(self.points, line.seat, line.points)
        return replace(self, lines=(*self.lines, line), points=points)
