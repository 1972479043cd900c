"""Deleting the hidden import in short steps: one that was taken back, or one that stopped before it was whole."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from sqlalchemy import delete, select

from scorekeeper.core.errors import StorageError
from scorekeeper.store.club.hiding import HiddenImport, read_hidden, write_hidden
from scorekeeper.store.club.members import delete_unused
from scorekeeper.store.db.database import data_folder, reading, writing
from scorekeeper.store.db.folder import LockHeldError, holding_lock
from scorekeeper.store.schema.club import club_result, player_game
from scorekeeper.store.schema.games import player

RESULTS_AT_ONCE = 1_000  # How many one write stores or deletes.
_PEOPLE_AT_ONCE = 100  # Each may have a rating for every night of many years.
_WAIT_SECONDS = 120


@contextmanager
def one_import_at_a_time(wait: float = _WAIT_SECONDS) -> Iterator[None]:
    """Wait until no other process is saving or deleting an import. The block begins with none hidden."""
    with holding_lock(data_folder(), "results", wait=wait, refusal="Another import is under way. Try again later."):
        clear_hidden_import()
        yield


def clear_abandoned_import() -> None:
    """Delete the hidden import, unless someone is still at work on it. If that fails, it only stays hidden."""
    with reading() as connection:
        if read_hidden(connection) is None:
            return
    with suppress(LockHeldError, StorageError), one_import_at_a_time(wait=0):
        pass


def clear_hidden_import() -> None:
    """Delete the hidden import, if there is one. Call it only within `one_import_at_a_time`."""
    with reading() as connection:
        if (hidden := read_hidden(connection)) is None:
            return
    while _delete_some_results(hidden):
        pass
    for start in range(0, len(hidden.profiles), _PEOPLE_AT_ONCE):
        # Whoever has been put on the club's list since is wanted there.
        unlisted = player.c.id.in_(hidden.profiles[start : start + _PEOPLE_AT_ONCE]) & ~player.c.listed
        with writing() as connection:
            delete_unused(connection, connection.scalars(select(player.c.id).where(unlisted)).all())
    with writing() as connection:
        if read_hidden(connection) == hidden:
            write_hidden(connection, None)


def _delete_some_results(hidden: HiddenImport) -> int:
    """Return how many went. None does if the import was finished meanwhile, by a server on another machine."""
    some = select(club_result.c.id).where(club_result.c.import_id == hidden.id).limit(RESULTS_AT_ONCE)
    with reading() as connection:
        ids = connection.scalars(some).all()
    with writing() as connection:
        if read_hidden(connection) != hidden:
            return 0
        connection.execute(delete(player_game).where(player_game.c.result_id.in_(ids)))
        return connection.execute(delete(club_result).where(club_result.c.id.in_(ids))).rowcount
