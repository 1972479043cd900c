"""An event as the JSON that is stored."""

import json
from dataclasses import fields

from scorekeeper.core.codec import from_json, from_stored_json, required, to_json
from scorekeeper.core.errors import MalformedError
from scorekeeper.core.fields import Integer, Json
from scorekeeper.tournament.event import Division, Event
from scorekeeper.tournament.remembering import remembered
from scorekeeper.tournament.rounds import Round

_STORED_VERSION = 2


def event_to_json_text(event: Event) -> str:
    """Return an event as it is stored. It is spaced as `json.dumps` would, which its checksum depends on.

    A game's last turn waits for this. So each round is written once, and reused until it changes.
    """
    return f'{{"version": {_STORED_VERSION}, "event": {_text_of(event)}}}'


def event_from_json(value: object) -> Event:
    """Return a stored event. No rule or limit is checked, so an event that was once accepted always opens."""
    data = from_json(Json, value, "event")
    if required(data, "version", Integer) > _STORED_VERSION:
        raise MalformedError("This event was saved by a newer Scorekeeper. Upgrade to open it.", field="version")
    try:
        return from_stored_json(Event, data.get("event"), "event")
    except MalformedError:
        raise MalformedError("This is not a stored event, or it is damaged.", field="event") from None


def _text_of(value: object) -> str:
    if isinstance(value, Event | Division):
        members = (f'"{each.name}": {_text_of(getattr(value, each.name))}' for each in fields(value))
        return "{" + ", ".join(members) + "}"
    if isinstance(value, tuple) and value and isinstance(value[0], Division | Round):
        return "[" + ", ".join(map(_text_of, value)) + "]"
    return _text_of_round(value) if isinstance(value, Round) else json.dumps(to_json(value))


@remembered
def _text_of_round(round_: Round) -> str:
    return json.dumps(to_json(round_))
