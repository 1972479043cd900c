"""Which divisions a printout covers and as of which round, or why it cannot be printed yet."""

from dataclasses import replace

from scorekeeper.core.errors import RuleError
from scorekeeper.core.phrases import counted
from scorekeeper.sheets.tournament.subject import Subject, division_label
from scorekeeper.tournament.event import Division, Event
from scorekeeper.tournament.phrases import listed, round_name
from scorekeeper.tournament.rounds import Round

_ALWAYS_LATEST = ("roster", "report")
_BEFORE_PLAY = ("roster", "scorecards", "wall-chart")


def refusal(message: str) -> RuleError:
    return RuleError("nothing-to-print", message)


def subjects(kind: str, event: Event, division: int | None, number: int | None, foot: tuple[str, ...]) -> list[Subject]:
    """The divisions that are ready. One that is waited for is named under the others' pages."""
    number = None if kind in _ALWAYS_LATEST else number
    asked = event.divisions if division is None else (event.division(division),)
    peopled = [each for each in asked if each.entrants]
    if not peopled:
        raise refusal(
            f"{'The event' if division is None else division_label(asked[0])} has no players. Add some first."
        )
    planned = [each for each in peopled if number is None or 1 <= number <= len(each.plan)]
    if not planned:
        most = counted(max(len(each.plan) for each in peopled), "round")
        raise refusal(f"There is no round {number}: the plan has {most}. Choose another round.")
    ready, waiting = [], []
    for each in planned:
        try:
            ready.append(Subject(event, each, _round_for(kind, event, each, number)))
        except RuleError as error:
            waiting.append((division_label(each), error))
    if not ready:
        raise waiting[0][1]
    left_out = (f"Not ready to print: {listed((label for label, _ in waiting), 3)}",) if waiting else ()
    return [replace(each, foot=(*left_out, *foot)) for each in ready]


def _round_for(kind: str, event: Event, division: Division, asked: int | None) -> int:
    number = asked or len(division.published)
    if not number and kind in _BEFORE_PLAY:
        return 0
    if not 1 <= number <= len(division.published):
        name = round_name(event, division, number or 1)
        if division.draft and division.draft.number == (number or 1):
            raise refusal(f"The pairings for {name} are still a draft. Publish them, then print.")
        raise refusal(f"There are no pairings for {name} yet. Pair it and publish it, then print.")
    if asked is None and kind in ("standings", "report"):
        scored = [each.number for each in division.published if _has_results(each)]
        if not scored:
            raise refusal(f"There are no results for {round_name(event, division, 1)} yet. Enter some, then print.")
        # A round that has only been paired is the standings' next one. The report's figures take in its byes.
        return scored[-1] if kind == "standings" else number
    return number


def _has_results(round_: Round) -> bool:
    """Whether a game has been played in it, or nothing is left to play."""
    return not round_.missing or any(match.result and not match.forfeited for match in round_.matches)
