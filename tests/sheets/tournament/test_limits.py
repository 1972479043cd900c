"""Every printout stays tidy and whole, from the smallest event to the largest."""

import re
from functools import cache

import pypdfium2
import pytest
from reportlab.lib.pagesizes import A4, LETTER

from scorekeeper.formats.tou.reading import read_tou
from scorekeeper.tournament.commands.pairings import PaperPair, TypeRound
from scorekeeper.tournament.commands.roster import AddEntrants, RosterEntry
from scorekeeper.tournament.reports.standings import division_standings
from tests.helpers.paths import SHARED, needs_shared
from tests.helpers.pdf import squeezed, tidy
from tests.helpers.tsh_files import read_tsh
from tests.sheets.tournament.samples import FOR_EVERY_EVENT, overgrown, played, printout, troubled
from tests.tournament.desk import Desk

SINGLE = [kind for kind in FOR_EVERY_EVENT if kind != "round-pack"]
troubled, overgrown = cache(troubled), cache(overgrown)


def page_texts(data):
    """Much quicker than `Paper`, for a PDF of many pages."""
    return [squeezed(page.get_textpage().get_text_range()) for page in pypdfium2.PdfDocument(data)]


@pytest.mark.slow
@pytest.mark.parametrize("kind", FOR_EVERY_EVENT)
def test_every_page_names_the_event_division_and_round_in_black_and_white(kind):
    paper = tidy(printout(kind, troubled().event, paper="letter"))
    for page, text in zip(paper.pages, paper.page_texts, strict=True):
        assert (page.width, page.height) == LETTER
        assert "SpringOpen" in text
        assert "DivisionA" in text
        assert re.search("[Rr]ound[34]", text)
        inks = {mark["non_stroking_color"] for mark in (*page.chars, *page.rects)}
        assert all(max(ink) - min(ink) < 0.05 for ink in inks if isinstance(ink, tuple))
    assert "Zoë <b>Łuk" in paper
    assert ("Борис & Co" in paper) == (kind != "slips")


@pytest.mark.slow
@pytest.mark.parametrize(("kind", "letter"), [*((kind, "W") for kind in SINGLE), ("round-pack", "語")])
def test_names_of_100_characters_are_printed_whole(kind, letter):
    desk = overgrown(letter)
    paper = tidy(printout(kind, desk.event))
    assert (paper.pages[0].width, paper.pages[0].height) == pytest.approx(A4)
    for text in paper.page_texts:
        assert desk.event.settings.name in text
        assert desk.division.name in text
    for match in desk.round.matches:
        assert all(desk.event.name(entrant) in paper for entrant in match.entrants)


@pytest.mark.parametrize("kind", FOR_EVERY_EVENT)
def test_two_players_are_enough(kind):
    desk = played(["Ada", "Ben"], 1)
    paper = tidy(printout(kind, desk.event))
    assert ("Ada" in paper, "Ben" in paper) == (True, True)


@pytest.mark.parametrize("kind", ["roster", "pairings", "pairings-by-name", "standings"])
def test_forty_players_fit_one_page_that_can_be_read_on_a_wall(kind):
    desk = played(40, 1, 2)
    desk.pair()
    paper = tidy(printout(kind, desk.event))
    assert len(paper.pages) == 1
    assert max(round(word["chars"][0]["size"]) for word in paper.find("Fitzgerald")) >= 11


@pytest.mark.slow
def test_nobody_of_1000_players_is_dropped_from_the_round_pack():
    desk = Desk(["Player 0x"], 2)
    desk.do(AddEntrants(tuple(RosterEntry(f"Player {number}x") for number in range(1, 1_000)), present=True))
    ids = list(desk.division.numbers)
    pairs = list(zip(ids[::2], ids[1::2], strict=True))
    desk.do(TypeRound(desk.id, 1, tuple(PaperPair(pair, scores=(400, 350)) for pair in pairs)))
    desk.do(TypeRound(desk.id, 2, tuple(map(PaperPair, pairs)), confirmed=True))
    pages = page_texts(printout("round-pack", desk.event, slip_links={}))
    for heading, times in (("Round2pairingsbyname", 2), ("Standingsafterround1", 2), ("Signature", 1)):
        found = re.findall(r"Player(\d+)x", "".join(page for page in pages if heading in page))
        assert sorted(map(int, found)) == sorted([*range(1_000)] * times)


def test_a_scorecard_of_100_rounds_names_its_player_on_each_page():
    pages = page_texts(printout("scorecards", Desk(2, 100).event))
    assert len(pages) > 2
    assert all(page.count("Ada") + page.count("Ben") == page.count("Totalspread") > 0 for page in pages)


@pytest.mark.slow
@needs_shared
@pytest.mark.parametrize("name", ["tsh/04.t", "tou/46.tou"])
def test_real_events_print_with_every_player(name):
    event = (read_tou if name.endswith("tou") else read_tsh)((SHARED / "events" / name).read_bytes()).event
    for kind in ("roster", "standings", "scorecards", "wall-chart", "report"):
        text = "".join(page_texts(printout(kind, event)))
        assert [each.name for each in event.entrants if squeezed(each.name) not in text] == []
    text = tidy(printout("standings", event)).page_texts[0]
    places = [text.index(squeezed(row.entrant.name)) for row in division_standings(event, event.divisions[0].id)]
    assert places == sorted(places)
