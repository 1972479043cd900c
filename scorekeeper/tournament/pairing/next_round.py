"""From an event to the draft of a division's next round."""

import random
from dataclasses import dataclass, replace

from scorekeeper.core import codec, fields
from scorekeeper.core.errors import QuestionError, RuleError
from scorekeeper.core.names import name_key
from scorekeeper.core.pausing import Pause, no_pause
from scorekeeper.tournament.commands import base, pairings
from scorekeeper.tournament.event import Division, Event
from scorekeeper.tournament.fields import Id, RoundCount
from scorekeeper.tournament.pairing import systems
from scorekeeper.tournament.pairing.pool import Draw, Pool
from scorekeeper.tournament.pairing.quads import QUADS_ROUNDS
from scorekeeper.tournament.pairing.refusals import no_pairing
from scorekeeper.tournament.pairing.seeding import next_stage
from scorekeeper.tournament.pairing.systems import SYSTEMS, PairingSystem, SystemName
from scorekeeper.tournament.phrases import listed, table_names
from scorekeeper.tournament.plans.obstacles import field_obstacle
from scorekeeper.tournament.plans.shape import rounds_before
from scorekeeper.tournament.reports.gibson import goes_by_gibson, out_of_prizes, race_after
from scorekeeper.tournament.reports.standings import division_standings, standings_basis
from scorekeeper.tournament.rounds import History, Round


@dataclass(frozen=True)
class PairingRequest:
    """What to do differently from the plan, this once."""

    system: SystemName | None = None
    repeats: RoundCount | None = None
    after: RoundCount | None = None  # The round whose standings are used.
    seed: Id = 0  # The only source of chance.
    confirmed: fields.Flag = False  # Go ahead although results are missing.
    keep_apart: fields.Flag | None = None  # False lets team-mates meet.

    @classmethod
    def from_json(cls, value: object) -> "PairingRequest":
        return codec.from_json(cls, value, "pairing")


def pair_next_round(
    event: Event, division_id: int, request: PairingRequest | None = None, *, pause: Pause = no_pause
) -> pairings.StoreDraft:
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
    _check_field(division, system)
    pool = replace(pool_for(event, division, after, repeats, request.seed, system), pause=pause)
    if request.keep_apart is not None:
        pool = replace(pool, keep_apart=request.keep_apart)
    reads_standings = _reads_standings(system, pool)
    if reads_standings and not request.confirmed:
        _ask_about_missing_results(division, after)
    draw = _draw(event, division, system, pool)
    if draw.out and plan.others:
        rest = _draw(event, division, SYSTEMS[plan.others], replace(pool, players=tuple(draw.out)))
        draw = Draw(draw.pairs + rest.pairs, draw.byes + rest.byes)
    return pairings.StoreDraft(
        division.id,
        number,
        pairs=_with_starters(draw, pool, event.settings.draw_starts),
        byes=tuple(draw.byes),
        basis=standings_basis(division, after) if reads_standings else None,
        schedule=draw.schedule,
        seed=request.seed,
        system=None if system.by_hand else system.name,
        stage=pool.stage,
        out=tuple(draw.out),
        revision=event.revision,
    )


def pool_for(
    event: Event,
    division: Division,
    after: int,
    repeats: int | None,
    seed: int = 0,
    system: PairingSystem = systems.SWISS,
) -> Pool:
    """Return the active players whom the director has not placed, by the standings after a round."""
    standings = division_standings(event, division.id, after)
    plan = division.plan[division.next_round - 1]
    fixed = division.draft.fixed_part() if division.draft else Round(division.next_round)
    active = [row.entrant.id for row in standings if row.entrant.status == "active"]
    pool = Pool(
        players=tuple(each for each in active if each not in fixed.places),
        wins={row.entrant.id: row.wins for row in standings},
        history=History(division.published),
        repeats=repeats,
        seed=seed,
        by_rating=tuple(each.id for each in sorted(division.active, key=lambda each: -each.rating)),
        began_by_schedule=division.plan[0].pairing is systems.ROUND_ROBIN,
        run=rounds_before(division, system.name),
        teams={each.id: name_key(each.team) for each in division.entrants if each.team},
        keep_apart=event.settings.keep_apart,
        since=plan.since if system is systems.AUSTRALIAN else 1,
        by_rank=plan.by_rank,
    )
    if system is systems.KNOCKOUT:
        stage = next_stage(event, division, after)
        return replace(pool, stage=stage.with_pairs(match.entrants for match in fixed.matches))
    if goes_by_gibson(event, system) and (race := race_after(event, division, standings, after)):
        return replace(pool, race=race, out_of_prizes=out_of_prizes(race, division) if race.clinched else ())
    return pool


def _check_field(division: Division, system: PairingSystem) -> None:
    """Refuse to begin a system that the players who are here cannot play."""
    run = rounds_before(division, system.name)
    if system is systems.KNOCKOUT:
        begun = bool(run and run[-1].stage)
    else:
        begun = any(each.schedule and each.system == system.name for each in run)
    if not begun and (obstacle := field_obstacle(system.name, division.plan, division.next_round, division.active)):
        raise RuleError("bad-plan", obstacle, field="system")


def _reads_standings(system: PairingSystem, pool: Pool) -> bool:
    if system is systems.QUADS:  # They are grouped by the standings, which their other two rounds do not need.
        return len(pool.run) % QUADS_ROUNDS == 0
    return system.by_standings or pool.race is not None


def _ask_about_missing_results(division: Division, after: int) -> None:
    if unfinished := [each for each in division.published[:after] if each.missing]:
        tables = listed(f"{table_names(each.missing)} in round {each.number}" for each in unfinished)
        ways_out = "Enter what is missing, pair from an earlier round's standings, or pair all the same."
        raise QuestionError("results-missing", f"There is no result yet from {tables}. {ways_out}")


def _draw(event: Event, division: Division, system: PairingSystem, pool: Pool) -> Draw:
    draw = system.pair(pool)
    if draw is None:
        raise no_pairing(event, division, system, pool)
    return draw


def _with_starters(draw: Draw, pool: Pool, draw_starts: bool) -> tuple[pairings.Pair, ...]:
    """Return the pairs with who starts in each, and that player first."""
    lot = random.Random(pool.seed) if draw_starts else None
    pairs = []
    for one, other in draw.pairs:
        starter = one if draw.first_starts else pool.history.starter(one, other, lot)
        pairs.append(pairings.Pair((other, one) if starter == other else (one, other), starter))
    return tuple(pairs)
