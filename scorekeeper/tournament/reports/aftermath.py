"""What a change did to the standings, and which paper it put out of date."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple, get_args

from scorekeeper.tournament.event import Division, Entrant, Event
from scorekeeper.tournament.fields import SitOutKind
from scorekeeper.tournament.reports.scorecards import ScorecardLine, division_scorecards, running_records
from scorekeeper.tournament.reports.standings import division_standings
from scorekeeper.tournament.rounds import Round


class RankChange(NamedTuple):
    """A rank that moved."""

    division: int
    entrant: Entrant
    old: int
    new: int


class StalePrintout(NamedTuple):
    """A page to print again: for a round, for an entrant, or for the whole division."""

    kind: Literal["roster", "pairings", "slips", "standings", "scorecard", "wall-chart", "final-report"]
    division: int
    round: int | None = None
    entrant: int | None = None


@dataclass(frozen=True)
class Aftermath:
    """The ranks that moved, best first, and the printouts that would now come out differently."""

    moved: list[RankChange]
    stale: list[StalePrintout]


def aftermath_of(before: Event, after: Event) -> Aftermath:
    """What differs between two moments of an event, such as before and after a correction."""
    earlier = {division.id: division for division in before.divisions}
    moved: list[RankChange] = []
    stale: list[StalePrintout] = []
    for division in after.divisions:
        if division.id in earlier and (division, after.settings) != (earlier[division.id], before.settings):
            old = {row.entrant.id: row.rank for row in division_standings(before, division.id)}
            moved += [
                RankChange(division.id, row.entrant, old[row.entrant.id], row.rank)
                for row in division_standings(after, division.id)
                if old.get(row.entrant.id, row.rank) != row.rank
            ]
            stale += _stale(before, after, earlier[division.id], division)
    return Aftermath(moved, stale)


def _stale(before: Event, after: Event, old: Division, new: Division) -> Iterator[StalePrintout]:
    roster = _roster(old) != _roster(new)
    if roster:
        yield StalePrintout("roster", new.id)
    cards = [division_scorecards(event, new.id) for event in (before, after)]
    totals = [_totals(event, each) for event, each in zip((before, after), cards, strict=True)]
    for round_, now in zip(old.published, (*new.published, *[None] * len(old.published)), strict=False):
        if now is None or _seating(before, round_) != _seating(after, now):
            yield StalePrintout("pairings", new.id, round_.number)
            if now is None or now.missing:
                yield StalePrintout("slips", new.id, round_.number)
        paired_on = round_.number < len(old.published)
        # Ranking twice for every round is slow in a large event, and the totals mostly settle it.
        if round_.begun and (
            totals[0].get(round_.number) != totals[1].get(round_.number)
            or (
                _sources(before, old, round_) != _sources(after, new, round_)
                and _table(before, old, round_, paired_on) != _table(after, new, round_, paired_on)
            )
        ):
            yield StalePrintout("standings", new.id, round_.number)
    lines = [
        {entrant: [_line(event, line) for line in card] for entrant, card in each.items()}
        for event, each in zip((before, after), cards, strict=True)
    ]
    changed = [entrant for entrant, card in lines[1].items() if lines[0].get(entrant, card) != card]
    yield from (StalePrintout("scorecard", new.id, entrant=entrant) for entrant in changed)
    if old.published and (changed or roster):
        yield StalePrintout("wall-chart", new.id)
    if old.finished and (changed or roster or _report(before, old) != _report(after, new)):
        yield StalePrintout("final-report", new.id)


def _totals(event: Event, cards: Mapping[int, list[ScorecardLine]]) -> dict[int, set[object]]:
    """What the standings after each round say of each player, apart from the order."""
    totals: dict[int, set[object]] = defaultdict(set)
    for id_, card in cards.items():
        entrant = event.entrant(id_)
        for line, record in zip(card, running_records(card), strict=True):
            totals[line.round].add((entrant.name, entrant.status == "withdrawn", record[1:]))
    return totals


def _sources(event: Event, division: Division, round_: Round) -> object:
    """All that the standings after a round are made from."""
    people = [(each.id, each.name, each.rating, each.status == "withdrawn") for each in division.entrants]
    settings = event.settings.order, *map(event.settings.spread_for, get_args(SitOutKind))
    return settings, people, division.plan[: round_.number], division.published[: round_.number + 1]


def _roster(division: Division) -> object:
    return [(each.name, each.rating, each.prize_class, each.team) for each in division.entrants]


def _seating(event: Event, round_: Round) -> object:
    matches = [(each.id, each.table, each.starter, *map(event.name, each.entrants)) for each in round_.matches]
    return matches, [event.name(bye.entrant) for bye in round_.byes]


def _line(event: Event, line: ScorecardLine | None) -> object:
    return line and (line._replace(match=None), line.started, line.opponent and event.name(line.opponent))


def _table(event: Event, division: Division, round_: Round, with_next: bool) -> object:
    return [
        (
            row.rank,
            row.entrant.name,
            row.entrant.status == "withdrawn",
            row.wins,
            row.losses,
            row.spread,
            _line(event, row.last),
            row.next.opponent if with_next and row.next else None,
        )
        for row in division_standings(event, division.id, round_.number)
    ]


def _report(event: Event, division: Division) -> object:
    extras = [(match.high_words, match.bingos) for round_ in division.rounds for match in round_.matches]
    return event.settings, division.prizes, [(each.entrants, each.result) for each in division.playoffs], extras
