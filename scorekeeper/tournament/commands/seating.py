"""Taking players out of a round and putting them into it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from scorekeeper.core.errors import MalformedError, RuleError
from scorekeeper.tournament.event import Division, Event
from scorekeeper.tournament.history import History
from scorekeeper.tournament.phrases import player_names, round_name, sentence
from scorekeeper.tournament.rounds import Match, Round, SitOut


def round_to_change(event: Event, division: Division, number: int) -> Round:
    """A round that exists, or an empty draft if it is the next one."""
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
    """Refuses anyone who is named twice, is in another division or, if they must be `active`, is not here."""
    seen = set()
    for entrant in map(event.entrant, entrants):
        if entrant.id in seen:
            raise MalformedError(f"{entrant.name} is named twice.", field="entrants")
        seen.add(entrant.id)
        if entrant.id not in division.numbers:
            raise RuleError("other-division", f"{entrant.name} is not in division {division.name}.", field="entrants")
        if active and entrant.status != "active":
            why = (
                "has withdrawn. Record their return" if entrant.status == "withdrawn" else "is not here. Check them in"
            )
            raise RuleError("not-active", f"{entrant.name} {why} first.", field="entrants")


def check_starter(entrants: tuple[int, int], starter: int | None) -> None:
    if starter is not None and starter not in entrants:
        raise MalformedError("'starter' must be one of the two players.", field="starter")


def fixed_part(round_: Round) -> Round:
    """An unpublished round with nothing in it but what the director has fixed."""
    matches = tuple(match for match in round_.matches if match.fixed)
    return Round(round_.number, matches=matches, sit_outs=tuple(each for each in round_.sit_outs if each.fixed))


def vacated(event: Event, round_: Round, *entrants: int) -> tuple[Round, list[int]]:
    """The round without these entrants, and the opponents whom that leaves without a match."""
    gone = [match for match in round_.matches if not set(entrants).isdisjoint(match.entrants)]
    for match in gone:
        if match.begun:
            what = "a result. Clear it" if match.slip else "a recorded game. Take that away from the table"
            message = f"{player_names(event, match.entrants)} already have {what} before you change their pairing."
            raise RuleError("match-begun", message)
    matches = tuple(match for match in round_.matches if match not in gone)
    sit_outs = tuple(each for each in round_.sit_outs if each.entrant not in entrants)
    left = [each for match in gone for each in match.entrants if each not in entrants]
    return replace(round_, matches=matches, sit_outs=sit_outs), left


def seated(division: Division, round_: Round, one: int, other: int, *, fixed: bool = False, table: int = 0) -> Round:
    """The round with a new match, in which firsts and seconds decide who starts."""
    starter = History(division.rounds[: round_.number - 1]).starter(one, other)
    match = Match(0, (other, one) if starter == other else (one, other), table, starter, fixed)
    return replace(round_, matches=(*round_.matches, match))


def sat_out(round_: Round, sit_outs: Iterable[SitOut]) -> Round:
    return replace(round_, sit_outs=(*round_.sit_outs, *sit_outs))


def rehoused(division: Division, round_: Round, left: Sequence[int], *, bye: bool = False) -> Round:
    """Two who were left without a match play each other. One has a bye, or in a draft waits to be paired."""
    if len(left) == 2:
        return seated(division, round_, *left)
    return sat_out(round_, [SitOut(each, "bye") for each in left if bye or round_.published])


def published(division: Division, round_: Round) -> Round:
    """The round as published: whoever is not in it has missed it."""
    missed = [SitOut(each.id, each.missed) for each in division.entrants if each.id not in round_.places]
    return replace(sat_out(round_, missed), published=True)


def as_draft(division: Division, round_: Round) -> Round:
    """The round as a draft again, which holds active players only."""
    active = {entrant.id for entrant in division.active}
    matches = tuple(match for match in round_.matches if active.issuperset(match.entrants))
    sit_outs = tuple(each for each in round_.sit_outs if each.entrant in active and (each.fixed or each.kind == "bye"))
    return replace(round_, published=False, matches=matches, sit_outs=sit_outs)
