import pytest

from scorekeeper.core.errors import RuleError
from scorekeeper.tournament.commands.attendance import ArriveLate, Withdraw, withdrawal_choices
from scorekeeper.tournament.commands.matches import AddPlayoff
from scorekeeper.tournament.commands.pairings import FixPair, GiveBye
from scorekeeper.tournament.commands.results import EnterResult
from scorekeeper.tournament.event import PlayerDetails
from scorekeeper.tournament.reports.statistics import division_statistics
from scorekeeper.tournament.settings import RoundPlan
from scorekeeper.wording.tournament.guidance import next_step_notice, result_echo
from tests.tournament.desk import Desk


def test_the_bye_vanishes_when_a_latecomer_is_seated_with_its_holder():
    desk = Desk(["Ben", "Cy", "Ada"])
    desk.pair()
    assert desk.record("Ada") == (1, 0, 50)
    desk.do(ArriveLate(desk.id, PlayerDetails("Eli"), play_bye=True))
    assert (desk.record("Ada"), desk.record("Eli")) == ((0, 0, 0), (0, 0, 0))
    assert (desk.pairs(), desk.byes(), desk.match("Eli").table) == ({"Ben Cy", "Ada Eli"}, [], 2)


def test_the_latecomer_can_be_seated_in_a_second_step_while_others_finish():
    desk = Desk(["Ben", "Cy", "Ada"])
    desk.play()
    desk.do(ArriveLate(desk.id, PlayerDetails("Eli")))
    desk.do(FixPair(desk.id, 1, desk.ids("Ada Eli")))
    assert (desk.record("Ada"), desk.record("Eli"), desk.record("Ben")) == ((0, 0, 0), (0, 0, 0), (1, 0, 50))


@pytest.fixture(params=["draft", "published"])
def round_five(request):
    desk = Desk(12, rounds=6)
    desk.play(4)
    desk.draft()
    if request.param == "published":
        desk.publish()
    return desk


def test_ben_goes_home_before_round_five_and_the_director_must_choose(round_five):
    assert {"bye", "pair-again"} <= withdrawal_choices(round_five.event, round_five["Ben"]).keys()
    with pytest.raises(RuleError, match=r"has a bye in round 5\. Round 5 is paired again") as refusal:
        round_five.do(Withdraw(round_five["Ben"]))
    assert refusal.value.code == "choice-needed"


def test_ben_goes_home_and_his_opponent_has_a_bye(round_five):
    desk, before = round_five, round_five.pairs()
    opponent = desk.event.name(desk.match("Ben").opponent(desk["Ben"]))
    desk.do(Withdraw(desk["Ben"], unplayed="bye"))
    assert (desk.pairs(), desk.byes()) == ({pair for pair in before if "Ben" not in pair}, [opponent])


def test_ben_goes_home_and_the_round_is_paired_again(round_five):
    desk = round_five
    desk.do(Withdraw(desk["Ben"], unplayed="pair-again"))
    assert (desk.pairs(), next_step_notice(desk.event).code) == (set(), "pair")
    desk.pair()
    assert (desk.round.number, len(desk.pairs()), len(desk.byes()), desk.match("Ben").kind) == (5, 5, 1, "forfeit")


def test_cy_withdraws_in_mid_game_and_forfeits_in_the_same_step():
    desk = Desk(6)
    desk.play()
    desk.pair()
    opponent = desk.event.name(desk.match("Cy").opponent(desk["Cy"]))
    cy, other = desk.record("Cy"), desk.record(opponent)
    assert withdrawal_choices(desk.event, desk["Cy"])["forfeit"] == f"Cy forfeits round 2: Cy -50 and {opponent} +50"
    desk.do(Withdraw(desk["Cy"], unplayed="forfeit"))
    assert desk.record("Cy") == (cy[0], cy[1] + 1, cy[2] - 50)
    assert desk.record(opponent) == (other[0] + 1, other[1], other[2] + 50)
    desk.finish()
    desk.pair()
    assert (len(desk.pairs()), len(desk.byes())) == (2, 1)


def test_dee_leaves_and_eli_joins_after_round_three():
    desk = Desk(8)
    desk.play(3)
    before = {name: desk.record(name) for name in desk.table()}
    desk.do(Withdraw(desk["Dee"]))
    desk.do(ArriveLate(desk.id, PlayerDetails("Eli")))
    assert {name: desk.record(name) for name in desk.table()} == before | {"Eli": (0, 3, -150)}
    desk.pair()
    assert set(" ".join(desk.pairs()).split()) == before.keys() - {"Dee"} | {"Eli"}


def test_the_bye_is_moved_from_fay_to_gus():
    desk = Desk(["Ada", "Ben", "Cy", "Dee", "Gus", "Hal", "Ivy", "Jo", "Fay"])
    desk.draft()
    assert desk.byes() == ["Fay"]
    desk.do(GiveBye(desk.id, 1, desk["Gus"]))
    desk.play()
    assert (desk.byes(), desk.record("Fay")) == (["Gus"], (0, 1, -50))
    desk.draft()
    assert desk.byes() == ["Fay"]


def test_five_rounds_give_five_different_byes_though_hal_is_last_throughout():
    desk, byes = Desk(7, bye_spread=0), []
    for _ in range(5):
        desk.play()
        byes += desk.byes()
    assert (byes[0], len(set(byes))) == ("Hal", 5)


def test_a_play_off_is_reported_apart_from_head_to_head():
    desk = Desk(["Jo", "Ivy", "Kim", "Lee"], rounds=2, tiebreaks=["head-to-head"])
    desk.paper("Ivy 410 Jo 400", "Kim 500 Lee 300")
    desk.paper("Ivy 400 Kim 410", "Jo 410 Lee 400")
    desk.do(AddPlayoff(desk.ids("Jo Ivy")))
    desk.do(EnterResult(desk.division.playoffs[0].id, (500, 300)))
    assert [(name, row.rank, row.decided_by) for name, row in desk.table().items()] == [
        ("Kim", 1, "wins"),
        ("Ivy", 2, "head-to-head"),
        ("Jo", 3, "head-to-head"),
        ("Lee", 4, "wins"),
    ]
    assert result_echo(desk.event, desk.division.playoffs[0]) == "Jo 500, Ivy 300: Jo wins by 200."


def test_caps_limit_the_spread_and_leave_the_scores():
    desk = Desk(["Kim", "Ada", "Ben"], rounds=[RoundPlan(cap=150), RoundPlan(cap=200)])
    desk.paper("Kim 520 Ada 280", absences="Ben")
    desk.paper("Kim 500 Ben 320", absences="Ada")
    assert [desk.record(name)[2] for name in ("Kim", "Ada", "Ben")] == [330, -150, -180]
    assert (division_statistics(desk.event, desk.id).players[0].high_game, desk.table()["Kim"].true_spread) == (
        520,
        420,
    )
