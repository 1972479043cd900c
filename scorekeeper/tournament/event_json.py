"""An event to its stored JSON and back."""

from scorekeeper.core.codec import from_json, from_stored_json, required, to_json
from scorekeeper.core.errors import MalformedError
from scorekeeper.core.fields import Integer, Json
from scorekeeper.tournament.event import Event

_STORED_VERSION = 1


def event_to_json(event: Event) -> Json:
    return {"version": _STORED_VERSION, "event": to_json(event)}


def event_from_json(value: object) -> Event:
    """Return a stored event. No rule or limit is checked, so an event that was once accepted always opens."""
    data = from_json(Json, value, "event")
    if required(data, "version", Integer) > _STORED_VERSION:
        raise MalformedError("This event was saved by a newer Scorekeeper. Upgrade to open it.", field="version")
    try:
        return from_stored_json(Event, data.get("event"), "event")
    except MalformedError:
        raise MalformedError("This is not a stored event, or it is damaged.", field="event") from None
