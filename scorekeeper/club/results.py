"""The result of a club game, and what each player takes from it.

A result either follows a game that was recorded turn by turn, or is typed from a slip of final scores.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from math import inf
from typing import Annotated, Literal, NamedTuple

from scorekeeper.club.people import Person, PlayerDirectory
from scorekeeper.core import fields
from scorekeeper.core.errors import MalformedError, RuleError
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
EARLIEST_DAY = "1900-01-01"
LIKELY_SCORES = range(801)  # Any other score, before its handicap, draws a question.
MAX_BINGOS = 30
MAX_BEST_WORD = 40

TypedBingos = Annotated[fields.Integer, fields.between(0, MAX_BINGOS)]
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


def check_day_played(date: str, today: str) -> None:
    if date < EARLIEST_DAY:
        raise MalformedError("That date is too long ago. Check its year.", field="date")
    if date > today:
        raise RuleError("future-date", "That date is in the future. Give the day of the game.", field="date")


@dataclass(frozen=True)
class ClubSlip:
    """A game by its final scores, as someone typed it. The form or the API has checked the shape of each value."""

    date: str
    names: tuple[str, ...]
    scores: tuple[int, ...]
    state: ResultState = "counts"
    details: tuple[ScoreDetails, ...] = ()  # One for each player, or none at all. `scores` include the handicaps.

    @property
    def name_fields(self) -> list[str]:
        """The field that an error about each name points to."""
        return [f"players.{seat}" for seat in range(len(self.names))]

    def check(self, today: str) -> None:
        for name, field in zip(self.names, self.name_fields, strict=True):
            if not name.strip():
                raise RuleError("bad-setup", "Each score needs a name.", field=field)
        if not 2 <= len(self.names) <= 4:
            raise RuleError("bad-setup", "A result has two to four players.", field="players")
        check_day_played(self.date, today)

    def player_scores(self, profiles: Sequence[str]) -> tuple[PlayerScore, ...]:
        details = self.details or [ScoreDetails()] * len(self.names)
        seats = zip(profiles, self.names, self.scores, finishing_places(self.scores), details, strict=True)
        return tuple(
            PlayerScore(profile, name.strip(), score, place, own.plays, own.handicap, own.bingos)
            for profile, name, score, place, own in seats
        )

    def corrected_scores(self, profiles: Sequence[str], before: Sequence[PlayerScore]) -> tuple[PlayerScore, ...]:
        """Do as `player_scores` does, but keep what a slip cannot say, where the correction does not touch it.

        An imported result may know that its leader resigned, or that a best word was a bingo.
        """
        scores = self.player_scores(profiles)
        if self.scores != tuple(old.score for old in before):
            return scores
        return tuple(
            new._replace(place=old.place, plays=old.plays if new.details.plays == old.details.plays else new.plays)
            for new, old in zip(scores, before, strict=True)
        )

    def find_same(self, that_day: Iterable[ClubResult], directory: PlayerDirectory) -> ClubResult | None:
        """Return the first of the day's results with the slip's people and scores, unless it is taken back."""
        typed = {(directory.find(name), score) for name, score in zip(self.names, self.scores, strict=True)}
        for result in that_day:
            if result.state != "taken-back" and typed == {(directory[own.player], own.score) for own in result.scores}:
                return result
        return None


class ResultVersion(NamedTuple):
    """A typed result as someone left it, stored as an array in this order."""

    time: str
    role: str
    link_id: str | None
    state: ResultState
    date: str
    names: list[str]
    scores: list[int]
    details: tuple[ScoreDetails, ...] = ()  # One for each player, or none at all.

    def came_from(self, slip: ClubSlip) -> bool:
        typed = slip.player_scores(slip.names)
        same_players = self.names == [each.name for each in typed] and self.details == details_of(typed)
        return same_players and self.scores == list(slip.scores) and self.date == slip.date and self.state == slip.state


class ResultHistory(NamedTuple):
    result: ClubResult
    versions: list[ResultVersion]  # From the first to the one in force. The result of a recorded game has none.
    imported_from: str | None = None  # The name of the file that brought it, if one did.

    def may_change(self, role: str, today: str) -> bool:
        """Say whether a role may change it. The director always may, and a scorer on the day that it was typed."""
        if not self.versions:
            return False
        if self.imported_from is not None:
            return role == "director"
        typed_on = datetime.fromisoformat(self.versions[0].time).astimezone().date().isoformat()
        return role == "director" or (role == "scorer" and typed_on == today)

    @property
    def state_to_put_back(self) -> ResultState:
        return next((each.state for each in reversed(self.versions) if each.state != "taken-back"), "counts")
