"""Games whose scores do not show who won."""

import pytest

from scorekeeper import tournament as t
from scorekeeper.files import FileError
from scorekeeper.formats.tou import read_tou, write_tou
from scorekeeper.formats.tsh import write_tsh
from scorekeeper.tournament import commands as c
from tests.tournament.desk import Desk, records


def recorded(scores, winner):
    desk = Desk(2)
    desk.pair()
    desk.do(c.RecordGame(desk.match("Ada").id, scores, winner=desk[winner]))
    return desk


@pytest.mark.parametrize(("scores", "spread"), [((350, 350), 0), ((400, 300), -100)])
def test_the_winner_has_the_win_and_the_true_spread(scores, spread):
    desk = recorded(scores, "Ben")
    assert (desk.record("Ben"), desk.record("Ada")) == ((1, 0, spread), (0, 1, -spread))
    assert t.result_echo(desk.event, desk.match("Ada")) == f"Ada {scores[0]}, Ben {scores[1]}, won by Ben."
    assert t.statistics(desk.event, desk.id).widest[0].entrants == desk.ids("Ben Ada")


def test_prizes_for_a_loss_or_a_win_follow_the_winner():
    desk = recorded((400, 300), "Ben")
    desk.do(c.ChangeDivision(desk.id, prizes=(t.Prize("high-loss"), t.Prize("low-win"), t.Prize("upset"))))
    assert [award.entrant.name for award in t.awards(desk.event, desk.id)] == ["Ada", "Ben", "Ben"]


def test_a_winner_whom_the_scores_show_is_not_kept():
    assert recorded((400, 300), "Ada").match("Ada").result.winner is None


def test_a_slip_with_the_games_scores_keeps_its_tiebreak_and_a_correction_can_undo_it():
    desk = recorded((350, 350), "Ben")
    desk.do(c.EnterResult(desk.match("Ada").id, (350, 350)))
    assert (desk.record("Ben"), desk.warnings()) == ((1, 0, 0), [])
    desk.do(c.CorrectResult(desk.match("Ada").id, (350, 350), reason="No tiebreaks here"))
    assert (desk.record("Ben"), desk.warnings()) == ((0.5, 0.5, 0), ["slip-differs"])


def test_the_winner_is_one_of_the_two():
    desk = Desk(4)
    desk.pair()
    with pytest.raises(t.MalformedError, match="winner"):
        desk.do(c.EnterResult(desk.match("Ada").id, (350, 350), winner=desk["Ben"]))


def test_tou_keeps_a_tiebreak_and_tsh_says_that_it_cannot():
    desk = recorded((350, 350), "Ben")
    assert records(read_tou(write_tou(desk.event)).event) == records(desk.event)
    with pytest.raises(FileError, match="round 1 was decided otherwise"):
        write_tsh(desk.event, desk.id)
