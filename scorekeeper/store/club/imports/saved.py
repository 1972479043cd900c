"""The imports that were saved: listing them, and taking one back."""

from typing import NamedTuple

from sqlalchemy import Connection, delete, func, select, union, update

from scorekeeper.core.errors import NotFoundError
from scorekeeper.store.club.members import delete_unused
from scorekeeper.store.club.outdating import outdate_figures
from scorekeeper.store.db.database import reading, writing
from scorekeeper.store.schema.club import attendance, club_import, club_result, club_sitting, given_rating, player_game
from scorekeeper.store.schema.desk import recount
from scorekeeper.store.schema.games import former_name, player


class SavedImport(NamedTuple):
    id: str
    file_name: str
    created_at: str
    results: int
    first_day: str
    last_day: str
    profiles: list[str]


class TakenBack(NamedTuple):
    results: int
    people: int


def saved_imports() -> list[SavedImport]:
    """Return them all, the latest first."""
    with reading() as connection:
        return list(
            map(SavedImport._make, connection.execute(select(club_import).order_by(club_import.c.created_at.desc())))
        )


def get_saved(import_id: str) -> SavedImport:
    with reading() as connection:
        return _read_saved(connection, import_id)


def count_changed(import_id: str) -> int:
    """Return how many of an import's results have been corrected or taken back since."""
    changed = (club_result.c.import_id == import_id) & (func.json_array_length(club_result.c.history) > 1)
    with reading() as connection:
        return connection.scalar(select(func.count()).select_from(club_result).where(changed)) or 0


def take_import_back(import_id: str) -> TakenBack:
    """Delete an import's results, and the people whom only it brought and nobody has worked on since.

    A recount of one of its results is kept, as a recount of nothing. Call `catch_up` afterwards.
    """
    is_its = club_result.c.import_id == import_id
    its_results = select(club_result.c.id).where(is_its)
    with writing() as connection:
        saved = _read_saved(connection, import_id)
        days = select(func.min(club_result.c.date), func.max(club_result.c.date)).where(is_its)
        first_day, last_day = connection.execute(days).one()  # A correction may have moved a result.
        connection.execute(update(recount).where(recount.c.result_id.in_(its_results)).values(result_id=None))
        connection.execute(delete(club_sitting).where(club_sitting.c.result_id.in_(its_results)))
        connection.execute(delete(player_game).where(player_game.c.result_id.in_(its_results)))
        results = connection.execute(delete(club_result).where(is_its)).rowcount
        connection.execute(delete(club_import).where(club_import.c.id == import_id))
        outdate_figures(connection, first_day, last_day)
        its_own = set(saved.profiles) - _taken_in(connection)
        _delete_unused_misspellings(connection, its_own)
        people = delete_unused(connection, its_own)
        _hand_on_profiles(connection, saved)
    return TakenBack(results, people)


def _read_saved(connection: Connection, import_id: str) -> SavedImport:
    row = connection.execute(select(club_import).where(club_import.c.id == import_id)).first()
    if row is None:
        raise NotFoundError("There is no such import. It may have been taken back.")
    return SavedImport._make(row)


def _taken_in(connection: Connection) -> set[str]:
    """Return the profiles on which the organiser has spent work: a rating, a group, a new name or a tick on a night."""
    return set(
        connection.scalars(
            union(
                select(given_rating.c.player),
                select(player.c.id).where(player.c.group_name != ""),
                select(former_name.c.player_id),
                select(attendance.c.player_id),
            )
        )
    )


def _delete_unused_misspellings(connection: Connection, profile_ids: set[str]) -> None:
    """Delete those of the profiles that are merged into another, and have no other use than that merge."""
    merged = select(player.c.id, player.c.merged_into).where(player.c.merged_into.is_not(None))
    while True:
        merges = {row.id: row.merged_into for row in connection.execute(merged)}
        outermost = (merges.keys() & profile_ids) - set(merges.values())
        connection.execute(update(player).where(player.c.id.in_(outermost)).values(merged_into=None))
        deleted = delete_unused(connection, outermost)
        for profile_id in outermost:
            connection.execute(update(player).where(player.c.id == profile_id).values(merged_into=merges[profile_id]))
        if not deleted:
            return


def _hand_on_profiles(connection: Connection, saved: SavedImport) -> None:
    """Let later imports answer for the people who stay, so that those people go when the last of them does."""
    staying = set(saved.profiles).intersection(connection.scalars(select(player.c.id)))
    later = select(club_import.c.id, club_import.c.profiles).where(club_import.c.created_at >= saved.created_at)
    for import_id, profiles in connection.execute(later).all():
        handed_on = sorted(staying.union(profiles))
        connection.execute(update(club_import).where(club_import.c.id == import_id).values(profiles=handed_on))
