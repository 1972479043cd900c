"""The JSON routes of an event."""

import hashlib
import json
import secrets
from typing import Annotated, Any

from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.core.codec import from_json, optional, required, to_json
from scorekeeper.core.fields import ANY_LINES, Flag, Integer, Json, String, max_characters, max_items
from scorekeeper.store.tournament import changes as event_changes
from scorekeeper.store.tournament import events
from scorekeeper.store.tournament import tables as event_tables
from scorekeeper.store.tournament.changes import Step
from scorekeeper.store.tournament.importing import import_event
from scorekeeper.store.tournament.sample import add_sample_event
from scorekeeper.store.tournament.steps import draft_round, slip_at_table
from scorekeeper.tournament.commands.dispatch import command_from_json
from scorekeeper.tournament.commands.results import EnterResult
from scorekeeper.tournament.commands.roster import AddEntrants
from scorekeeper.tournament.commands.setup import AddDivision
from scorekeeper.tournament.event import Event
from scorekeeper.tournament.fields import MAX_DIVISIONS
from scorekeeper.tournament.pairing.next_round import PairingRequest
from scorekeeper.tournament.reports.standings import division_standings as tournament_standings
from scorekeeper.tournament.reports.statistics import division_statistics
from scorekeeper.web.common.access import allow, current_link, uploads
from scorekeeper.web.common.addresses import link_address
from scorekeeper.web.common.requests import RequestId, json_body
from scorekeeper.web.games.visible import game_json, visible_game
from scorekeeper.web.tournament.page import directing, number_asked, polled, visible_event
from scorekeeper.web.tournament.players import entries_from
from scorekeeper.web.tournament.start import MAX_UPLOAD, uploaded
from scorekeeper.wording.tournament.guidance import next_step_notice, warning_notices
from scorekeeper.wording.tournament.prizes import division_awards

blueprint = Blueprint("api", __name__, url_prefix="/api/events")

_Divisions = Annotated[list[object], max_items(MAX_DIVISIONS)]
_RosterText = Annotated[String, max_characters(MAX_UPLOAD), ANY_LINES]


def _event_json(event_id: str) -> Json:
    stored = visible_event(event_id)
    event = stored.event
    data: Json = {"id": event_id, "revision": event.revision} | to_json(
        {"settings": event.settings, "divisions": event.divisions}
    )
    if directing():
        guide = {"next_step": next_step_notice(event), "warnings": warning_notices(event)}
        data |= to_json(guide) | {"notes": stored.notes, "put_away": stored.put_away}
    return data


def _made(event_id: str, new: bool = True) -> ResponseReturnValue:
    return _event_json(event_id), 201 if new else 200, {"Location": url_for(".read", event_id=event_id)}


def _rest(body: Json, *taken: str) -> Json:
    return {name: value for name, value in body.items() if name not in ("request_id", *taken)}


def _store(event_id: str, body: Json, step: Step) -> tuple[str, int]:
    """Apply what a body asks for, once, and give its request's id and the status of the reply."""
    sent_id = required(body, "request_id", RequestId)
    asked = hashlib.sha256(json.dumps([request.path, _rest(body, "revision")], sort_keys=True).encode()).hexdigest()
    return sent_id, 201 if event_changes.change_event(event_id, step, current_link(), sent_id, asked)[1] else 200


def _changed(event_id: str, body: Json, step: Step) -> ResponseReturnValue:
    sent_id, status = _store(event_id, body, step)
    return _event_json(event_id) | {"log": to_json(events.logged_by(event_id, sent_id))}, status


@blueprint.get("")
@allow("scorer", "viewer")
def index() -> ResponseReturnValue:
    shown = ("id", "name", "date", "finished", "put_away", *(["step"] if directing() else []))
    return {"events": [{name: getattr(each, name) for name in shown} for each in events.list_events()]}


@blueprint.post("")
def create() -> ResponseReturnValue:
    body = json_body()
    settings = required(body, "settings", Json)
    steps = [from_json(AddDivision, each, "divisions") for each in optional(body, "divisions", _Divisions) or ()]
    sent_id = optional(body, "request_id", RequestId)
    return _made(*event_changes.create_event(settings, current_link(), steps, sent_id))


@blueprint.post("/import")
@uploads(MAX_UPLOAD)
def take_over() -> ResponseReturnValue:
    sent_id = optional(request.form.to_dict(), "request_id", RequestId)
    return _made(*import_event(uploaded("files"), current_link(), sent_id))


@blueprint.post("/sample")
def sample() -> ResponseReturnValue:
    return _made(add_sample_event(current_link()))


@blueprint.get("/<event_id>")
@allow("scorer", "viewer")
@polled
def read(event_id: str) -> ResponseReturnValue:
    return _event_json(event_id)


@blueprint.post("/<event_id>/commands")
def command(event_id: str) -> ResponseReturnValue:
    body = json_body()
    return _changed(event_id, body, command_from_json(required(body, "command", Json)))


@blueprint.post("/<event_id>/roster")
@uploads(MAX_UPLOAD)
def roster(event_id: str) -> ResponseReturnValue:
    files = uploaded("file")
    body: Json = json_body() if request.is_json else request.form.to_dict()
    if not request.is_json:
        body |= {"division": number_asked("division", request.form), "present": body.get("present") == "true"}
    entries = entries_from(optional(body, "text", _RosterText) or "", files)
    division, present = optional(body, "division", Integer), optional(body, "present", Flag)
    return _changed(event_id, body | {"text": to_json(entries)}, AddEntrants(entries, division, bool(present)))


@blueprint.post("/<event_id>/pair")
def pair(event_id: str) -> ResponseReturnValue:
    body = json_body()
    division, revision = (required(body, name, Integer) for name in ("division", "revision"))
    asked = PairingRequest.from_json({"seed": secrets.randbelow(2**31)} | _rest(body, "division", "revision", "round"))
    return _changed(event_id, body, draft_round(division, asked, revision, optional(body, "round", Integer)))


@blueprint.post("/<event_id>/results")
def result(event_id: str) -> ResponseReturnValue:
    body = json_body()
    table, number = required(body, "table", Integer), optional(body, "round", Integer)
    slip = command_from_json(_rest(body, "table", "round") | {"type": "enter-result", "match": 0})
    assert isinstance(slip, EnterResult)
    return _changed(event_id, body, slip_at_table(table, number, slip))


@blueprint.post("/<event_id>/put-away")
def put_away(event_id: str) -> ResponseReturnValue:
    event_changes.put_away(event_id, required(json_body(), "put_away", Flag))
    return _event_json(event_id)


def _by_division(event: Event, **parts: Any) -> Json:
    """For each division, what each of these functions makes of it."""
    return {
        "revision": event.revision,
        "divisions": [
            {"id": each.id, "name": each.name} | {name: to_json(part(event, each.id)) for name, part in parts.items()}
            for each in event.divisions
        ],
    }


@blueprint.get("/<event_id>/standings")
@allow("scorer", "viewer")
@polled
def standings(event_id: str) -> ResponseReturnValue:
    after = number_asked("after")

    def players(event: Event, division: int) -> list[Json]:
        return [
            _rest(vars(row), "entrant", "last", "next")
            | {"id": row.entrant.id, "name": row.entrant.name, "withdrawn": row.entrant.status == "withdrawn"}
            for row in tournament_standings(event, division, after)
        ]

    return _by_division(visible_event(event_id).event, players=players)


@blueprint.get("/<event_id>/report")
@polled
def report(event_id: str) -> ResponseReturnValue:
    return _by_division(visible_event(event_id).event, awards=division_awards, statistics=division_statistics)


@blueprint.get("/<event_id>/log")
@polled
def log(event_id: str) -> ResponseReturnValue:
    after = number_asked("after")
    return {"log": to_json(events.log_of(event_id, after=-1 if after is None else after)[::-1])}


def _match_json(event_id: str, match_id: int) -> Json:
    event = visible_event(event_id).event
    division, round_, match = event_tables.table_of(event, match_id)
    place = {"revision": event.revision, "division": division.name, "round": round_ and round_.number}
    return place | {"names": [event.name(each) for each in match.entrants], "match": to_json(match)}


@blueprint.get("/<event_id>/matches/<int:match_id>")
@allow("scorer", "table", "viewer")
@polled
def match(event_id: str, match_id: int) -> ResponseReturnValue:
    return _match_json(event_id, match_id)


@blueprint.post("/<event_id>/matches/<int:match_id>/link")
def link(event_id: str, match_id: int) -> ResponseReturnValue:
    found = event_tables.table_link(event_id, match_id)
    return {"id": found.id, "key": found.key, "url": link_address(found)}


@blueprint.post("/<event_id>/matches/<int:match_id>/slip")
@allow("table")
def slip(event_id: str, match_id: int) -> ResponseReturnValue:
    body = json_body()
    event_tables.table_of(visible_event(event_id).event, match_id)
    _, status = _store(event_id, body, command_from_json(_rest(body) | {"type": "send-slip", "match": match_id}))
    return _match_json(event_id, match_id), status


@blueprint.post("/<event_id>/matches/<int:match_id>/game")
@allow("table")
def game(event_id: str, match_id: int) -> ResponseReturnValue:
    body = json_body()
    starter, by_points = (
        optional(body, "starter", Integer),
        optional(body, "by_points", Flag),
    )
    game_id, new = event_tables.start_table_game(event_id, match_id, current_link(), starter, by_points=bool(by_points))
    return game_json(visible_game(game_id)), 201 if new else 200
