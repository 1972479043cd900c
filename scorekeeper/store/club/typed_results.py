"""Results typed as final scores: storing, correcting and taking back. Every version is kept."""

from dataclasses import replace
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, select, update

from scorekeeper.club.people import PlayerDirectory
from scorekeeper.club.results import ClubResult, ClubSlip, PlayerScore, ResultState, finishing_places
from scorekeeper.core.errors import ConflictError, ForbiddenError, NotFoundError, QuestionError, RuleError
from scorekeeper.store.access.links import Link
from scorekeeper.store.club.night_rows import read_night, resume_table
from scorekeeper.store.club.players import lock_club, profile_named, read_directory
from scorekeeper.store.club.recorded_games import use_game
from scorekeeper.store.club.result_rows import read_results, result_from, write_result
from scorekeeper.store.db.database import new_id, now, reading, today, writing
from scorekeeper.store.schema.club import club_result, club_sitting
from scorekeeper.store.schema.games import game

LIKELY_SCORES = range(801)


class Version(NamedTuple):
    """A result as someone left it."""

    time: str
    role: str
    link_id: str | None
    state: ResultState
    date: str
    names: list[str]
    scores: list[int]


class Filed(NamedTuple):
    """A result, with its versions from the first to the one in force."""

    result: ClubResult
    history: list[Version]
    roll: PlayerDirectory

    def open_to(self, by: Link) -> bool:
        """Whether a link may change it: a scorer's may on the day on which it was typed."""
        if not self.history or by.role != "scorer":
            return bool(self.history) and by.role == "director"
        return datetime.fromisoformat(self.history[0].time).astimezone().date().isoformat() == today()


def _filed(connection: Connection, row: Row[Any] | None) -> Filed:
    if row is None:
        raise NotFoundError("There is no such result.")
    return Filed(result_from(row), list(map(Version._make, row.history)), read_directory(connection))


def _read(connection: Connection, result_id: str) -> Filed:
    return _filed(connection, connection.execute(select(club_result).where(club_result.c.id == result_id)).first())


def get_result(result_id: str) -> Filed:
    with reading() as connection:
        return _read(connection, result_id)


def has_results() -> bool:
    with reading() as connection:
        return connection.scalar(select(club_result.c.id).limit(1)) is not None


def latest_typed(most: int) -> tuple[list[ClubResult], PlayerDirectory]:
    """The results typed last, whatever their dates."""
    latest = (
        select(club_result).where(club_result.c.game_id.is_(None)).order_by(club_result.c.created_at.desc()).limit(most)
    )
    with reading() as connection:
        return [result_from(row) for row in connection.execute(latest)], read_directory(connection)


def _scores(connection: Connection, slip: ClubSlip) -> tuple[PlayerScore, ...]:
    parts = zip(slip.names, slip.scores, finishing_places(slip.scores), strict=True)
    return tuple(
        PlayerScore(profile_named(connection, name), name.strip(), score, place) for name, score, place in parts
    )


def _version(value: ClubResult, by: Link) -> Version:
    names, scores = [each.name for each in value.scores], [each.score for each in value.scores]
    return Version(now(), by.role, by.id, value.state, value.date, names, scores)


def _twin(connection: Connection, slip: ClubSlip, roll: PlayerDirectory) -> ClubResult | None:
    """A standing result of the same day, people and scores."""
    typed = {(roll.find(name), score) for name, score in zip(slip.names, slip.scores, strict=True)}
    that_day = read_results(connection, club_result.c.date == slip.date, club_result.c.state != "taken-back")
    return next((each for each in that_day if {(roll[own.player], own.score) for own in each.scores} == typed), None)


def _ask_if_odd(connection: Connection, slip: ClubSlip, roll: PlayerDirectory) -> None:
    if _twin(connection, slip, roll):
        raise QuestionError("same-result", "These people already have a result with these scores on that day.")
    for name, score in zip(slip.names, slip.scores, strict=True):
        if score not in LIKELY_SCORES:
            raise QuestionError("odd-score", f"Did {name} really score {score:,}?")


def add_result(
    slip: ClubSlip, request_id: str, by: Link, *, friendly: bool = False, table_id: str | None = None, ask: bool = False
) -> tuple[ClubResult, bool]:
    """Store a result, and give it and whether it is new. The same request again changes nothing.

    It frees the night's table that is named, or at which just these people sit. With `ask`, a result that looks like
    one already stored, or like a slip of the finger, draws a question.
    """
    slip.check(today())
    state: ResultState = "friendly" if friendly else "counts"
    with writing() as connection:
        lock_club(connection)
        if row := connection.execute(select(club_result).where(club_result.c.request_id == request_id)).first():
            if row.history[0][3:] != [state, slip.date, [name.strip() for name in slip.names], list(slip.scores)]:
                raise ConflictError("request-reused", "Another result was already stored by this request.")
            return result_from(row), False
        tonight = read_night(connection, slip.date)
        roll = tonight.roll if tonight else read_directory(connection)
        roll.check_different(slip.names, slip.fields)
        table = tonight and tonight.table(table_id)
        if table and table.done:
            if twin := _twin(connection, slip, roll):
                return twin, False
            raise RuleError("table-done", f"Table {table.number} already has a result. Correct that one instead.")
        if ask:
            _ask_if_odd(connection, slip, roll)
        value = ClubResult(new_id(), slip.date, _scores(connection, slip), state)
        write_result(connection, value, request_id=request_id, history=[_version(value, by)])
        people = [person for name in slip.names if (person := roll.find(name))]
        if not table and tonight and len(people) == len(slip.names):
            table = tonight.table_of(set(people))
        if table:
            connection.execute(update(club_sitting).where(club_sitting.c.id == table.id).values(result_id=value.id))
            _stand_in_for_game(connection, value)
        return value, True


def _stand_in_for_game(connection: Connection, value: ClubResult) -> None:
    """Scores handed in by a table with a tablet stand in place of its game, until they are taken back."""
    begun = (
        select(game.c.id).join(club_sitting).where(club_sitting.c.result_id == value.id, game.c.club_use != "friendly")
    )
    if game_id := connection.scalar(begun):
        use_game(connection, game_id, "counts" if value.state == "taken-back" else "set-aside")


def change_result(result_id: str, by: Link, state: ResultState, slip: ClubSlip | None = None) -> ClubResult:
    """Correct a typed result, or with no `slip` only take it back, put it back or make it friendly."""
    if slip:
        slip.check(today())
    with writing() as connection:
        lock_club(connection)
        filed = _read(connection, result_id)
        if filed.result.game_id:
            raise RuleError("recorded", "This result follows a recorded game. Correct the game instead.")
        if not filed.open_to(by):
            raise ForbiddenError("Only the director can change a result that was typed on an earlier day.")
        value = replace(filed.result, state=state)
        if slip:
            filed.roll.check_different(slip.names, slip.fields)
            value = replace(value, date=slip.date, scores=_scores(connection, slip))
        elif state != "taken-back" and len({filed.roll[each.player] for each in value.scores}) < len(value.scores):
            raise RuleError("bad-setup", "Two of these names have been merged into one person. Correct the result.")
        if value != filed.result:
            write_result(connection, value, history=[*filed.history, _version(value, by)])
            _stand_in_for_game(connection, value)
            if state == "taken-back":
                resume_table(connection, club_sitting.c.result_id == value.id)
        return value
