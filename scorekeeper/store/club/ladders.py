"""Ladders, added up by the database."""

from collections.abc import Iterator

from sqlalchemy import ColumnElement, Connection, and_, bindparam, func, select

from scorekeeper.club.ladder import Ladder, LadderRow, LadderTotal, Season, rank_ladder
from scorekeeper.club.people import Person, PlayerDirectory
from scorekeeper.core.priority import let_others_run
from scorekeeper.core.ranking import TWELFTHS, WinLoss, total_record
from scorekeeper.store.club.counted_games import during
from scorekeeper.store.club.hiding import shown_games
from scorekeeper.store.club.players import read_directory
from scorekeeper.store.club.ratings.reading import read_ratings, reading_ratings
from scorekeeper.store.schema.club import player_game
from scorekeeper.store.schema.games import player

_games = player_game.c
_NIGHTS = func.count(_games.date.distinct())
_RECORD = (func.count(), func.sum(_games.won), func.sum(_games.margin))
_OF_PERSON = _games.player.in_(bindparam("profiles", expanding=True))


def ladder_of(season: Season) -> Ladder:
    with reading_ratings() as connection:
        rows = read_ladder(connection, read_directory(connection), season)
        return Ladder(season, rows, read_ratings(connection, season.last_day))


def read_ladder(
    connection: Connection, directory: PlayerDirectory, season: Season, *conditions: ColumnElement[bool]
) -> list[LadderRow]:
    """Return the rows of a season's ladder, from those of its games that meet the conditions."""
    which = and_(during(season), shown_games(connection), *conditions)
    if season.method == "best-nights":
        return rank_ladder(_best_nights(connection, directory, which, season.nights), season)
    return rank_ladder(_totals(connection, directory, which), season)


def _totals(connection: Connection, directory: PlayerDirectory, which: ColumnElement[bool]) -> Iterator[LadderTotal]:
    for person, nights, sums in _by_person(connection, directory, which, *_RECORD):
        yield LadderTotal(person, total_record(_record(*each) for each in sums), nights)


def _best_nights(
    connection: Connection, directory: PlayerDirectory, which: ColumnElement[bool], count: int
) -> Iterator[LadderTotal]:
    games, won, margin = _RECORD
    by_night = select(*_RECORD).where(_OF_PERSON, which).group_by(_games.date)
    best = by_night.order_by(won.desc(), games, margin.desc()).limit(count)  # As `WinLoss.order` has them.
    for person, nights, _ in _by_person(connection, directory, which):
        let_others_run()
        rows = connection.execute(best, {"profiles": person.ids}).all()
        yield LadderTotal(person, total_record(_record(*night) for night in rows), nights)


def _by_person(
    connection: Connection, directory: PlayerDirectory, which: ColumnElement[bool], *sums: ColumnElement[int]
) -> Iterator[tuple[Person, int, list[tuple[int, ...]]]]:
    """Yield everyone who played, with the number of their nights, and the sums for each of their profiles."""
    # Naming every player makes SQLite read each one's games where they lie together, and so spares it a long sort.
    query = select(_games.player, _NIGHTS, *sums).where(_games.player.in_(select(player.c.id)), which)
    by_profile = {row[0]: row[1:] for row in connection.execute(query.group_by(_games.player)).all()}
    for person in directory.everyone:
        played = {profile_id: by_profile[profile_id] for profile_id in person.ids if profile_id in by_profile}
        if played:
            nights = {profile_id: row[0] for profile_id, row in played.items()}
            yield person, _nights_in_all(connection, nights, which), [row[1:] for row in played.values()]


def _nights_in_all(connection: Connection, by_profile: dict[str, int], which: ColumnElement[bool]) -> int:
    """Return a person's nights, given each profile's. Two that have been merged may each have games on one night."""
    main, *others = sorted(by_profile, key=lambda profile_id: -by_profile[profile_id])
    if not others:
        return by_profile[main]
    # As one statement this is fifty times slower: SQLite reads the whole season for each of the other days.
    days = select(_games.date).where(which).distinct()
    other_days = set(connection.scalars(days.where(_games.player.in_(others))))
    shared_days = connection.scalars(days.where(_games.player == main, _games.date.in_(other_days))).all()
    return by_profile[main] + len(other_days) - len(shared_days)


def _record(games: int, won: int, margin: int) -> WinLoss:
    return WinLoss(games, won, games * TWELFTHS - won, margin)
