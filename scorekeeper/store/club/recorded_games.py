"""The club's recorded games: which of them count, and keeping each one's result in line with it."""

from collections.abc import Sequence
from typing import Literal

from sqlalchemy import Connection, select, update

from scorekeeper.club.results import ClubResult, PlayerScore, finishing_places, notable_plays
from scorekeeper.core.errors import ForbiddenError, RuleError
from scorekeeper.game.game import Game
from scorekeeper.store.access.links import Link
from scorekeeper.store.club.night_rows import resume_table
from scorekeeper.store.club.players import lock_club, person_id, seated_profiles
from scorekeeper.store.club.result_rows import delete_result, write_result
from scorekeeper.store.db.database import new_id, reading, writing
from scorekeeper.store.games.loading import StoredGame, read_game
from scorekeeper.store.schema.club import club_result, club_sitting
from scorekeeper.store.schema.games import game as game_table
from scorekeeper.store.schema.games import player

# A game is set aside when a club night gives up on it, or takes typed scores in its place.
Use = Literal["counts", "friendly", "imported", "set-aside"]


def follow_game(connection: Connection, stored: StoredGame) -> None:
    """Bring the result into line with the game, in its entry's transaction."""
    count_game(connection, stored.id, stored.game, stored.scores, stored.winners)


def count_game(connection: Connection, game_id: str, game: Game, scores: Sequence[int], winners: Sequence[int]) -> None:
    date, use = connection.execute(
        select(game_table.c.date, game_table.c.club_use).where(game_table.c.id == game_id)
    ).one()
    result_id = connection.scalar(select(club_result.c.id).where(club_result.c.game_id == game_id))
    players = seated_profiles(connection, game_id)
    if winners and use in ("counts", "friendly") and not _obstacle(connection, game, players):
        parts = tuple(
            PlayerScore(players[seat], game.setup.name(seat), scores[seat], place, notable_plays(game, seat))
            for seat, place in enumerate(finishing_places(scores, winners))
        )
        tiles = game.state.board_known and bool(game.state.board)
        write_result(connection, ClubResult(result_id or new_id(), date, parts, use, game_id, tiles))
    elif result_id:
        delete_result(connection, result_id)
        if not winners:
            resume_table(connection, club_sitting.c.game_id == game_id)


def _obstacle(connection: Connection, game: Game, players: Sequence[str]) -> str | None:
    """Why a casual game can never count."""
    if len(players) > len(game.setup.seats):
        return "A team game is not on the ladder."
    if len({person_id(connection, each) for each in players}) < len(players):
        return "A game against oneself is not on the ladder."
    return None


def _bar(connection: Connection, stored: StoredGame) -> str | None:
    """Why a game cannot be made to count as things stand."""
    if stored.event_id:
        return "A tournament game is not on the ladder."
    handed_in = (
        select(club_result.c.id)
        .join(club_sitting)
        .where(club_sitting.c.game_id == stored.id, club_result.c.state != "taken-back")
    )
    if connection.scalar(handed_in):
        return "The scores that its table handed in stand in place of this game."
    return _obstacle(connection, stored.game, seated_profiles(connection, stored.id))


def ladder_status(stored: StoredGame) -> tuple[Use, str | None]:
    """What the game is to the club, and anything that keeps it off the ladder whatever it is marked."""
    with reading() as connection:
        use = connection.scalar(select(game_table.c.club_use).where(game_table.c.id == stored.id))
        return use or "counts", _bar(connection, stored)


def use_game(connection: Connection, game_id: str, use: Use) -> None:
    stored = read_game(connection, game_id, lock=True)
    connection.execute(update(game_table).where(game_table.c.id == game_id).values(club_use=use))
    follow_game(connection, stored)


def mark_game(game_id: str, by: Link, *, friendly: bool) -> None:
    """Make a game friendly, or make it count. An imported game then brings its players onto the club's list."""
    with writing() as connection:
        lock_club(connection)
        stored = read_game(connection, game_id, lock=True)
        if stored.game.signed and by.role != "director":
            raise ForbiddenError("Only the director can change whether a signed game counts.")
        if bar := _bar(connection, stored):
            raise RuleError("not-on-ladder", bar)
        connection.execute(
            update(player).where(player.c.id.in_(seated_profiles(connection, game_id))).values(listed=True)
        )
        use_game(connection, game_id, "friendly" if friendly else "counts")
