"""What the director should do next, and what they should be warned of."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal, get_args

from scorekeeper.tournament.event import Division, Event
from scorekeeper.tournament.pairing.round_robin import rounds_needed
from scorekeeper.tournament.reports.standings import standings_basis
from scorekeeper.tournament.rounds import History, Match, Round

# Of several divisions' steps, the one that comes first here is the event's.
StepCode = Literal[
    "add-players", "plan-rounds", "choose-word-list", "check-in", "pair", "pair-again", "publish", "enter-results",
    "settle-dispute", "finished",
]  # fmt: skip


@dataclass(frozen=True)
class NextStep:
    """A thing to do, and the divisions that have reached it. A step for the event as a whole has none."""

    code: StepCode
    divisions: tuple[Division, ...] = ()
    round: int | None = None
    match: int | None = None


@dataclass(frozen=True)
class EventWarning:
    """Something that is allowed but may not be meant, and what it is about."""

    code: Literal[
        "disputed", "slip-differs", "not-checked-in", "round-robin-length", "old-standings", "repeat", "several-byes"
    ]
    division: Division
    round: Round | None = None
    match: Match | None = None
    entrants: tuple[int, ...] = ()
    count: int = 0  # For `repeat`, the earlier meetings. For `round-robin-length`, the rounds planned.


def next_step(event: Event) -> NextStep:
    steps = [division_step(event, division) for division in event.divisions]
    if not steps:
        return NextStep("add-players")
    first = min(steps, key=lambda step: (get_args(StepCode).index(step.code), step.round or 0))
    alike = tuple(step.divisions[0] for step in steps if step.code == first.code and step.round == first.round)
    return NextStep("finished") if first.code == "finished" else replace(first, divisions=alike)


def division_step(event: Event, division: Division) -> NextStep:
    here = (division,)
    for round_ in division.published:
        if round_.missing:
            stale = round_ is division.rounds[-1] and _on_old_standings(division, round_)
            return NextStep("pair-again" if stale else "enter-results", here, round_.number)
    if not division.finished:
        return replace(_step_before_play(event, division), divisions=here)
    for fixture in event.fixtures():
        if fixture.match.dispute and fixture.division.id == division.id:
            return NextStep("settle-dispute", here, fixture.round_number, fixture.match.id)
    return NextStep("enter-results" if division.open_playoffs else "finished", here)


def _step_before_play(event: Event, division: Division) -> NextStep:
    if len(division.entrants) < 2:
        return NextStep("add-players")
    if not division.plan:
        return NextStep("plan-rounds")
    if not event.settings.words_chosen:
        return NextStep("choose-word-list")
    if len(division.active) < 2:
        return NextStep("check-in")
    draft = division.draft
    if draft and _on_old_standings(division, draft):
        return NextStep("pair-again", round=draft.number)
    if draft and not division.unplaced(draft):
        return NextStep("publish", round=draft.number)
    return NextStep("pair", round=division.next_round)


def _on_old_standings(division: Division, round_: Round) -> bool:
    """Return whether a round that has not begun was paired from standings that have changed since."""
    waiting = bool(round_.matches) and not round_.begun
    return waiting and round_.basis is not None and round_.basis != standings_basis(division, round_.basis.after)


def event_warnings(event: Event) -> list[EventWarning]:
    found = []
    for division, round_, match in event.fixtures():
        if match.dispute:
            found.append(EventWarning("disputed", division, round_, match))
        if match.slip and match.recorded and not match.slip.agrees_with(match.recorded):
            found.append(EventWarning("slip-differs", division, round_, match))
    for division in event.divisions:
        if division.active and not division.finished:
            if absent := tuple(each.id for each in division.entrants if each.status == "entered"):
                found.append(EventWarning("not-checked-in", division, entrants=absent))
            planned = sum(plan.pairing.by_schedule for plan in division.plan)
            cycle = rounds_needed(len(division.active))
            if not division.published and cycle and planned % cycle:
                found.append(EventWarning("round-robin-length", division, count=planned))
        for round_ in division.rounds:
            if not round_.begun:
                found += _round_warnings(division, round_)
    return found


def _round_warnings(division: Division, round_: Round) -> Iterator[EventWarning]:
    if _on_old_standings(division, round_):
        yield EventWarning("old-standings", division, round_)
    history = History(division.rounds[: round_.number - 1])
    plan = division.plan[round_.number - 1]
    repeats_meant = 0 if plan.pairing.by_hand else plan.repeats
    if round_.schedule:
        cycles_played = round_.schedule.step // rounds_needed(len(round_.schedule.seats))
        repeats_meant = max(repeats_meant or 0, cycles_played)
    for match in round_.matches:
        met = history.met[match.entrants[0]][match.entrants[1]]
        if repeats_meant is not None and met > repeats_meant:
            yield EventWarning("repeat", division, round_, match, match.entrants, count=met)
    if len(round_.byes) > 1 and round_.missing:
        yield EventWarning("several-byes", division, round_, entrants=tuple(bye.entrant for bye in round_.byes))
