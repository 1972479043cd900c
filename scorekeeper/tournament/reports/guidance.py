"""What the director should do next, and what they should be warned of."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal, get_args

from scorekeeper.tournament.event import Division, Event
from scorekeeper.tournament.pairing.round_robin import rounds_needed
from scorekeeper.tournament.pairing.systems import AUSTRALIAN, KNOCKOUT, ROUND_ROBIN, TEAM_ROUND_ROBIN
from scorekeeper.tournament.pairing.team_round_robin import team_rounds_needed
from scorekeeper.tournament.plans.obstacles import plan_obstacle
from scorekeeper.tournament.plans.shape import team_sizes
from scorekeeper.tournament.reports.bracket import knockout_stages
from scorekeeper.tournament.reports.scorecards import division_scorecards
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
        "disputed", "slip-differs", "not-checked-in", "round-robin-length", "old-standings", "repeat", "several-byes",
        "team-round-robin-length", "unplayable-plan", "team-mates", "beaten-went-on",
    ]  # fmt: skip
    division: Division
    round: Round | None = None
    match: Match | None = None
    entrants: tuple[int, ...] = ()
    count: int = 0  # For `repeat`, the earlier meetings. For a round robin's length, the rounds planned.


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
    for fixture in event.fixtures(lambda match: match.dispute):
        if fixture.division.id == division.id:
            return NextStep("settle-dispute", here, fixture.round_number, fixture.match.id)
    return NextStep("enter-results" if division.open_playoffs else "finished", here)


def _step_before_play(event: Event, division: Division) -> NextStep:
    if len(division.entrants) < 2:
        return NextStep("add-players")
    if not division.plan or _knockout_is_over(division):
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


def _knockout_is_over(division: Division) -> bool:
    """Return whether the final has been played, and the next round, which is unpaired, is planned as a knockout too."""
    stage = division.rounds[-1].stage if division.rounds and not division.draft else None
    return bool(stage and stage.is_last) and division.plan[division.next_round - 1].pairing is KNOCKOUT


def _on_old_standings(division: Division, round_: Round) -> bool:
    """Return whether a round that has not begun was paired from standings that have changed since."""
    waiting = bool(round_.matches) and not round_.begun
    return waiting and round_.basis is not None and round_.basis != standings_basis(division, round_.basis.after)


def event_warnings(event: Event) -> list[EventWarning]:
    found = []
    for division, round_, match in event.fixtures(lambda match: match.dispute or (match.slip and match.recorded)):
        if match.dispute:
            found.append(EventWarning("disputed", division, round_, match))
        if match.slip and match.recorded and not match.slip.agrees_with(match.recorded):
            found.append(EventWarning("slip-differs", division, round_, match))
    for division in event.divisions:
        if division.active and not division.finished:
            if absent := tuple(each.id for each in division.entrants if each.status == "entered"):
                found.append(EventWarning("not-checked-in", division, entrants=absent))
            if not division.published:
                found += _length_warnings(division)
        if plan_obstacle(division, division.plan, keep_apart=event.settings.keep_apart):
            found.append(EventWarning("unplayable-plan", division))
        found += _knockout_warnings(event, division)
        for round_ in division.rounds:
            if not round_.begun:
                found += _round_warnings(event, division, round_)
    return found


def _knockout_warnings(event: Event, division: Division) -> Iterator[EventWarning]:
    """Yield a warning for each stage that has begun with a player who, by a later correction, lost the one before."""
    if not any(round_.stage for round_ in division.published):
        return
    for before, stage in pairwise(knockout_stages(division, division_scorecards(event, division.id))):
        went_on = {entrant for tie in stage.ties for entrant in tie.entrants}
        beaten = tuple(tie.loser for tie in before.ties if tie.loser and tie.loser in went_on)
        if beaten and (first := division.rounds[stage.first_round - 1]).begun:
            yield EventWarning("beaten-went-on", division, first, entrants=beaten)


def _length_warnings(division: Division) -> Iterator[EventWarning]:
    """Yield a warning for a round robin whose rounds are not a whole number of cycles."""
    planned = Counter(plan.system for plan in division.plan)
    cycle = rounds_needed(len(division.active))
    if cycle and planned[ROUND_ROBIN.name] % cycle:
        yield EventWarning("round-robin-length", division, count=planned[ROUND_ROBIN.name])
    cycle = team_rounds_needed(team_sizes(division.active).values())
    if cycle and planned[TEAM_ROUND_ROBIN.name] % cycle:
        yield EventWarning("team-round-robin-length", division, count=planned[TEAM_ROUND_ROBIN.name])


def _round_warnings(event: Event, division: Division, round_: Round) -> Iterator[EventWarning]:
    if _on_old_standings(division, round_):
        yield EventWarning("old-standings", division, round_)
    plan = division.plan[round_.number - 1]
    since = plan.since if round_.system == AUSTRALIAN.name else 1
    history = History(division.rounds[since - 1 : round_.number - 1])
    repeats_meant = 0 if plan.pairing.by_hand else plan.repeats
    if round_.schedule:
        repeats_meant = max(repeats_meant or 0, round_.cycles_played)
    in_knockout = round_.stage.players if round_.stage else frozenset()
    for match in round_.matches:
        if match.entrants[0] in in_knockout:  # The bracket decides who meets.
            continue
        if event.settings.keep_apart and event.are_team_mates(*match.entrants):
            yield EventWarning("team-mates", division, round_, match, match.entrants)
        met = history.met[match.entrants[0]][match.entrants[1]]
        if repeats_meant is not None and met > repeats_meant:
            yield EventWarning("repeat", division, round_, match, match.entrants, count=met)
    # A knockout's byes, and those of a team that sits out or is a player short, are meant.
    byes = tuple(bye.entrant for bye in round_.byes if bye.entrant not in in_knockout)
    if len(byes) > 1 and round_.missing and round_.system != TEAM_ROUND_ROBIN.name:
        yield EventWarning("several-byes", division, round_, entrants=byes)
