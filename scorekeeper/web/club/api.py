"""The club's JSON routes."""

from dataclasses import dataclass
from typing import Annotated

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from scorekeeper.club.ladder import Season
from scorekeeper.club.results import (
    BestWord,
    ClubResult,
    PlayerScore,
    PlayPoints,
    ResultState,
    ScoreDetails,
    TypedBingos,
)
from scorekeeper.club.slips import ClubSlip
from scorekeeper.core.codec import optional, required
from scorekeeper.core.errors import MalformedError
from scorekeeper.core.fields import ExactDay, Flag, Json, Score, ShortText, max_items
from scorekeeper.game.setup import Handicap
from scorekeeper.store.club import typed_results
from scorekeeper.store.club.ladders import ladder_of
from scorekeeper.web.common.access import allow, current_link
from scorekeeper.web.common.requests import RequestId, json_body

blueprint = Blueprint("api", __name__, url_prefix="/api")


@dataclass(frozen=True)
class _SentPlayer:
    name: ShortText
    score: Score
    handicap: Handicap | None = None
    bingos: TypedBingos | None = None
    best_word: BestWord | None = None
    best_word_points: PlayPoints | None = None

    @property
    def details(self) -> ScoreDetails:
        return ScoreDetails(self.handicap or 0, self.bingos, self.best_word or "", self.best_word_points or 0)


_SentPlayers = Annotated[list[_SentPlayer], max_items(100)]


def _player_json(own: PlayerScore) -> Json:
    """Return a player's part in a result, with only those details that it has."""
    details = {
        name: value for name, value in own.details._asdict().items() if value != ScoreDetails._field_defaults[name]
    }
    return {"name": own.name, "score": own.score, "place": own.place, **details}


def _result_json(result: ClubResult) -> Json:
    players = [_player_json(each) for each in result.scores]
    return {"id": result.id, "date": result.date, "state": result.state, "players": players}


@blueprint.post("/results")
@allow("scorer")
def add_result() -> ResponseReturnValue:
    body = json_body()
    request_id = required(body, "request_id", RequestId)
    date = required(body, "date", ExactDay)
    players = required(body, "players", _SentPlayers)
    state: ResultState = "friendly" if optional(body, "friendly", Flag) else "counts"
    names, scores = tuple(each.name for each in players), tuple(each.score for each in players)
    slip = ClubSlip(date, names, scores, state, tuple(each.details for each in players))
    result, is_new = typed_results.add_result(slip, request_id, current_link())
    return _result_json(result), 201 if is_new else 200


@blueprint.post("/results/<result_id>/take-back")
@allow("scorer")
def take_back(result_id: str) -> ResponseReturnValue:
    return _result_json(typed_results.change_result(result_id, current_link(), "taken-back"))


@blueprint.get("/ladder")
@allow("scorer", "viewer")
def ladder() -> ResponseReturnValue:
    given = {name: value for name, value in request.args.items() if value}
    first_day = optional(given, "from", ExactDay) or ""
    last_day = optional(given, "to", ExactDay) or ""
    if last_day and first_day > last_day:
        raise MalformedError("'from' must not come after 'to'.", field="from")
    found = ladder_of(Season(first_day=first_day, last_day=last_day))
    group_ranks = {row.person: row.rank for rows in found.groups.values() for row in rows}
    players = []
    for rank, person, record, nights in found.rows:
        figures = {figure: getattr(record, figure) for figure in ("games", "wins", "losses", "spread")}
        group = {"group": person.group or None, "group_rank": group_ranks[person]}
        row = {"name": person.name, "rank": rank, "nights": nights, "rating": found.ratings.of(person)}
        players.append(row | figures | group)
    return {"players": players}
