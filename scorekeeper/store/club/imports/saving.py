"""Storing a file's new games and people, in short writes. They are hidden until the last: see `hiding`."""

import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, func, insert, select, update

from scorekeeper.club.imports.found import FoundGame, RowLog
from scorekeeper.club.people import Profile
from scorekeeper.club.results import ClubResult, PlayerGame, PlayerScore, details_of
from scorekeeper.club.slips import ResultVersion
from scorekeeper.core.codec import to_json_text
from scorekeeper.core.errors import ConflictError, StorageError
from scorekeeper.core.names import name_key
from scorekeeper.core.progress import OnProgress, part_of, with_progress
from scorekeeper.store.access.links import Link
from scorekeeper.store.club.hiding import ID_START_LENGTH, HiddenImport, read_hidden, write_hidden
from scorekeeper.store.club.imports import clearing
from scorekeeper.store.club.imports.planning import (
    ImportChoices,
    ImportPlan,
    plan_import,
    results_mark,
)
from scorekeeper.store.club.outdating import outdate_figures
from scorekeeper.store.club.players import add_profiles, read_profile_ids
from scorekeeper.store.db.bulk import insert_rows
from scorekeeper.store.db.database import new_id, now, today, writing
from scorekeeper.store.schema.club import club_import, club_result, player_game
from scorekeeper.store.schema.games import player

_ATTEMPTS = 3
_RESULT_COLUMNS = ("id", "date", "created_at", "state", "scores", "tiles", "history", "import_id")


class ImportCounts(NamedTuple):
    import_id: str | None  # None if nothing was new.
    added: int
    known: int
    new_people: list[str]
    log: RowLog
    passed_over: list[str]  # The sheets on which no games were looked for.


class _OvertakenError(Exception):
    """Someone changed the club's results or people while the file was being read."""


def import_results(
    data: bytes,
    file_name: str,
    choices: ImportChoices,
    by: Link,
    *,
    check: Callable[[ImportPlan], None],
    on_progress: OnProgress,
) -> ImportCounts:
    """Store the games of a file that the club lacks, unless `check` refuses the plan. Call `catch_up` afterwards."""
    for _ in range(_ATTEMPTS):
        with clearing.one_import_at_a_time():
            plan = plan_import(data, choices, part_of(on_progress, 0, 0.5))
            check(plan)
            try:
                import_id = (
                    _save(plan, file_name, choices, by, part_of(on_progress, 0.5, 1)) if plan.new_games else None
                )
            except _OvertakenError:
                continue
        added, names = len(plan.new_games), [new.name for new in plan.new_people]
        return ImportCounts(import_id, added, len(plan.file.games) - added, names, plan.file.log, plan.file.passed_over)
    raise ConflictError(
        "stale", "Other results kept arriving while the file was read, so nothing was saved. Try again."
    )


def _save(plan: ImportPlan, file_name: str, choices: ImportChoices, by: Link, on_progress: OnProgress) -> str:
    """Store what the plan adds, and return the import's id. If anything stops that, delete what was stored."""
    saver = _Saver(plan, _new_profiles(plan, choices), by)
    try:
        saver.begin()
        saver.store_games(on_progress)
        saver.finish(file_name)
    except Exception:
        with suppress(StorageError):  # It stays hidden, until the next start or the next import.
            clearing.clear_hidden_import()
        raise
    return saver.hidden.id


class _Saver:
    """The writes of one import. Each raises `_OvertakenError` if what it counts on has changed since the plan."""

    def __init__(self, plan: ImportPlan, new_profiles: list[Profile], by: Link) -> None:
        self.hidden = HiddenImport(new_id(), new_id()[:ID_START_LENGTH], [profile.id for profile in new_profiles])
        self._plan, self._by, self._time = plan, by, now()
        self._new_profiles = {name_key(profile.name): profile for profile in new_profiles}
        self._profile_ids = plan.profile_ids | {key: profile.id for key, profile in self._new_profiles.items()}
        self._profile_of = cache(lambda name: self._profile_ids[name_key(name)])
        self._playing: set[str] = set()

    def begin(self) -> None:
        """Hide the import, and store its new names, as yet unlisted and unmerged."""
        unlisted = [Profile(each.id, each.name, listed=False) for each in self._new_profiles.values()]
        with writing() as connection:
            if read_hidden(connection) or read_profile_ids(connection).keys() & self._new_profiles.keys():
                raise _OvertakenError
            write_hidden(connection, self.hidden)
            add_profiles(connection, unlisted)

    def store_games(self, on_progress: OnProgress) -> None:
        games = self._plan.new_games
        results: list[Sequence[object]] = []
        player_games: list[Sequence[object]] = []
        playing: set[str] = set()
        for number, game in enumerate(with_progress(games, on_progress, every=20)):
            # The games of a day are in the order of their ids. Ids in order are also much quicker to index.
            result = _result(f"{self.hidden.id_start}{number:06x}", game, self._profile_of)
            scores, history = json.dumps(result.scores), to_json_text([_first_version(result, self._time, self._by)])
            results.append((result.id, game.date, self._time, game.state, scores, False, history, self.hidden.id))
            if game.state == "counts":
                player_games += [(*each, self._time) for each in result.player_games]
            playing.update(each.player for each in result.scores)
            if len(results) == clearing.RESULTS_AT_ONCE or number == len(games) - 1:
                self._store_rows(results, player_games, playing)
                results, player_games, playing = [], [], set()

    def _store_rows(
        self, results: list[Sequence[object]], player_games: list[Sequence[object]], playing: set[str]
    ) -> None:
        with writing() as connection:
            still_here = connection.scalar(select(func.count()).where(player.c.id.in_(playing)))
            if read_hidden(connection) != self.hidden or still_here != len(playing):
                raise _OvertakenError
            insert_rows(connection, club_result.name, _RESULT_COLUMNS, results)
            insert_rows(connection, player_game.name, (*PlayerGame._fields, "created_at"), player_games)
        self._playing |= playing

    def finish(self, file_name: str) -> None:
        """Make the whole import appear."""
        games = self._plan.new_games
        about = {"id": self.hidden.id, "file_name": file_name, "created_at": self._time, "results": len(games)}
        days = {"first_day": games[0].date, "last_day": games[-1].date}
        with writing() as connection:
            self._check_not_overtaken(connection)
            self._list_players(connection)
            connection.execute(insert(club_import), about | days | {"profiles": self.hidden.profiles})
            write_hidden(connection, None)
            outdate_figures(connection, games[0].date, games[-1].date)

    def _check_not_overtaken(self, connection: Connection) -> None:
        results_before, imports_before = self._plan.mark
        expected_mark = results_before + len(self._plan.new_games), imports_before
        is_name_gone = not self._profile_ids.items() <= read_profile_ids(connection).items()
        is_name_taken = connection.scalar(
            select(player.c.id).where(player.c.id.in_(self.hidden.profiles), player.c.listed)
        )
        if is_name_gone or is_name_taken or read_hidden(connection) != self.hidden:
            raise _OvertakenError
        if results_mark(connection, self._plan.file.games) != expected_mark:
            raise _OvertakenError

    def _list_players(self, connection: Connection) -> None:
        """Put on the club's list the new names, and those whom only imported game files had named."""
        everyone, new = self._plan.directory.everyone, self._new_profiles.values()
        unlisted = [each.id for each in everyone if not each.listed and self._playing.intersection(each.ids)]
        connection.execute(update(player).where(player.c.id.in_(unlisted + self.hidden.profiles)).values(listed=True))
        members = [each.id for each in new if not each.guest]
        connection.execute(update(player).where(player.c.id.in_(members)).values(guest=False))
        if merges := [{"profile": each.id, "merged_into": each.merged_into} for each in new if each.merged_into]:
            connection.execute(update(player).where(player.c.id == bindparam("profile")), merges)


def _new_profiles(plan: ImportPlan, choices: ImportChoices) -> list[Profile]:
    """Return a profile for each new person, and then one for each misspelling, merged into the person whom it means."""
    people = {
        name_key(new.name): Profile(new_id(), new.name, not (choices.recent_are_members and new.played_lately(today())))
        for new in plan.new_people
    }
    misspellings = [
        Profile(new_id(), name, merged_into=(plan.directory.find(meant) or people[name_key(meant)]).id)
        for name, meant in plan.misspellings.items()
    ]
    return [*people.values(), *misspellings]


def _result(result_id: str, game: FoundGame, profile_of: Callable[[str], str]) -> ClubResult:
    scores = [
        PlayerScore(profile_of(name), name, score, place, details.plays, details.handicap, details.bingos)
        for name, score, place, details in game.seats
    ]
    return ClubResult(result_id, game.date, tuple(scores), game.state)


def _first_version(result: ClubResult, time: str, by: Link) -> ResultVersion:
    names, scores = [each.name for each in result.scores], [each.score for each in result.scores]
    has_details = any(each.plays or each.handicap or each.bingos is not None for each in result.scores)
    details = details_of(result.scores) if has_details else ()  # The test spares most games a slow call.
    return ResultVersion(time, by.role, by.id, result.state, result.date, names, scores, details)
