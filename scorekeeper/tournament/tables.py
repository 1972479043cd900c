"""Tables, which are numbered across divisions."""

from dataclasses import replace
from itertools import count, islice

from scorekeeper.core.errors import RuleError
from scorekeeper.tournament.event import Division, Event, Fixture
from scorekeeper.tournament.rounds import Round


def tables_elsewhere(event: Event, division: Division, number: int) -> set[int]:
    """The tables that other divisions have in the round of this number, or are playing at now."""
    taken: set[int] = set()
    for other in event.divisions:
        if other.id != division.id:
            playing = next((each.missing for each in other.published if each.missing), ())
            same_round = [match for each in other.rounds[number - 1 : number] for match in each.matches]
            taken.update(match.table for match in (*playing, *same_round))
    return taken


def numbered(event: Event, division: Division, round_: Round) -> Round:
    """The round with a table for each match that lacks one: a player's fixed table, or the division's next."""
    fixed = {each.id: each.table for each in event.entrants if each.table and each.status != "withdrawn"}
    reserved = set(fixed.values())
    taken = tables_elsewhere(event, division, round_.number) | {match.table for match in round_.matches}
    earlier = event.divisions[: [each.id for each in event.divisions].index(division.id)]
    skipped = sum(_tables_needed(each, round_.number, reserved) for each in earlier)
    free = islice((table for table in count(1) if table not in reserved), skipped, None)
    matches = []
    for match in round_.matches:
        if not match.table:
            own = [fixed[each] for each in match.entrants if each in fixed and fixed[each] not in taken]
            match = replace(match, table=min(own) if own else next(table for table in free if table not in taken))
            taken.add(match.table)
        matches.append(match)
    return replace(round_, matches=tuple(sorted(matches, key=lambda match: match.table)))


def _tables_needed(division: Division, number: int, reserved: set[int]) -> int:
    if len(division.rounds) >= number and not division.unplaced(division.rounds[number - 1]):
        return sum(match.table not in reserved for match in division.rounds[number - 1].matches)
    coming = division.active or division.entrants
    return max(0, len(coming) // 2 - sum(bool(entrant.table) for entrant in coming))


def fixture_at_table(event: Event, table: int, round_number: int | None = None) -> Fixture:
    """The match that a slip from this table is for: the earliest without a result, or else the latest."""
    found = [
        (each.round.number, each)
        for each in event.fixtures()
        if each.match.table == table
        and each.round
        and each.round.published
        and round_number in (None, each.round.number)
    ]
    if not found:
        when = f" in round {round_number}" if round_number else ""
        raise RuleError("no-such-table", f"Nobody plays at table {table}{when}. Check the slip.", field="table")
    found.sort(key=lambda each: each[0])
    return next((each for _, each in found if not each.match.result), found[-1][1])


def unfinished_fixtures(event: Event) -> list[Fixture]:
    """The matches of published rounds that have no result yet, by round and table."""
    out = [each for each in event.fixtures() if each.round and each.round.published and not each.match.result]
    return sorted(out, key=lambda each: (each.round.number if each.round else 0, each.match.table))
