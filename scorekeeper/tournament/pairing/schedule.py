"""The rounds still to come that a schedule has fixed already, so that all of them can be printed at the start."""

from dataclasses import replace

from scorekeeper.core.errors import RuleError
from scorekeeper.core.pausing import Pause, no_pause
from scorekeeper.tournament.commands.base import with_division
from scorekeeper.tournament.commands.dispatch import apply_command
from scorekeeper.tournament.event import Division, Event
from scorekeeper.tournament.pairing.next_round import PairingRequest, pair_next_round
from scorekeeper.tournament.pairing.quads import QUADS_ROUNDS
from scorekeeper.tournament.pairing.systems import QUADS
from scorekeeper.tournament.plans.shape import rounds_before
from scorekeeper.tournament.remembering import remembered
from scorekeeper.tournament.rounds import Round


@remembered
def whole_schedule(event: Event, division_id: int, pause: Pause = no_pause) -> tuple[Round, ...]:
    """Return the rounds so far, and those that follow by schedule if nobody comes or goes. Empty with no schedule."""
    begun = event.division(division_id)
    rounds = list(begun.published)
    division = begun
    while _is_fixed(division):
        pause()
        try:
            if not division.draft or division.unplaced(division.draft):
                draft_command = pair_next_round(event, division_id, PairingRequest(confirmed=True), pause=pause)
                event = apply_command(event, draft_command)
        except RuleError:
            break
        draft = event.division(division_id).rounds[-1]
        event = with_division(event, division, rounds=(*division.published, replace(draft, published=True)))
        division = event.division(division_id)
        rounds.append(_without_starts(draft) if draft.system == QUADS.name and draft != begun.draft else draft)
    return tuple(rounds) if any(round_.schedule for round_ in rounds) else ()


def _is_fixed(division: Division) -> bool:
    """Return whether the next round does not depend on results. New quads after round 1 are grouped by them."""
    number = division.next_round
    if number > len(division.plan) or not division.plan[number - 1].pairing.by_schedule:
        return False
    if division.plan[number - 1].system != QUADS.name or number == 1 or division.draft:
        return True
    return len(rounds_before(division, QUADS.name)) % QUADS_ROUNDS > 0


def _without_starts(round_: Round) -> Round:
    """In quads, who starts depends on who wins the draws of the rounds before."""
    return replace(round_, matches=tuple(replace(match, starter=None) for match in round_.matches))
