"""Result slips and their QR codes."""

import pypdfium2
import pytest
import segno
from reportlab.lib.units import mm

from scorekeeper.core.errors import MalformedError
from scorekeeper.tournament.commands.matches import AddPlayoff, MoveMatch, SetStarter
from tests.helpers.busy_club import LONG, UNBROKEN
from tests.helpers.pdf import lines_of, tidy
from tests.sheets.tournament.samples import played, printout
from tests.tournament.desk import Desk


def paired(players, **settings):
    desk = Desk(players, **settings)
    desk.pair()
    return desk


def cuts(paper, page):
    return [round(line["top"], 2) for line in paper.lines[page] if line["dash"] and line["dash"][0]]


def test_slips_are_four_to_a_page_in_table_order_with_the_same_cutting_lines():
    desk = paired(18)
    desk.do(MoveMatch(desk.round.matches[0].id, 12))
    paper = tidy(printout("slips", desk.event))
    tables = [[int(line.split()[1]) for line in lines_of(paper, page) if "Table" in line] for page in range(3)]
    assert tables == [[2, 3, 4, 5], [6, 7, 8, 9], [12]]
    assert len(cuts(paper, 0)) == 3
    assert cuts(paper, 0) == cuts(paper, 1)
    for words in ("Round 1 Spring Open · Division A", "Score Blanks’ letters Signature", "Winner Spread"):
        assert paper.count(words) == 9


def test_a_slip_says_who_starts_or_that_they_draw():
    desk = paired(2)
    assert "1 Ada draw 2 Ben draw" in tidy(printout("slips", desk.event))
    desk.do(SetStarter(desk.round.matches[0].id, desk["Ben"]))
    assert "2 Ben starts" in tidy(printout("slips", desk.event))


def test_a_slip_asks_for_the_high_word_and_bingos_only_if_they_win_a_prize():
    plain, prized = (tidy(printout("slips", desk.event)) for desk in (paired(2), played(2, 1)))
    assert [(words in plain, words in prized) for words in ("High word", "Bingos")] == [(False, True)] * 2


def test_a_long_name_is_set_smaller_rather_than_cut_in_mid_word():
    desk = paired([LONG, UNBROKEN])
    paper = tidy(printout("slips", desk.event, slip_links={desk.round.matches[0].id: "https://scores.example/t/x"}))
    assert {*LONG.split(), UNBROKEN} <= {word["text"] for word in paper.words[0]}


def test_a_play_off_without_a_result_has_a_slip():
    desk = played(2, 1)
    desk.do(AddPlayoff(tuple(desk.division.numbers)))
    assert "Play-off" in tidy(printout("slips", desk.event))
    assert "Play-off" not in tidy(printout("slips", desk.event, round_number=1))


@pytest.mark.parametrize("length", [60, 300])
def test_the_qr_code_on_paper_is_its_own_matchs_square_for_square_with_a_white_margin(length):
    desk, scale = paired(4), 300 / 72
    address = "https://scores.example/t/".ljust(length, "x")
    data = printout("slips", desk.event, slip_links={desk.round.matches[1].id: address})
    paper = tidy(data)
    assert paper.count("Scan to") == 1
    assert not paper.pages[0].images
    black = [box for box in paper.pages[0].rects if box["fill"] and not any(box["non_stroking_color"])]
    left, top, right = min(b["x0"] for b in black), min(b["top"] for b in black), max(b["x1"] for b in black)
    assert cuts(paper, 0)[0] < top < cuts(paper, 0)[1]
    wanted = [[bool(dark) for dark in row] for row in segno.make_qr(address, error="m").matrix_iter(border=4)]
    side = (right - left) / (len(wanted) - 8)
    assert side > 0.4 * mm
    image = pypdfium2.PdfDocument(data)[0].render(scale=scale, grayscale=True).to_pil()
    middles = [(at - 3.5) * side for at in range(len(wanted))]
    seen = [[image.getpixel(((left + x) * scale, (top + y) * scale)) < 128 for x in middles] for y in middles]
    assert seen == wanted


def test_an_address_too_long_to_scan_is_refused():
    desk = paired(2)
    with pytest.raises(MalformedError, match="too long for a QR code"):
        printout("slips", desk.event, slip_links={desk.round.matches[0].id: "x" * 301})
