"""From an event to the draft of a division's next round."""

import random
from collections import Counter
from dataclasses import dataclass, replace
from itertools import count

from scorekeeper.core.errors import QuestionError, RuleError
from scorekeeper.core.phrases import counted
from scorekeeper.tournament.codec import from_json
from scorekeeper.tournament.commands.pairings import Pair, StoreDraft
from scorekeeper.tournament.commands.seating import fixed_part, round_to_change
from scorekeeper.tournament.errors import NoPairingError
from scorekeeper.tournament.event import Division, Event
from scorekeeper.tournament.fields import Id, RoundCount, SystemName
from scorekeeper.tournament.history import History, basis
from scorekeeper.tournament.pairing import gibson
from scorekeeper.tournament.pairing.pool import Draw, Pool
from scorekeeper.tournament.pairing.round_robin import next_schedule
from scorekeeper.tournament.pairing.systems import SYSTEMS, choose_byes
from scorekeeper.tournament.phrases import listed, player_names, round_name, sentence, table_names
from scorekeeper.tournament.reports.standings import division_standings


@dataclass(frozen=True)
class PairingRequest:
    """What to do differently from the plan, this once. `after` is the round whose standings are used.

    `confirmed` goes ahead although results are missing. `seed` is the only source of chance.
    """

    system: SystemName | None = None
    repeats: RoundCount | None = None
    after: RoundCount | None = None
    seed: Id = 0
    confirmed: bool = False

    @classmethod
    def from_json(cls, value: object) -> "PairingRequest":
        return from_json(cls, value, "pairing")


def pair_next_round(event: Event, division: int, request: PairingRequest | None = None) -> StoreDraft:
    """The command that stores the next round as a draft, or pairs the draft again around what is fixed in it."""
    group, request = event.division(division), request or PairingRequest()
    number = round_to_change(event, group, group.next_round).number
    if len(group.active) < 2:
        raise RuleError("too-few-players", f"Division {group.name} needs two players who are checked in.")
    plan = group.plan[number - 1]
    system = request.system or plan.system
    after = max(0, number - 1 - plan.lag) if request.after is None else request.after
    if after >= number:
        raise RuleError("no-such-round", f"Round {number} cannot be paired from round {after}.", field="after")
    by_standings = system in ("swiss", "koth") or (system == "random" and event.settings.gibson is not None)
    if by_standings and not request.confirmed:
        _ask_if_results_are_missing(group, after)
    pool = pool_for(event, group, after, plan.repeats if request.repeats is None else request.repeats, request.seed)
    if system == "round-robin":
        seeded = sorted(group.active, key=lambda entrant: -entrant.rating)
        pool = replace(pool, schedule=next_schedule(group, [entrant.id for entrant in seeded]))
    draw = SYSTEMS[system](pool)
    if draw is None:
        raise _why_not(event, group, pool)
    return StoreDraft(
        division,
        number,
        pairs=_with_starters(draw, pool, event.settings.draw_starts),
        byes=tuple(draw.byes),
        basis=basis(group, after) if by_standings else None,
        schedule=draw.schedule,
        seed=request.seed,
        revision=event.revision,
    )


def pool_for(event: Event, division: Division, after: int, repeats: int | None, seed: int = 0) -> Pool:
    """The active players whom the director has not placed, by the standings after a round."""
    table = division_standings(event, division.id, after)
    fixed = fixed_part(division.draft).places if division.draft else {}
    players = tuple(row.entrant.id for row in table if row.entrant.status == "active" and row.entrant.id not in fixed)
    pool = Pool(players, {row.entrant.id: row.wins for row in table}, History(division.published), repeats, seed)
    if rule := event.settings.gibson:
        # A game without a result is still to be won or lost.
        open_games = Counter(each for done in division.published[:after] for m in done.missing for each in m.entrants)
        left = len(division.plan) - after + max(open_games.values(), default=0)
        if sure := gibson.clinched(table, rule, left):
            return replace(pool, clinched=sure, out_of_prizes=gibson.out_of_prizes(table, rule, left, division.prizes))
    return pool


def _ask_if_results_are_missing(division: Division, after: int) -> None:
    missing = [
        f"{table_names(each.missing)} in round {each.number}" for each in division.published[:after] if each.missing
    ]
    if missing:
        raise QuestionError(
            "results-missing",
            f"There is no result yet from {listed(missing)}. Enter what is missing, pair from an earlier round's "
            "standings, or pair all the same.",
        )


def _with_starters(draw: Draw, pool: Pool, draw_starts: bool) -> tuple[Pair, ...]:
    chance = random.Random(pool.seed)
    pairs = []
    for one, other in draw.pairs:
        starter = one if draw.schedule else pool.history.starter(one, other)
        if starter is None and draw_starts:
            starter = chance.choice((one, other))
        pairs.append(Pair((other, one) if starter == other else (one, other), starter))
    return tuple(pairs)


def _why_not(event: Event, division: Division, pool: Pool) -> NoPairingError:
    limit = pool.repeats or 0
    enough = next(more for more in count(limit + 1) if choose_byes(replace(pool, repeats=more)) is not None)
    stuck = [each for each in pool.players if pool.barred[each].issuperset(set(pool.players) - {each})]
    if stuck:
        why = f"{player_names(event, stuck)} {'has' if len(stuck) == 1 else 'have'} nobody left to meet"
    else:
        why = "however the others are paired, two players are left who have met" + (" too often" if limit else "")
    within = f"with at most {counted(limit, 'repeat')}" if limit else "without a repeat"
    release = ", or release a fixed pair" if len(pool.players) < len(division.active) else ""
    where = round_name(event, division, division.next_round)
    message = f"{where} cannot be paired {within}: {why}. Allow {counted(enough, 'repeat')}{release}"
    return NoPairingError(sentence(message), enough, division.id)
