"""What refers to a profile, and so keeps it from being deleted."""

from collections.abc import Collection, Iterator

from sqlalchemy import Connection, select

from scorekeeper.club.people import PlayerUse
from scorekeeper.store.schema.club import club_result, club_sitting, player_game
from scorekeeper.store.schema.games import player, seat
from scorekeeper.store.schema.tournament import event
from scorekeeper.tournament.event import event_from_json


def read_uses(connection: Connection, profile_ids: Collection[str]) -> dict[str, PlayerUse]:
    """Return one use for each of these profiles that has any. The slower searches are made only if they are needed."""
    uses: dict[str, PlayerUse] = {}
    unused = set(profile_ids)
    for use, find_profiles in _SEARCHES.items():
        if unused:
            found = unused.intersection(find_profiles(connection))
            uses |= dict.fromkeys(found, use)
            unused -= found
    return uses


def on_the_ladder(connection: Connection) -> Iterator[str]:
    has_played = select(player_game.c.player).where(player_game.c.player == player.c.id).exists()
    yield from connection.scalars(select(player.c.id).where(has_played))


def _in_games(connection: Connection) -> Iterator[str]:
    has_sat = select(seat.c.player_id).where(seat.c.player_id == player.c.id).exists()
    yield from connection.scalars(select(player.c.id).where(has_sat))


def _in_merges(connection: Connection) -> Iterator[str]:
    for merge in connection.execute(select(player.c.id, player.c.merged_into).where(player.c.merged_into.is_not(None))):
        yield from merge


def _in_other_results(connection: Connection) -> Iterator[str]:
    for scores in connection.scalars(select(club_result.c.scores).where(club_result.c.state != "counts")):
        yield from (profile_id for profile_id, *_ in scores)


def _at_tables(connection: Connection) -> Iterator[str]:
    for players in connection.scalars(select(club_sitting.c.players)):
        yield from players


def _in_events(connection: Connection) -> Iterator[str]:
    for state in connection.scalars(select(event.c.state)):
        yield from (entrant.player for entrant in event_from_json(state).entrants if entrant.player)


_SEARCHES = {
    PlayerUse.LADDER: on_the_ladder,
    PlayerUse.GAME: _in_games,
    PlayerUse.MERGE: _in_merges,
    PlayerUse.RESULT: _in_other_results,
    PlayerUse.TABLE: _at_tables,
    PlayerUse.EVENT: _in_events,
}
