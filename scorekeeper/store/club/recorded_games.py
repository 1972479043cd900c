"""The club's recorded games: which of them count, and keeping each one's result in line with it."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection, delete, select, update

from scorekeeper.club.results import ClubResult, ClubUse, LadderObstacle, recorded_scores, seating_obstacle
from scorekeeper.club.slips import check_day_played
from scorekeeper.core.errors import ForbiddenError, RuleError
from scorekeeper.game.game import Game
from scorekeeper.store.access.links import Link
from scorekeeper.store.club import night_rows, players, result_rows
from scorekeeper.store.db.database import new_id, reading, today, writing
from scorekeeper.store.games.loading import StoredGame, read_game
from scorekeeper.store.schema import games
from scorekeeper.store.schema.club import club_result, club_sitting
from scorekeeper.store.schema.desk import recount
from scorekeeper.wording.club.results import LADDER_OBSTACLES


class LadderStatus(NamedTuple):
    use: ClubUse
    obstacle: LadderObstacle | None
    date: str  # The day on which it counts, or would. Empty if its file gives none, until someone does.


def follow_game(connection: Connection, stored: StoredGame) -> None:
    """Bring a game's result into line with it, in the transaction of the entry that changed it."""
    count_game(connection, stored.id, stored.game, stored.scores, stored.winners)


def count_game(connection: Connection, game_id: str, game: Game, scores: Sequence[int], winners: Sequence[int]) -> None:
    """Store the result of a finished game that belongs to the club. Of any other game, remove the result."""
    query = select(games.game.c.date, games.game.c.club_use).where(games.game.c.id == game_id)
    date, use = connection.execute(query).one()
    result_id = connection.scalar(select(club_result.c.id).where(club_result.c.game_id == game_id))
    profiles = players.seated_profiles(connection, game_id)
    if winners and use in ("counts", "friendly") and not _seating_obstacle(connection, game, profiles):
        by_seat = recorded_scores(game, profiles, scores, winners)
        tiles = game.state.board_known and bool(game.state.board)
        result_rows.write_result(connection, ClubResult(result_id or new_id(), date, by_seat, use, game_id, tiles))
    elif result_id:
        result_rows.stop_counting(connection, result_id)
        connection.execute(delete(club_result).where(club_result.c.id == result_id))
        if not winners:
            night_rows.resume_table(connection, club_sitting.c.game_id == game_id)


def _seating_obstacle(connection: Connection, game: Game, profiles: Sequence[str]) -> LadderObstacle | None:
    people = [players.person_id(connection, profile_id) for profile_id in profiles]
    return seating_obstacle(len(game.setup.seats), people)


def _obstacle(connection: Connection, stored: StoredGame) -> LadderObstacle | None:
    if stored.event_id:
        return "tournament"
    if connection.scalar(select(recount.c.id).where(recount.c.game_id == stored.id)):
        return "recount"
    handed_in = select(club_result.c.id).join(club_sitting).where(club_sitting.c.game_id == stored.id)
    if connection.scalar(handed_in.where(club_result.c.state != "taken-back")):
        return "handed-in"
    return _seating_obstacle(connection, stored.game, players.seated_profiles(connection, stored.id))


def ladder_status(stored: StoredGame) -> LadderStatus:
    with reading() as connection:
        row = connection.execute(select(*games.game.c["club_use", "date"]).filter_by(id=stored.id)).one()
        return LadderStatus(row.club_use, _obstacle(connection, stored), row.date)


def set_club_use(connection: Connection, game_id: str, use: ClubUse) -> None:
    connection.execute(update(games.game).where(games.game.c.id == game_id).values(club_use=use))
    follow_game(connection, read_game(connection, game_id))


def mark_game(game_id: str, by: Link, *, friendly: bool, date: str = "") -> None:
    """Make a game friendly, or make it count. An imported game then brings its players onto the club's list.

    A game whose file gives no date needs a `date`, the first time. Any other game keeps its own.
    """
    with writing() as connection:
        stored = read_game(connection, game_id)
        if stored.game.signed and by.role != "director":
            raise ForbiddenError("Only the director can change whether a signed game counts.")
        if obstacle := _obstacle(connection, stored):
            raise RuleError("not-on-ladder", LADDER_OBSTACLES[obstacle])
        if date and not stored.record.details.date:
            check_day_played(date, today())
            connection.execute(update(games.game).filter_by(id=game_id).values(date=date))
        elif not connection.scalar(select(games.game.c.date).filter_by(id=game_id)):
            raise RuleError("no-date", "This game has no date. Give the day on which it was played.", field="date")
        profiles = players.seated_profiles(connection, game_id)
        connection.execute(update(games.player).where(games.player.c.id.in_(profiles)).values(listed=True))
        set_club_use(connection, game_id, "friendly" if friendly else "counts")
