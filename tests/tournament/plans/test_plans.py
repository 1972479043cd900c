import pytest

from scorekeeper.tournament.commands.setup import AddDivision, AddRound, ChangeDivision
from scorekeeper.tournament.plans.ready import ready_plans
from scorekeeper.tournament.settings import Prize, RoundPlan
from tests.tournament.desk import Desk

SWISS, QUADS, KNOCKOUT = RoundPlan(), RoundPlan("quads"), RoundPlan("knockout")


@pytest.mark.parametrize(
    ("plan", "words"),
    [
        ([QUADS] * 2, "Quads take three rounds at a time, and the plan has 2, from round 1. Plan three"),
        ([SWISS, *[QUADS] * 4], "the plan has 4, from round 2"),
        ([RoundPlan("knockout", cut=1)], "cannot be cut to 1. Choose 2, 4, 8"),
        ([RoundPlan("knockout", cut=6)] * 3, "cannot be cut to 6"),
        (
            [RoundPlan("knockout", cut=8)] * 2,
            "of 8 takes 3 rounds, and the plan gives it 2. Plan 3, or cut the field to 4",
        ),
        ([RoundPlan("knockout", games=3)] * 2, "last ties are of 3 games. Add 1 round"),
        ([RoundPlan("knockout", others="quads")], "'Quads' cannot pair those who are out"),
    ],
)
def test_a_plan_that_nobody_could_play_is_refused_before_there_are_players(plan, words):
    refusal = Desk().refused(AddDivision("B", tuple(plan)))
    assert (refusal.code, refusal.field) == ("bad-plan", "plan")
    assert words in refusal.message


@pytest.mark.parametrize(
    ("players", "plan", "words"),
    [
        (1, [KNOCKOUT], "A knockout needs two players or more. Add players first."),
        (
            10,
            [KNOCKOUT] * 3,
            "A knockout of 10 takes 4 rounds, and the plan gives it 3. Plan 4, or cut the field to 8.",
        ),
        (4, [KNOCKOUT] * 3, "A knockout of 4 takes 2 rounds, and the plan gives it 3. Plan 2."),
        (3, [RoundPlan("knockout", cut=8)] * 3, "and the plan gives it 3. Plan 2, with a cut of 4."),
        (2, [QUADS] * 3, "Quads need 3 players or more. Add players, or choose a round robin."),
        (2, [RoundPlan("team-round-robin")], "Give a team to Ada and Ben"),
    ],
)
def test_a_plan_that_these_players_cannot_play_is_refused_or_if_they_came_later_draws_a_warning(players, plan, words):
    desk = Desk(players)
    assert words in desk.refused(ChangeDivision(desk.id, plan=tuple(plan))).message
    planned_first = Desk(players, plan)
    planned_first.do(ChangeDivision(planned_first.id, prizes=(Prize(),)))
    assert planned_first.warnings() == ["unplayable-plan"]


def test_quads_can_be_given_up_part_way_and_a_division_can_still_copy_that_plan():
    desk = Desk(8, 3, "quads")
    desk.play()
    desk.do(ChangeDivision(desk.id, plan=(QUADS, SWISS, SWISS)))
    desk.do(AddDivision("B"))
    assert desk.event.divisions[1].plan == desk.division.plan


def test_an_added_round_comes_before_the_closing_rounds_and_is_swiss_after_quads():
    desk = Desk(8, [*[QUADS] * 3, RoundPlan("koth"), KNOCKOUT])
    desk.do(AddRound(desk.id))
    assert [each.system for each in desk.division.plan] == [*["quads"] * 3, "swiss", "koth", "knockout"]


@pytest.mark.parametrize(
    ("players", "rounds", "best"),
    [(6, 5, "round-robin"), (4, 7, "round-robin"), (34, 8, "championship"), (20, 4, "swiss"), (7, 5, "australian")],
)
def test_the_first_ready_plan_suits_the_field(players, rounds, best):
    first = ready_plans(Desk(players).division, rounds)[0]
    assert (first.name, len(first.plan)) == (best, rounds)


def test_teams_are_offered_their_round_robin_and_nothing_is_offered_once_play_has_begun():
    desk = Desk(8)
    desk.give_teams("A A B B C C D D")
    assert ready_plans(desk.division, 6)[0].name == "teams"
    desk.play()
    assert ready_plans(desk.division, 6) == []


@pytest.mark.slow
@pytest.mark.parametrize("players", [2, 3, 5, 8, 9, 14])
@pytest.mark.parametrize("rounds", [1, 3, 6, 11])
def test_every_ready_plan_can_be_played_to_its_end_without_a_refusal(players, rounds):
    offered = ready_plans(Desk(players).division, rounds)
    assert len(offered[0].plan) == rounds
    for ready in offered:
        desk = Desk(players, ready.plan, gibson={} if ready.gibson else None)
        assert desk.warnings() == []
        desk.play(len(ready.plan))
        assert desk.division.finished


def test_quads_that_cannot_keep_a_large_school_apart_are_not_suggested_and_are_refused_if_they_must():
    desk = Desk(16, keep_apart=True)
    desk.give_teams("A A A A A B B B B C C C C D D D")
    offered = {each.name: each.plan for each in ready_plans(desk.division, 6)}
    assert list(offered)[:3] == ["swiss", "australian", "championship"]
    refusal = desk.refused(ChangeDivision(desk.id, plan=offered["championship"]))
    assert refusal.message.startswith("Quads of 16 can keep apart only 4 of one team, and A has 5. Choose Swiss")
    assert "team-mates too" in desk.refused(ChangeDivision(desk.id, plan=(RoundPlan("round-robin"),))).message
