"""What a change did to the standings, and which printouts it put out of date."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import Literal, NamedTuple, get_args

from scorekeeper.core.pausing import Pause, no_pause
from scorekeeper.tournament.event import Division, Entrant, Event
from scorekeeper.tournament.fields import SitOutKind
from scorekeeper.tournament.reports.scorecards import (
    ScorecardLine,
    division_scorecards,
    rulings_in_force,
    running_records,
)
from scorekeeper.tournament.reports.standings import division_standings
from scorekeeper.tournament.reports.teams import team_standings
from scorekeeper.tournament.rounds import Round


class RankChange(NamedTuple):
    division: int
    entrant: Entrant
    old: int
    new: int


class StalePrintout(NamedTuple):
    """A page to print again: for a round, for an entrant, or for the whole division."""

    kind: Literal["roster", "pairings", "slips", "standings", "teams", "scorecard", "wall-chart", "final-report"]
    division: int
    round: int | None = None
    entrant: int | None = None


class Aftermath(NamedTuple):
    moved: list[RankChange]  # Best first.
    stale: list[StalePrintout]


def aftermath_of(before: Event, after: Event, pause: Pause = no_pause) -> Aftermath:
    """Return what differs between two moments of an event, such as before and after a correction."""
    earlier = {division.id: division for division in before.divisions}
    moved: list[RankChange] = []
    stale: list[StalePrintout] = []
    for division in after.divisions:
        was = earlier.get(division.id)
        if was and (after.settings != before.settings or _may_differ(was, division)):
            old_ranks = {row.entrant.id: row.rank for row in division_standings(before, division.id)}
            for row in division_standings(after, division.id):
                old_rank = old_ranks.get(row.entrant.id, row.rank)
                if old_rank != row.rank:
                    moved.append(RankChange(division.id, row.entrant, old_rank, row.rank))
            stale += _stale_printouts(_Printed(before, division.id, pause), _Printed(after, division.id, pause))
    return Aftermath(moved, stale)


def _may_differ(old: Division, new: Division) -> bool:
    """Return False if it is quick to see that no rank or printout differs.

    None does after a dispute, or when a game ends whose slip is in already. A table waits for both of those.
    """
    if new.finished or len(old.rounds) != len(new.rounds):
        return old != new
    if replace(old, rounds=()) != replace(new, rounds=()):
        return True
    rounds = zip(old.rounds, new.rounds, strict=True)
    return any(was is not now and _what_counts(was) != _what_counts(now) for was, now in rounds)


def _what_counts(round_: Round) -> object:
    matches = [(each.id, each.entrants, each.table, each.starter, each.begun, each.result) for each in round_.matches]
    return replace(round_, matches=()), matches


class _Printed:
    """What one division's printouts show at one moment. Its values are only for comparing with another's."""

    def __init__(self, event: Event, division_id: int, pause: Pause) -> None:
        self.event = event
        self.pause = pause
        self.division = event.division(division_id)
        self.roster = [
            (each.name, each.rating, each.prize_class, each.team, each.country, each.member_number)
            for each in self.division.entrants
        ]
        self.seated = {each.id: (each.name, each.team) for each in self.division.entrants}
        self.names = {each.id: each.name for each in self.division.entrants}
        cards = division_scorecards(event, division_id)
        self.lines = {entrant: self._lines(card) for entrant, card in cards.items()}
        self.cards = {entrant: list(lines) for entrant, lines in self.lines.items()}  # The rulings follow the lines.
        for ruling in rulings_in_force(self.division):
            for ruled_on in ruling.entrants:
                self.cards[ruled_on].append(ruling)
        # What the standings after each round say of each player, apart from the order.
        self.totals: dict[int, set[object]] = defaultdict(set)
        for entrant in self.division.entrants:
            pause()
            for line, record in zip(cards[entrant.id], running_records(cards[entrant.id]), strict=True):
                self.totals[line.round].add((entrant.name, entrant.team, entrant.status == "withdrawn", record.order))

    def pairings(self, number: int) -> object:
        round_ = self.division.published[number - 1]
        matches = [(each.id, each.table, each.starter, *map(self.seated.get, each.entrants)) for each in round_.matches]
        return matches, [self.event.name(bye.entrant) for bye in round_.byes]

    def standings_sources(self, number: int) -> object:
        settings = self.event.settings
        spreads = [settings.spread_for(kind) for kind in get_args(SitOutKind)]
        players = [(each.id, each.name, each.rating, each.status == "withdrawn") for each in self.division.entrants]
        return settings.order, spreads, players, self.division.plan[:number], self.division.published[: number + 1]

    def standings(self, number: int, with_next_opponent: bool) -> object:
        shown = []
        for row in division_standings(self.event, self.division.id, number):
            player = row.rank, row.entrant.name, row.entrant.status == "withdrawn", row.wins, row.losses, row.spread
            opponent = row.next.opponent if with_next_opponent and row.next else None
            shown.append((player, row.last and self._line(row.last), opponent))
        return shown

    def teams(self, number: int) -> list[object]:
        rows = team_standings(self.event, self.division.id, number)
        return [(replace(row, members=()), [each.name for each in row.members]) for row in rows]

    def final_report(self) -> object:
        """Return what the final report shows besides the roster and the scorecards."""
        playoffs = [(each.entrants, each.result) for each in self.division.playoffs]
        best_plays = [(match.high_words, match.bingos) for each in self.division.rounds for match in each.matches]
        return self.event.settings, self.division.prizes, playoffs, best_plays

    def _lines(self, card: list[ScorecardLine]) -> list[object]:
        self.pause()
        return list(map(self._line, card))

    def _line(self, line: ScorecardLine) -> object:
        opponent = (line.opponent, self.names[line.opponent]) if line.opponent else None
        return line.round, line.kind, line.record, line.margin, line.score, line.against, line.started, opponent


def _stale_printouts(old: _Printed, new: _Printed) -> Iterator[StalePrintout]:
    division = new.division.id
    roster_changed = old.roster != new.roster
    if roster_changed:
        yield StalePrintout("roster", division)
    for round_ in old.division.published:
        old.pause()
        number = round_.number
        taken_back = number > len(new.division.published)
        if taken_back or old.pairings(number) != new.pairings(number):
            yield StalePrintout("pairings", division, number)
            if taken_back or new.division.published[number - 1].missing:
                yield StalePrintout("slips", division, number)
        if round_.begun and _standings_differ(old, new, number):
            yield StalePrintout("standings", division, number)
    # Ranking the teams for every round would be slow, and it is their latest standings that hang on the wall.
    latest = max((each.number for each in old.division.published if each.begun), default=0)
    if latest and (teams := old.teams(latest)) and teams != new.teams(latest):
        yield StalePrintout("teams", division, latest)
    changed_cards = [each for each in new.cards if each in old.cards and old.cards[each] != new.cards[each]]
    yield from (StalePrintout("scorecard", division, entrant=entrant) for entrant in changed_cards)
    chart_changed = any(old.lines[each] != new.lines[each] for each in changed_cards)
    if old.division.published and (chart_changed or roster_changed):
        yield StalePrintout("wall-chart", division)
    if old.division.finished and (changed_cards or roster_changed or old.final_report() != new.final_report()):
        yield StalePrintout("final-report", division)


def _standings_differ(old: _Printed, new: _Printed, number: int) -> bool:
    # Ranking twice for every round is slow in a large event, and the first two tests mostly settle it.
    if old.totals[number] != new.totals[number]:
        return True
    if old.standings_sources(number) == new.standings_sources(number):
        return False
    next_was_paired = number < len(old.division.published)
    return old.standings(number, next_was_paired) != new.standings(number, next_was_paired)
