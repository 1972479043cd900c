"""Commands about a director's rulings: a penalty or a warning for a player, a note on a table, and taking one back.

A ruling belongs to a round's number. If that round is taken back, the ruling waits until it is published again.
"""

from dataclasses import replace

from scorekeeper.core.errors import MalformedError, RuleError
from scorekeeper.core.fields import Note, Score
from scorekeeper.tournament.commands import base
from scorekeeper.tournament.event import Division, Event, changed_meanwhile
from scorekeeper.tournament.fields import MAX_RULINGS, Id, RoundNumber, RulingKind
from scorekeeper.tournament.phrases import round_name, sentence
from scorekeeper.tournament.rounds import Ruling


class GivePenalty(base.Command):
    """Adds `spread`, which is negative to dock, to one player's spread. No score, opponent or rating changes."""

    entrant: Id
    round: RoundNumber
    spread: Score
    reason: Note

    def handle(self, event: Event) -> Event:
        if not self.spread:
            raise RuleError("no-change", "A penalty of 0 changes nothing. Give a warning instead.", field="spread")
        return _with_ruling(event, "penalty", self.round, (self.entrant,), self.reason, self.spread)


class GiveWarning(base.Command):
    """Puts a warning on one player's record."""

    entrant: Id
    round: RoundNumber
    reason: Note

    def handle(self, event: Event) -> Event:
        return _with_ruling(event, "warning", self.round, (self.entrant,), self.reason)


class AddNote(base.MatchCommand):
    """Puts a note on the records of both players at a table."""

    reason: Note

    def handle(self, event: Event) -> Event:
        _, round_, match = event.fixture(self.match)
        if round_ is None:
            raise RuleError("no-such-round", "A play-off is in no round, so it takes no note.", field="match")
        return _with_ruling(event, "note", round_.number, match.entrants, self.reason)


class TakeBackRuling(base.Command):
    """Removes a penalty, a warning or a note. Only the log still has it."""

    ruling: Id
    reason: Note = ""

    def handle(self, event: Event) -> Event:
        division, ruling = find_ruling(event, self.ruling)
        kept = tuple(each for each in division.rulings if each is not ruling)
        return base.with_division(event, division, rulings=kept)


def find_ruling(event: Event, id_: int) -> tuple[Division, Ruling]:
    for division in event.divisions:
        for ruling in division.rulings:
            if ruling.id == id_:
                return division, ruling
    if 0 < id_ < event.next_id:
        raise changed_meanwhile("the event, which no longer has that ruling")
    raise MalformedError(f"The event has no ruling with the id {id_}.", field="ruling")


def _with_ruling(
    event: Event, kind: RulingKind, number: int, entrants: tuple[int, ...], reason: str, spread: int = 0
) -> Event:
    division = event.division_of(entrants[0])
    if number > len(division.published):
        message = f"{round_name(event, division, number)} is not published. A ruling belongs to a round that is"
        raise RuleError("not-published", sentence(message), field="round")
    if not reason.strip():
        raise RuleError("reason-needed", "Give a reason. It goes on the scorecard and in the report.", field="reason")
    if len(division.rulings) >= MAX_RULINGS:
        raise MalformedError(f"A division has at most {MAX_RULINGS:,} rulings.", field="reason")
    ruling = Ruling(event.next_id, kind, number, entrants, " ".join(reason.split()), spread)
    return base.with_division(replace(event, next_id=event.next_id + 1), division, rulings=(*division.rulings, ruling))
