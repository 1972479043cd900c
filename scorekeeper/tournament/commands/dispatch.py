"""The one way in which an event changes, and commands to JSON and back."""

from dataclasses import replace
from typing import Annotated

from scorekeeper.core import codec, fields
from scorekeeper.core.errors import MalformedError
from scorekeeper.tournament.commands import (
    attendance,
    base,
    matches,
    missed_rounds,
    pairings,
    results,
    roster,
    rulings,
    setup,
)
from scorekeeper.tournament.event import Event, changed_meanwhile

# Each command by its `type`, which the API and the stored log use, so it never changes.
COMMANDS: dict[str, type[base.Command]] = {
    "change-settings": setup.ChangeSettings,
    "add-division": setup.AddDivision,
    "change-division": setup.ChangeDivision,
    "remove-division": setup.RemoveDivision,
    "add-round": setup.AddRound,
    "drop-round": setup.DropRound,
    "add-entrants": roster.AddEntrants,
    "edit-entrant": roster.EditEntrant,
    "edit-entrants": roster.EditEntrants,
    "move-entrant": roster.MoveEntrant,
    "remove-entrant": roster.RemoveEntrant,
    "sort-roster": roster.SortRoster,
    "check-in": attendance.CheckIn,
    "arrive-late": attendance.ArriveLate,
    "withdraw": attendance.Withdraw,
    "return": attendance.Return,
    "store-draft": pairings.StoreDraft,
    "discard-draft": pairings.DiscardDraft,
    "swap": pairings.Swap,
    "fix-pair": pairings.FixPair,
    "release": pairings.Release,
    "give-bye": pairings.GiveBye,
    "set-sit-out": pairings.SetSitOut,
    "count-missed-rounds": missed_rounds.CountMissedRounds,
    "publish": pairings.Publish,
    "take-back": pairings.TakeBack,
    "type-round": pairings.TypeRound,
    "set-starter": matches.SetStarter,
    "move-match": matches.MoveMatch,
    "enter-result": results.EnterResult,
    "send-slip": results.SendSlip,
    "record-game": results.RecordGame,
    "correct-result": results.CorrectResult,
    "link-game": results.LinkGame,
    "forfeit": results.Forfeit,
    "clear-result": results.ClearResult,
    "dispute": results.Dispute,
    "settle": results.Settle,
    "add-playoff": matches.AddPlayoff,
    "remove-playoff": matches.RemovePlayoff,
    "penalty": rulings.GivePenalty,
    "warning": rulings.GiveWarning,
    "note": rulings.AddNote,
    "take-back-ruling": rulings.TakeBackRuling,
}
_TYPE_OF = {kind: name for name, kind in COMMANDS.items()}
_CommandType = Annotated[fields.String, fields.one_of(COMMANDS)]
# These overwrite nobody's work, unless they are confirmed.
_ADDITIONS = (
    setup.AddDivision,
    roster.AddEntrants,
    attendance.CheckIn,
    attendance.ArriveLate,
    results.SlipCommand,
    rulings.GivePenalty,
    rulings.GiveWarning,
    rulings.AddNote,
)


def apply_command(event: Event, command: base.Command) -> Event:
    """Return the event after a command, one revision on, or raise a MalformedError, RuleError or ConflictError."""
    # Going through JSON checks the limits of a command that was built in Python, and tidies its names.
    command = command_from_json(command_to_json(command), trusted=True)
    if command.revision is not None and command.revision > event.revision:
        raise changed_meanwhile("the event, by restoring an earlier copy")
    return command.handle(replace(event, revision=event.revision + 1))


def command_to_json(command: base.Command) -> fields.Json:
    return {"type": _TYPE_OF[type(command)], **codec.to_json(command)}


def command_from_json(value: object, *, trusted: bool = False) -> base.Command:
    """Return the command that `value` describes. Unless `trusted`, one that could overwrite needs a `revision`."""
    data = codec.from_json(fields.Json, value, "command")
    name = codec.required(data, "type", _CommandType)
    command = codec.from_json(COMMANDS[name], {key: each for key, each in data.items() if key != "type"}, name)
    could_overwrite = data.get("confirmed") or not isinstance(command, _ADDITIONS)
    if could_overwrite and command.revision is None and not trusted:
        raise MalformedError("'revision' is missing. Send the event's revision as you last saw it.", field="revision")
    return command
