"""What the clock says about overtime."""

import pytest

from scorekeeper.game import Finish
from scorekeeper.game.clock import Clock, seat_past_forfeit
from tests.helpers.games import record


def second_seat_over_by(seconds):
    return Clock(left=(30, -seconds), seat=1, paused=False, started=True)


@pytest.mark.parametrize(("rules", "limit"), [("naspa", 601), ("wespa", 600)])
def test_a_seat_is_past_the_forfeit_from_the_limit_of_its_rules_until_the_finish(rules, limit):
    game = record(rules=rules)
    assert seat_past_forfeit(game, second_seat_over_by(limit - 1)) is None
    assert seat_past_forfeit(game, second_seat_over_by(limit)) == (1, limit)
    assert seat_past_forfeit(game.enter(Finish(confirmed=True)), second_seat_over_by(limit)) is None


def test_rules_without_a_forfeit_have_no_limit():
    assert seat_past_forfeit(record(clock_minutes=25), second_seat_over_by(9_000)) is None
