"""Games whose scores do not show who won."""

import pytest

from scorekeeper.core.errors import FileError, MalformedError
from scorekeeper.formats.tou.reading import read_tou
from scorekeeper.formats.tou.writing import write_tou
from scorekeeper.formats.tsh.writing import write_tsh
from scorekeeper.tournament.commands.results import CorrectResult, EnterResult, RecordGame
from scorekeeper.tournament.commands.setup import ChangeDivision
from scorekeeper.tournament.reports.ratings import estimated_ratings
from scorekeeper.tournament.reports.standings import division_standings
from scorekeeper.tournament.reports.statistics import division_statistics
from scorekeeper.tournament.settings import Prize
from scorekeeper.wording.tournament.guidance import result_echo
from scorekeeper.wording.tournament.prizes import division_awards
from tests.tournament.desk import Desk, records


def recorded(scores, winner):
    desk = Desk(2)
    desk.pair()
    desk.do(RecordGame(desk.match("Ada").id, scores, winner=desk[winner]))
    return desk


@pytest.mark.parametrize(("scores", "spread"), [((350, 350), 0), ((400, 300), -100)])
def test_the_winner_has_the_win_and_the_true_spread(scores, spread):
    desk = recorded(scores, "Ben")
    assert (desk.record("Ben"), desk.record("Ada")) == ((1, 0, spread), (0, 1, -spread))
    assert result_echo(desk.event, desk.match("Ada")) == f"Ada {scores[0]}, Ben {scores[1]}, won by Ben."
    assert division_statistics(desk.event, desk.id).widest[0].entrants == desk.ids("Ben Ada")


def test_prizes_for_a_loss_or_a_win_follow_the_winner():
    desk = recorded((400, 300), "Ben")
    desk.do(ChangeDivision(desk.id, prizes=(Prize("high-loss"), Prize("low-win"), Prize("upset"))))
    assert [award.entrant.name for award in division_awards(desk.event, desk.id)] == ["Ada", "Ben", "Ben"]


def test_a_winner_whom_the_scores_show_is_not_kept():
    assert recorded((400, 300), "Ada").match("Ada").result.winner is None


def test_a_slip_with_the_games_scores_keeps_its_tiebreak_and_a_correction_can_undo_it():
    desk = recorded((350, 350), "Ben")
    desk.do(EnterResult(desk.match("Ada").id, (350, 350)))
    assert (desk.record("Ben"), desk.warnings()) == ((1, 0, 0), [])
    desk.do(CorrectResult(desk.match("Ada").id, (350, 350), reason="No tiebreaks here"))
    assert (desk.record("Ben"), desk.warnings()) == ((0.5, 0.5, 0), ["slip-differs"])


def test_the_winner_is_one_of_the_two():
    desk = Desk(4)
    desk.pair()
    with pytest.raises(MalformedError, match="winner"):
        desk.do(EnterResult(desk.match("Ada").id, (350, 350), winner=desk["Ben"]))


def test_tou_keeps_a_tiebreak_and_tsh_says_that_it_cannot():
    desk = recorded((350, 350), "Ben")
    assert records(read_tou(write_tou(desk.event)).event) == records(desk.event)
    with pytest.raises(FileError, match="round 1 was decided otherwise"):
        write_tsh(desk.event, desk.id)


def test_a_win_with_fewer_points_comes_back_from_tou_as_a_dispute_with_its_scores():
    back = read_tou(write_tou(recorded((400, 300), "Ben").event)).event
    match = next(back.fixtures()).match
    assert (match.result.scores, match.dispute) == (
        (400, 300),
        "The file gives Ada a loss with 400 and Ben a win with 300.",
    )


def test_ratings_follow_the_winner():
    named, plain = recorded((400, 300), "Ben"), recorded((300, 400), "Ben")
    assert estimated_ratings(named.event, named.id) == estimated_ratings(plain.event, plain.id)
    assert estimated_ratings(named.event, named.id)[named["Ben"]] > 1897


def test_head_to_head_follows_the_winner():
    desk = Desk(4, tiebreaks=["head-to-head", "spread"])
    desk.paper("Ada 400 Ben 300", "Cy 400 Dee 300")
    desk.do(CorrectResult(desk.match("Ada").id, (400, 300), winner=desk["Ben"], reason="Ada resigned"))
    desk.paper("Ada 400 Dee 300", "Ben 300 Cy 400")
    assert [row.entrant.name for row in division_standings(desk.event, desk.id)] == ["Cy", "Ben", "Ada", "Dee"]
