"""Events and commands to JSON and back."""

from scorekeeper.core import fields as read
from scorekeeper.core.errors import MalformedError
from scorekeeper.core.fields import Json
from scorekeeper.tournament.codec import from_json, to_json
from scorekeeper.tournament.event import Event

VERSION = 1


def event_to_json(event: Event) -> Json:
    return {"version": VERSION, "event": to_json(event)}


def event_from_json(value: object) -> Event:
    """A stored event. No rule is checked, so an event that was once accepted always opens."""
    data = read.mapping(value, "event")
    if read.required(data, "version", read.integer) > VERSION:
        raise MalformedError("This event was saved by a newer Scorekeeper. Upgrade to open it.", field="version")
    try:
        return from_json(Event, data.get("event"), "event", stored=True)
    except TypeError:
        raise MalformedError("This is not a stored event, or it is damaged.", field="event") from None
