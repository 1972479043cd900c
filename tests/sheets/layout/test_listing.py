"""Titled documents of headings, paragraphs and tables."""

import doctest

import pytest

from scorekeeper.sheets.layout import listing
from scorekeeper.sheets.layout.listing import WALL_SIZES, Heading, Listing, Paragraph, listings_pdf
from scorekeeper.sheets.layout.table import Cell, Column, Table
from tests.helpers.pdf import lines_of, tidy
from tests.sheets.game.samples import PRINTED

COLUMNS = [Column("Rank", "right"), Column("Name", grow=True), Column("Wins", "right")]


def read(*parts, **more):
    return tidy(listings_pdf([Listing("Ladder", parts, "Harbour Club", ("Spring",), **more)], printed=PRINTED))


def members(count):
    return Table(COLUMNS, [[str(n), f"Member{n}x", "3"] for n in range(1, count + 1)])


def test_the_example_runs():
    assert doctest.testmod(listing) == (0, 7)


def test_a_long_table_repeats_its_headings_and_loses_no_row():
    paper = read(Heading("Members"), members(100), key="A key.")
    pages = [lines_of(paper, page) for page in range(len(paper.pages))]
    assert len(pages) == 3
    for words in ("Harbour Club", "Ladder", "Spring", "Members Rank Name Wins", "A key.", "Printed 4 March 2025"):
        assert paper.count(words) == 3
    assert [line for page in pages for line in page if line.endswith("x 3")] == [
        f"{n} Member{n}x 3" for n in range(1, 101)
    ]


@pytest.mark.parametrize("rows", range(32, 37))
def test_a_heading_is_never_left_at_the_foot_of_a_page(rows):
    paper = read(members(rows), Heading("Guests"), members(1), Heading("Notes"), Paragraph("None."))
    assert "Guests Rank Name Wins 1 Member1x" in paper
    assert "Notes None." in paper


def test_text_is_printed_as_typed():
    typed = "Zoë <b>Łuk &amp; Борис"
    assert read(Heading(typed), Paragraph(typed), Table([Column(typed)], [[Cell(typed, typed)]])).count(typed) == 5


def test_long_cells_wrap_and_figures_stay_whole():
    name = " ".join(["Wolfeschlegelsteinhausen"] * 8)
    paper = read(Table(COLUMNS, [["1000", Cell(name, "guest"), "112½"], ["2", "W" * 100, "1"]]))
    assert f"{name} guest" in paper
    assert "W" * 100 in paper
    assert [len(paper.find(word)) for word in ("1000", "112½", "Wolfeschlegelsteinhausen")] == [1, 1, 8]


def test_a_row_taller_than_a_page_goes_on_over_the_next():
    paper = read(Table(COLUMNS, [["1", "\n".join(f"line{n}x" for n in range(120)), "3"]]))
    assert len(paper.pages) > 1
    assert [paper.count(f"line{n}x") for n in range(120)] == [1] * 120


def test_a_table_without_rows_has_its_headings():
    assert "Rank Name Wins" in read(members(0))


@pytest.mark.parametrize(("rows", "size"), [(10, 18), (30, 14), (44, 10)])
def test_type_is_as_large_as_one_page_allows(rows, size):
    paper = read(members(rows), sizes=WALL_SIZES)
    assert len(paper.pages) == 1
    assert round(paper.find("Member1x")[0]["chars"][0]["size"]) == size


def test_no_listings_are_refused():
    with pytest.raises(ValueError, match="nothing to print"):
        listings_pdf([], printed=PRINTED)
