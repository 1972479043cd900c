"""The one way in which an event changes."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from scorekeeper.tournament import attendance, result_edits, roster_edits, round_edits, setup_edits
from scorekeeper.tournament import commands as c
from scorekeeper.tournament.errors import ConflictError
from scorekeeper.tournament.event import Event
from scorekeeper.tournament.event_json import command_from_json, command_to_json

HANDLERS: dict[type[c.Command], Callable[[Event, Any], Event]] = {
    c.ChangeSettings: setup_edits.change_settings,
    c.AddDivision: setup_edits.add_division,
    c.ChangeDivision: setup_edits.change_division,
    c.RemoveDivision: setup_edits.remove_division,
    c.AddRound: setup_edits.add_round,
    c.DropRound: setup_edits.drop_round,
    c.AddEntrants: roster_edits.add_entrants,
    c.EditEntrant: roster_edits.edit_entrant,
    c.MoveEntrant: roster_edits.move_entrant,
    c.RemoveEntrant: roster_edits.remove_entrant,
    c.SortRoster: roster_edits.sort_roster,
    c.CheckIn: attendance.check_in,
    c.ArriveLate: attendance.arrive_late,
    c.Withdraw: attendance.withdraw,
    c.Return: attendance.come_back,
    c.StoreDraft: round_edits.store_draft,
    c.DiscardDraft: round_edits.discard_draft,
    c.Swap: round_edits.swap,
    c.FixPair: round_edits.fix_pair,
    c.Release: round_edits.release,
    c.GiveBye: round_edits.give_bye,
    c.SetSitOut: round_edits.set_sit_out,
    c.Publish: round_edits.publish,
    c.TakeBack: round_edits.take_back,
    c.TypeRound: round_edits.type_round,
    c.SetStarter: result_edits.set_starter,
    c.MoveMatch: result_edits.move_match,
    c.EnterResult: result_edits.enter_result,
    c.SendSlip: result_edits.send_slip,
    c.RecordGame: result_edits.record_game,
    c.CorrectResult: result_edits.correct_result,
    c.LinkGame: result_edits.link_game,
    c.Forfeit: result_edits.forfeit,
    c.ClearResult: result_edits.clear_result,
    c.Dispute: result_edits.dispute,
    c.Settle: result_edits.settle,
    c.AddPlayoff: result_edits.add_playoff,
    c.RemovePlayoff: result_edits.remove_playoff,
}


def apply(event: Event, command: c.Command) -> Event:
    """The event after a command, one revision on. A refusal is a MalformedError or a RuleError."""
    command = command_from_json(command_to_json(command), trusted=True)
    if command.revision is not None and command.revision > event.revision:
        raise ConflictError("the event, by restoring an earlier copy")
    return HANDLERS[type(command)](replace(event, revision=event.revision + 1), command)
