"""Storing a file's new games and people, all in one short write."""

import json
import secrets
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from sqlalchemy import Connection, insert, update

from scorekeeper.club.imports.found import FoundGame, RowLog
from scorekeeper.club.people import Profile
from scorekeeper.club.results import ClubResult, PlayerGame, PlayerScore, details_of
from scorekeeper.club.slips import ResultVersion
from scorekeeper.core.codec import to_json_text
from scorekeeper.core.errors import ConflictError
from scorekeeper.core.names import name_key
from scorekeeper.core.progress import OnProgress, part_of, with_progress
from scorekeeper.store.access.links import Link
from scorekeeper.store.club.imports.planning import (
    ImportChoices,
    ImportPlan,
    plan_import,
    read_profile_ids,
    results_mark,
)
from scorekeeper.store.club.imports.staging import StagedRows
from scorekeeper.store.club.outdating import outdate_figures
from scorekeeper.store.db.database import new_id, now, staging, today, writing_on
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
        plan = plan_import(data, choices, part_of(on_progress, 0, 0.6))
        check(plan)
        try:
            import_id = _save(plan, file_name, choices, by, part_of(on_progress, 0.6, 1)) if plan.new_games else None
        except _OvertakenError:
            continue
        added, names = len(plan.new_games), [new.name for new in plan.new_people]
        return ImportCounts(import_id, added, len(plan.file.games) - added, names, plan.file.log, plan.file.passed_over)
    raise ConflictError(
        "stale", "Other results kept arriving while the file was read, so nothing was saved. Try again."
    )


def _save(plan: ImportPlan, file_name: str, choices: ImportChoices, by: Link, on_progress: OnProgress) -> str:
    import_id, time = new_id(), now()
    games = plan.new_games
    new_profiles = _new_profiles(plan, choices)
    profile_ids = plan.profile_ids | {name_key(profile.name): profile.id for profile in new_profiles}
    profile_of = cache(lambda name: profile_ids[name_key(name)])
    # The games of a day are in the order of their ids. Ids in order are also much quicker to index.
    id_start = secrets.token_hex(5)
    playing = set(map(profile_of, {seat.name for game in games for seat in game.seats}))
    with staging() as connection:
        results = StagedRows(connection, club_result, _RESULT_COLUMNS)
        player_games = StagedRows(connection, player_game, (*PlayerGame._fields, "created_at"))
        for number, game in enumerate(with_progress(games, on_progress, every=50)):
            result = _result(f"{id_start}{number:06x}", game, profile_of)
            history = to_json_text([_first_version(result, time, by)])
            results.add((result.id, game.date, time, game.state, json.dumps(result.scores), False, history, import_id))
            for each in result.player_games if game.state == "counts" else ():
                player_games.add((*each, time))
        results.flush()
        player_games.flush()
        with writing_on(connection):
            _check_not_overtaken(connection, plan, new_profiles)
            if new_profiles:
                rows = [profile._asdict() | {"name_key": name_key(profile.name)} for profile in new_profiles]
                connection.execute(insert(player), rows)
            _list_players(connection, plan, playing)
            about = {"id": import_id, "file_name": file_name, "created_at": time, "results": len(games)}
            days = {"first_day": games[0].date, "last_day": games[-1].date}
            connection.execute(insert(club_import), about | days | {"profiles": [each.id for each in new_profiles]})
            results.store()
            player_games.store()
            outdate_figures(connection, games[0].date, games[-1].date)
    return import_id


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


def _check_not_overtaken(connection: Connection, plan: ImportPlan, new_profiles: list[Profile]) -> None:
    profile_ids = read_profile_ids(connection)
    is_taken = any(name_key(profile.name) in profile_ids for profile in new_profiles)
    is_gone = not plan.profile_ids.items() <= profile_ids.items()
    if is_taken or is_gone or results_mark(connection, plan.file.games) != plan.mark:
        raise _OvertakenError


def _list_players(connection: Connection, plan: ImportPlan, profile_ids: set[str]) -> None:
    """Put on the club's list those whom only imported game files had named."""
    unlisted = [each.id for each in plan.directory.everyone if not each.listed and profile_ids.intersection(each.ids)]
    connection.execute(update(player).where(player.c.id.in_(unlisted)).values(listed=True))
