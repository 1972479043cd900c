"""Ladders, added up by the database."""

from collections.abc import Iterator

from sqlalchemy import ColumnElement, Connection, bindparam, func, select

from scorekeeper.club.ladder import Ladder, LadderRow, LadderTotal, Season, rank_ladder
from scorekeeper.club.people import PlayerDirectory
from scorekeeper.core.ranking import TWELFTHS, WinLoss, total_record
from scorekeeper.store.club.counted_games import during
from scorekeeper.store.club.players import read_directory
from scorekeeper.store.club.ratings.reading import read_ratings, reading_ratings
from scorekeeper.store.schema.club import player_game
from scorekeeper.store.schema.games import player

_games = player_game.c
_NIGHTS = func.count(_games.date.distinct())
_RECORD = (func.count(), func.sum(_games.won), func.sum(TWELFTHS - _games.won), func.sum(_games.margin))
_OF_PERSON = _games.player.in_(bindparam("profiles", expanding=True))


def ladder_of(season: Season) -> Ladder:
    with reading_ratings() as connection:
        rows = read_ladder(connection, read_directory(connection), season)
        return Ladder(season, rows, read_ratings(connection, season.last_day))


def read_ladder(
    connection: Connection, directory: PlayerDirectory, season: Season, *conditions: ColumnElement[bool]
) -> list[LadderRow]:
    """Return the rows of a season's ladder, from those of its games that meet the conditions."""
    return rank_ladder(_totals(connection, directory, season, (during(season), *conditions)), season)


def _totals(
    connection: Connection, directory: PlayerDirectory, season: Season, which: tuple[ColumnElement[bool], ...]
) -> Iterator[LadderTotal]:
    # Naming every player makes SQLite read each one's games where they lie together, and so spares it a long sort.
    sums = select(_games.player, _NIGHTS, *_RECORD).where(_games.player.in_(select(player.c.id)), *which)
    by_profile = {row[0]: (row[1], WinLoss(*row[2:])) for row in connection.execute(sums.group_by(_games.player))}
    nights_of_person = select(_NIGHTS).where(_OF_PERSON, *which)
    _, won, lost, margin = _RECORD
    best_nights = select(*_RECORD).where(_OF_PERSON, *which).group_by(_games.date)
    best_nights = best_nights.order_by(won.desc(), lost, margin.desc()).limit(season.nights)  # As `WinLoss.order`.

    for person in directory.everyone:
        if not (parts := [by_profile[profile_id] for profile_id in person.ids if profile_id in by_profile]):
            continue
        theirs = {"profiles": person.ids}
        # Two profiles that have been merged may each have games on one night.
        nights = connection.execute(nights_of_person, theirs).scalar_one() if len(parts) > 1 else parts[0][0]
        records = [record for _, record in parts]
        if season.method == "best-nights" and nights > season.nights:
            records = [WinLoss(*night) for night in connection.execute(best_nights, theirs)]
        yield LadderTotal(person, total_record(records), nights)
