"""Events and commands to JSON and back."""

from scorekeeper.game import fields as read
from scorekeeper.game.errors import MalformedError
from scorekeeper.game.fields import Json
from scorekeeper.tournament import commands as c
from scorekeeper.tournament.codec import from_json, to_json
from scorekeeper.tournament.event import Event

VERSION = 1

# The `type` of each command in the API and in the stored log. These never change, whatever a class is called.
COMMANDS: dict[str, type[c.Command]] = {
    "change-settings": c.ChangeSettings,
    "add-division": c.AddDivision,
    "change-division": c.ChangeDivision,
    "remove-division": c.RemoveDivision,
    "add-round": c.AddRound,
    "drop-round": c.DropRound,
    "add-entrants": c.AddEntrants,
    "edit-entrant": c.EditEntrant,
    "move-entrant": c.MoveEntrant,
    "remove-entrant": c.RemoveEntrant,
    "sort-roster": c.SortRoster,
    "check-in": c.CheckIn,
    "arrive-late": c.ArriveLate,
    "withdraw": c.Withdraw,
    "return": c.Return,
    "store-draft": c.StoreDraft,
    "discard-draft": c.DiscardDraft,
    "swap": c.Swap,
    "fix-pair": c.FixPair,
    "release": c.Release,
    "give-bye": c.GiveBye,
    "set-sit-out": c.SetSitOut,
    "publish": c.Publish,
    "take-back": c.TakeBack,
    "type-round": c.TypeRound,
    "set-starter": c.SetStarter,
    "move-match": c.MoveMatch,
    "enter-result": c.EnterResult,
    "send-slip": c.SendSlip,
    "record-game": c.RecordGame,
    "correct-result": c.CorrectResult,
    "link-game": c.LinkGame,
    "forfeit": c.Forfeit,
    "clear-result": c.ClearResult,
    "dispute": c.Dispute,
    "settle": c.Settle,
    "add-playoff": c.AddPlayoff,
    "remove-playoff": c.RemovePlayoff,
}
_NAMES = {kind: name for name, kind in COMMANDS.items()}
# These overwrite nobody's work, unless they are confirmed.
_ADDITIONS = (c.AddDivision, c.AddEntrants, c.CheckIn, c.ArriveLate, c.EnterResult, c.SendSlip)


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


def command_to_json(command: c.Command) -> Json:
    data: Json = to_json(command)
    return {"type": _NAMES[type(command)]} | data


def command_from_json(value: object, *, trusted: bool = False) -> c.Command:
    """The command that `value` describes. One that could overwrite another's needs a `revision`, unless `trusted`."""
    data = dict(read.mapping(value, "command"))
    name = read.required(data, "type", read.choice(COMMANDS))
    del data["type"]
    command = from_json(COMMANDS[name], data, name)
    if command.revision is None and not trusted and (data.get("confirmed") or not isinstance(command, _ADDITIONS)):
        raise MalformedError("'revision' is missing. Send the event's revision as you last saw it.", field="revision")
    return command
