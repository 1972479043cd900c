"""The imports that were saved: listing them, and taking one back."""

from typing import NamedTuple

from sqlalchemy import Connection, delete, func, select, union, update

from scorekeeper.club.people import PlayerUse
from scorekeeper.core.errors import NotFoundError
from scorekeeper.store.club.hiding import ID_START_LENGTH, HiddenImport, write_hidden
from scorekeeper.store.club.imports.clearing import one_import_at_a_time
from scorekeeper.store.club.outdating import outdate_figures
from scorekeeper.store.club.player_uses import read_uses
from scorekeeper.store.db.database import reading, writing
from scorekeeper.store.schema.club import attendance, club_import, club_result, club_sitting, given_rating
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
    """Hide an import's results, and the people whom only it brought and nobody has worked on since.

    A recount of one of its results is kept, as a recount of nothing.
    Afterwards call `clear_abandoned_import`, which deletes what is hidden, and `catch_up`.
    """
    is_its = club_result.c.import_id == import_id
    its_result = select(club_result.c.id).where(is_its)
    with one_import_at_a_time(), writing() as connection:
        saved = _read_saved(connection, import_id)
        # A correction may have moved a result to another day.
        days = [connection.scalar(select(end(club_result.c.date)).where(is_its)) or "" for end in (func.min, func.max)]
        outdate_figures(connection, *days)
        recounted = its_result.where(club_result.c.id == recount.c.result_id).exists()
        connection.execute(update(recount).where(recounted).values(result_id=None))
        connection.execute(
            delete(club_sitting).where(its_result.where(club_result.c.id == club_sitting.c.result_id).exists())
        )
        connection.execute(delete(club_import).where(club_import.c.id == import_id))
        hidden = HiddenImport(import_id, connection.scalars(its_result.limit(1)).one()[:ID_START_LENGTH], [])
        write_hidden(connection, hidden)  # From here on, its results keep nobody on the club's list.
        merges = dict(connection.execute(select(player.c.id, player.c.merged_into)).all())
        remaining = merges.keys() & saved.profiles
        leaving = _unneeded(connection, remaining - _taken_in(connection), merges)
        unlisted = {"listed": False, "guest": True, "retired": False, "merged_into": None}
        connection.execute(update(player).where(player.c.id.in_(leaving)).values(unlisted))
        write_hidden(connection, hidden._replace(profiles=sorted(leaving)))
        _hand_on_profiles(connection, saved, remaining - leaving)
    return TakenBack(saved.results, sum(merges[profile_id] is None for profile_id in leaving))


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


def _unneeded(connection: Connection, profile_ids: set[str], merges: dict[str, str | None]) -> set[str]:
    """Return those of the profiles that have no use but merges, and into which no profile that stays is merged."""
    unneeded = profile_ids - read_uses(connection, profile_ids, apart_from=PlayerUse.MERGE).keys()
    for profile_id in merges.keys() - unneeded:
        kept = merges[profile_id]
        while kept:
            unneeded.discard(kept)
            kept = merges[kept]
    return unneeded


def _hand_on_profiles(connection: Connection, saved: SavedImport, staying: set[str]) -> None:
    """Let later imports answer for the people who stay, so that those people go when the last of them does."""
    later = select(club_import.c.id, club_import.c.profiles).where(club_import.c.created_at >= saved.created_at)
    for import_id, profiles in connection.execute(later).all():
        handed_on = sorted(staying.union(profiles))
        connection.execute(update(club_import).where(club_import.c.id == import_id).values(profiles=handed_on))
