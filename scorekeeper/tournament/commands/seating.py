"""Taking players out of a round and putting them into it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from scorekeeper.core.errors import MalformedError, RuleError
from scorekeeper.tournament.event import Division, Event
from scorekeeper.tournament.phrases import player_names, round_name, sentence
from scorekeeper.tournament.rounds import History, Match, Round, SitOut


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


def fixed_part(round_: Round) -> Round:
    """Return a draft with nothing in it but what the director has fixed in this round."""
    matches = tuple(match for match in round_.matches if match.fixed)
    return Round(round_.number, matches=matches, sit_outs=tuple(each for each in round_.sit_outs if each.fixed))


def opponents_of(round_: Round, *entrants: int) -> list[int]:
    """Return the other players who would be left without a match if these entrants left the round."""
    return [each for match in _matches_of(round_, entrants) for each in match.entrants if each not in entrants]


def without_players(event: Event, round_: Round, *entrants: int) -> Round:
    """Return the round without these entrants' matches and sit-outs. A match that has begun is refused."""
    gone = _matches_of(round_, entrants)
    for match in gone:
        if match.begun:
            what = "a result. Clear it" if match.slip else "a recorded game. Take that away from the table"
            message = f"{player_names(event, match.entrants)} already have {what} before you change their pairing."
            raise RuleError("match-begun", message)
    matches = tuple(match for match in round_.matches if match not in gone)
    sit_outs = tuple(each for each in round_.sit_outs if each.entrant not in entrants)
    return replace(round_, matches=matches, sit_outs=sit_outs)


def _matches_of(round_: Round, entrants: Sequence[int]) -> list[Match]:
    return [match for match in round_.matches if any(each in entrants for each in match.entrants)]


def with_pair(division: Division, round_: Round, one: int, other: int, *, fixed: bool = False, table: int = 0) -> Round:
    """Return the round with a new match, in which firsts and seconds decide who starts."""
    starter = History(division.rounds[: round_.number - 1]).starter(one, other)
    match = Match(0, (other, one) if starter == other else (one, other), table, starter, fixed)
    return replace(round_, matches=(*round_.matches, match))


def with_sit_outs(round_: Round, sit_outs: Iterable[SitOut]) -> Round:
    return replace(round_, sit_outs=(*round_.sit_outs, *sit_outs))


def with_stranded_placed(division: Division, round_: Round, stranded: Sequence[int], *, bye: bool = False) -> Round:
    """Return the round with a place for those who were left without a match.

    Two play each other. One has a bye if `bye` is set or the round is published, and otherwise waits to be paired.
    """
    if len(stranded) == 2:
        return with_pair(division, round_, *stranded)
    if bye or round_.published:
        return with_sit_outs(round_, [SitOut(each, "bye") for each in stranded])
    return round_


def as_published(division: Division, round_: Round) -> Round:
    """Return the round as published: whoever is not in it has missed it."""
    missed = [SitOut(each.id, each.missed) for each in division.entrants if each.id not in round_.places]
    return replace(with_sit_outs(round_, missed), published=True)


def as_draft(division: Division, round_: Round) -> Round:
    """Return the round as a draft again, which holds active players only."""
    active = {entrant.id for entrant in division.active}
    matches = tuple(match for match in round_.matches if active.issuperset(match.entrants))
    sit_outs = tuple(each for each in round_.sit_outs if each.entrant in active and (each.fixed or each.kind == "bye"))
    return replace(round_, published=False, matches=matches, sit_outs=sit_outs)
