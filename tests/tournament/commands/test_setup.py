"""Settings, divisions and plans of rounds."""

from scorekeeper.tournament.commands.setup import (
    AddRound,
    ChangeDivision,
    ChangeSettings,
    DropRound,
)
from scorekeeper.tournament.settings import RoundPlan, new_plan, resized_plan


def test_rounds_are_added_and_dropped_but_a_published_one_stays(desk):
    desk.do(AddRound(desk.id, RoundPlan("koth", None)))
    desk.do(DropRound(desk.id, 2))
    assert [plan.system for plan in desk.division.plan] == ["swiss"] * 4 + ["koth"]
    assert desk.refused(DropRound(desk.id, 1)).code == "round-published"
    assert desk.refused(ChangeDivision(desk.id, plan=())).code == "round-published"


def test_new_tiebreaks_or_caps_draw_a_question_once_play_has_begun(desk):
    desk.finish()
    assert desk.refused(ChangeSettings({"tiebreaks": ["buchholz"]})).confirmable
    assert desk.refused(ChangeDivision(desk.id, plan=(RoundPlan(cap=10),))).confirmable
    desk.do(ChangeDivision(desk.id, plan=(RoundPlan(cap=10),), confirmed=True))
    assert desk.record("Ada") == (1, 0, 10)


def test_unknown_rules_are_refused(desk):
    assert desk.refused(ChangeSettings({"options": {"challenge": "none"}})).code == "bad-setup"


def test_a_new_plan_can_end_in_king_of_the_hill_with_any_repeat():
    assert new_plan("random", 2) == (RoundPlan("random"),) * 2
    assert new_plan("swiss", 2, king_of_the_hill_last=True) == (RoundPlan("swiss"), RoundPlan("koth", repeats=None))


def test_a_resized_plan_keeps_its_closing_round_last_until_that_is_paired_and_can_take_one_system():
    first, last = RoundPlan(cap=100), RoundPlan("koth", cap=200)
    assert resized_plan([first, last], 3) == (first, first, last)
    assert resized_plan([first, first, last], 2) == (first, last)
    assert resized_plan([first, last], 3, paired=2) == (first, last, last)
    assert resized_plan([first, last], 1, "random") == (RoundPlan("random", cap=100),)
    assert resized_plan([], 2) == (RoundPlan(),) * 2
