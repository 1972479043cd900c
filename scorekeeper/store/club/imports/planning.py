"""Reading a file of results against what the club has, to see what importing it would add. Nothing is written."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from sqlalchemy import Connection, func, select

from scorekeeper.club.imports.found import FoundGame
from scorekeeper.club.imports.matching import Identify, KnownGames, game_key, identifier
from scorekeeper.club.imports.newcomers import MAX_NEW_NAMES, NewName, new_names, without_chains
from scorekeeper.club.people import PlayerDirectory
from scorekeeper.club.slips import ResultVersion
from scorekeeper.core.codec import from_stored_json
from scorekeeper.core.errors import FileError
from scorekeeper.core.names import name_key
from scorekeeper.core.progress import OnProgress, part_of, with_progress
from scorekeeper.formats.results.dates import DateOrder
from scorekeeper.formats.results.reading import FoundResults, read_results_file
from scorekeeper.store.club.hiding import shown_results
from scorekeeper.store.club.imports import last_read
from scorekeeper.store.club.players import read_directory, read_profile_ids
from scorekeeper.store.db.database import reading, today
from scorekeeper.store.schema.club import club_import, club_result
from scorekeeper.store.schema.games import game

# Changes whenever a result is added or removed on some days, or an import is saved or taken back.
ResultsMark = tuple[int, list[str]]


@dataclass(frozen=True)
class ImportChoices:
    """What the organiser has said about a file."""

    order: DateOrder | None = None
    meanings: dict[str, list[str]] = field(default_factory=dict)  # By the id of the columns.
    same_as: dict[str, str] = field(default_factory=dict)  # For a new name, the name of the person whom it means.
    recent_are_members: bool = True


class ImportPlan(NamedTuple):
    file: FoundResults
    directory: PlayerDirectory
    profile_ids: dict[str, str]  # By the key of each name that the club knows.
    names: list[NewName]  # All those in the file that find nobody.
    new_games: list[FoundGame]
    new_people: list[NewName]  # Each with the games of any names that are the same as theirs.
    misspellings: dict[str, str]  # For a new name, the name of the person whom it will be merged into.
    mark: ResultsMark


def plan_import(data: bytes, choices: ImportChoices, on_progress: OnProgress, *, to_show: bool = False) -> ImportPlan:
    """Return what a file would add. With `to_show`, what was read is kept for the next plan of the same file."""
    with reading() as connection:
        directory, profile_ids = read_directory(connection), read_profile_ids(connection)
    same_as = without_chains(choices.same_as)
    identify = identifier(directory, same_as)
    reading_file = part_of(on_progress, 0, 0.8)
    who_is_who = frozenset((name, person.id) for person in directory.everyone for name in person.names)
    key = last_read.reading_key(data, choices.order, repr(choices.meanings), repr(same_as), who_is_who, today())
    file = last_read.take_reading(key) or read_results_file(
        data, identify, today(), order=choices.order, meanings=choices.meanings, on_progress=reading_file
    )
    if to_show:
        last_read.keep_reading(key, file)
    names = new_names(with_progress(file.games, part_of(on_progress, 0.8, 0.85), every=2_000), directory)
    if len(names) > MAX_NEW_NAMES:
        raise FileError(f"The file has more than {MAX_NEW_NAMES:,} new names, which is the limit.")
    with reading() as connection:
        mark = results_mark(connection, file.games)
        known = _known_games(connection, file.games, identify, part_of(on_progress, 0.85, 0.95))
    new_games = list(known.new_among(with_progress(file.games, part_of(on_progress, 0.95, 1)), identify))

    playing = set(map(identify, {seat.name for each in new_games for seat in each.seats}))
    meant = {name_key(name): other for name, other in same_as.items()}
    misspellings = {new.name: meant[name_key(new.name)] for new in names if name_key(new.name) in meant}
    people: dict[str, NewName] = {}
    for new in names:
        name = misspellings.get(new.name, new.name)
        if identify(name) in playing and not directory.find(name):
            own = people.get(identify(name), NewName(name, 0, ""))
            people[identify(name)] = NewName(own.name, own.games + new.games, max(own.last_played, new.last_played))
    misspellings = {
        name: other for name, other in misspellings.items() if directory.find(other) or identify(other) in people
    }
    return ImportPlan(file, directory, profile_ids, names, new_games, list(people.values()), misspellings, mark)


def results_mark(connection: Connection, games: Sequence[FoundGame]) -> ResultsMark:
    """Return the mark for the days from the first of these games to the last. It counts hidden results too."""
    days = club_result.c.date.between(games[0].date, games[-1].date) if games else club_result.c.date == ""
    count = connection.scalar(select(func.count()).select_from(club_result).where(days))
    return count or 0, sorted(connection.scalars(select(club_import.c.id)))


def _known_games(
    connection: Connection,
    games: Sequence[FoundGame],
    identify: Identify,
    on_progress: OnProgress,
) -> KnownGames:
    """Return the results that the file's games could be.

    A result is known by what it is now, unless it was typed and taken back. One that was imported is also known by what
    its file said, so that importing the file again does not undo a correction, or bring it back.
    """
    known = KnownGames()
    if not games:
        return known
    if any(each.game_id for each in games):
        known.recorded_games.update(connection.scalars(select(game.c.id)))
    directory = read_directory(connection)
    result = club_result.c
    is_imported = result.import_id.is_not(None)
    shown = shown_results(connection)
    stands = result.date.between(games[0].date, games[-1].date) & (is_imported | (result.state != "taken-back"))
    present = connection.execute(select(result.id, result.date, result.scores).where(stands, shown))
    for rows in present.partitions(100):
        on_progress(0)
        for result_id, date, scores in rows:
            known.add(result_id, game_key(date, ((directory[profile].id, score) for profile, _, score, *_ in scores)))
    was_changed = func.json_array_length(result.history) > 1
    changed = select(result.id, result.history).where(is_imported, was_changed, shown)
    for result_id, history in connection.execute(changed):
        first = from_stored_json(list[ResultVersion], history, "history")[0]
        known.add(result_id, game_key(first.date, zip(map(identify, first.names), first.scores, strict=True)))
    return known
