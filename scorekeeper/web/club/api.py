"""The club's JSON routes."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from scorekeeper.club.ladder import Season
from scorekeeper.club.results import ClubResult, ClubSlip, read_day
from scorekeeper.core import fields
from scorekeeper.core.errors import MalformedError
from scorekeeper.store.club import seasons as club_seasons
from scorekeeper.store.club import typed_results as club_results
from scorekeeper.web.common.access import allow, current_link
from scorekeeper.web.common.requests import json_body, read_request_id

blueprint = Blueprint("api", __name__, url_prefix="/api")


def _result_json(result: ClubResult) -> fields.Json:
    players = [{"name": each.name, "score": each.score, "place": each.place} for each in result.scores]
    return {"id": result.id, "date": result.date, "state": result.state, "players": players}


@blueprint.post("/results")
@allow("scorer")
def add_result() -> ResponseReturnValue:
    body = json_body()
    sent_id, date = fields.required(body, "request_id", read_request_id), fields.required(body, "date", read_day)
    players = fields.required(body, "players", fields.listing(fields.mapping, 100))
    names = tuple(fields.required(each, "name", fields.short_text) for each in players)
    scores = tuple(fields.required(each, "score", fields.points) for each in players)
    friendly = bool(fields.optional(body, "friendly", fields.flag))
    result, new = club_results.add_result(ClubSlip(date, names, scores), sent_id, current_link(), friendly=friendly)
    return _result_json(result), 201 if new else 200


@blueprint.post("/results/<result_id>/take-back")
@allow("scorer")
def take_back(result_id: str) -> ResponseReturnValue:
    return _result_json(club_results.change_result(result_id, current_link(), "taken-back"))


@blueprint.get("/ladder")
@allow("scorer", "viewer")
def ladder() -> ResponseReturnValue:
    first, last = (read_day(request.args[name], name) if request.args.get(name) else "" for name in ("from", "to"))
    if last and first > last:
        raise MalformedError("'from' must not come after 'to'.", field="from")
    players = [
        {"name": rung.person.name, "rank": rung.rank, "nights": rung.nights}
        | {figure: getattr(rung.record, figure) for figure in ("games", "wins", "losses", "spread")}
        for rung in club_seasons.ladder_of(Season(first_day=first, last_day=last))
    ]
    return {"players": players}
