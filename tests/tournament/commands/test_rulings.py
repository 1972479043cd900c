"""Penalties, warnings and notes."""

import pytest

from scorekeeper.core.errors import MalformedError
from scorekeeper.tournament.commands.dispatch import command_from_json
from scorekeeper.tournament.commands.matches import AddPlayoff
from scorekeeper.tournament.commands.pairings import TakeBack
from scorekeeper.tournament.commands.roster import RemoveEntrant
from scorekeeper.tournament.commands.rulings import AddNote, GivePenalty, GiveWarning, TakeBackRuling
from scorekeeper.tournament.commands.setup import DropRound
from scorekeeper.tournament.event import for_viewers
from scorekeeper.tournament.reports.aftermath import aftermath_of
from scorekeeper.tournament.reports.ratings import estimated_ratings
from scorekeeper.tournament.reports.scorecards import rulings_in_force
from scorekeeper.tournament.settings import RoundPlan
from scorekeeper.wording.tournament.rulings import ruling_sentence
from tests.tournament.desk import Desk, records


@pytest.fixture
def played():
    desk = Desk(5, [RoundPlan(cap=100)] * 3)
    desk.paper("Ada 520 Ben 280", "Cy 400 Dee 330", byes="Fay")
    return desk


def test_a_penalty_changes_one_players_spread_and_nothing_else(played):
    before = played.event
    played.do(
        command_from_json({"type": "penalty", "entrant": played["Cy"], "round": 1, "spread": -30, "reason": "Late"})
    )
    assert records(played.event) == records(before) | {("A", "Cy"): (1, 0, 40)}
    assert list(played.table()) == ["Ada", "Fay", "Cy", "Dee", "Ben"]
    assert played.division.rounds == before.division(played.id).rounds
    assert estimated_ratings(played.event, played.id) == estimated_ratings(before, played.id)
    assert played.log[-1] == "Round 1: penalty of −30 for Cy. Reason: Late."


def test_no_cap_limits_a_penalty_and_a_bye_can_have_one(played):
    played.do(GivePenalty(played["Ben"], 1, -150, "Late"))
    played.do(GivePenalty(played["Fay"], 1, -20, "Phone"))
    played.do(GivePenalty(played["Fay"], 1, 5, "Too harsh"))
    assert (played.record("Ben"), played.record("Fay")) == ((0, 1, -250), (1, 0, 35))


def test_a_penalty_is_not_in_the_standings_of_an_earlier_round(played):
    played.pair()
    played.do(GivePenalty(played["Ada"], 2, -50, "Late"))
    assert (played.table(1)["Ada"].spread, played.table()["Ada"].spread) == (100, 50)


def test_a_warning_and_a_note_change_no_standing_and_are_not_for_viewers(played):
    before = records(played.event)
    played.do(GiveWarning(played["Ada"], 1, "Talking"))
    played.do(AddNote(played.match("Cy").id, "A tile was\non the floor"))
    assert records(played.event) == before
    assert [ruling_sentence(played.event, each) for each in played.division.rulings] == [
        "Warning for Ada in round 1: Talking.",
        "Note on Cy v Dee in round 1: A tile was on the floor.",
    ]
    assert played.log[-1] == "Table 2 in round 1: a note on Cy and Dee. Reason: A tile was on the floor."
    played.do(GivePenalty(played["Ben"], 1, -10, "Late"))
    assert [each.kind for each in for_viewers(played.event).division(played.id).rulings] == ["penalty"]


def test_a_ruling_is_taken_back_once(played):
    before = records(played.event)
    played.do(GivePenalty(played["Ada"], 1, -50, "Phone"))
    take_back = TakeBackRuling(played.division.rulings[0].id, "Wrong player")
    played.do(take_back)
    assert (records(played.event), played.division.rulings) == (before, ())
    assert played.log[-1] == "Round 1: took back the penalty of −50 for Ada (Phone). Reason: Wrong player."
    assert played.refused(take_back).code == "conflict"
    with pytest.raises(MalformedError, match="no ruling"):
        played.do(TakeBackRuling(999))


def test_a_ruling_needs_a_published_round_a_reason_and_some_spread(played):
    played.draft()
    played.do(AddPlayoff(played.ids("Ada Ben")))
    refusals = [
        (GivePenalty(played["Ada"], 2, -50, "Late"), "not-published"),
        (GiveWarning(played["Ada"], 9, "Late"), "not-published"),
        (AddNote(played.round.matches[0].id, "Noise"), "not-published"),
        (AddNote(played.division.playoffs[0].id, "Noise"), "no-such-round"),
        (GivePenalty(played["Ada"], 1, -50, " "), "reason-needed"),
        (GivePenalty(played["Ada"], 1, 0, "Late"), "no-change"),
    ]
    assert [(command, played.refused(command).code) for command, _ in refusals] == refusals


def test_a_ruling_waits_while_its_round_is_taken_back_or_dropped(played):
    played.pair()
    played.do(GivePenalty(played["Ada"], 2, -50, "Late"))
    played.do(TakeBack(played.id, 2))
    assert (played.record("Ada"), rulings_in_force(played.division)) == ((1, 0, 100), [])
    played.do(DropRound(played.id, 2))
    played.pair()
    assert played.record("Ada") == (1, 0, 50)


def test_someone_whom_a_ruling_names_is_not_removed(played):
    played.do(GiveWarning(played["Fay"], 1, "Talking"))
    assert played.refused(RemoveEntrant(played["Fay"])).code == "has-ruling"


def test_a_penalty_marks_a_draft_as_paired_on_old_standings(played):
    played.draft()
    played.do(GiveWarning(played["Ada"], 1, "Talking"))
    assert "old-standings" not in played.warnings()
    played.do(GivePenalty(played["Ada"], 1, -90, "Late"))
    assert "old-standings" in played.warnings()


def test_a_ruling_puts_only_the_pages_that_show_it_out_of_date(played):
    def stale_after(command):
        before = played.event
        played.do(command)
        return [(each.kind, each.entrant) for each in aftermath_of(before, played.event).stale]

    ada, ben = played.ids("Ada Ben")
    assert stale_after(AddNote(played.match("Ada").id, "Noise")) == [("scorecard", ada), ("scorecard", ben)]
    penalty = GivePenalty(ada, 1, -5, "Late")
    assert stale_after(penalty) == [("standings", None), ("scorecard", ada), ("wall-chart", None)]
