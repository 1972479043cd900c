"""Which stage of a knockout comes next: seeding its first, and taking each tie's winner on to the one after."""

from collections.abc import Sequence
from dataclasses import replace

from scorekeeper.core.errors import RuleError
from scorekeeper.tournament.event import Division, Event
from scorekeeper.tournament.phrases import round_name, sentence, table_names
from scorekeeper.tournament.plans.shape import knockout_size, run_at
from scorekeeper.tournament.reports.bracket import knockout_stages
from scorekeeper.tournament.reports.scorecards import division_scorecards
from scorekeeper.tournament.reports.standings import division_standings
from scorekeeper.tournament.rounds import EMPTY, Stage


def next_stage(event: Event, division: Division, after: int | None = None) -> Stage:
    """Return the stage that the next round belongs to. A new knockout is seeded by the standings after a round."""
    number = division.next_round
    games = division.plan[number - 1].games
    last = division.published[-1].stage if division.published else None
    if last is None:
        standings = division_standings(event, division.id, after)
        active = [row.entrant.id for row in standings if row.entrant.status == "active"]
        seeds = tuple(active[: knockout_size(division.plan, number, len(active))])
        if len(seeds) < 2:
            raise RuleError("too-few-players", "A knockout needs two players who are checked in.")
        return Stage(seeds, _first_ties(seeds), games=games)
    if last.game < last.games:
        return replace(last, game=last.game + 1)
    if last.is_last:
        raise RuleError("no-pairing", "The knockout is over. Drop the rounds that are left, or pair by another system.")
    _check_decided(event, division, last)
    ties = knockout_stages(division, division_scorecards(event, division.id))[-1].ties
    winners = [tie.winner for tie in ties if tie.winner]
    losers = [tie.loser for tie in ties if tie.loser]
    wants_third = any(division.plan[each - 1].third_place for each in run_at(division.plan, number))
    for_third = last.by_seed(*losers) if wants_third and len(ties) == len(losers) == 2 else None
    next_ties = tuple(last.by_seed(one, other) for one, other in zip(winners[::2], winners[1::2], strict=True))
    return Stage(last.seeds, next_ties, games=games, for_third=for_third)


def _first_ties(seeds: Sequence[int]) -> tuple[tuple[int, int], ...]:
    """Return 1-8, 4-5, 2-7, 3-6 and the like, so that the top seeds meet last. They have the byes too."""
    order = [0, 1]
    while len(order) < len(seeds):
        order = [place for seed in order for place in (seed, 2 * len(order) - 1 - seed)]
    seated = [seeds[place] if place < len(seeds) else EMPTY for place in order]
    return tuple(zip(seated[::2], seated[1::2], strict=True))


def _check_decided(event: Event, division: Division, stage: Stage) -> None:
    for round_ in division.published[-stage.games :]:
        if missing := [match for match in round_.missing if match.entrants[0] in stage.players]:
            where = f"{table_names(missing)} in {round_name(event, division, round_.number)}"
            raise RuleError("tie-undecided", sentence(f"the knockout needs its winners. Enter the result of {where}"))
