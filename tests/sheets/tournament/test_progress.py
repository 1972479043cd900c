"""A PDF of an event says how far it has got."""

from itertools import pairwise

import pytest

from scorekeeper.core.progress import watched_by
from tests.sheets.tournament.samples import played, printout


@pytest.mark.parametrize("kind", ["round-pack", "scorecards", "wall-chart"])
def test_the_share_rises_in_steps_to_the_whole(kind):
    event, shares = played(24, 9).event, [0]
    with watched_by(shares.append):
        printout(kind, event)
    steps = [round(later - earlier, 9) for earlier, later in pairwise(shares)]
    assert (min(steps) >= 0, max(steps) < 0.3, shares[-1]) == (True, True, pytest.approx(1))
