"""Results typed as final scores: storing, correcting and taking back. Every version is kept."""

from dataclasses import replace
from typing import Any

from sqlalchemy import Connection, Row, select, update

from scorekeeper.club.doubts import ask_about, doubts_about, replaced_doubts, tablet_doubts
from scorekeeper.club.people import PlayerDirectory
from scorekeeper.club.results import ClubResult, ResultState, details_of
from scorekeeper.club.slips import ClubSlip, ResultHistory, ResultVersion
from scorekeeper.core.codec import from_stored_json
from scorekeeper.core.errors import ForbiddenError, NotFoundError, RuleError
from scorekeeper.store.access.links import Link
from scorekeeper.store.club import night_rows, players, recorded_games, result_rows
from scorekeeper.store.club.hiding import shown_results
from scorekeeper.store.db.database import new_id, now, reading, today, writing
from scorekeeper.store.db.repeats import find_repeat
from scorekeeper.store.schema.club import club_import, club_result, club_sitting
from scorekeeper.store.schema.games import game
from scorekeeper.wording.club.results import why_only_the_director

_REUSED = "Another result was already stored by this request."


def get_history(result_id: str) -> ResultHistory:
    with reading() as connection:
        return _read_history(connection, result_id)


def latest_typed(most: int) -> list[ClubResult]:
    """Return the results that were typed last, whatever their dates. Imported ones are not among them."""
    typed = select(club_result).filter_by(game_id=None, import_id=None).order_by(club_result.c.created_at.desc())
    with reading() as connection:
        return [result_rows.result_from(row) for row in connection.execute(typed.limit(most))]


def add_result(
    slip: ClubSlip, request_id: str, by: Link, *, table_id: str | None = None, ask: bool = False
) -> tuple[ClubResult, bool]:
    """Store a result, and return it and whether it is new. The same request again changes nothing.

    It frees the night's table that `table_id` names, or else the one at which just these people sit. With `ask`, a
    result that looks like one already stored, or like a slip of the finger, draws a question.
    """
    slip.check(today())
    with writing() as connection:
        if earlier := find_repeat(
            connection, club_result, request_id, is_same=lambda row: _versions(row)[0].came_from(slip), refusal=_REUSED
        ):
            return result_rows.result_from(earlier), False

        night = night_rows.read_night(connection, slip.date)
        directory = night.directory if night else players.read_directory(connection)
        directory.check_different(slip.names, slip.name_fields)
        table = night and (night.table(table_id) or night.table_of([directory.find(name) for name in slip.names]))
        if table and table.done:
            if same := slip.find_same(result_rows.read_results(connection, club_result.c.date == slip.date), directory):
                return same, False
            raise RuleError("table-done", f"Table {table.number} already has a result. Correct that one instead.")

        scores = slip.player_scores([players.profile_named(connection, name) for name in slip.names])
        result = ClubResult(new_id(), slip.date, scores, slip.state)
        if ask:
            that_day = result_rows.read_results(connection, club_result.c.date == slip.date)
            doubts = doubts_about(result, that_day, players.read_directory(connection))
            ask_about(doubts if table else doubts + tablet_doubts(night, slip.names))
        result_rows.write_result(connection, result, request_id=request_id, history=[_new_version(result, by)])
        if table:
            connection.execute(update(club_sitting).where(club_sitting.c.id == table.id).values(result_id=result.id))
            _stand_in_for_game(connection, result)
        return result, True


def change_result(
    result_id: str, by: Link, state: ResultState, slip: ClubSlip | None = None, *, ask: bool = False
) -> ClubResult:
    """Correct a typed or imported result. With no `slip`, only take it back, put it back or make it friendly.

    With `ask`, the change draws the questions that a new result would.
    """
    if slip:
        slip.check(today())
    with writing() as connection:
        history = _read_history(connection, result_id)
        if history.result.game_id:
            raise RuleError("recorded", "This result follows a recorded game. Correct the game instead.")
        if not history.may_change(by.role, today()):
            raise ForbiddenError(why_only_the_director(history))
        result = replace(history.result, state=state)
        if slip:
            players.read_directory(connection).check_different(slip.names, slip.name_fields)
            profiles = [players.profile_named(connection, name) for name in slip.names]
            result = replace(result, date=slip.date, scores=slip.corrected_scores(profiles, result.scores))
        elif state != "taken-back":
            result.check_still_different(players.read_directory(connection))
        if ask and state != "taken-back":
            _ask_about_change(connection, history, result, players.read_directory(connection))
        if result != history.result:
            result_rows.write_result(connection, result, history=[*history.versions, _new_version(result, by)])
            _stand_in_for_game(connection, result)
            if state == "taken-back":
                night_rows.resume_table(connection, club_sitting.c.result_id == result.id)
        return result


def _ask_about_change(
    connection: Connection, history: ResultHistory, result: ClubResult, directory: PlayerDirectory
) -> None:
    """Ask about what a change brings in. What the result said already has been answered, unless it was taken back."""
    # The result takes the place of its own table's game, so that one is not a second copy.
    own_game = connection.scalar(select(club_sitting.c.game_id).where(club_sitting.c.result_id == result.id))

    def others(date: str, since: str = "") -> list[ClubResult]:
        found = result_rows.read_results(connection, club_result.c.date == date, club_result.c.created_at >= since)
        return [each for each in found if each.id != result.id and not (own_game and each.game_id == own_game)]

    before = history.result
    doubts = doubts_about(result, others(result.date), directory)
    if before.state == "taken-back":
        ask_about(doubts or replaced_doubts(result, others(result.date, history.versions[-1].time), directory))
    else:
        answered = doubts_about(before, others(before.date), directory)
        ask_about([doubt for doubt in doubts if doubt not in answered])


def _read_history(connection: Connection, result_id: str) -> ResultHistory:
    row = connection.execute(
        select(club_result).where(club_result.c.id == result_id, shown_results(connection))
    ).first()
    if row is None:
        raise NotFoundError("There is no such result.")
    file_name = connection.scalar(select(club_import.c.file_name).where(club_import.c.id == row.import_id))
    return ResultHistory(result_rows.result_from(row), _versions(row), file_name)


def _versions(row: Row[Any]) -> list[ResultVersion]:
    return from_stored_json(list[ResultVersion], row.history, "history")


def _new_version(result: ClubResult, by: Link) -> ResultVersion:
    names = [each.name for each in result.scores]
    scores = [each.score for each in result.scores]
    return ResultVersion(now(), by.role, by.id, result.state, result.date, names, scores, details_of(result.scores))


def _stand_in_for_game(connection: Connection, result: ClubResult) -> None:
    """Let scores handed in by a table with a tablet count in place of its game, until they are taken back."""
    tables_game = select(game.c.id).join(club_sitting).where(club_sitting.c.result_id == result.id)
    if game_id := connection.scalar(tables_game.where(game.c.club_use != "friendly")):
        recorded_games.set_club_use(connection, game_id, "counts" if result.state == "taken-back" else "set-aside")
