"""The club's JSON routes."""

from dataclasses import dataclass
from typing import Annotated

from flask import Blueprint
from flask.typing import ResponseReturnValue

from scorekeeper.club.results import ClubResult, ClubSlip, ResultState
from scorekeeper.core.codec import optional, required
from scorekeeper.core.fields import ExactDay, Flag, Json, Score, ShortText, max_items
from scorekeeper.store.club import typed_results
from scorekeeper.web.common.access import allow, current_link
from scorekeeper.web.common.requests import RequestId, json_body

blueprint = Blueprint("api", __name__, url_prefix="/api")


@dataclass(frozen=True)
class _SentPlayer:
    name: ShortText
    score: Score


_SentPlayers = Annotated[list[_SentPlayer], max_items(100)]


def _result_json(result: ClubResult) -> Json:
    players = [{"name": each.name, "score": each.score, "place": each.place} for each in result.scores]
    return {"id": result.id, "date": result.date, "state": result.state, "players": players}


@blueprint.post("/results")
@allow("scorer")
def add_result() -> ResponseReturnValue:
    body = json_body()
    request_id = required(body, "request_id", RequestId)
    date = required(body, "date", ExactDay)
    players = required(body, "players", _SentPlayers)
    state: ResultState = "friendly" if optional(body, "friendly", Flag) else "counts"
    slip = ClubSlip(date, tuple(each.name for each in players), tuple(each.score for each in players), state)
    result, is_new = typed_results.add_result(slip, request_id, current_link())
    return _result_json(result), 201 if is_new else 200


@blueprint.post("/results/<result_id>/take-back")
@allow("scorer")
def take_back(result_id: str) -> ResponseReturnValue:
    return _result_json(typed_results.change_result(result_id, current_link(), "taken-back"))
