"""What refers to a profile, and so keeps it from being deleted."""

from collections.abc import Collection, Iterator

from sqlalchemy import Connection, Text, cast, select

from scorekeeper.club.people import PlayerUse
from scorekeeper.store.club.hiding import shown_games, shown_results
from scorekeeper.store.schema.club import club_result, club_sitting, player_game
from scorekeeper.store.schema.games import player, seat
from scorekeeper.store.schema.tournament import event


def read_uses(
    connection: Connection, profile_ids: Collection[str], apart_from: PlayerUse | None = None
) -> dict[str, PlayerUse]:
    """Return one use for each of these profiles that has any. The slower searches are made only if they are needed."""
    uses: dict[str, PlayerUse] = {}
    unused = set(profile_ids)
    for use, find_profiles in _SEARCHES.items():
        if unused and use is not apart_from:
            found = unused.intersection(find_profiles(connection))
            uses |= dict.fromkeys(found, use)
            unused -= found
    return uses


def on_the_ladder(connection: Connection) -> Iterator[str]:
    has_played = (
        select(player_game.c.player).where(player_game.c.player == player.c.id, shown_games(connection)).exists()
    )
    yield from connection.scalars(select(player.c.id).where(has_played))


def _in_games(connection: Connection) -> Iterator[str]:
    has_sat = select(seat.c.player_id).where(seat.c.player_id == player.c.id).exists()
    yield from connection.scalars(select(player.c.id).where(has_sat))


def _in_merges(connection: Connection) -> Iterator[str]:
    for merge in connection.execute(select(player.c.id, player.c.merged_into).where(player.c.merged_into.is_not(None))):
        yield from merge


def _in_other_results(connection: Connection) -> Iterator[str]:
    others = select(club_result.c.scores).where(club_result.c.state != "counts", shown_results(connection))
    for scores in connection.scalars(others):
        yield from (profile_id for profile_id, *_ in scores)


def _at_tables(connection: Connection) -> Iterator[str]:
    for players in connection.scalars(select(club_sitting.c.players)):
        yield from players


def _in_events(connection: Connection) -> Iterator[str]:
    """Yield every string in every event, and so its entrants' ids. Decoding each event would hold up the turns."""
    for state in connection.scalars(select(cast(event.c.state, Text))):
        yield from state.split('"')


_SEARCHES = {
    PlayerUse.LADDER: on_the_ladder,
    PlayerUse.GAME: _in_games,
    PlayerUse.MERGE: _in_merges,
    PlayerUse.RESULT: _in_other_results,
    PlayerUse.TABLE: _at_tables,
    PlayerUse.EVENT: _in_events,
}
