"""What the director is told: the next step, warnings, and a result read back to check against its slip."""

from collections.abc import Sequence
from dataclasses import dataclass

from scorekeeper.core.phrases import counted
from scorekeeper.tournament.event import Division, Event, Fixture
from scorekeeper.tournament.pairing.round_robin import rounds_needed
from scorekeeper.tournament.pairing.team_round_robin import team_rounds_needed
from scorekeeper.tournament.phrases import (
    how_often,
    listed,
    match_name,
    name_and_verb,
    player_names,
    result_line,
    round_name,
    sentence,
    table_names,
)
from scorekeeper.tournament.plans.obstacles import plan_obstacle
from scorekeeper.tournament.plans.shape import team_sizes
from scorekeeper.tournament.reports.guidance import EventWarning, NextStep, division_step, event_warnings, next_step
from scorekeeper.tournament.rounds import Match


@dataclass(frozen=True)
class EventNotice:
    """A step or a warning, as pages and the API show it: a code, a sentence, and the place that it is about."""

    code: str
    message: str
    division: int | None = None
    round: int | None = None
    match: int | None = None


def next_step_notice(event: Event) -> EventNotice:
    """Return the one thing to do now."""
    return _step_notice(event, next_step(event))


def division_notices(event: Event) -> dict[int, EventNotice]:
    """Return the next thing to do in each division, by the division's id."""
    return {division.id: _step_notice(event, division_step(event, division)) for division in event.divisions}


def warning_notices(event: Event) -> list[EventNotice]:
    """Return all that is allowed but may not be meant."""
    return [
        EventNotice(
            warning.code,
            _warning_sentence(event, warning),
            warning.division.id,
            warning.round.number if warning.round else None,
            warning.match.id if warning.match else None,
        )
        for warning in event_warnings(event)
    ]


def result_echo(event: Event, match: Match) -> str:
    """Return the result in force with its winner and spread, to check against the slip."""
    result = match.result
    line = result_line(event, match, result)
    if result is None or result.scores is None or result.winner:
        return sentence(line)
    if match.winner is None:
        return f"{line}: a tie."
    return f"{line}: {name_and_verb(event, match.winner, 'wins')} by {abs(result.scores[0] - result.scores[1])}."


def tables_or_count(matches: Sequence[Match], most: int = 8) -> str:
    """Return `tables 1, 3 and 4`, or `12 tables` if there are more than `most`."""
    return table_names(matches) if len(matches) <= most else counted(len(matches), "table")


def _step_notice(event: Event, step: NextStep) -> EventNotice:
    if not step.divisions:
        return EventNotice(step.code, _event_step_sentence(event, step))
    first = step.divisions[0]
    message = _shared_step_sentence(step) or _division_step_sentence(event, first, step)
    return EventNotice(step.code, sentence(message), first.id, step.round, step.match)


def _event_step_sentence(event: Event, step: NextStep) -> str:
    if step.code == "add-players":
        return "Enter the players: type them, paste them or read a spreadsheet."
    # Only an imported event can have been played without a word list or a dictionary.
    if not event.settings.words_chosen:
        return "Every round in the file is played. Add rounds to play on, or print the report."
    return "Every round is played. Print the final report, or add a round to play on."


def _shared_step_sentence(step: NextStep) -> str | None:
    """Return one sentence for a step that several divisions have reached, if one fits them all."""
    if len(step.divisions) < 2:
        return None
    where = f"round {step.round} of divisions {listed(each.name for each in step.divisions)}"
    if step.code == "check-in" and not any(each.published for each in step.divisions):
        return "Check in the players who are here"
    if step.code == "pair" and not any(each.draft for each in step.divisions):
        return f"Pair {where}"
    if step.code == "publish":
        return f"Look over the draft of {where}, and publish it"
    if step.code == "enter-results" and step.round:
        missing = [match for each in step.divisions for match in each.rounds[step.round - 1].missing]
        return f"Enter the results of round {step.round}: {tables_or_count(missing)} still out"
    return None


def _division_step_sentence(event: Event, division: Division, step: NextStep) -> str:
    if step.match:
        return f"Settle the dispute at {match_name(event.fixture(step.match))}"
    if step.round:
        return _round_step_sentence(event, division, step.code, step.round)
    if step.code == "plan-rounds" and division.published:
        return f"The knockout of division {division.name} is over. Drop the rounds that are left, or give them a system"
    or_drop = ", or drop the rounds that are left" if division.published else ""
    return {
        "add-players": f"Enter the players of division {division.name}",
        "plan-rounds": f"Choose how many rounds division {division.name} plays, and how they are paired",
        "choose-word-list": "Choose the event's word list, or name its dictionary",
        "check-in": f"Check in the players of division {division.name} who are here{or_drop}",
        "enter-results": f"Enter the result of the play-off in division {division.name}",
        "finished": f"Division {division.name} has played every round",
    }[step.code]


def _round_step_sentence(event: Event, division: Division, code: str, number: int) -> str:
    where = round_name(event, division, number)
    if code == "enter-results":
        return f"Enter the results of {where}: {tables_or_count(division.rounds[number - 1].missing)} still out"
    if code == "publish":
        return f"Look over the draft of {where}, and publish it"
    if code == "pair-again":
        keep = "publish it" if division.draft else "enter its results"
        return f"{where} was paired on old standings. Pair it again, or {keep} as it is"
    if division.draft:
        return f"Pair {where}: it has no place for {listed(each.name for each in division.unplaced(division.draft))}"
    return f"Pair {where}"


def _warning_sentence(event: Event, warning: EventWarning) -> str:
    division = warning.division
    who = player_names(event, warning.entrants)
    where = round_name(event, division, warning.round.number) if warning.round else ""
    match warning:
        case EventWarning(code="disputed", match=Match() as match):
            return sentence(f"{match_name(Fixture(division, warning.round, match))} is disputed: {match.dispute}")
        case EventWarning(code="slip-differs", match=Match() as match):
            table = match_name(Fixture(division, warning.round, match))
            slip = result_line(event, match, match.slip)
            return f"At {table} the slip ({slip}) outranks the game ({result_line(event, match, match.recorded)})."
        case EventWarning(code="not-checked-in"):
            return f"Not checked in, and so not paired: {who}."
        case EventWarning(code="round-robin-length", count=planned):
            players = len(division.active)
            needed = counted(rounds_needed(players), "round")
            return f"A round robin of {players} takes {needed}, and division {division.name} plans {planned}."
        case EventWarning(code="team-round-robin-length", count=planned):
            needed = counted(team_rounds_needed(team_sizes(division.active).values()), "round")
            return f"A round robin of these teams takes {needed}, and division {division.name} plans {planned}."
        case EventWarning(code="unplayable-plan"):
            obstacle = plan_obstacle(division, division.plan, keep_apart=event.settings.keep_apart)
            return f"Division {division.name} cannot play its plan. {obstacle}"
        case EventWarning(code="beaten-went-on"):
            return (
                f"A corrected result has put {who} out of the knockout, but {where} was paired before that, and stays."
            )
        case EventWarning(code="team-mates"):
            return f"In {where}, {who} meet, although they are team-mates."
        case EventWarning(code="old-standings"):
            words = f"{where} was paired on standings that have changed since. It stays unless you pair it again"
            return sentence(words)
        case EventWarning(code="repeat", count=met):
            return f"In {where}, {who} have met {how_often(met)} before."
        case EventWarning(code="several-byes"):
            return f"In {where}, {who} have byes. Two of them could be seated together."
    raise ValueError(f"No sentence for the warning {warning.code}.")
