"""What all commands share: their base classes, their checks, and putting a changed part back into its event.

A part that is put back is stamped with the event's revision, which is how a later conflict is noticed: a method
named `seen_...` returns the part that a command is about, and refuses if it has changed since the sender saw it.
"""

import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar, dataclass_transform

from scorekeeper.core.codec import from_json, to_json
from scorekeeper.core.errors import MalformedError, RuleError
from scorekeeper.tournament.event import Division, Entrant, Event, Fixture, changed_meanwhile
from scorekeeper.tournament.fields import Id, RoundNumber
from scorekeeper.tournament.phrases import match_name, player_names, round_name, sentence
from scorekeeper.tournament.rounds import History, Match, Round
from scorekeeper.tournament.tables import with_table_numbers

T = TypeVar("T")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
@dataclass(frozen=True, kw_only=True)
class Command(ABC):
    """One change to an event. `revision` is the event's, as the sender last saw it."""

    revision: Id | None = None

    def __init_subclass__(cls) -> None:
        """Every command is a frozen dataclass, whose fields are those of its JSON."""
        dataclass(frozen=True)(cls)

    @abstractmethod
    def handle(self, event: Event) -> Event:
        """Return the changed event. `apply_command` has checked the fields, and given `event` its new revision."""

    def check_seen(self, changed_at: int, what: str) -> None:
        """Refuse the command if its sender has not seen the revision at which `what` last changed."""
        if self.revision is not None and changed_at > self.revision:
            raise changed_meanwhile(what)


class RoundCommand(Command):
    division: Id
    round: RoundNumber

    def seen_round(self, event: Event) -> tuple[Division, Round]:
        division = event.division(self.division)
        round_ = round_to_change(event, division, self.round)
        self.check_seen(round_.revision, f"the pairings of {round_name(event, division, self.round)}")
        return division, round_

    def seen_draft(self, event: Event) -> tuple[Division, Round]:
        division, round_ = self.seen_round(event)
        if round_.published:
            raise self.refusal(event, "round-published", "is published. Take it back to pair it again")
        return division, round_

    def check_not_begun(self, event: Event, round_: Round) -> None:
        if round_.begun:
            raise self.refusal(event, "round-begun", "has begun, so it stays. Matches not yet played can be changed")

    def refusal(self, event: Event, code: str, words: str) -> RuleError:
        """Return a refusal whose message is the name of the command's round, followed by `words`."""
        return RuleError(code, sentence(f"{round_name(event, event.division(self.division), self.round)} {words}"))


class MatchCommand(Command):
    match: Id

    def seen_fixture(self, event: Event) -> Fixture:
        fixture = event.fixture(self.match)
        self.check_seen(fixture.match.revision, match_name(fixture))
        return fixture


def round_to_change(event: Event, division: Division, number: int) -> Round:
    """Return a round that exists, or an empty draft if it is the next one."""
    if number <= len(division.rounds):
        return division.rounds[number - 1]
    if number > division.next_round:
        message = f"{round_name(event, division, division.next_round)} comes first. Pair and publish that"
        raise RuleError("no-such-round", sentence(message), field="round")
    if number > len(division.plan):
        message = f"There is no {round_name(event, division, number)} in the plan. Add a round first."
        raise RuleError("no-round-left", message, field="round")
    return Round(number)


def check_players(event: Event, division: Division, entrants: Sequence[int], *, active: bool = True) -> None:
    """Refuse anyone who is named twice, is in another division or, if they must be `active`, is not here."""
    seen = set()
    for entrant in map(event.entrant, entrants):
        if entrant.id in seen:
            raise MalformedError(f"{entrant.name} is named twice.", field="entrants")
        seen.add(entrant.id)
        if entrant.id not in division.numbers:
            raise RuleError("other-division", f"{entrant.name} is not in division {division.name}.", field="entrants")
        if active and entrant.status == "withdrawn":
            raise RuleError("not-active", f"{entrant.name} has withdrawn. Record their return first.", field="entrants")
        if active and entrant.status == "entered":
            raise RuleError("not-active", f"{entrant.name} is not here. Check them in first.", field="entrants")


def check_starter(entrants: tuple[int, int], starter: int | None) -> None:
    if starter is not None and starter not in entrants:
        raise MalformedError("'starter' must be one of the two players.", field="starter")


def without_players(event: Event, round_: Round, *entrants: int) -> Round:
    """Return the round without these entrants' matches and sit-outs. A match that has begun is refused."""
    gone = [match for match in round_.matches if set(entrants).intersection(match.entrants)]
    for match in gone:
        if match.begun:
            what = "a result. Clear it" if match.slip else "a recorded game. Take that away from the table"
            message = f"{player_names(event, match.entrants)} already have {what} before you change their pairing."
            raise RuleError("match-begun", message)
    matches = tuple(match for match in round_.matches if match not in gone)
    sit_outs = tuple(each for each in round_.sit_outs if each.entrant not in entrants)
    return replace(round_, matches=matches, sit_outs=sit_outs)


def with_pair(division: Division, round_: Round, one: int, other: int, *, fixed: bool = False, table: int = 0) -> Round:
    """Return the round with a new match, in which firsts and seconds decide who starts."""
    starter = History(division.rounds[: round_.number - 1]).starter(one, other)
    match = Match(0, (other, one) if starter == other else (one, other), table, starter, fixed)
    return replace(round_, matches=(*round_.matches, match), moved=tuple({*round_.moved, one, other}))


def patched(value: T, changes: Mapping[str, object]) -> T:
    """Return a dataclass with some of its fields read afresh from JSON."""
    return from_json(type(value), to_json(value) | dict(changes), "changes")


def with_division(event: Event, division: Division, **changes: Any) -> Event:
    """Return the event with some fields of a division changed. The rest stay as the event has them now."""
    changed = replace(event.division(division.id), **changes)
    return replace(event, divisions=tuple(changed if each.id == division.id else each for each in event.divisions))


def with_each_entrant(event: Event, changed: Callable[[Entrant], Entrant]) -> Event:
    divisions = tuple(replace(each, entrants=tuple(map(changed, each.entrants))) for each in event.divisions)
    return replace(event, divisions=divisions)


def with_entrants(event: Event, ids: Collection[int], **changes: Any) -> Event:
    changes["revision"] = event.revision
    return with_each_entrant(event, lambda each: replace(each, **changes) if each.id in ids else each)


def with_round(event: Event, division: Division, round_: Round) -> Event:
    """Return the event with a round's pairings changed or added. New matches, whose id is 0, get an id and a table."""
    matches = []
    next_id = event.next_id
    for match in round_.matches:
        if not match.id:
            match = replace(match, id=next_id, revision=event.revision)
            next_id += 1
            if event.settings.draw_starts and match.entrants[0] in round_.moved:
                match = _with_start_drawn(match)
        matches.append(match)
    round_ = _with_ties_as_seated(event, round_)
    round_ = with_table_numbers(event, division, replace(round_, matches=tuple(matches), revision=event.revision))
    return _put_round(replace(event, next_id=next_id), division, round_)


def _with_start_drawn(match: Match) -> Match:
    """Return a new match with a starter, drawn by lot if it has none. Its id is the only source of chance."""
    return replace(match, starter=match.starter or random.Random(match.id).choice(match.entrants))


def _with_ties_as_seated(event: Event, round_: Round) -> Round:
    """Return a knockout's round with its ties as the director has seated them, or refuse a game that fits no tie."""
    if round_.stage is None:
        return round_
    stage = round_.stage.with_pairs(match.entrants for match in round_.matches)
    for match in round_.matches:
        if stage.players.intersection(match.entrants) and stage.by_seed(*match.entrants) not in stage.all_ties:
            message = f"{player_names(event, match.entrants)} are not in one tie of the knockout, so they cannot meet."
            raise RuleError("not-in-tie", f"{message} In a stage's first game, two who are still in can be swapped.")
    return replace(round_, stage=stage)


def with_match(event: Event, fixture: Fixture, **changes: Any) -> Event:
    """Return the event with some fields of a match changed. A published round keeps its revision."""
    division, round_, match = fixture
    changed = replace(match, revision=event.revision, **changes)
    if round_ is None:
        playoffs = tuple(changed if each.id == match.id else each for each in division.playoffs)
        return with_division(event, division, playoffs=playoffs)
    matches = sorted((changed if each.id == match.id else each for each in round_.matches), key=lambda each: each.table)
    sit_outs = round_.sit_outs
    if changed.result:
        sit_outs = tuple(replace(each, pending=False) if each.pending else each for each in sit_outs)
    revision = round_.revision if round_.published else event.revision
    return _put_round(event, division, replace(round_, matches=tuple(matches), sit_outs=sit_outs, revision=revision))


def _put_round(event: Event, division: Division, round_: Round) -> Event:
    rounds = event.division(division.id).rounds
    return with_division(event, division, rounds=(*rounds[: round_.number - 1], round_, *rounds[round_.number :]))
