"""The sample: a tournament that is half run, for a new director to explore."""

import random
from collections.abc import Iterator
from functools import reduce

from scorekeeper.club.people import SAMPLE_EVENT_ROSTER
from scorekeeper.store.access.links import Link
from scorekeeper.store.db.database import today
from scorekeeper.store.tournament.changes import add_event, draft_round
from scorekeeper.store.tournament.planning import Change
from scorekeeper.tournament.commands import dispatch, pairings, results, roster, setup
from scorekeeper.tournament.event import Event
from scorekeeper.tournament.pairing.systems import SWISS
from scorekeeper.tournament.settings import Prize, Settings, new_plan
from scorekeeper.tournament.tables import unfinished_fixtures
from scorekeeper.wording.tournament.log import SAMPLE_MADE
from scorekeeper.words.built_in import BUILT_IN

_PLAN = new_plan(SWISS.name, 5, king_of_the_hill_last=True)
_PRIZES = (Prize(place=1, value=60), Prize(place=2, value=30), Prize("high-game", value=10), Prize("upset", value=10))
_SLIPS = (7, 7, 4)  # How many slips are in for each round so far, of seven.


def add_sample_event(by: Link, request_id: str | None = None) -> str:
    settings = Settings("Sample tournament", today(), word_list=BUILT_IN, draw_starts=True)
    entries = tuple(
        roster.RosterEntry(name, rating, division=division)
        for division, players in SAMPLE_EVENT_ROSTER.items()
        for name, rating in players.items()
    )
    set_up = [
        *(setup.AddDivision(name, _PLAN, _PRIZES) for name in SAMPLE_EVENT_ROSTER),
        roster.AddEntrants(entries, present=True),
    ]
    event = reduce(dispatch.apply_command, set_up, setup.new_event(settings))
    return add_event(event, SAMPLE_MADE, by, _rounds_so_far(), request_id=request_id)[0]


def _rounds_so_far() -> Iterator[Change]:
    chance = random.Random(4)

    def slip(event: Event) -> results.EnterResult:
        unfinished = unfinished_fixtures(event)
        scores = chance.randint(310, 480), chance.randint(290, 450)
        return results.EnterResult(unfinished[len(unfinished) // 2].match.id, scores)

    for number, slips in enumerate(_SLIPS, 1):
        for division in range(1, len(SAMPLE_EVENT_ROSTER) + 1):  # A new event gives its first ids to the divisions.
            yield from (draft_round(division), pairings.Publish(division, number))
        yield from [slip] * slips
