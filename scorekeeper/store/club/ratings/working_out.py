"""Working out the ratings of the days that are outdated, in steps that are too short to hold up a turn."""

import threading
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from sqlalchemy import Column, ColumnElement, Connection, Row, Text, bindparam, cast, delete, func, select

from scorekeeper.club.ratings.systems import (
    ClubSystem,
    GamesByPlayer,
    GivenRating,
    RatedNight,
    RatingState,
    state_after,
    those_that_hold,
)
from scorekeeper.core.codec import to_json_text
from scorekeeper.core.priority import let_others_run
from scorekeeper.core.progress import OnProgress, ignore_progress
from scorekeeper.core.ranking import TWELFTHS
from scorekeeper.core.ratings import ABSP_WINDOW, RatedGame
from scorekeeper.store.club.counted_games import IN_ORDER
from scorekeeper.store.club.hiding import shown_games
from scorekeeper.store.club.outdating import alone_at, club_revision, count_rows, first_outdated_day
from scorekeeper.store.club.players import read_directory
from scorekeeper.store.club.ratings.giving import GIVEN_RATINGS
from scorekeeper.store.club.ratings.options import read_options
from scorekeeper.store.db.bulk import insert_rows
from scorekeeper.store.db.database import reading, writing
from scorekeeper.store.db.settings import write_setting
from scorekeeper.store.schema.club import club_rating, given_rating, player_game

STEP = 4_000  # About how many players' games one step takes. A day is never split.

rating_lock = threading.Lock()

_EARLIER_NIGHTS = (
    select(club_rating)
    .where(club_rating.c.player == bindparam("player"), club_rating.c.date < bindparam("date"))
    .order_by(club_rating.c.date.desc())
)


class _Progress(NamedTuple):
    """Where the rating has got to. A step may be stored only if this is still as it was when the step began."""

    first_outdated_day: str | None
    revision: str | None


def _read_progress(connection: Connection) -> _Progress:
    return _Progress(first_outdated_day(connection), club_revision(connection))


def count_to_rate(connection: Connection, most: int) -> int:
    """Return how many players' games must be rated again, or old ratings deleted if that is more, up to `most`."""
    system, _, first_rated_day = read_options(connection)
    if system is None or (first_day := first_outdated_day(connection)) is None:
        return 0
    games = select(player_game.c.date).where(player_game.c.date >= max(first_day, first_rated_day))
    ratings = select(club_rating.c.date).where(club_rating.c.date >= first_day)
    return max(count_rows(connection, query, most) for query in (games, ratings))


def rate_outdated_days(on_progress: OnProgress = ignore_progress) -> None:
    """Bring the kept ratings up to date. Call it outside any transaction."""
    with alone_at(rating_lock):
        rater, expected = None, None
        while True:
            with reading() as connection:
                (system, _, first_rated_day), progress = read_options(connection), _read_progress(connection)
                if system is None or (first_day := progress.first_outdated_day) is None:
                    return
                if rater is None or progress != expected:  # What it carries from its last step may be outdated.
                    rater = _Rater(connection, system, max(first_day, first_rated_day))
                next_day = _first_day_of_next_step(connection, first_day, first_rated_day)
                rows: list[tuple[object, ...]] = []
                for nights in rater.rate_days(connection, first_day, next_day):
                    rows += map(_as_stored, nights)
                    on_progress(rater.share_done)
                    let_others_run()
            with writing() as connection:
                if _read_progress(connection) == progress:
                    connection.execute(delete(club_rating).where(_within(club_rating.c.date, first_day, next_day)))
                    insert_rows(connection, club_rating.name, RatedNight._fields, rows)
                    write_setting(connection, "club_ratings_outdated", next_day)
            expected = _Progress(next_day, progress.revision)


def first_wrongly_kept_day(connection: Connection, on_progress: OnProgress) -> str | None:
    """Return the first day whose kept ratings are not what the results give, or None. Outdated days are left out."""
    system, _, first_rated_day = read_options(connection)
    if system is None:
        return None
    rater, end = _Rater(connection, system, first_rated_day), first_outdated_day(connection)
    first_day: str | None = ""
    while first_day is not None and (end is None or first_day < end):
        next_day = _first_day_of_next_step(connection, first_day, first_rated_day)
        days = _within(club_rating.c.date, first_day, next_day)
        kept = select(*club_rating.c[RatedNight._fields[:-1]], cast(club_rating.c.earned, Text)).where(days)
        differing = set(map(tuple, connection.execute(kept)))
        for nights in rater.rate_days(connection, first_day, next_day):
            differing ^= set(map(_as_stored, nights))
            on_progress(rater.share_done)
        if wrong := [night.date for night in map(RatedNight._make, differing) if end is None or night.date < end]:
            return min(wrong)
        first_day = next_day
    return None


def _as_stored(night: RatedNight) -> tuple[object, ...]:
    return (*night[:-1], to_json_text(night.earned))


def _first_day_of_next_step(connection: Connection, first_day: str, first_rated_day: str) -> str | None:
    """Return where a step ends: after about `STEP` games, or as many old ratings, which it has to delete."""
    games = select(player_game.c.date).where(player_game.c.date > max(first_day, first_rated_day))
    ratings = select(club_rating.c.date).where(club_rating.c.date > first_day)
    ends = [connection.scalar(later.order_by("date").offset(STEP).limit(1)) for later in (games, ratings)]
    return min(filter(None, ends), default=None)


def _within(date: Column[str], first_day: str, next_day: str | None) -> ColumnElement[bool]:
    return (date >= first_day) & (date < next_day) if next_day else date >= first_day


class _Rater:
    """Rates days in order, and carries everyone's state from one step to the next."""

    def __init__(self, connection: Connection, system: ClubSystem, first_rated_day: str) -> None:
        self._directory = directory = read_directory(connection)
        self._system = system
        self._first_rated_day = first_rated_day
        self._person_ids = {profile_id: person.id for person in directory.everyone for profile_id in person.ids}
        self._states: dict[str, RatingState] = {}
        self._games_to_rate = connection.scalar(select(func.count()).where(player_game.c.date >= first_rated_day)) or 1
        self._games_rated = 0

    @property
    def share_done(self) -> float:
        return min(self._games_rated / self._games_to_rate, 1)

    def rate_days(self, connection: Connection, first_day: str, next_day: str | None) -> Iterator[list[RatedNight]]:
        """Yield what each day did, from `first_day` up to but not including `next_day`."""
        given = self._given_ratings(connection, _within(given_rating.c.date, first_day, next_day))
        games = select(*player_game.c["date", "result_id", "player", "won"])
        games = games.where(_within(player_game.c.date, max(first_day, self._first_rated_day), next_day))
        rows = connection.execute(games.where(shown_games(connection)).order_by(*IN_ORDER)).all()
        played = {date: self._games_by_player(list(of_day)) for date, of_day in groupby(rows, itemgetter(0))}
        self._load_states(connection, {player for of_day in played.values() for player in of_day}, first_day)
        for date in sorted(given.keys() | played.keys()):
            yield self._system.rate_night(date, self._states, given[date], played.get(date, {}))
        self._games_rated += len(rows)

    def _given_ratings(self, connection: Connection, days: ColumnElement[bool]) -> dict[str, dict[str, GivenRating]]:
        """Return the given ratings that hold on the system's scale, by day and by person."""
        rows = connection.execute(GIVEN_RATINGS.where(days).order_by(given_rating.c.given_at))
        on_scale = [each for each in map(GivenRating._make, rows) if each.rating in self._system.scale]
        return those_that_hold(on_scale, self._directory)

    def _games_by_player(self, rows: Sequence[Row[*tuple[Any, ...]]]) -> GamesByPlayer:
        games = defaultdict(list)
        for _, of_result in groupby(rows, itemgetter(1)):
            let_others_run()
            table = [(self._person_ids[profile_id], won) for _, _, profile_id, won in of_result]
            for player, won in table:
                if opponents := [other for other, _ in table if other != player]:
                    games[player].append(RatedGame(opponents, won / TWELFTHS))
        return games

    def _load_states(self, connection: Connection, players: set[str], before_day: str) -> None:
        """Read the state before a day of each of these people whom no earlier step has met."""
        query = _EARLIER_NIGHTS.limit(ABSP_WINDOW if self._system.name == "absp" else 1)
        for player in players - self._states.keys():
            let_others_run()
            nights = list(map(RatedNight._make, connection.execute(query, {"player": player, "date": before_day})))
            self._states[player] = state_after(nights) if nights else self._system.newcomer
