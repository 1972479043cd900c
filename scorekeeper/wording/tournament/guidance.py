"""What the director is told: the next step, warnings, and a result read back to check against its slip."""

from dataclasses import dataclass

from scorekeeper.core.phrases import counted
from scorekeeper.tournament.event import Event, Fixture
from scorekeeper.tournament.pairing.round_robin import rounds_needed
from scorekeeper.tournament.phrases import listed, match_name, player_names, result_line, round_name, sentence
from scorekeeper.tournament.reports.guidance import EventWarning, NextStep, division_step, event_warnings, next_step
from scorekeeper.tournament.rounds import Match
from scorekeeper.wording.tournament.results import tables_or_count


@dataclass(frozen=True)
class EventNotice:
    """A step or a warning, as pages and the API show it: a code, a sentence, and the place that it is about."""

    code: str
    message: str
    division: int | None = None
    round: int | None = None
    match: int | None = None


def next_step_notice(event: Event) -> EventNotice:
    return _step_notice(event, next_step(event))


def division_notices(event: Event) -> dict[int, EventNotice]:
    """Return the next thing to do in each division, by the division's id."""
    return {division.id: _step_notice(event, division_step(event, division)) for division in event.divisions}


def warning_notices(event: Event) -> list[EventNotice]:
    notices = []
    for warning in event_warnings(event):
        number = warning.round.number if warning.round else None
        match_id = warning.match.id if warning.match else None
        message = sentence(_warning_words(event, warning))
        notices.append(EventNotice(warning.code, message, warning.division.id, number, match_id))
    return notices


def result_echo(event: Event, match: Match) -> str:
    """Return the result in force with its winner and spread, to check against the slip."""
    result = match.result
    line = result_line(event, match, result)
    if result is None or result.scores is None or result.winner:
        return sentence(line)
    if match.winner is None:
        return f"{line}: a tie."
    return f"{line}: {event.name(match.winner)} wins by {abs(result.scores[0] - result.scores[1])}."


def tou_absence_notes(event: Event) -> list[str]:
    """Return what a director who plays on from a TOU file must put back by hand, if anyone missed a round."""
    missed = sum(len(round_.sit_outs) for division in event.divisions for round_ in division.rounds)
    note = (
        f"A TOU file does not tell a bye from a forfeit, so here each is an absence: no win, no loss and no spread "
        f"({counted(missed, 'case')}). To change one, open its round under Pairings, then Change, Let someone sit out. "
        "Nor does it say who has withdrawn: see to that under Players."
    )
    return [note] if missed else []


def _step_notice(event: Event, step: NextStep) -> EventNotice:
    if step.divisions:
        message = sentence(_step_words(event, step))
        return EventNotice(step.code, message, step.divisions[0].id, step.round, step.match)
    if step.code == "add-players":
        return EventNotice(step.code, "Enter the players: type them, paste them or read a spreadsheet.")
    if not event.settings.words_chosen:  # Only an imported event can have been played without choosing its words.
        return EventNotice(step.code, "Every round in the file is played. Add rounds to play on, or print the report.")
    return EventNotice(step.code, "Every round is played. Print the final report, or add a round to play on.")


def _step_words(event: Event, step: NextStep) -> str:
    """Return words that fit all the divisions that have reached a step, or else words for the first of them."""
    division, *others = step.divisions
    if step.match:
        return f"Settle the dispute at {match_name(event.fixture(step.match))}"
    if step.round:
        return _round_step_words(event, step, step.round)
    if step.code == "check-in" and others and not any(each.published for each in step.divisions):
        return "Check in the players who are here"
    or_drop = ", or drop the rounds that are left" if division.published else ""
    return {
        "add-players": f"Enter the players of division {division.name}",
        "plan-rounds": f"Choose how many rounds division {division.name} plays, and how they are paired",
        "choose-word-list": "Choose the event's word list, or name its dictionary",
        "check-in": f"Check in the players of division {division.name} who are here{or_drop}",
        "enter-results": f"Enter the result of the play-off in division {division.name}",
        "finished": f"Division {division.name} has played every round",
    }[step.code]


def _round_step_words(event: Event, step: NextStep, number: int) -> str:
    division, *others = step.divisions
    where = round_name(event, division, number)
    everywhere = f"round {number} of divisions {listed(each.name for each in step.divisions)}" if others else where
    if step.code == "enter-results":
        missing = [match for each in step.divisions for match in each.rounds[number - 1].missing]
        return f"Enter the results of {f'round {number}' if others else where}: {tables_or_count(missing)} still out"
    if step.code == "publish":
        return f"Look over the draft of {everywhere}, and publish it"
    if step.code == "pair-again":
        keep = "publish it" if division.draft else "enter its results"
        return f"{where} was paired on old standings. Pair it again, or {keep} as it is"
    if division.draft:
        return f"Pair {where}: it has no place for {listed(each.name for each in division.unplaced(division.draft))}"
    return f"Pair {where if any(each.draft for each in others) else everywhere}"


def _warning_words(event: Event, warning: EventWarning) -> str:
    division = warning.division
    match = warning.match
    if match and warning.code in ("disputed", "slip-differs"):
        table = match_name(Fixture(division, warning.round, match))
        if warning.code == "disputed":
            return f"{table} is disputed: {match.dispute}"
        slip = result_line(event, match, match.slip)
        return f"At {table} the slip ({slip}) outranks the game ({result_line(event, match, match.recorded)})."
    if warning.code == "round-robin-length":
        players = len(division.active)
        needed = counted(rounds_needed(players), "round")
        return f"A round robin of {players} takes {needed}, and division {division.name} plans {warning.count}."
    who = player_names(event, warning.entrants)
    where = round_name(event, division, warning.round.number) if warning.round else ""
    times = {1: "once", 2: "twice"}.get(warning.count, f"{warning.count} times")
    return {
        "not-checked-in": f"Not checked in, and so not paired: {who}.",
        "old-standings": f"{where} was paired on standings that have changed since. It stays unless you pair it again.",
        "repeat": f"In {where}, {who} have met {times} before.",
        "several-byes": f"In {where}, {who} have byes. Two of them could be seated together.",
    }[warning.code]
