"""A club game's result, typed or recorded, and what each player takes from it."""

import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from typing import Literal, NamedTuple

from scorekeeper.core import fields
from scorekeeper.core.errors import MalformedError, RuleError
from scorekeeper.core.ranking import TWELFTHS, WinLoss, table_records
from scorekeeper.game.engine.lines import PlayLine
from scorekeeper.game.game import Game

ResultState = Literal["counts", "friendly", "taken-back"]

BEST = 5
EARLIEST = "1900-01-01"


class NotablePlay(NamedTuple):
    """`word` is empty for a play known only by its score."""

    points: int
    word: str
    bingo: bool


class PlayerScore(NamedTuple):
    """One player's part in a result: their record's id, the name as typed, and their best plays and every bingo."""

    player: str
    name: str
    score: int
    place: int
    plays: tuple[NotablePlay, ...] = ()


class PlayerGame(NamedTuple):
    """One game as one player had it. `won` and `margin` are in twelfths, and only a game of two has a `rival`."""

    result_id: str
    date: str
    player: str
    seats: int
    score: int
    won: int
    margin: int
    rival: str | None
    high_play: int
    high_bingo: int
    bingos: int | None  # None where the tiles were not recorded.

    @property
    def record(self) -> WinLoss:
        return WinLoss(1, self.won, TWELFTHS - self.won, self.margin)

    @property
    def against(self) -> int:
        """The rival's score."""
        return self.score - self.margin // TWELFTHS


@dataclass(frozen=True)
class ClubResult:
    """`game_id` is the recorded game that it follows, if any, and `tiles` whether that game's tiles are known."""

    id: str
    date: str
    scores: tuple[PlayerScore, ...]
    state: ResultState = "counts"
    game_id: str | None = None
    tiles: bool = False

    @property
    def by_place(self) -> list[PlayerScore]:
        return sorted(self.scores, key=lambda each: each.place)

    @property
    def player_games(self) -> list[PlayerGame]:
        seats = len(self.scores)
        records = table_records([each.score for each in self.scores], [each.place for each in self.scores])
        player_games = []
        for seat, (own, record) in enumerate(zip(self.scores, records, strict=True)):
            rival = self.scores[1 - seat].player if seats == 2 else None
            bingos = [play.points for play in own.plays if play.bingo]
            high_play = max((play.points for play in own.plays), default=0)
            plays = high_play, max(bingos, default=0), len(bingos) if self.tiles else None
            player_games.append(
                PlayerGame(self.id, self.date, own.player, seats, own.score, record.won, record.margin, rival, *plays)
            )
        return player_games


@dataclass(frozen=True)
class ClubSlip:
    """A game by its final scores, as someone typed it."""

    date: str
    names: tuple[str, ...]
    scores: tuple[int, ...]

    @property
    def fields(self) -> list[str]:
        """Where each name's fault lies."""
        return [f"players.{seat}" for seat in range(len(self.names))]

    def check(self, today: str) -> None:
        if read_day(self.date, "date") < EARLIEST:
            raise MalformedError("That date is too long ago. Check its year.", field="date")
        for name, score, field in zip(self.names, self.scores, self.fields, strict=True):
            fields.points(score, "score")
            if not fields.short_text(name, "name").strip():
                raise RuleError("bad-setup", "Each score needs a name.", field=field)
        if not 2 <= len(self.names) <= 4:
            raise RuleError("bad-setup", "A result has two to four players.", field="players")
        if self.date > today:
            raise RuleError("future-date", "That date is in the future. Give the day of the game.", field="date")


def read_day(value: object, name: str) -> str:
    if isinstance(value, str) and re.fullmatch(r"\d{4}-\d\d-\d\d", value):
        with suppress(ValueError):
            return date.fromisoformat(value).isoformat()
    raise MalformedError(f"'{name}' must be a real day, written like 2026-03-04.", field=name)


def finishing_places(scores: Sequence[int], winners: Collection[int] = ()) -> list[int]:
    """From 1: the winners, if the game named any, and then by score. Those who are level share a place."""
    standings = [(1, 0) if seat in winners else (0, score) for seat, score in enumerate(scores)]
    return [1 + sum(other > own for other in standings) for own in standings]


def notable_plays(game: Game, seat: int) -> tuple[NotablePlay, ...]:
    """A seat's best few plays and all its bingos, highest first. A withdrawn play is not among them."""
    lines = [line for line in game.lines if isinstance(line, PlayLine) and line.seat == seat and not line.withdrawn]
    plays = sorted(map(_play, lines), key=lambda play: -play.points)
    return tuple(play for rank, play in enumerate(plays) if rank < BEST or play.bingo)


def _play(line: PlayLine) -> NotablePlay:
    if line.scored:
        return NotablePlay(line.points, line.scored.main.text, line.scored.bingo)
    return NotablePlay(line.points, line.action.word or "", bingo=False)
