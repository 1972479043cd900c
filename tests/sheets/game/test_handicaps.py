"""A handicap game's sheet has the start at the top, totals that run on from it, and the result both ways."""

import pytest

from scorekeeper.game import Finish, Points
from scorekeeper.game.game import GameRecord
from scorekeeper.sheets.game.content import SheetContent
from tests.helpers.games import FIVE_TURNS, record
from tests.helpers.handicaps import with_starts
from tests.helpers.pdf import lines_of, tidy
from tests.sheets.game.samples import long_names, printed

END = Finish(confirmed=True)


def test_the_sheet_has_the_start_and_the_result_both_ways():
    lines = lines_of(tidy(printed(with_starts((6, 0), Points(400), Points(403), END))))
    result = lines.index("Ann wins 406-403 (+3)")
    assert lines[result + 1] == "Without the handicap, Ben wins 403-400 (+3)."
    assert lines[result + 2].startswith("Handicap: 6 points for Ann.")
    start = lines.index("Handicap +6 6 0")
    assert [word for word in lines[start + 1].split() if word.isdigit()] == ["1", "400", "406", "403", "403"]


@pytest.mark.parametrize("handicaps", [(0, 10_000), (12, 0, 40), (7, 120, 0, 33)])
@pytest.mark.parametrize("actions", [[], [*FIVE_TURNS, END]])
def test_every_layout_stays_tidy_with_the_longest_names(handicaps, actions):
    game = with_starts(handicaps, *actions, names=[name for (name,) in long_names(len(handicaps))])
    paper = tidy(printed(game))
    assert (paper.finals(), len(paper.find("Handicap"))) == (list(game.scores), len(handicaps) - 1)
    assert "Without the handicap" in paper


def test_the_chart_starts_from_the_handicap():
    content = SheetContent(GameRecord(with_starts((0, 6), *FIVE_TURNS[:3])), frozenset())
    assert [content.running_totals(seat) for seat in (0, 1)] == [[0, 14, 39], [6, 15, 15]]


def test_a_level_game_has_no_word_of_handicaps():
    assert "andicap" not in tidy(printed(record(*FIVE_TURNS, END)))
