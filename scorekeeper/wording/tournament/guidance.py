"""What the director should do next, and should know about."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from scorekeeper.core.phrases import counted
from scorekeeper.tournament.event import Division, Event, Fixture
from scorekeeper.tournament.history import History, basis
from scorekeeper.tournament.pairing.round_robin import rounds_needed
from scorekeeper.tournament.phrases import (
    listed,
    match_name,
    player_names,
    result_line,
    round_name,
    sentence,
    table_names,
)
from scorekeeper.tournament.rounds import Match, Round

# The codes of steps. Of several divisions' steps, the one that comes first here is the event's.
STEPS = (
    "add-players", "plan-rounds", "choose-word-list", "check-in", "pair", "pair-again", "publish", "enter-results",
    "settle-dispute", "finished",
)  # fmt: skip


@dataclass(frozen=True)
class EventNotice:
    """A sentence for the director, with a code for programs and the place that it is about."""

    code: str
    message: str
    division: int | None = None
    round: int | None = None
    match: int | None = None


def next_step_notice(event: Event) -> EventNotice:
    """The one thing to do now. Its code is among STEPS."""
    steps = division_notices(event).values()
    if not steps:
        return EventNotice("add-players", "Enter the players: type them, paste them or read a spreadsheet.")
    if all(step.code == "finished" for step in steps):
        if not event.settings.words_chosen:
            return EventNotice(
                "finished", "Every round in the file is played. Add rounds to play on, or print the report."
            )
        return EventNotice("finished", "Every round is played. Print the final report, or add a round to play on.")
    first = min(steps, key=lambda step: (STEPS.index(step.code), step.round or 0))
    alike = [
        event.division(step.division or 0) for step in steps if (step.code, step.round) == (first.code, first.round)
    ]
    words = _for_several(first, alike) if len(alike) > 1 else None
    return replace(first, message=sentence(words)) if words else first


def _for_several(step: EventNotice, divisions: list[Division]) -> str | None:
    """One sentence for a step that several divisions have reached."""
    where = f"round {step.round} of divisions {listed(each.name for each in divisions)}"
    if step.code == "enter-results" and step.round:
        out = [match for each in divisions for match in each.rounds[step.round - 1].missing]
        return f"enter the results of round {step.round}: {_still_out(out)}"
    if step.code == "pair" and not any(each.draft for each in divisions):
        return f"pair {where}"
    return {
        "check-in": "check in the players who are here" if not any(each.published for each in divisions) else None,
        "publish": f"look over the draft of {where}, and publish it",
    }.get(step.code)


def _still_out(matches: Sequence[Match]) -> str:
    return f"{table_names(matches) if len(matches) <= 8 else counted(len(matches), 'table')} still out"


def division_notices(event: Event) -> dict[int, EventNotice]:
    return {division.id: division_step(event, division.id) for division in event.divisions}


def division_step(event: Event, division: int) -> EventNotice:
    """The next thing to do in one division."""
    group = event.division(division)
    code, number, words = _set_up_step(event, group) or _play_step(event, group)
    disputed = (each.match.id for each in event.fixtures() if each.division is group and each.match.dispute)
    return EventNotice(code, sentence(words), division, number, next(disputed) if code == "settle-dispute" else None)


def _set_up_step(event: Event, division: Division) -> tuple[str, int | None, str] | None:
    if division.finished or any(each.missing for each in division.published):
        return None
    if len(division.entrants) < 2:
        return "add-players", None, f"enter the players of division {division.name}"
    if not division.plan:
        return "plan-rounds", None, f"choose how many rounds division {division.name} plays, and how they are paired"
    if not event.settings.words_chosen:
        return "choose-word-list", None, "choose the event's word list, or name its dictionary"
    if len(division.active) < 2:
        more = ", or drop the rounds that are left" if division.published else ""
        return "check-in", None, f"check in the players of division {division.name} who are here{more}"
    return None


def _play_step(event: Event, division: Division) -> tuple[str, int | None, str]:
    playing = next((each for each in division.published if each.missing), None)
    if playing and not (playing is division.rounds[-1] and _on_old_standings(division, playing)):
        where = round_name(event, division, playing.number)
        return "enter-results", playing.number, f"enter the results of {where}: {_still_out(playing.missing)}"
    if round_ := playing or division.draft:
        where = round_name(event, division, round_.number)
        if _on_old_standings(division, round_):
            keep = "enter its results" if round_.published else "publish it"
            return (
                "pair-again",
                round_.number,
                f"{where} was paired on old standings. Pair it again, or {keep} as it is",
            )
        if not round_.published and (unplaced := division.unplaced(round_)):
            return "pair", round_.number, f"pair {where}: it has no place for {listed(each.name for each in unplaced)}"
        return "publish", round_.number, f"look over the draft of {where}, and publish it"
    if not division.finished:
        return "pair", division.next_round, f"pair {round_name(event, division, division.next_round)}"
    for fixture in event.fixtures():
        if fixture.division is division and fixture.match.dispute:
            return (
                "settle-dispute",
                fixture.round.number if fixture.round else None,
                f"settle the dispute at {match_name(fixture)}",
            )
    if any(not match.result for match in division.playoffs):
        return "enter-results", None, f"enter the result of the play-off in division {division.name}"
    return "finished", None, f"division {division.name} has played every round"


def _on_old_standings(division: Division, round_: Round) -> bool:
    waiting = bool(round_.matches) and not round_.begun
    return waiting and round_.basis is not None and round_.basis != basis(division, round_.basis.after)


def warning_notices(event: Event) -> list[EventNotice]:
    """All that is allowed but may not be meant."""
    found = [notice for fixture in event.fixtures() for notice in _about_match(event, fixture)]
    for division in event.divisions:
        found += _about_division(event, division)
        for round_ in division.rounds:
            if not round_.begun:
                found += _about_round(event, division, round_)
    return found


def _about_match(event: Event, fixture: Fixture) -> Iterator[EventNotice]:
    division, round_, match = fixture
    place = division.id, round_.number if round_ else None, match.id
    if match.dispute:
        yield EventNotice("disputed", sentence(f"{match_name(fixture)} is disputed: {match.dispute}"), *place)
    if match.slip and match.recorded and not match.slip.agrees_with(match.recorded):
        slip, game = (result_line(event, match, each) for each in (match.slip, match.recorded))
        yield EventNotice(
            "slip-differs", f"At {match_name(fixture)} the slip ({slip}) outranks the game ({game}).", *place
        )


def _about_division(event: Event, division: Division) -> Iterator[EventNotice]:
    if division.active and not division.finished:
        if absent := [each.id for each in division.entrants if each.status == "entered"]:
            yield EventNotice(
                "not-checked-in", f"Not checked in, and so not paired: {player_names(event, absent)}.", division.id
            )
        planned, cycle = (
            sum(plan.system == "round-robin" for plan in division.plan),
            rounds_needed(len(division.active)),
        )
        if not division.published and cycle and planned % cycle:
            words = f"A round robin of {len(division.active)} takes {counted(cycle, 'round')}"
            yield EventNotice(
                "round-robin-length", f"{words}, and division {division.name} plans {planned}.", division.id
            )


def _about_round(event: Event, division: Division, round_: Round) -> Iterator[EventNotice]:
    where, place = round_name(event, division, round_.number), (division.id, round_.number)
    if _on_old_standings(division, round_):
        words = f"{where} was paired on standings that have changed since. It stays unless you pair it again"
        yield EventNotice("old-standings", sentence(words), *place)
    history, plan = History(division.rounds[: round_.number - 1]), division.plan[round_.number - 1]
    allowed = 0 if plan.system == "manual" else plan.repeats
    if round_.schedule:
        allowed = max(allowed or 0, round_.schedule.step // (len(round_.schedule.seats) - 1))
    for match in round_.matches:
        met = history.met[match.entrants[0]][match.entrants[1]]
        if allowed is not None and met > allowed:
            times = {1: "once", 2: "twice"}.get(met, f"{met} times")
            words = f"In {where}, {player_names(event, match.entrants)} have met {times} before."
            yield EventNotice("repeat", words, *place, match.id)
    if len(round_.byes) > 1 and round_.missing:
        who = player_names(event, [bye.entrant for bye in round_.byes])
        yield EventNotice("several-byes", f"In {where}, {who} have byes. Two of them could be seated together.", *place)


def result_echo(event: Event, match: Match) -> str:
    """The result in force with its winner and spread, to check against the slip."""
    line = result_line(event, match, match.result)
    if not (match.result and match.result.scores) or match.result.winner:
        return sentence(line)
    margin = match.result.scores[0] - match.result.scores[1]
    return f"{line}: {event.name(match.entrants[margin < 0])} wins by {abs(margin)}." if margin else f"{line}: a tie."
