"""Why a round cannot be paired, and what would let it be."""

from dataclasses import replace
from itertools import count

from scorekeeper.core.phrases import counted
from scorekeeper.tournament.event import Division, Event
from scorekeeper.tournament.pairing.pool import NoPairingError, Pool
from scorekeeper.tournament.pairing.quads import QUADS_ROUNDS
from scorekeeper.tournament.pairing.systems import QUADS, PairingSystem
from scorekeeper.tournament.phrases import player_names, round_name, sentence
from scorekeeper.tournament.plans.shape import team_sizes


def no_pairing(event: Event, division: Division, system: PairingSystem, pool: Pool) -> NoPairingError:
    """Return the refusal of a pool that a system could not pair, with each way out."""
    where = round_name(event, division, division.next_round)
    release = ", or release a fixed pair" if division.draft and division.draft.fixed_part().places else ""
    lifting_helps = pool.keep_apart and system.pair(replace(pool, keep_apart=False)) is not None
    if (system.by_schedule and lifting_helps) or replace(pool, repeats=None).choose_byes() is None:
        why = _why_team_mates_meet(division, system, pool)
        other_system = ", or choose another system" if system.by_schedule else release
        message = f"{where} cannot keep team-mates apart: {why}. Let them meet in this round{other_system}"
        return NoPairingError(sentence(message), division=division.id, team_mates=True)
    limit = pool.repeats or 0
    enough = next(more for more in count(limit + 1) if replace(pool, repeats=more).choose_byes() is not None)
    within = f"with at most {counted(limit, 'repeat')}" if limit else "without a repeat"
    if lifting_helps:
        within += " while team-mates are kept apart"
    ways_out = f"Allow {counted(enough, 'repeat')}{', or let team-mates meet' if lifting_helps else ''}{release}"
    message = f"{where} cannot be paired {within}: {_who_is_stuck(event, pool)}. {ways_out}"
    return NoPairingError(sentence(message), enough, division.id, team_mates=lifting_helps)


def _why_team_mates_meet(division: Division, system: PairingSystem, pool: Pool) -> str:
    sizes = team_sizes(entrant for entrant in division.entrants if entrant.id in pool.players)
    team, size = max(sizes.items(), key=lambda each: each[1])
    if system is QUADS and len(pool.run) % QUADS_ROUNDS:
        return "the groups were made in an earlier round, and one of them has team-mates"
    if system is QUADS:
        return f"there are too few groups for the teams, and {team} alone has {size} players"
    if system.by_schedule:
        return "in a round robin everyone meets everyone"
    return f"{team} has {size} of the {len(pool.players)} players to be paired"


def _who_is_stuck(event: Event, pool: Pool) -> str:
    if stuck := [each for each in pool.players if pool.barred[each].issuperset(set(pool.players) - {each})]:
        return f"{player_names(event, stuck)} {'has' if len(stuck) == 1 else 'have'} nobody left to meet"
    met = "have met too often" if pool.repeats else "have met"
    or_mates = " or are team-mates" if pool.keep_apart else ""
    return f"however the others are paired, two players are left who {met}{or_mates}"
