"""The club's own ratings, worked out from its results a night at a time, and the handicaps that follow from them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from scorekeeper.club.people import Person, PlayerDirectory
from scorekeeper.core import ratings as formulas
from scorekeeper.core.errors import MalformedError
from scorekeeper.core.ratings import RatedGame, rounded

ClubSystemName = Literal["points", "absp", "naspa"]

OPENING = ""  # The day of an opening rating, which sorts before every other.
MAX_HANDICAP = 500  # A points ladder has no bounds, but a game must.
_POINTS_FOR_A_WIN = 20  # On the points ladder. A loss costs as many.

# The ABSP's ratings are far smaller than the others, so a rating that was given for one scale is not used on the other.
_SMALL_RATINGS = range(formulas.ABSP_LOWEST, 251)
_LARGE_RATINGS = range(251, formulas.MAX_RATING + 1)
_ANY_RATING = range(_SMALL_RATINGS.start, _LARGE_RATINGS.stop)


class RatingState(NamedTuple):
    """A rating, and all that the next one depends on."""

    rating: int
    games: int  # How many are behind it.
    earned: Sequence[float] = ()  # What the latest of them earned, latest first. Only the ABSP's system needs it.


class GivenRating(NamedTuple):
    """A rating that the organiser gave. It takes the place of the player's own before the games of `date`."""

    id: str
    player: str
    date: str
    rating: int
    games: int | None  # How many are behind it. None is an established rating.
    reason: str
    given_at: str


class RatedNight(NamedTuple):
    """What one day did to a person's rating. `before` is any rating that was given for that day."""

    player: str
    date: str
    before: int
    after: int
    games: int  # How many are behind the rating, with those of this day.
    earned: Sequence[float]  # What this day adds to `RatingState.earned`.


GamesByPlayer = Mapping[str, Sequence[RatedGame[str]]]  # Each person's games of one night, in the order played.
_States = Mapping[str, RatingState]


def _by_points(before: _States, played: GamesByPlayer) -> dict[str, RatingState]:
    after = {}
    for player, games in played.items():
        change = _POINTS_FOR_A_WIN * (2 * sum(game.wins for game in games) - len(games))
        after[player] = RatingState(rounded(before[player].rating + change), before[player].games + len(games))
    return after


def _by_absp(before: _States, played: GamesByPlayer) -> dict[str, RatingState]:
    ratings = {player: before[player].rating for player in played}
    after = {}
    for player, games in played.items():
        earned = [formulas.absp_earned(ratings[player], game, ratings) for game in reversed(games)]
        earned += before[player].earned[: formulas.ABSP_WINDOW]
        after[player] = RatingState(formulas.absp_rating(earned), before[player].games + len(games), earned)
    return after


def _by_naspa(before: _States, played: GamesByPlayer) -> dict[str, RatingState]:
    ratings = {player: before[player].rating for player in played}
    earlier_games = {player: before[player].games for player in played}
    new = formulas.naspa_ratings(ratings, earlier_games, played, formulas.CLUB_WEIGHT)
    return {player: RatingState(new[player], earlier_games[player] + len(played[player])) for player in played}


@dataclass(frozen=True)
class ClubSystem:
    """One way to rate a club's players."""

    name: ClubSystemName
    start: int  # The rating of someone who has no opening one.
    scale: range  # The ratings that may be given.
    gap_for_a_point: int  # How far apart two ratings are for each point of handicap.
    after_night: Callable[[_States, GamesByPlayer], dict[str, RatingState]]

    @property
    def newcomer(self) -> RatingState:
        return RatingState(self.start, games=0)

    def given_state(self, given: GivenRating) -> RatingState:
        games = formulas.ABSP_WINDOW if given.games is None else given.games
        earned = formulas.absp_earned_before(given.rating, games) if self.name == "absp" else ()
        return RatingState(given.rating, games, earned)

    def rate_night(
        self, date: str, states: dict[str, RatingState], given: Mapping[str, GivenRating], played: GamesByPlayer
    ) -> list[RatedNight]:
        """Apply one day's given ratings and then its games to `states`, which must have everyone who played."""
        before = {player: states[player] for player in played}
        before |= {player: self.given_state(each) for player, each in given.items()}
        after = before | self.after_night(before, played)
        states.update(after)
        nights = []
        for player, state in after.items():
            added = state.earned if player in given else state.earned[: len(played[player])]
            nights.append(RatedNight(player, date, before[player].rating, state.rating, state.games, added))
        return nights


CLUB_SYSTEMS: dict[str, ClubSystem] = {
    "points": ClubSystem("points", 1200, _LARGE_RATINGS, gap_for_a_point=10, after_night=_by_points),
    "absp": ClubSystem("absp", 130, _SMALL_RATINGS, gap_for_a_point=1, after_night=_by_absp),
    "naspa": ClubSystem("naspa", 1200, _LARGE_RATINGS, gap_for_a_point=10, after_night=_by_naspa),
}


def state_after(latest_first: Sequence[RatedNight]) -> RatingState:
    """Return a person's state from their latest nights, of which 150 are always enough."""
    last = latest_first[0]
    earned = [points for night in latest_first for points in night.earned]
    return RatingState(last.after, last.games, earned[: min(last.games, formulas.ABSP_WINDOW)])


def those_that_hold(
    oldest_first: Iterable[GivenRating], directory: PlayerDirectory
) -> defaultdict[str, dict[str, GivenRating]]:
    """Return the given ratings that hold, by day and by the person's id.

    Of several for one day the latest holds, but one given under the name that a merge kept comes before any other.
    """
    by_day: defaultdict[str, dict[str, GivenRating]] = defaultdict(dict)
    for given in sorted(oldest_first, key=lambda given: given.player == directory[given.player].id):
        by_day[given.date][directory[given.player].id] = given
    return by_day


def check_given_rating(system: ClubSystem | None, rating: int) -> None:
    """Refuse a rating that is not on the scale of the club's system or, if it has none yet, of any."""
    scale = system.scale if system else _ANY_RATING
    if rating not in scale:
        under = "Under the club's system, a" if system else "A"
        raise MalformedError(f"{under} rating is from {scale[0]} to {scale[-1]:,}.", field="rating")


@dataclass(frozen=True)
class ClubRatings:
    """Everyone's rating at one moment. It is false if the club has no rating system."""

    system: ClubSystem | None = None
    gives_handicaps: bool = False
    by_person: Mapping[str, int] = field(default_factory=dict)  # By id. It lacks those who are still at the start.

    def __bool__(self) -> bool:
        return self.system is not None

    def of(self, person: Person | None) -> int | None:
        """Return someone's rating, or None without a system. `person` is None for a stranger."""
        if self.system is None:
            return None
        return self.by_person.get(person.id if person else "", self.system.start)

    def handicaps(self, people: Sequence[Person | None]) -> list[int]:
        """Return the points that each of a table's players starts with, by their gap to its highest rating."""
        if self.system is None or not self.gives_handicaps:
            return [0] * len(people)
        ratings = [self.of(person) or 0 for person in people]
        return [min(MAX_HANDICAP, rounded((max(ratings) - each) / self.system.gap_for_a_point)) for each in ratings]
