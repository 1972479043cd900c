"""Tournaments as a pure library: no Flask, database, files or clock, and chance only from a seed.

>>> event = new_event({"name": "Spring Open", "dictionary": "our paper one"})
>>> event = apply(event, commands.AddDivision("A", (RoundPlan("swiss"),)))
>>> event = apply(event, commands.AddEntrants((commands.Entry("Ada"), commands.Entry("Ben")), present=True))
>>> division = event.divisions[0].id
>>> event = apply(apply(event, pair(event, division)), commands.Publish(division, 1))
>>> event = apply(event, commands.EnterResult(at_table(event, 1).match.id, (377, 412)))
>>> [(row.entrant.name, row.wins, row.spread) for row in standings(event, division)]
[('Ben', 1, 35), ('Ada', 0, -35)]

Values    Event > Division > Entrant, Round > Match, SitOut (event.py); Settings, RoundPlan, Prize (settings.py).
          Functions and commands name a division, an entrant or a match by its id, and a round by its number.
Change    new_event(settings); apply(event, command), with the commands in `commands`; describe(event before,
          command) for the log. pair(event, division, PairingRequest) gives the StoreDraft command to apply.
Refusals  MalformedError; RuleError, and its kinds QuestionError (send again with `confirmed`), ConflictError
          (changed since the command's `revision`) and NoPairingError (its `repeats` is the way out).
Rights    A table may send SendSlip for its own match. LinkGame and RecordGame follow a recorded game. The rest are
          the director's, and for_viewers(event) is all that others may see.
JSON      event_to_json, event_from_json, command_to_json, command_from_json (COMMANDS has the `type` of each),
          PairingRequest.from_json, and to_json for any other value. with_players fills in storage's ids.
Guide     next_step, division_step, warnings; withdrawal_choices, current_bye; at_table, tables_out, result_echo;
          aftermath(before, after) for the ranks that moved and the pages to print again; rounds_needed.
Report    standings, scorecards (with running), ratings, awards, statistics; play-offs are `Division.playoffs`.
Clubs     records.py has wins, losses, spread and shared ranks for tables of two to four, apart from any event.
"""

from scorekeeper.game.errors import MalformedError, RuleError
from scorekeeper.tournament import commands
from scorekeeper.tournament.attendance import current_bye, withdrawal_choices
from scorekeeper.tournament.cards import Line, running, scorecards
from scorekeeper.tournament.codec import to_json
from scorekeeper.tournament.consequences import Aftermath, aftermath
from scorekeeper.tournament.dispatch import apply
from scorekeeper.tournament.errors import ConflictError, NoPairingError, QuestionError
from scorekeeper.tournament.event import (
    Division,
    Entrant,
    Event,
    Fixture,
    HighWord,
    Match,
    Person,
    Result,
    Round,
    SitOut,
)
from scorekeeper.tournament.event_json import (
    COMMANDS,
    command_from_json,
    command_to_json,
    event_from_json,
    event_to_json,
)
from scorekeeper.tournament.guidance import Notice, division_step, division_steps, next_step, warnings
from scorekeeper.tournament.narration import describe
from scorekeeper.tournament.naspa import ratings
from scorekeeper.tournament.pairing import PairingRequest, pair, rounds_needed
from scorekeeper.tournament.prizes import Award, awards
from scorekeeper.tournament.ranking import Standing, standings
from scorekeeper.tournament.roster_edits import with_players
from scorekeeper.tournament.secrecy import for_viewers
from scorekeeper.tournament.settings import Gibson, Prize, RoundPlan, Settings
from scorekeeper.tournament.setup_edits import new_event
from scorekeeper.tournament.stats import Statistics, statistics
from scorekeeper.tournament.table_numbers import at_table, tables_out
from scorekeeper.tournament.wording import result_echo

__all__ = [
    "COMMANDS",
    "Aftermath",
    "Award",
    "ConflictError",
    "Division",
    "Entrant",
    "Event",
    "Fixture",
    "Gibson",
    "HighWord",
    "Line",
    "MalformedError",
    "Match",
    "NoPairingError",
    "Notice",
    "PairingRequest",
    "Person",
    "Prize",
    "QuestionError",
    "Result",
    "Round",
    "RoundPlan",
    "RuleError",
    "Settings",
    "SitOut",
    "Standing",
    "Statistics",
    "aftermath",
    "apply",
    "at_table",
    "awards",
    "command_from_json",
    "command_to_json",
    "commands",
    "current_bye",
    "describe",
    "division_step",
    "division_steps",
    "event_from_json",
    "event_to_json",
    "for_viewers",
    "new_event",
    "next_step",
    "pair",
    "ratings",
    "result_echo",
    "rounds_needed",
    "running",
    "scorecards",
    "standings",
    "statistics",
    "tables_out",
    "to_json",
    "warnings",
    "with_players",
    "withdrawal_choices",
]
