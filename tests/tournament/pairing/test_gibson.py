"""What is said about a leader who has clinched, and whom they meet in a field without prizes."""

import pytest

from scorekeeper.tournament.commands.results import CorrectResult
from scorekeeper.tournament.commands.setup import ChangeDivision
from scorekeeper.tournament.settings import Prize, RoundPlan
from scorekeeper.wording.tournament.pairings import clinch_sentences
from tests.tournament.desk import Desk
from tests.tournament.pairing.test_systems import last_round


def runaway(plan, **settings):
    """Ada has won three games, and has met all but Ben and Cy. Ben, Cy and Dee have one win, Fay and Gus none."""
    desk = Desk(6, [*[RoundPlan()] * 3, *plan], **settings)
    desk.paper("Ada 400 Gus 300", "Ben 490 Fay 300", absences="Cy Dee")
    desk.paper("Ada 400 Fay 300", "Cy 480 Gus 300", absences="Ben Dee")
    desk.paper("Ada 400 Dee 300", absences="Ben Cy Fay Gus")
    return desk


@pytest.mark.parametrize("system", ["swiss", "koth", "australian", "chew", "random"])
@pytest.mark.parametrize("places", [0, 2, 6])
def test_a_clinched_leader_does_not_meet_second_place_if_anyone_else_will_do(system, places):
    desk = runaway([RoundPlan(system, None)], gibson={})
    desk.do(ChangeDivision(desk.id, prizes=tuple(Prize(place=place + 1) for place in range(places))))
    desk.draft()
    assert "Ada Ben" not in desk.pairs()
    assert desk.notes()[0].startswith("Ada has clinched, and so meets")


def test_the_lead_is_given_in_wins_and_in_spread_if_that_decides():
    desk = runaway([RoundPlan("koth")], gibson={})
    assert clinch_sentences(desk.event, desk.id) == [
        "Ada has clinched first place: 2 wins ahead of Ben with 1 round left."
    ]
    assert clinch_sentences(desk.event, desk.id, after=2) == []
    close = last_round(1000)
    sentence = (
        "Ada has clinched first place: 1 win and 1,000 points ahead of Ben with 1 round left, when 1,000 is safe."
    )
    assert clinch_sentences(close.event, close.id) == [sentence]
    close.play()
    assert clinch_sentences(close.event, close.id) == []


def test_with_the_rule_off_only_chew_sets_a_leader_aside():
    hill, chew = runaway([RoundPlan("koth")]), runaway([RoundPlan("chew", None)])
    hill.draft()
    chew.draft()
    assert ("Ada Ben" in hill.pairs(), clinch_sentences(hill.event, hill.id)) == (True, [])
    assert ("Ada Ben" in chew.pairs(), len(clinch_sentences(chew.event, chew.id))) == (False, 1)


def test_before_a_knockout_the_race_is_to_qualify():
    desk = runaway([RoundPlan("koth"), RoundPlan("knockout")], gibson={})
    assert clinch_sentences(desk.event, desk.id)[0].startswith("Ada has clinched a place in the final")


def test_standings_that_were_corrected_since_explain_nothing():
    desk = runaway([RoundPlan("koth", None)], gibson={})
    desk.draft()
    desk.do(CorrectResult(desk.match("Ada", 1).id, (300, 400), reason="Recount"))
    assert not any("clinched" in note for note in desk.notes())
