"""Table numbers, which run on from one division to the next, and finding a match by its table."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import count, islice

from scorekeeper.core.errors import RuleError
from scorekeeper.tournament.event import Division, Event, Fixture
from scorekeeper.tournament.rounds import Round


def tables_elsewhere(event: Event, division: Division, number: int) -> set[int]:
    """Return the tables that other divisions have in the round of this number, or are playing at now."""
    taken: set[int] = set()
    for other in event.divisions:
        if other.id != division.id:
            playing = next((each.missing for each in other.published if each.missing), ())
            same_round = other.rounds[number - 1].matches if number <= len(other.rounds) else ()
            taken.update(match.table for match in (*playing, *same_round))
    return taken


def with_table_numbers(event: Event, division: Division, round_: Round) -> Round:
    """Return the round with a table for each match that lacks one: a player's fixed table, or the next free one."""
    fixed = {each.id: each.table for each in event.entrants if each.table and each.status != "withdrawn"}
    reserved = set(fixed.values())
    taken = tables_elsewhere(event, division, round_.number) | {match.table for match in round_.matches}
    position = [each.id for each in event.divisions].index(division.id)
    for_earlier_divisions = sum(_tables_needed(each, round_.number, reserved) for each in event.divisions[:position])
    free = islice((table for table in count(1) if table not in reserved), for_earlier_divisions, None)
    matches = []
    for match in round_.matches:
        if not match.table:
            own = [fixed[each] for each in match.entrants if each in fixed and fixed[each] not in taken]
            match = replace(match, table=min(own) if own else next(table for table in free if table not in taken))
            taken.add(match.table)
        matches.append(match)
    return replace(round_, matches=tuple(sorted(matches, key=lambda match: match.table)))


def _tables_needed(division: Division, number: int, reserved: set[int]) -> int:
    """Return how many tables, apart from the `reserved` ones, a division has or is likely to need in a round."""
    if len(division.rounds) >= number and not division.unplaced(division.rounds[number - 1]):
        return sum(match.table not in reserved for match in division.rounds[number - 1].matches)
    expected = division.active or division.entrants
    return max(0, len(expected) // 2 - sum(bool(entrant.table) for entrant in expected))


def fixture_at_table(event: Event, table: int, round_number: int | None = None) -> Fixture:
    """Return the match that a slip from this table is for: the earliest without a result, or else the latest."""
    at_table = _published(event.fixtures(lambda match: match.table == table))
    found = [each for each in at_table if round_number in (None, each.round_number)]
    if not found:
        when = f" in round {round_number}" if round_number else ""
        raise RuleError("no-such-table", f"Nobody plays at table {table}{when}. Check the slip.", field="table")
    return next((each for each in found if not each.match.result), found[-1])


def unfinished_fixtures(event: Event) -> list[Fixture]:
    return _published(event.fixtures(lambda match: not match.result))


def unfinished_playoffs(event: Event) -> list[Fixture]:
    return [Fixture(division, None, match) for division in event.divisions for match in division.open_playoffs]


def _published(fixtures: Iterable[Fixture]) -> list[Fixture]:
    """Return those that are in published rounds, by round and table."""
    found = [each for each in fixtures if each.round and each.round.published]
    return sorted(found, key=lambda each: (each.round_number, each.match.table))
