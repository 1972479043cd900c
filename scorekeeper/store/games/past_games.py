"""The one history: recorded games, typed results and imported results in one list, each game once.

A typed result that stands for a recorded game is listed in place of that game, and carries it along.
"""

import json
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from sqlalchemy import ColumnElement, CompoundSelect, Connection, Row, Text, cast, func, or_, select, union_all

from scorekeeper.club.people import PlayerDirectory
from scorekeeper.club.results import (
    ClubResult,
    LadderEffect,
    NotablePlay,
    PlayerScore,
    ScoreDetails,
    finishing_places,
    seating_obstacle,
)
from scorekeeper.core.priority import let_others_run
from scorekeeper.core.progress import OnProgress, ignore_progress
from scorekeeper.store.club.hiding import shown_results
from scorekeeper.store.club.players import read_directory
from scorekeeper.store.club.result_rows import result_from
from scorekeeper.store.db.database import reading
from scorekeeper.store.games.search import (
    HAS_A_STAND_IN,
    IS_A_COPY,
    STAND_INS,
    GameSearch,
    GameSummary,
    has_word,
    read_summaries,
)
from scorekeeper.store.schema.club import club_result, player_game
from scorekeeper.store.schema.desk import recount
from scorekeeper.store.schema.games import game

GameSource = Literal["tablet", "typed", "imported"]

FEW_RESULTS = 5_000
_BATCH = 500  # How many games an export holds at a time.

# Where things are in a result's stored `scores`, which has an array for each seat.
_SEATS = range(4)
_PLAYER = PlayerScore._fields.index("player")
_BEST_WORD = (PlayerScore._fields.index("plays"), 0, NotablePlay._fields.index("word"))

_RESULTS = select(*(column for column in club_result.c if column.name != "history"))


class PastSeat(NamedTuple):
    name: str  # The present one.
    score: int  # With the handicap.
    place: int | None  # None until the game is finished.
    details: ScoreDetails


@dataclass(frozen=True)
class PastGame:
    """One game of the history. It is a result without turns if it has a `result_id`, and otherwise `recorded`."""

    date: str  # Empty if it came from a file that gives none.
    seats: tuple[PastSeat, ...]
    source: GameSource
    effect: LadderEffect
    result_id: str | None
    recorded: GameSummary | None  # With a `result_id`, the game that the result stands for, if any.

    @property
    def winners(self) -> list[PastSeat]:
        return [seat for seat in self.seats if seat.place == 1]

    @property
    def has_handicaps(self) -> bool:
        return any(seat.details.handicap for seat in self.seats)

    @property
    def sheet_differs(self) -> bool:
        """Whether it is a result that stands for a recorded game with other scores."""
        if not self.result_id or self.recorded is None:
            return False
        on_sheet = set(zip(self.recorded.names, self.recorded.scores, strict=True))
        return on_sheet != {(seat.name, seat.score) for seat in self.seats}


def find_past_games(search: GameSearch, most: int, skip: int = 0) -> list[PastGame]:
    """Return some of the games that a search finds, newest first. Those without a date come last."""
    with reading() as connection:
        directory = read_directory(connection)
        search = _since_enough_games(connection, skip + most) if search == GameSearch() else search
        keys = connection.execute(_keys(connection, search, directory).limit(most).offset(skip)).all()
        return _read_games(connection, keys, directory)


def recent_games(most: int) -> list[PastGame]:
    """Return the latest games that have a result, however it came in. None is unfinished or taken back."""
    with reading() as connection:
        directory = read_directory(connection)
        keys = _keys(connection, _since_enough_games(connection, most), directory, settled_only=True).limit(most)
        return _read_games(connection, connection.execute(keys).all(), directory)


def every_past_game(search: GameSearch, on_progress: OnProgress = ignore_progress) -> Iterator[PastGame]:
    """Yield all that `find_past_games` would, as they stood at one moment, without holding them all."""
    with reading() as connection:
        directory = read_directory(connection)
        keys = _keys(connection, search, directory)
        count = connection.scalar(select(func.count()).select_from(keys.order_by(None).subquery())) or 1
        for number, batch in enumerate(connection.execute(keys.execution_options(yield_per=_BATCH)).partitions()):
            on_progress(number * _BATCH / count)
            for past in _read_games(connection, batch, directory):
                let_others_run()
                yield past


def _since_enough_games(connection: Connection, count: int) -> GameSearch:
    """Return a search for the latest days that hold so many finished recorded games, or else for all days.

    Without it, a club that types no results would have all its results looked through for one that was typed.
    """
    days = select(game.c.date).where(game.c.status == "finished", ~IS_A_COPY, ~HAS_A_STAND_IN)
    return GameSearch(first_day=connection.scalar(days.order_by(game.c.date.desc()).offset(count).limit(1)) or "")


def _keys(
    connection: Connection, search: GameSearch, directory: PlayerDirectory, *, settled_only: bool = False
) -> CompoundSelect[Any]:
    """Return a query for the `id` and the `game_id` of each game that is found. One that is only a result has no game.

    The games of a day are in the order that the ratings take them in, so that an export gives the same ratings again.
    """
    profile_ids = search.profile_ids(directory)
    arrival = func.coalesce(club_result.c.created_at, game.c.created_at).label("created_at")
    games = (
        select(game.c.date.label("date"), arrival, func.coalesce(club_result.c.id, game.c.id).label("id"))
        .add_columns(game.c.id.label("game_id"))
        .outerjoin_from(game, club_result)
        .where(~IS_A_COPY, ~HAS_A_STAND_IN, *search.conditions(connection, profile_ids))
    )
    results = select(*club_result.c["date", "created_at", "id", "game_id"]).where(
        # Written so that SQLite does not take the index on `game_id`, which nearly every result may match.
        func.coalesce(club_result.c.game_id, "") == "",
        shown_results(connection),
        *search.within_days(club_result.c.date),
        *map(_result_has_word, search.words),
    )
    if settled_only:
        games = games.where(game.c.status == "finished")
        results = results.where(club_result.c.state != "taken-back")
    if search.unfinished:
        found = union_all(games)
    elif profile_ids is None:
        found = union_all(games, results)
    else:
        found = union_all(games, *map(results.where, _results_of(connection, profile_ids)))
    return found.order_by(*(found.selected_columns[name].desc() for name in ("date", "created_at", "id")))


def _results_of(connection: Connection, profile_ids: Collection[str]) -> list[ColumnElement[bool]]:
    """Return a condition for these people's results that count, and one for their others, which no index has."""
    theirs = select(player_game.c.result_id).where(player_game.c.player.in_(profile_ids))
    many = connection.scalar(theirs.limit(1).offset(FEW_RESULTS))
    seated = or_(*(club_result.c.scores[seat, _PLAYER].as_string().in_(profile_ids) for seat in _SEATS))
    # A few results are quickest fetched and sorted. Of many, the newest are soon met by walking back from today.
    return [seated] if many else [club_result.c.id.in_(theirs), (club_result.c.state != "counts") & seated]


def _result_has_word(word: str) -> ColumnElement[bool]:
    """Return a condition for a result with this best word, or one that stands for a game in which it was played."""
    # Looking at the text first spares parsing the rest.
    might = cast(club_result.c.scores, Text).contains(json.dumps(word), autoescape=True)
    is_best = or_(*(club_result.c.scores[seat, *_BEST_WORD].as_string() == word for seat in _SEATS))
    played = select(STAND_INS.c.result_id).join(game, game.c.id == STAND_INS.c.game_id).where(has_word(word))
    return (might & is_best) | club_result.c.id.in_(played)


def _read_games(connection: Connection, keys: Sequence[Row[Any]], directory: PlayerDirectory) -> list[PastGame]:
    ids = [key.id for key in keys]
    rows = {row.id: row for row in connection.execute(_RESULTS.where(club_result.c.id.in_(ids)))}
    standing_for = select(STAND_INS).where(STAND_INS.c.result_id.in_(ids), STAND_INS.c.game_id.is_not(None))
    game_ids = {row.result_id: row.game_id for row in connection.execute(standing_for)}
    game_ids |= {key.id: key.game_id for key in keys if key.game_id}
    games = {each.id: each for each in read_summaries(connection, game.c.id.in_(game_ids.values()))}
    recounts = set(connection.scalars(select(recount.c.game_id).where(recount.c.game_id.in_(games))))

    past = []
    for key in keys:
        let_others_run()
        recorded = games.get(game_ids.get(key.id, ""))
        if row := rows.get(key.id):
            past.append(_with_result(result_from(row), recorded, directory, is_imported=bool(row.import_id)))
        else:
            past.append(_without_result(games[key.game_id], is_recount=key.game_id in recounts))
    return past


def _with_result(
    result: ClubResult, recorded: GameSummary | None, directory: PlayerDirectory, *, is_imported: bool
) -> PastGame:
    seats = tuple(
        PastSeat(directory[own.player].name, own.score, own.place, own.details._replace(bingos=result.bingos_of(own)))
        for own in result.scores
    )
    effect: LadderEffect = result.state
    if effect == "friendly" and len(result.scores_by_person(directory)) < len(seats):
        effect = "oneself"  # Its players have since been merged.
    if recorded and result.game_id:
        return PastGame(result.date, seats, _source_of(recorded), effect, None, recorded)
    return PastGame(result.date, seats, "imported" if is_imported else "typed", effect, result.id, recorded)


def _without_result(recorded: GameSummary, *, is_recount: bool) -> PastGame:
    places = finishing_places(recorded.scores, recorded.winners) if recorded.winners else [None] * len(recorded.names)
    seats = tuple(map(PastSeat, recorded.names, recorded.scores, places, map(ScoreDetails, recorded.handicaps)))
    source = "typed" if is_recount else _source_of(recorded)
    return PastGame(recorded.date, seats, source, _why_no_result(recorded, is_recount=is_recount), None, recorded)


def _source_of(recorded: GameSummary) -> GameSource:
    return "imported" if recorded.from_a_file else "tablet"


def _why_no_result(recorded: GameSummary, *, is_recount: bool) -> LadderEffect:
    if recorded.event_id:
        return "tournament"
    if is_recount:
        return "recount"
    if obstacle := seating_obstacle(len(recorded.names), recorded.people):
        return obstacle
    if recorded.club_use in ("imported", "set-aside"):
        return recorded.club_use
    # A finished game has a result unless its players were one person when it ended.
    return "oneself" if recorded.winners else "unfinished"
