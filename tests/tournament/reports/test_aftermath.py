"""The ranks that a change moves, and the printouts that it puts out of date."""

import pytest

from scorekeeper.tournament.commands.pairings import Swap
from scorekeeper.tournament.commands.results import CorrectResult, Dispute, RecordGame
from scorekeeper.tournament.reports import aftermath
from scorekeeper.tournament.reports.aftermath import Aftermath, aftermath_of
from tests.tournament.desk import Desk


def test_a_correction_lists_the_ranks_that_moved_and_the_pages_to_print_again():
    desk = Desk(4, rounds=2)
    desk.paper("Ada 500 Ben 300", "Cy 400 Dee 390")
    desk.paper("Ada 400 Cy 390", "Ben 400 Dee 390")
    before = desk.event
    desk.do(CorrectResult(desk.match("Ben").id, (390, 400), reason="Scores reversed"))
    found = aftermath_of(before, desk.event)
    assert [(move.entrant.name, move.old, move.new) for move in found.moved] == [("Dee", 4, 2), ("Ben", 3, 4)]
    assert [(each.kind, each.round or each.entrant) for each in found.stale] == [
        ("standings", 2), ("scorecard", desk["Ben"]), ("scorecard", desk["Dee"]),
        ("wall-chart", None), ("final-report", None),
    ]  # fmt: skip


def test_a_game_that_ends_after_its_slip_came_in_is_seen_to_change_nothing_without_ranking(monkeypatch):
    desk = Desk(4, rounds=2)
    desk.paper("Ada 500 Ben 300", "Cy 400 Dee 390")
    before = desk.event
    desk.do(RecordGame(desk.match("Ada").id, (300, 500)))
    monkeypatch.setattr(aftermath, "division_standings", lambda *_: pytest.fail("The players were ranked."))
    assert aftermath_of(before, desk.event) == Aftermath([], [])


def test_a_swap_makes_pairings_and_slips_stale_and_a_dispute_nothing():
    desk = Desk(4)
    desk.play()
    desk.pair()
    before = desk.event
    desk.do(Dispute(desk.match("Ada", 1).id, "Recount asked for"))
    assert aftermath_of(before, desk.event) == Aftermath([], [])
    desk.do(Swap(desk.id, 2, desk.ids("Ben Dee")))
    assert [(each.kind, each.round) for each in aftermath_of(before, desk.event).stale if each.round] == [
        ("standings", 1), ("pairings", 2), ("slips", 2),
    ]  # fmt: skip
