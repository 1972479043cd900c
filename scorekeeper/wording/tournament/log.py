"""The sentences of an event's log: one for its making, and one for each command."""

from collections.abc import Callable, Iterable
from itertools import zip_longest
from typing import Any

from scorekeeper.core import phrases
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
from scorekeeper.tournament.event import Event
from scorekeeper.tournament.phrases import (
    listed,
    player_names,
    result_line,
    round_name,
    score_line,
    sentence,
)
from scorekeeper.tournament.rounds import SitOut
from scorekeeper.wording.tournament.changes import entry_changes, settings_changes
from scorekeeper.wording.tournament.labels import SYSTEM_NAMES, match_title
from scorekeeper.wording.tournament.missed_rounds import missed_rounds_sentence
from scorekeeper.wording.tournament.rulings import ruling_name

SAMPLE_MADE = "Made the sample, with its players."
_SIT_OUTS = {"bye": "a bye", "forfeit": "a forfeit", "absence": "an excused absence", "out": "no game"}
_AFTER_WITHDRAWING = {
    "forfeit": ", and forfeited the unfinished game",
    "bye": ", and the opponent has a bye",
    "pair-again": ", and the round is to be paired again",
    "play-on": ", with a result still to come",
}


def made_sentence(event: Event) -> str:
    return f"Made {event.settings.name}."


def imported_sentence(file_names: Iterable[str]) -> str:
    return f"Read from {listed(file_names)}."


_REPLACES_RESULT = results.EnterResult | results.CorrectResult | results.Forfeit | results.ClearResult


def log_sentence(event: Event, command: base.Command) -> str:
    """Return what an accepted command did to `event`, the event before it. A replaced result is given as it was."""
    words = _WORDS[type(command)](event, command)
    if isinstance(command, base.RoundCommand):
        words = f"{round_name(event, event.division(command.division), command.round)}: {words}"
    if isinstance(command, base.MatchCommand):
        fixture = event.fixture(command.match)
        match = fixture.match
        words = f"{match_title(fixture)}: {words}"
        if isinstance(command, _REPLACES_RESULT) and match.result:
            words += f" (was {result_line(event, match, match.result)})"
        if isinstance(command, results.RecordGame | results.LinkGame) and match.recorded:
            words += f" (was {result_line(event, match, match.recorded)})"
    reason = " ".join(getattr(command, "reason", getattr(command, "note", "")).split())
    return f"{sentence(words)} {sentence(f'Reason: {reason}')}" if reason else sentence(words)


def _settings_changed(event: Event, command: setup.ChangeSettings) -> str:
    return f"changed the settings: {settings_changes(event.settings, base.patched(event.settings, command.changes))}"


def _entries_changed(event: Event, command: roster.EditEntrant | roster.EditEntrants) -> str:
    after = command.handle(event)
    ids = [command.entrant] if isinstance(command, roster.EditEntrant) else [each.entrant for each in command.edits]
    changes = (f"{event.name(id_)}: {entry_changes(event.entrant(id_), after.entrant(id_))}" for id_ in ids)
    return " ".join(sentence(f"changed the entry of {each}") for each in changes)


def _round_added(event: Event, command: setup.AddRound) -> str:
    """A new round goes before those that close the event, so it is the first that differs from the old plan's."""
    old = event.division(command.division).plan
    new = command.handle(event).division(command.division).plan
    number = next(number for number, (was, now) in enumerate(zip_longest(old, new), 1) if was != now)
    moved = f", before the closing {SYSTEM_NAMES[new[-1].system].lower()}" if number <= len(old) else ""
    return f"added round {number} to {_division(event, command)}{moved}"


def _division(event: Event, command: Any) -> str:
    return f"division {event.division(command.division).name}"


def _division_changed(event: Event, command: setup.ChangeDivision) -> str:
    parts = [f"the name {command.name}"] if command.name else []
    if command.plan is not None:
        parts.append(f"a plan of {phrases.counted(len(command.plan), 'round')}")
    if command.prizes is not None:
        parts.append(phrases.counted(len(command.prizes), "prize"))
    return f"{_division(event, command)} was given {listed(parts) or 'nothing new'}"


def _checked_in(event: Event, command: attendance.CheckIn) -> str:
    who = "everyone" if command.entrants is None else player_names(event, command.entrants) or "nobody"
    return f"checked in: {who}" if command.present else f"no longer checked in: {who}"


def _arrived(event: Event, command: attendance.ArriveLate | attendance.Return) -> str:
    with_the_bye = " and plays the player who had the bye" if command.play_bye else ""
    if isinstance(command, attendance.Return):
        return f"{event.name(command.entrant)} is here to play{with_the_bye}"
    return f"{command.person.name} arrived late in {_division(event, command)}{with_the_bye}"


def _pairs(event: Event, command: pairings.StoreDraft | pairings.TypeRound) -> str:
    pairs = phrases.counted(len(command.pairs), "pair")
    return f"{pairs} and a bye for {player_names(event, command.byes)}" if command.byes else pairs


def _drafted(event: Event, command: pairings.StoreDraft) -> str:
    return f"drafted {_pairs(event, command)}" + (f" ({SYSTEM_NAMES[command.system]})" if command.system else "")


def _sat_out(event: Event, command: pairings.SetSitOut) -> str:
    words = f"{event.name(command.entrant)} has {_SIT_OUTS[command.kind]}"
    if command.spread is not None:
        words += f" at {command.spread:+}"
    rounds = event.division(command.division).rounds
    earlier = rounds[command.round - 1].places.get(command.entrant) if command.round <= len(rounds) else None
    return f"{words} (was {_SIT_OUTS[earlier.kind]})" if isinstance(earlier, SitOut) else words


def _scores(event: Event, command: results.ScoresCommand) -> str:
    return score_line(event, event.fixture(command.match).match, command.scores, command.winner)


def _ruled(event: Event, command: rulings.GivePenalty | rulings.GiveWarning) -> str:
    division = event.division_of(command.entrant)
    ruling = command.handle(event).division(division.id).rulings[-1]
    return f"{round_name(event, division, ruling.round)}: {ruling_name(event, ruling)}"


def _ruling_taken_back(event: Event, command: rulings.TakeBackRuling) -> str:
    division, ruling = rulings.find_ruling(event, command.ruling)
    return f"{round_name(event, division, ruling.round)}: took back the {ruling_name(event, ruling)} ({ruling.reason})"


# What each command did. `log_sentence` puts the round or the match in front.
_WORDS: dict[type[base.Command], Callable[[Event, Any], str]] = {
    setup.ChangeSettings: _settings_changed,
    setup.AddDivision: lambda event, command: f"added division {command.name}",
    setup.ChangeDivision: _division_changed,
    setup.RemoveDivision: lambda event, command: f"removed {_division(event, command)}",
    setup.AddRound: _round_added,
    setup.DropRound: lambda event, command: (
        f"dropped round {command.round or len(event.division(command.division).plan)} of {_division(event, command)}"
    ),
    roster.AddEntrants: lambda event, command: f"entered {listed(entry.name for entry in command.entries)}",
    roster.EditEntrant: _entries_changed,
    roster.EditEntrants: _entries_changed,
    roster.MoveEntrant: lambda event, command: f"moved {event.name(command.entrant)} to {_division(event, command)}",
    roster.RemoveEntrant: lambda event, command: f"removed {event.name(command.entrant)}",
    roster.SortRoster: lambda event, command: f"numbered {_division(event, command)} by rating",
    attendance.CheckIn: _checked_in,
    attendance.ArriveLate: _arrived,
    attendance.Withdraw: lambda event, command: (
        f"{event.name(command.entrant)} withdrew{_AFTER_WITHDRAWING.get(command.unplayed, '')}"
    ),
    attendance.Return: _arrived,
    pairings.StoreDraft: _drafted,
    pairings.DiscardDraft: lambda event, command: "discarded the draft",
    pairings.Swap: lambda event, command: f"swapped {player_names(event, command.entrants)}",
    pairings.FixPair: lambda event, command: f"seated {player_names(event, command.entrants)} together",
    pairings.Release: lambda event, command: f"released {event.name(command.entrant)} to be paired again",
    pairings.GiveBye: lambda event, command: f"gave the bye to {event.name(command.entrant)}",
    pairings.SetSitOut: _sat_out,
    missed_rounds.CountMissedRounds: lambda event, command: missed_rounds_sentence(command),
    pairings.Publish: lambda event, command: "published the pairings",
    pairings.TakeBack: lambda event, command: "took the pairings back",
    pairings.TypeRound: lambda event, command: f"typed in {_pairs(event, command)} from paper",
    matches.SetStarter: lambda event, command: (
        f"{event.name(command.starter)} starts" if command.starter else "the players draw for the start"
    ),
    matches.MoveMatch: lambda event, command: f"moved to table {command.table}",
    matches.AddPlayoff: lambda event, command: f"added a play-off between {player_names(event, command.entrants)}",
    matches.RemovePlayoff: lambda event, command: "removed",
    results.EnterResult: lambda event, command: f"typed {_scores(event, command)}",
    results.SendSlip: lambda event, command: f"the table sent {_scores(event, command)}",
    results.RecordGame: lambda event, command: f"the recorded game ended {_scores(event, command)}",
    results.CorrectResult: lambda event, command: f"corrected to {_scores(event, command)}",
    results.LinkGame: lambda event, command: (
        "a game is being recorded" if command.game else "the recorded game was taken away"
    ),
    results.Forfeit: lambda event, command: f"forfeited by {player_names(event, command.entrants)}",
    results.ClearResult: lambda event, command: "cleared the result",
    results.Dispute: lambda event, command: "the result is disputed",
    results.Settle: lambda event, command: "the dispute is settled and the result stands",
    rulings.GivePenalty: _ruled,
    rulings.GiveWarning: _ruled,
    rulings.AddNote: lambda event, command: (
        f"a note on {player_names(event, event.fixture(command.match).match.entrants)}"
    ),
    rulings.TakeBackRuling: _ruling_taken_back,
}
