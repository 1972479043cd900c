"""The result of a club game, and what each player takes from it.

A result either follows a game that was recorded turn by turn, or is typed from a slip of final scores.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from math import inf
from typing import Annotated, Literal, NamedTuple

from scorekeeper.club.people import Person, PlayerDirectory
from scorekeeper.core import fields
from scorekeeper.core.errors import RuleError
from scorekeeper.core.ranking import table_records
from scorekeeper.game.engine.lines import PlayLine
from scorekeeper.game.equipment.tiles import plain_word
from scorekeeper.game.game import Game

ResultState = Literal["counts", "friendly", "taken-back"]
# What a recorded game is to the club. It is set aside when a night gives up on it, or takes typed scores in its place.
ClubUse = Literal["counts", "friendly", "imported", "set-aside"]
# What keeps a recorded game off the ladder however it is marked.
LadderObstacle = Literal["tournament", "recount", "handed-in", "teams", "oneself"]
# What a past game does on the ladder: it counts, or else this is why not.
LadderEffect = Literal[ResultState, LadderObstacle, "imported", "set-aside", "unfinished"]

BEST = 5  # How many of a player's highest plays a result keeps, and how many of their best a player's page shows.
LIKELY_SCORES = range(801)  # Any other score, before its handicap, draws a question.
MAX_TYPED_BINGOS = 30
MAX_BEST_WORD = 40

TypedBingos = Annotated[fields.Integer, fields.between(0, MAX_TYPED_BINGOS)]
PlayPoints = Annotated[fields.Integer, fields.between(0, fields.MAX_POINTS)]
BestWord = Annotated[
    fields.ShortText,
    fields.checked_by(plain_word),
    fields.matching(rf"([^\W\d_]|·){{0,{MAX_BEST_WORD}}}", f"one word of at most {MAX_BEST_WORD} letters"),
]


class NamedScore(NamedTuple):
    name: str
    score: int


class NotablePlay(NamedTuple):
    """A high play or a bingo, stored as an array in this order. `word` is empty for a play known only by its score."""

    points: int
    word: str
    bingo: bool


class ScoreDetails(NamedTuple):
    """What a slip may say of one player besides the score, stored as an array in this order."""

    handicap: int = 0
    bingos: int | None = None
    best_word: str = ""
    best_word_points: int = 0  # 0 if they are not known.

    @property
    def plays(self) -> tuple[NotablePlay, ...]:
        is_given = self.best_word or self.best_word_points
        return (NotablePlay(self.best_word_points, self.best_word, bingo=False),) if is_given else ()


class PlayerScore(NamedTuple):
    """One player's part in a result, stored as an array in this order. `player` is a profile's id."""

    player: str
    name: str  # As it was typed.
    score: int  # With the handicap.
    place: int
    plays: tuple[NotablePlay, ...] = ()
    handicap: int = 0  # The points that the player started with.
    bingos: int | None = None  # How many were typed or imported. A recorded game's are among its `plays`.

    @property
    def own_score(self) -> int:
        """The score without the handicap."""
        return self.score - self.handicap

    @property
    def details(self) -> ScoreDetails:
        best = self.plays[0] if self.plays else NotablePlay(0, "", bingo=False)
        return ScoreDetails(self.handicap, self.bingos, best.word, best.points)


def details_of(scores: Iterable[PlayerScore]) -> tuple[ScoreDetails, ...]:
    """Return each player's details, or nothing if nobody has any."""
    details = tuple(each.details for each in scores)
    return details if any(each != ScoreDetails() for each in details) else ()


class PlayerGame(NamedTuple):
    """One game from one player's side: what ladders and records add up. `won` and the margins are in twelfths."""

    result_id: str
    date: str
    player: str
    seats: int
    score: int  # Without the handicap.
    won: int
    margin: int
    rival: str | None  # The opponent's profile, in a game of two.
    high_play: int
    high_bingo: int
    bingos: int | None  # None where they are not known.
    handicap_margin: int  # The part of `margin` that the table's handicaps gave.


@dataclass(frozen=True)
class ClubResult:
    """One game of the club, by its final scores."""

    id: str
    date: str
    scores: tuple[PlayerScore, ...]
    state: ResultState = "counts"
    game_id: str | None = None  # The recorded game that the result follows, if any.
    tiles: bool = False  # Whether that game's tiles are known.

    @property
    def by_place(self) -> list[PlayerScore]:
        return sorted(self.scores, key=lambda score: score.place)

    @property
    def has_handicaps(self) -> bool:
        return any(each.handicap for each in self.scores)

    @property
    def player_games(self) -> Iterator[PlayerGame]:
        places = [each.place for each in self.scores]
        records = table_records([each.score for each in self.scores], places)
        handicaps = [each.handicap for each in self.scores]
        from_handicaps = table_records(handicaps, places) if any(handicaps) else None
        for seat, (own, record) in enumerate(zip(self.scores, records, strict=True)):
            bingos = [play.points for play in own.plays if play.bingo]
            yield PlayerGame(
                result_id=self.id,
                date=self.date,
                player=own.player,
                seats=len(self.scores),
                score=own.own_score,
                won=record.won,
                margin=record.margin,
                rival=self.scores[1 - seat].player if len(self.scores) == 2 else None,
                high_play=max(play.points for play in own.plays) if own.plays else 0,
                high_bingo=max(bingos) if bingos else 0,
                bingos=self.bingos_of(own),
                handicap_margin=from_handicaps[seat].margin if from_handicaps else 0,
            )

    def bingos_of(self, own: PlayerScore) -> int | None:
        """Return how many bingos one of its players had, or None if that is not known."""
        return sum(play.bingo for play in own.plays) if self.tiles else own.bingos

    def scores_by_person(self, directory: PlayerDirectory) -> dict[Person, int]:
        return {directory[each.player]: each.score for each in self.scores}

    def check_still_different(self, directory: PlayerDirectory) -> None:
        """Refuse to put back a result of which two players have since been merged."""
        if len({directory[score.player] for score in self.scores}) < len(self.scores):
            raise RuleError("bad-setup", "Two of these names have been merged into one person. Correct the result.")


def finishing_places(scores: Sequence[int], winners: Collection[int] = ()) -> list[int]:
    """Return each seat's place, from 1: any `winners`, and then the rest by score. Those level share a place."""
    merits = [inf if seat in winners else score for seat, score in enumerate(scores)]
    return [1 + sum(other > own for other in merits) for own in merits]


def seating_obstacle(seats: int, people: Sequence[str]) -> LadderObstacle | None:
    """Return why a game can never count, given the id of the person behind each name in its seats, or None."""
    if len(people) > seats:
        return "teams"
    return "oneself" if len(set(people)) < len(people) else None


def recorded_scores(
    game: Game, profiles: Sequence[str], scores: Sequence[int], winners: Collection[int]
) -> tuple[PlayerScore, ...]:
    """Return each seat's part in the result of a finished game. `scores` and `winners` are those stored with it."""
    places = finishing_places(scores, winners)
    return tuple(
        PlayerScore(profiles[at], seat.name, scores[at], places[at], _notable_plays(game, at), seat.handicap)
        for at, seat in enumerate(game.setup.seats)
    )


def _notable_plays(game: Game, seat: int) -> tuple[NotablePlay, ...]:
    """Return a seat's best few plays and all its bingos, highest first. A withdrawn play is not among them."""
    plays = []
    for line in game.lines:
        if isinstance(line, PlayLine) and line.seat == seat and not line.withdrawn:
            word = line.scored.main.text if line.scored else line.action.word
            plays.append(NotablePlay(line.points, word or "", bingo=bool(line.scored and line.scored.bingo)))
    plays.sort(key=lambda play: -play.points)
    return tuple(play for rank, play in enumerate(plays) if rank < BEST or play.bingo)
