"""The recount report says all that was found, on one page."""

from datetime import UTC, datetime

import pytest

from scorekeeper.game.desk.findings import examine
from scorekeeper.game.desk.solving import solve
from scorekeeper.game.game import GameDetails
from scorekeeper.sheets.desk.report import RecountReport, recount_report
from scorekeeper.sheets.layout.table import lay_out_table
from tests.helpers.desk import papers_for, sheet_of
from tests.helpers.games import FIVE_TURNS, record
from tests.helpers.pdf import tidy

SCORES = [14, 9, 25, 16]
LONGEST_NAMES = [f"{letter}<b>& " + "W" * 94 for letter in "ABCD"]


def report(*sheets, names=("Ann", "Ben"), event="Spring Open", paper="a4", **options):
    game = record(*FIVE_TURNS[:4], seats=names, stall="none", **options)
    papers = papers_for(game, *sheets)
    findings = examine(game.setup, papers, solve(game.setup, papers).game)
    content = RecountReport(findings, game.setup, GameDetails("2026-03-14", event, "3", "7"), "a1b2", ["Mind the Q."])
    return tidy(recount_report(content, printed=datetime(2026, 3, 14, 19, 5, tzinfo=UTC), paper=paper))


def test_it_has_the_verdict_each_finding_the_turns_and_lines_to_sign():
    paper = report(sheet_of(score=[14, 9, 25, 36], total=[14, 9, 38, 45]), sheet_of(score=SCORES))
    wanted = ["The sheets disagree about the winner: Ann wins.", "Spring Open", "Round 3", "Mind the Q."]
    wanted += ["Ann 2 Wrong addition, first sheet The sheet's 14 + 25 38 39", "MOB 8 + NOT 4 + BE 4 36 16"]
    wanted += ["Ben 2 Score 9H MOB 36 16", "10F PASTE 25 39", "Signature: Ann", "Signature: Ben", "Director"]
    assert ([each for each in wanted if each not in paper], len(paper.pages)) == ([], 1)


def test_a_right_sheet_is_said_to_be():
    paper = report(sheet_of(score=SCORES), sheet_of(score=SCORES), paper="letter")
    assert all(each in paper for each in ("The result stands.", "Every play was counted rightly", "two sheets agree"))


@pytest.mark.parametrize("seats", [2, 4])
def test_the_longest_game_with_the_longest_names_and_every_total_wrong_is_one_page(seats):
    scores = [*SCORES, *[0] * (50 * seats - 4)]
    sheets = (sheet_of(seats, score=scores, total=range(start, start + len(scores))) for start in (100, 500))
    paper = report(*sheets, names=LONGEST_NAMES[:seats], event="W" * 100)
    assert (len(paper.pages), "more are on the recount's page" in paper) == (1, True)
    assert all(f"Signature: {name}" in paper for name in LONGEST_NAMES[:seats])


def test_no_table_is_laid_out_with_more_findings_than_a_page_could_hold(monkeypatch):
    lengths = []

    def noting(table, *sizes):
        lengths.append(len(table.rows))
        return lay_out_table(table, *sizes)

    monkeypatch.setattr("scorekeeper.sheets.desk.report.lay_out_table", noting)
    paper = report(sheet_of(score=[*SCORES, *[0] * 96], total=range(500, 600)))
    assert f"{100 - lengths[-1]} more are on the recount's page" in paper
    assert lengths[-1] < max(lengths) < 70


def test_a_long_game_with_long_names_keeps_its_turns():
    paper = report(sheet_of(score=[14, 9, *[0] * 56, 25, 18]), names=LONGEST_NAMES[:2])
    assert (len(paper.pages), "9H MOB 16 25" in paper) == (1, True)
