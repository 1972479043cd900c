"""A command as a sentence for the log."""

from collections.abc import Callable, Mapping
from typing import Any

from scorekeeper.core.phrases import counted
from scorekeeper.tournament import phrases as wording
from scorekeeper.tournament.codec import to_json
from scorekeeper.tournament.commands import base as c
from scorekeeper.tournament.commands.attendance import ArriveLate, CheckIn, Return, Withdraw
from scorekeeper.tournament.commands.matches import AddPlayoff, MoveMatch, RemovePlayoff, SetStarter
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
    ScoresCommand,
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
from scorekeeper.tournament.event import Event
from scorekeeper.tournament.phrases import listed, player_names, sentence
from scorekeeper.wording.tournament.labels import SIT_OUT_NAMES

_UNPLAYED = {
    "forfeit": ", and forfeited the unfinished game",
    "bye": ", and the opponent has a bye",
    "pair-again": ", and the round is to be paired again",
    "play-on": ", with a result still to come",
    None: "",
}


def log_sentence(event: Event, command: c.Command) -> str:
    """What an accepted command did to `event`, the event before it. A result that it changed is given as it was."""
    words = _WORDS[type(command)](event, command)
    if isinstance(command, c.RoundCommand):
        words = f"{wording.round_name(event, event.division(command.division), command.round)}: {words}"
    if isinstance(command, c.MatchCommand):
        fixture = event.fixture(command.match)
        words = f"{wording.match_name(fixture)}: {words}"
        if fixture.match.result and isinstance(command, EnterResult | CorrectResult | Forfeit | ClearResult):
            words += f" (was {wording.result_line(event, fixture.match, fixture.match.result)})"
        if fixture.match.recorded and isinstance(command, RecordGame | LinkGame):
            words += f" (was {wording.result_line(event, fixture.match, fixture.match.recorded)})"
    why = " ".join(getattr(command, "reason", getattr(command, "note", "")).split())
    return sentence(words) + (f" {sentence(f'Reason: {why}')}" if why else "")


def _shown(value: object) -> str:
    if isinstance(value, Mapping):
        return ", ".join(f"{key.replace('_', ' ')} {_shown(each)}" for key, each in value.items()) or "none"
    if isinstance(value, list):
        return ", ".join(map(_shown, value)) or "none"
    return ("no", "yes")[value] if isinstance(value, bool) else "none" if value in (None, "") else str(value)


def _changes(old: object, changes: Mapping[str, object]) -> str:
    was, now = to_json(old), to_json(changes)
    changed = [key for key in now if now[key] != was[key]]
    return (
        "; ".join(f"{key.replace('_', ' ')} from {_shown(was[key])} to {_shown(now[key])}" for key in changed)
        or "nothing"
    )


def _division(event: Event, command: Any) -> str:
    return f"division {event.division(command.division).name}"


def _division_changed(event: Event, command: ChangeDivision) -> str:
    parts = [f"the name {command.name}"] if command.name else []
    parts += [] if command.plan is None else [f"a plan of {counted(len(command.plan), 'round')}"]
    parts += [] if command.prizes is None else [counted(len(command.prizes), "prize")]
    return f"{_division(event, command)} was given {listed(parts) or 'nothing new'}"


def _checked_in(event: Event, command: CheckIn) -> str:
    who = "everyone" if command.entrants is None else player_names(event, command.entrants) or "nobody"
    return f"checked in: {who}" if command.present else f"no longer checked in: {who}"


def _pairs(event: Event, command: StoreDraft | TypeRound) -> str:
    return counted(len(command.pairs), "pair") + (
        f" and a bye for {player_names(event, command.byes)}" if command.byes else ""
    )


def _scores(source: str) -> Callable[[Event, ScoresCommand], str]:
    return lambda e, x: f"{source} {wording.score_line(e, e.fixture(x.match).match, x.scores, x.winner)}"


def _sat_out(event: Event, command: SetSitOut) -> str:
    rounds = event.division(command.division).rounds[command.round - 1 : command.round]
    was = [each.kind for round_ in rounds for each in round_.sit_outs if each.entrant == command.entrant]
    words = f"{event.name(command.entrant)} has {SIT_OUT_NAMES[command.kind]}"
    words += "" if command.spread is None else f" at {command.spread:+}"
    return words + (f" (was {SIT_OUT_NAMES[was[0]]})" if was else "")


def _with_the_bye(command: ArriveLate | Return) -> str:
    return " and plays the player who had the bye" if command.play_bye else ""


_WORDS: dict[type[c.Command], Callable[[Event, Any], str]] = {
    ChangeSettings: lambda e, x: f"changed the settings: {_changes(e.settings, x.changes)}",
    AddDivision: lambda e, x: f"added division {x.name}",
    ChangeDivision: _division_changed,
    RemoveDivision: lambda e, x: f"removed {_division(e, x)}",
    AddRound: lambda e, x: f"added round {len(e.division(x.division).plan) + 1} to {_division(e, x)}",
    DropRound: lambda e, x: f"dropped round {x.round or len(e.division(x.division).plan)} of {_division(e, x)}",
    AddEntrants: lambda e, x: f"entered {listed(entry.name for entry in x.entries)}",
    EditEntrant: lambda e, x: f"changed the entry of {e.name(x.entrant)}: {_changes(e.entrant(x.entrant), x.changes)}",
    MoveEntrant: lambda e, x: f"moved {e.name(x.entrant)} to {_division(e, x)}",
    RemoveEntrant: lambda e, x: f"removed {e.name(x.entrant)}",
    SortRoster: lambda e, x: f"numbered {_division(e, x)} by rating",
    CheckIn: _checked_in,
    ArriveLate: lambda e, x: f"{x.person.name} arrived late in {_division(e, x)}{_with_the_bye(x)}",
    Withdraw: lambda e, x: f"{e.name(x.entrant)} withdrew{_UNPLAYED[x.unplayed]}",
    Return: lambda e, x: f"{e.name(x.entrant)} is here to play{_with_the_bye(x)}",
    StoreDraft: lambda e, x: f"drafted {_pairs(e, x)}",
    DiscardDraft: lambda e, x: "discarded the draft",
    Swap: lambda e, x: f"swapped {player_names(e, x.entrants)}",
    FixPair: lambda e, x: f"seated {player_names(e, x.entrants)} together",
    Release: lambda e, x: f"released {e.name(x.entrant)} to be paired again",
    GiveBye: lambda e, x: f"gave the bye to {e.name(x.entrant)}",
    SetSitOut: _sat_out,
    Publish: lambda e, x: "published the pairings",
    TakeBack: lambda e, x: "took the pairings back",
    TypeRound: lambda e, x: f"typed in {_pairs(e, x)} from paper",
    SetStarter: lambda e, x: f"{e.name(x.starter)} starts" if x.starter else "the players draw for the start",
    MoveMatch: lambda e, x: f"moved to table {x.table}",
    EnterResult: _scores("typed"),
    SendSlip: _scores("the table sent"),
    RecordGame: _scores("the recorded game ended"),
    CorrectResult: _scores("corrected to"),
    LinkGame: lambda e, x: "a game is being recorded" if x.game else "the recorded game was taken away",
    Forfeit: lambda e, x: f"forfeited by {player_names(e, x.entrants)}",
    ClearResult: lambda e, x: "cleared the result",
    Dispute: lambda e, x: "the result is disputed",
    Settle: lambda e, x: "the dispute is settled and the result stands",
    AddPlayoff: lambda e, x: f"added a play-off between {player_names(e, x.entrants)}",
    RemovePlayoff: lambda e, x: "removed",
}
