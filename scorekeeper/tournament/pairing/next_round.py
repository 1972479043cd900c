"""From an event to the draft of a division's next round."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count, islice

from scorekeeper.core import codec, fields, phrases
from scorekeeper.core.errors import QuestionError, RuleError
from scorekeeper.tournament import rounds, settings
from scorekeeper.tournament.commands import base, pairings
from scorekeeper.tournament.event import Division, Event
from scorekeeper.tournament.fields import Id, RoundCount
from scorekeeper.tournament.pairing.pool import Draw, NoPairingError, Pool
from scorekeeper.tournament.pairing.systems import SYSTEMS, SystemName
from scorekeeper.tournament.phrases import listed, player_names, round_name, sentence, table_names
from scorekeeper.tournament.reports.prizes import contest_of, is_eligible
from scorekeeper.tournament.reports.standings import Standing, division_standings, standings_basis

Lead = tuple[float, int]  # In wins, and then in spread.


@dataclass(frozen=True)
class PairingRequest:
    """What to do differently from the plan, this once."""

    system: SystemName | None = None
    repeats: RoundCount | None = None
    after: RoundCount | None = None  # The round whose standings are used.
    seed: Id = 0  # The only source of chance.
    confirmed: fields.Flag = False  # Go ahead although results are missing.

    @classmethod
    def from_json(cls, value: object) -> "PairingRequest":
        return codec.from_json(cls, value, "pairing")


def pair_next_round(event: Event, division_id: int, request: PairingRequest | None = None) -> pairings.StoreDraft:
    """Return the command that stores the next round as a draft, or pairs the draft again around what is fixed."""
    division = event.division(division_id)
    request = request or PairingRequest()
    number = base.round_to_change(event, division, division.next_round).number
    if len(division.active) < 2:
        raise RuleError("too-few-players", f"Division {division.name} needs two players who are checked in.")
    plan = division.plan[number - 1]
    system = SYSTEMS[request.system or plan.system]
    repeats = plan.repeats if request.repeats is None else request.repeats
    planned_after = max(0, number - 2) if plan.lag else number - 1
    after = planned_after if request.after is None else request.after
    if after >= number:
        raise RuleError("no-such-round", f"Round {number} cannot be paired from round {after}.", field="after")
    reads_standings = system.by_standings or (system.follows_gibson and event.settings.gibson is not None)
    unfinished = [each for each in division.published[:after] if each.missing]
    if unfinished and reads_standings and not request.confirmed:
        tables = listed(f"{table_names(each.missing)} in round {each.number}" for each in unfinished)
        ways_out = "Enter what is missing, pair from an earlier round's standings, or pair all the same."
        raise QuestionError("results-missing", f"There is no result yet from {tables}. {ways_out}")
    pool = pool_for(event, division, after, repeats, request.seed)
    draw = system.pair(pool)
    if draw is None:
        raise _no_pairing(event, division, pool)
    pairs = _with_starters(draw, pool, event.settings.draw_starts)
    basis = standings_basis(division, after) if reads_standings else None
    return pairings.StoreDraft(
        division.id, number, pairs, tuple(draw.byes), basis, draw.schedule, request.seed, revision=event.revision
    )


def pool_for(event: Event, division: Division, after: int, repeats: int | None, seed: int = 0) -> Pool:
    """Return the active players whom the director has not placed, by the standings after a round."""
    standings = division_standings(event, division.id, after)
    placed = division.draft.fixed_part().places if division.draft else {}
    active = [row.entrant.id for row in standings if row.entrant.status == "active"]
    pool = Pool(
        players=tuple(each for each in active if each not in placed),
        wins={row.entrant.id: row.wins for row in standings},
        history=rounds.History(division.published),
        repeats=repeats,
        seed=seed,
        by_rating=tuple(each.id for each in sorted(division.active, key=lambda each: -each.rating)),
        began_by_schedule=division.plan[0].pairing.by_schedule,
    )
    if gibson := event.settings.gibson:
        safe = _safe_lead(gibson, division, after)
        if sure := _clinched(standings, gibson.places, safe):
            return replace(pool, clinched=sure, out_of_prizes=_out_of_prizes(standings, gibson.places, safe, division))
    return pool


def _with_starters(draw: Draw, pool: Pool, draw_starts: bool) -> tuple[pairings.Pair, ...]:
    """Return the pairs with who starts in each, and that player first."""
    chance = random.Random(pool.seed)
    pairs = []
    for one, other in draw.pairs:
        starter = one if draw.schedule else pool.history.starter(one, other)
        if starter is None and draw_starts:
            starter = chance.choice((one, other))
        pairs.append(pairings.Pair((other, one) if starter == other else (one, other), starter))
    return tuple(pairs)


def _no_pairing(event: Event, division: Division, pool: Pool) -> NoPairingError:
    """Return the refusal of a pool that cannot be paired, with the lowest limit on repeats that would do."""
    limit = pool.repeats or 0
    enough = next(more for more in count(limit + 1) if replace(pool, repeats=more).choose_byes() is not None)
    stuck = [each for each in pool.players if pool.barred[each].issuperset(set(pool.players) - {each})]
    if stuck:
        why = f"{player_names(event, stuck)} {'has' if len(stuck) == 1 else 'have'} nobody left to meet"
    else:
        why = "however the others are paired, two players are left who have met" + (" too often" if limit else "")
    within = f"with at most {phrases.counted(limit, 'repeat')}" if limit else "without a repeat"
    release = ", or release a fixed pair" if len(pool.players) < len(division.active) else ""
    where = round_name(event, division, division.next_round)
    message = f"{where} cannot be paired {within}: {why}. Allow {phrases.counted(enough, 'repeat')}{release}"
    return NoPairingError(sentence(message), enough, division.id)


def _lead(leader: Standing, chaser: Standing) -> Lead:
    return leader.wins - chaser.wins, leader.spread - chaser.spread


def _safe_lead(gibson: settings.Gibson, division: Division, after: int) -> Lead:
    """Return the least lead that cannot be closed. An earlier game without a result is still to be won or lost."""
    unfinished = [match for round_ in division.published[:after] for match in round_.missing]
    open_games = Counter(entrant for match in unfinished for entrant in match.entrants)
    rounds_left = len(division.plan) - after + max(open_games.values(), default=0)
    return rounds_left, gibson.threshold(rounds_left)


def _clinched(standings: Sequence[Standing], places: int, safe: Lead) -> list[int]:
    """Return the entrants who are sure of one of the first `places`, if there are more entrants than places."""
    sure = []
    for row in standings[:places]:
        rivals = [each for each in standings if each is not row and _lead(row, each) < safe]
        if len(rivals) < places < len(standings):
            sure.append(row.entrant.id)
    return sure


def _out_of_prizes(standings: Sequence[Standing], places: int, safe: Lead, division: Division) -> set[int]:
    """Return the entrants who can reach none of the first `places`, nor one with a prize overall or in their class."""
    by_rank = [settings.Prize(place=places), *(prize for prize in division.prizes if prize.kind in ("place", "class"))]
    lowest_of_each_contest = {contest_of(prize): prize for prize in sorted(by_rank, key=lambda prize: prize.place)}
    out = {row.entrant.id for row in standings}
    for prize in lowest_of_each_contest.values():
        rivals = [row for row in standings if is_eligible(prize, row.entrant)]
        for index, row in enumerate(rivals):
            safely_ahead = (each for each in rivals[:index] if _lead(each, row) >= safe)
            if len(list(islice(safely_ahead, prize.place))) < prize.place:
                out.discard(row.entrant.id)
    return out
