"""The one way in which an event changes."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from scorekeeper.core import fields as read
from scorekeeper.core.errors import MalformedError
from scorekeeper.core.fields import Json
from scorekeeper.tournament.codec import from_json, to_json
from scorekeeper.tournament.commands import attendance_handlers as attendance
from scorekeeper.tournament.commands import base as c
from scorekeeper.tournament.commands import pairings as round_edits
from scorekeeper.tournament.commands import results as result_edits
from scorekeeper.tournament.commands import roster as roster_edits
from scorekeeper.tournament.commands import setup as setup_edits
from scorekeeper.tournament.commands.attendance import ArriveLate, CheckIn, Return, Withdraw
from scorekeeper.tournament.commands.matches import (
    AddPlayoff,
    MoveMatch,
    RemovePlayoff,
    SetStarter,
    add_playoff,
    move_match,
    remove_playoff,
    set_starter,
)
from scorekeeper.tournament.commands.pairings import (
    DiscardDraft,
    FixPair,
    GiveBye,
    Publish,
    Release,
    SetSitOut,
    StoreDraft,
    Swap,
    TakeBack,
    TypeRound,
)
from scorekeeper.tournament.commands.results import (
    ClearResult,
    CorrectResult,
    Dispute,
    EnterResult,
    Forfeit,
    LinkGame,
    RecordGame,
    SendSlip,
    Settle,
)
from scorekeeper.tournament.commands.roster import AddEntrants, EditEntrant, MoveEntrant, RemoveEntrant, SortRoster
from scorekeeper.tournament.commands.setup import (
    AddDivision,
    AddRound,
    ChangeDivision,
    ChangeSettings,
    DropRound,
    RemoveDivision,
)
from scorekeeper.tournament.errors import changed_meanwhile
from scorekeeper.tournament.event import Event

HANDLERS: dict[type[c.Command], Callable[[Event, Any], Event]] = {
    ChangeSettings: setup_edits.change_settings,
    AddDivision: setup_edits.add_division,
    ChangeDivision: setup_edits.change_division,
    RemoveDivision: setup_edits.remove_division,
    AddRound: setup_edits.add_round,
    DropRound: setup_edits.drop_round,
    AddEntrants: roster_edits.add_entrants,
    EditEntrant: roster_edits.edit_entrant,
    MoveEntrant: roster_edits.move_entrant,
    RemoveEntrant: roster_edits.remove_entrant,
    SortRoster: roster_edits.sort_roster,
    CheckIn: attendance.check_in,
    ArriveLate: attendance.arrive_late,
    Withdraw: attendance.withdraw,
    Return: attendance.come_back,
    StoreDraft: round_edits.store_draft,
    DiscardDraft: round_edits.discard_draft,
    Swap: round_edits.swap,
    FixPair: round_edits.fix_pair,
    Release: round_edits.release,
    GiveBye: round_edits.give_bye,
    SetSitOut: round_edits.set_sit_out,
    Publish: round_edits.publish,
    TakeBack: round_edits.take_back,
    TypeRound: round_edits.type_round,
    SetStarter: set_starter,
    MoveMatch: move_match,
    EnterResult: result_edits.enter_result,
    SendSlip: result_edits.send_slip,
    RecordGame: result_edits.record_game,
    CorrectResult: result_edits.correct_result,
    LinkGame: result_edits.link_game,
    Forfeit: result_edits.forfeit,
    ClearResult: result_edits.clear_result,
    Dispute: result_edits.dispute,
    Settle: result_edits.settle,
    AddPlayoff: add_playoff,
    RemovePlayoff: remove_playoff,
}


def apply_command(event: Event, command: c.Command) -> Event:
    """The event after a command, one revision on. A refusal is a MalformedError or a RuleError."""
    command = command_from_json(command_to_json(command), trusted=True)
    if command.revision is not None and command.revision > event.revision:
        raise changed_meanwhile("the event, by restoring an earlier copy")
    return HANDLERS[type(command)](replace(event, revision=event.revision + 1), command)


# The `type` of each command in the API and in the stored log. These never change, whatever a class is called.
COMMANDS: dict[str, type[c.Command]] = {
    "change-settings": ChangeSettings,
    "add-division": AddDivision,
    "change-division": ChangeDivision,
    "remove-division": RemoveDivision,
    "add-round": AddRound,
    "drop-round": DropRound,
    "add-entrants": AddEntrants,
    "edit-entrant": EditEntrant,
    "move-entrant": MoveEntrant,
    "remove-entrant": RemoveEntrant,
    "sort-roster": SortRoster,
    "check-in": CheckIn,
    "arrive-late": ArriveLate,
    "withdraw": Withdraw,
    "return": Return,
    "store-draft": StoreDraft,
    "discard-draft": DiscardDraft,
    "swap": Swap,
    "fix-pair": FixPair,
    "release": Release,
    "give-bye": GiveBye,
    "set-sit-out": SetSitOut,
    "publish": Publish,
    "take-back": TakeBack,
    "type-round": TypeRound,
    "set-starter": SetStarter,
    "move-match": MoveMatch,
    "enter-result": EnterResult,
    "send-slip": SendSlip,
    "record-game": RecordGame,
    "correct-result": CorrectResult,
    "link-game": LinkGame,
    "forfeit": Forfeit,
    "clear-result": ClearResult,
    "dispute": Dispute,
    "settle": Settle,
    "add-playoff": AddPlayoff,
    "remove-playoff": RemovePlayoff,
}
_NAMES = {kind: name for name, kind in COMMANDS.items()}
# These overwrite nobody's work, unless they are confirmed.
_ADDITIONS = (AddDivision, AddEntrants, CheckIn, ArriveLate, EnterResult, SendSlip)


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
