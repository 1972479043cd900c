"""Which divisions and rounds are printed, and what is refused."""

import pytest

from scorekeeper.core.errors import MalformedError, RuleError
from scorekeeper.tournament.commands.results import Forfeit
from scorekeeper.tournament.commands.roster import AddEntrants, RosterEntry
from scorekeeper.tournament.commands.setup import new_event
from tests.helpers.pdf import Paper, lines_of
from tests.sheets.tournament.samples import FOR_EVERY_EVENT, printout
from tests.tournament.desk import Desk

NEED_A_ROUND = ["round-pack", "pairings", "pairings-by-name", "slips", "standings", "report"]


def titles(kind, desk, **options):
    paper = Paper(printout(kind, desk.event, **options))
    return [lines_of(paper, page)[1] for page in range(len(paper.pages))]


def with_second_division(desk, name="B"):
    """The desk, now at a new division of four."""
    desk.do(
        AddEntrants(tuple(RosterEntry(each, division=name) for each in ("Pat", "Quin", "Ray", "Sol")), present=True)
    )
    desk.id = desk.event.divisions[1].id
    return desk


@pytest.mark.parametrize("kind", NEED_A_ROUND)
def test_a_round_must_be_paired_and_published_first(kind):
    desk = Desk()
    with pytest.raises(RuleError, match=r"no pairings for round 1 yet\. Pair it"):
        printout(kind, desk.event)
    desk.draft()
    with pytest.raises(RuleError, match=r"round 1 are still a draft\. Publish them") as refusal:
        printout(kind, desk.event)
    assert refusal.value.code == "nothing-to-print"


@pytest.mark.slow
@pytest.mark.parametrize("kind", FOR_EVERY_EVENT)
def test_a_draft_leaves_no_trace_on_paper(kind):
    desk = Desk(5)
    desk.play()
    before = "".join(Paper(printout(kind, desk.event)).page_texts)
    revision = desk.event.revision
    desk.draft()
    after = "".join(Paper(printout(kind, desk.event)).page_texts)
    assert after == before.replace(f"Revision{revision}", f"Revision{revision + 1}")
    if kind not in ("roster", "report"):
        with pytest.raises(RuleError, match="round 2 are still a draft"):
            printout(kind, desk.event, round_number=2)


@pytest.mark.parametrize("number", [-1, 0, 6, 10**30])
def test_a_round_outside_the_plan_is_refused(number):
    with pytest.raises(RuleError, match=f"no round {number}: the plan has 5 rounds"):
        printout("pairings", Desk().event, round_number=number)


def test_an_empty_event_an_unknown_kind_and_an_unknown_division_are_refused():
    with pytest.raises(RuleError, match="The event has no players"):
        printout("roster", new_event({"name": "Spring Open"}))
    with pytest.raises(MalformedError, match="no printout called 'menu'"):
        printout("menu", Desk().event)
    with pytest.raises(MalformedError, match="no division with the id 999"):
        printout("roster", Desk().event, division=999)


@pytest.mark.parametrize("rounds", [0, 3])
@pytest.mark.parametrize("kind", ["roster", "scorecards", "wall-chart"])
def test_what_is_handed_out_at_the_door_prints_before_round_1(kind, rounds):
    paper = Paper(printout(kind, Desk(2, rounds).event))
    assert "before round 1" in paper
    assert "Ada" in paper


def test_standings_wait_for_a_result_and_are_not_of_a_round_that_is_only_paired():
    desk = Desk(5)
    desk.pair()
    with pytest.raises(RuleError, match="no results for round 1 yet"):
        printout("standings", desk.event)
    desk.finish()
    desk.pair()
    assert titles("standings", desk) == ["Division A: Standings after round 1"]
    assert titles("standings", desk, round_number=2) == ["Division A: Standings during round 2"]


def test_each_division_is_printed_at_its_own_round_and_one_that_is_not_ready_is_named():
    desk = Desk()
    desk.play(2)
    with_second_division(desk, "DIV2").play()
    assert titles("pairings", desk) == ["Division A: Round 2 pairings", "DIV2: Round 1 pairings"]
    assert titles("pairings", desk, division=desk.id) == ["DIV2: Round 1 pairings"]
    assert titles("pairings", desk, round_number=2) == ["Division A: Round 2 pairings"]
    assert "Not ready to print: DIV2" in Paper(printout("pairings", desk.event, round_number=2))


def test_the_round_pack_has_pairings_then_standings_then_all_the_slips():
    desk = Desk()
    desk.play()
    desk.pair()
    with_second_division(desk).pair()
    assert titles("round-pack", desk)[:3] == [
        "Division A: Round 2 pairings by name",
        "Division A: Standings after round 1",
        "Division B: Round 1 pairings by name",
    ]
    assert [line for line in lines_of(Paper(printout("round-pack", desk.event)), 3) if "Table" in line] == [
        f"Table {table} · Round {number} Spring Open · Division {name}"
        for table, number, name in ((1, 2, "A"), (2, 2, "A"), (3, 1, "B"), (4, 1, "B"))
    ]


def test_a_round_without_a_game_has_no_slips():
    desk = Desk(2)
    desk.pair()
    desk.do(Forfeit(desk.round.matches[0].id, desk.ids("Ada Ben")))
    with pytest.raises(RuleError, match="Nobody has a game in that round"):
        printout("slips", desk.event)
    assert titles("round-pack", desk) == ["Division A: Round 1 pairings by name"]
