"""Changing and publishing a round's pairings."""

import pytest

from scorekeeper.core.errors import MalformedError, RuleError
from scorekeeper.tournament.commands.pairings import FixPair, Publish, Release, Swap, TakeBack
from scorekeeper.tournament.commands.results import (
    EnterResult,
    LinkGame,
)
from tests.tournament.desk import Desk


def test_no_round_is_published_until_a_word_list_is_chosen():
    desk = Desk(2, word_list=None)
    desk.draft()
    assert desk.refused(Publish(desk.id, 1)).code == "no-word-list"


def test_a_swap_keeps_the_tables_and_a_fixed_pair_rehouses_the_rest():
    desk = Desk(5)
    desk.draft()
    desk.do(Swap(desk.id, 1, desk.ids("Cy Fay")))
    assert (desk.pairs(), desk.byes(), desk.match("Fay").table) == ({"Ada Fay", "Ben Dee"}, ["Cy"], 1)
    desk.do(FixPair(desk.id, 1, desk.ids("Ada Ben")))
    assert desk.pairs() == {"Ada Ben", "Dee Fay"}
    desk.do(Release(desk.id, 1, desk["Ada"]))
    desk.draft()
    assert desk.pairs() == {"Ada Cy", "Ben Dee"}


def test_a_round_is_taken_back_only_until_it_begins(desk):
    matches = desk.round.matches
    desk.do(TakeBack(desk.id, 1))
    assert desk.refused(EnterResult(matches[0].id, (400, 300))).code == "not-published"
    desk.publish()
    assert desk.round.matches == matches
    desk.do(LinkGame(matches[0].id, "game-1"))
    assert desk.refused(TakeBack(desk.id, 1)).code == "round-begun"
    assert desk.refused(Swap(desk.id, 1, desk.ids("Ada Ben"))).code == "match-begun"
    assert desk.refused(LinkGame(matches[0].id, "game-2")).code == "game-linked"


def test_a_round_from_paper_must_place_everyone_once():
    desk = Desk(4, rounds=0)
    with pytest.raises(RuleError, match="no place for Cy and Dee"):
        desk.paper("Ada 400 Ben 300")
    with pytest.raises(MalformedError, match="Ada is named twice"):
        desk.paper("Ada 400 Ben 300", "Cy 400 Ada 300")
    desk.paper("Ada 400 Ben 300", "Cy 400 Dee 300")
    assert desk.division.finished
