"""The JSON routes of an event."""

import hashlib
import json
import secrets
from collections.abc import Callable
from functools import partial
from typing import Annotated

from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.core.codec import from_json, optional, required, to_json
from scorekeeper.core.errors import MalformedError
from scorekeeper.core.fields import ANY_LINES, Flag, Integer, Json, String, max_characters, max_items
from scorekeeper.formats.people.questions import ColumnQuestionError
from scorekeeper.formats.text_files import MAX_BYTES
from scorekeeper.store.tournament import changes, events, importing, tables
from scorekeeper.store.tournament.planning import Change
from scorekeeper.store.tournament.sample import add_sample_event
from scorekeeper.tournament.commands.dispatch import command_from_json
from scorekeeper.tournament.commands.results import EnterResult
from scorekeeper.tournament.commands.roster import AddEntrants, RosterEntry
from scorekeeper.tournament.commands.setup import AddDivision
from scorekeeper.tournament.event import Division, Event
from scorekeeper.tournament.fields import MAX_DIVISIONS
from scorekeeper.tournament.pairing.next_round import PairingRequest
from scorekeeper.tournament.reports.standings import division_standings
from scorekeeper.tournament.reports.statistics import division_statistics
from scorekeeper.tournament.reports.teams import team_standings
from scorekeeper.tournament.rounds import Round
from scorekeeper.web.common.access import allow, current_link, uploads
from scorekeeper.web.common.addresses import link_address
from scorekeeper.web.common.heavy_work import UPLOADS
from scorekeeper.web.common.requests import RequestId, json_body
from scorekeeper.web.games.visible import game_json, visible_game
from scorekeeper.web.tournament import requests
from scorekeeper.web.tournament.requests import MAX_UPLOAD, polled, visible_event
from scorekeeper.web.tournament.slow_work import PAIRINGS, as_heavy_work
from scorekeeper.wording.tournament import guidance, places, prizes
from scorekeeper.wording.tournament.pairings import clinch_sentences, pairing_notes, system_sentence

blueprint = Blueprint("api", __name__, url_prefix="/api/events")

_Divisions = Annotated[list[object], max_items(MAX_DIVISIONS)]
_RosterText = Annotated[String, max_characters(MAX_UPLOAD), ANY_LINES]


def _event_json(event_id: str) -> Json:
    stored = visible_event(event_id)
    event = stored.event
    data: Json = {"id": event_id, "revision": event.revision, "settings": event.settings, "divisions": event.divisions}
    if requests.is_director():
        data.update(next_step=guidance.next_step_notice(event), warnings=guidance.warning_notices(event))
        data.update(notes=stored.notes, put_away=stored.put_away)
        data.update(drafts=[_draft_json(event, each, each.draft) for each in event.divisions if each.draft])
    return dict(to_json(data))


def _draft_json(event: Event, division: Division, draft: Round) -> Json:
    """Return what the pages say about a draft."""
    notes = [{"entrants": each.entrants, "message": each.message} for each in pairing_notes(event, division, draft)]
    about = {"words": system_sentence(event, division, draft), "clinched": clinch_sentences(event, division.id)}
    return {"division": division.id, "round": draft.number, "system": draft.system, **about, "notes": notes}


def _reply_to_creation(event_id: str, is_new: bool) -> ResponseReturnValue:
    return _event_json(event_id), 201 if is_new else 200, {"Location": url_for(".read", event_id=event_id)}


def _without(data: Json, *names: str) -> Json:
    return {name: value for name, value in data.items() if name not in names}


def _store_once(event_id: str, body: Json, change: Change) -> int:
    """Apply a change unless its request has been stored already, and return the status of the reply."""
    request_id = required(body, "request_id", RequestId)
    asked = json.dumps([request.path, _without(body, "request_id", "revision")], sort_keys=True)
    fingerprint = hashlib.sha256(asked.encode()).hexdigest()
    _, changed = changes.change_event(event_id, change, current_link(), request_id, fingerprint)
    return 201 if changed else 200


def _store_and_reply(event_id: str, body: Json, change: Change) -> ResponseReturnValue:
    status = _store_once(event_id, body, change)
    return _event_json(event_id) | {"log": to_json(events.logged_by(event_id, body["request_id"]))}, status


@blueprint.get("")
@allow("scorer", "viewer")
def index() -> ResponseReturnValue:
    if requests.is_director():
        return {"events": [_without(to_json(summary), "tag") for summary in events.list_events()]}
    return {"events": [_without(to_json(summary), "tag", "step") for summary in events.events_under_way()]}


@blueprint.post("")
def create() -> ResponseReturnValue:
    body = json_body()
    settings = required(body, "settings", Json)
    divisions = [from_json(AddDivision, each, "divisions") for each in optional(body, "divisions", _Divisions) or ()]
    request_id = optional(body, "request_id", RequestId)
    return _reply_to_creation(*changes.create_event(settings, current_link(), divisions, request_id))


@blueprint.post("/import")
@uploads(MAX_UPLOAD, stated=MAX_BYTES)
@as_heavy_work(UPLOADS)
def take_over() -> ResponseReturnValue:
    request_id = optional(request.form.to_dict(), "request_id", RequestId)
    return _reply_to_creation(*importing.import_event(requests.uploaded_files("files"), current_link(), request_id))


@blueprint.post("/sample")
@as_heavy_work(UPLOADS)
def sample() -> ResponseReturnValue:
    return _reply_to_creation(add_sample_event(current_link()), is_new=True)


@blueprint.get("/<event_id>")
@allow("scorer", "viewer")
@polled
def read(event_id: str) -> ResponseReturnValue:
    return _event_json(event_id)


@blueprint.post("/<event_id>/commands")
def command(event_id: str) -> ResponseReturnValue:
    body = json_body()
    return _store_and_reply(event_id, body, command_from_json(required(body, "command", Json)))


@blueprint.post("/<event_id>/roster")
@uploads(MAX_UPLOAD, stated=MAX_BYTES)
@as_heavy_work(UPLOADS)
def roster(event_id: str) -> ResponseReturnValue:
    body: Json = json_body() if request.is_json else request.form.to_dict()
    if not request.is_json:
        body.update(division=requests.number_asked("division", request.form), present=body.get("present") == "true")
    entries: tuple[RosterEntry, ...] = ()
    for player_list in requests.player_lists(optional(body, "text", _RosterText) or ""):
        try:
            entries += player_list.read()
        except ColumnQuestionError as question:
            advice = "Nobody was added. Change the list, or add it on the Players page, where you can answer this."
            raise MalformedError(f"{question.about(player_list.name)} {advice}", field=player_list.field) from None
    command = AddEntrants(entries, optional(body, "division", Integer), bool(optional(body, "present", Flag)))
    # The players stand for the text and the files, in telling whether this request is a repeat.
    return _store_and_reply(event_id, body | {"text": to_json(entries)}, command)


@blueprint.post("/<event_id>/pair")
@as_heavy_work(PAIRINGS)
def pair(event_id: str) -> ResponseReturnValue:
    body = json_body()
    division = required(body, "division", Integer)
    revision = required(body, "revision", Integer)
    options = _without(body, "request_id", "division", "revision", "round")
    asked = PairingRequest.from_json({"seed": secrets.randbelow(2**31)} | options)
    number = optional(body, "round", Integer)
    return _store_and_reply(event_id, body, changes.draft_round(division, asked, revision, number))


@blueprint.post("/<event_id>/results")
def result(event_id: str) -> ResponseReturnValue:
    body = json_body()
    table = required(body, "table", Integer)
    number = optional(body, "round", Integer)
    ask_if_earlier = bool(optional(body, "ask_if_earlier", Flag))
    fields = _without(body, "request_id", "table", "round", "ask_if_earlier")
    slip = command_from_json(fields | {"type": "enter-result", "match": 0})
    assert isinstance(slip, EnterResult)
    return _store_and_reply(event_id, body, changes.slip_at_table(table, number, slip, ask_if_earlier=ask_if_earlier))


@blueprint.post("/<event_id>/put-away")
def put_away(event_id: str) -> ResponseReturnValue:
    changes.put_away(event_id, required(json_body(), "put_away", Flag))
    return _event_json(event_id)


def _by_division(event_id: str, **reports: Callable[[Event, int], object]) -> Json:
    """Return each division's id and name, and each of these reports on it."""
    event = visible_event(event_id).event
    divisions = []
    for division in event.divisions:
        reported = {name: to_json(report(event, division.id)) for name, report in reports.items()}
        divisions.append({"id": division.id, "name": division.name, **reported})
    return {"revision": event.revision, "divisions": divisions}


@blueprint.get("/<event_id>/standings")
@allow("scorer", "viewer")
@polled
def standings(event_id: str) -> ResponseReturnValue:
    after = requests.number_asked("after")

    def players(event: Event, division: int) -> list[Json]:
        rows = division_standings(event, division, after)
        reasons = places.place_reasons(rows, event.settings.order)
        return [
            _without(vars(row), "entrant", "last", "next")
            | {"id": row.entrant.id, "name": row.entrant.name, "withdrawn": row.entrant.status == "withdrawn"}
            | {"reason": reasons[row.entrant.id]}
            for row in rows
        ]

    def teams(event: Event, division: int) -> list[Json]:
        rows = team_standings(event, division, after)
        reasons = places.team_reasons(rows)
        return [vars(row) | {"members": [each.id for each in row.members], "reason": reasons[row.name]} for row in rows]

    return _by_division(event_id, players=players, teams=teams, clinched=partial(clinch_sentences, after=after))


@blueprint.get("/<event_id>/report")
@polled
def report(event_id: str) -> ResponseReturnValue:
    return _by_division(event_id, awards=prizes.division_awards, statistics=division_statistics)


@blueprint.get("/<event_id>/log")
@polled
def log(event_id: str) -> ResponseReturnValue:
    after = requests.number_asked("after")
    return {"log": to_json(events.log_of(event_id, after=-1 if after is None else after)[::-1])}


def _match_json(event_id: str, match_id: int) -> Json:
    event = visible_event(event_id).event
    fixture = tables.fixture_in_play(event, match_id)
    place = {"revision": event.revision, "division": fixture.division.name, "round": fixture.round_number}
    return place | {"names": [event.name(each) for each in fixture.match.entrants], "match": to_json(fixture.match)}


@blueprint.get("/<event_id>/matches/<int:match_id>")
@allow("scorer", "table", "viewer")
@polled
def match(event_id: str, match_id: int) -> ResponseReturnValue:
    return _match_json(event_id, match_id)


@blueprint.post("/<event_id>/matches/<int:match_id>/link")
def link(event_id: str, match_id: int) -> ResponseReturnValue:
    table_link = tables.table_link(event_id, match_id)
    return {"id": table_link.id, "key": table_link.key, "url": link_address(table_link)}


@blueprint.post("/<event_id>/matches/<int:match_id>/slip")
@allow("table")
def slip(event_id: str, match_id: int) -> ResponseReturnValue:
    return _from_the_table(event_id, match_id, "send-slip")


@blueprint.post("/<event_id>/matches/<int:match_id>/dispute")
@allow("table")
def dispute(event_id: str, match_id: int) -> ResponseReturnValue:
    return _from_the_table(event_id, match_id, "dispute")


def _from_the_table(event_id: str, match_id: int, command_type: str) -> ResponseReturnValue:
    body = json_body()
    tables.fixture_in_play(visible_event(event_id).event, match_id)  # A match in a draft is not found.
    command = command_from_json(_without(body, "request_id") | {"type": command_type, "match": match_id})
    status = _store_once(event_id, body, command)
    return _match_json(event_id, match_id), status


@blueprint.post("/<event_id>/matches/<int:match_id>/game")
@allow("table")
def game(event_id: str, match_id: int) -> ResponseReturnValue:
    body = json_body()
    starter = optional(body, "starter", Integer)
    by_points = bool(optional(body, "by_points", Flag))
    game_id, is_new = tables.start_table_game(event_id, match_id, current_link(), starter, by_points=by_points)
    return game_json(visible_game(game_id)), 201 if is_new else 200
