"""Titled documents of headings, paragraphs and tables, in black and white. All their text is printed as typed.

>>> from datetime import UTC, datetime
>>> from scorekeeper.sheets.layout.table import Cell, Column
>>> columns = [Column("Rank", "right"), Column("Name", bold=True, grow=True), Column("Wins", "right")]
>>> ladder = Table(columns, [["1", "Ada", "12"], ["2", Cell("Ben", note="guest"), "9½"]])
>>> parts = [Paragraph("After 14 nights."), Heading("Members"), ladder]
>>> listing = Listing("Season ladder", parts, owner="Harbour Club", occasion=("Spring 2026",))
>>> listings_pdf([listing], printed=datetime(2026, 3, 14, tzinfo=UTC))[:5]
b'%PDF-'
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from reportlab.lib.units import mm
from reportlab.platypus import Flowable

from scorekeeper.sheets.layout import fonts, pen
from scorekeeper.sheets.layout.blocks import grid, height_of, masthead, with_gap
from scorekeeper.sheets.layout.document import PageFrame, Printout, build_pdf, paper_use
from scorekeeper.sheets.layout.table import Table, TableBlock, TableLayout, lay_out_table
from scorekeeper.sheets.layout.text import fitted_text, heading_block, text_block, text_style, to_markup
from scorekeeper.wording.dates import time_with_zone

WALL_SIZES = (18, 16, 14, 13, 12, 11, 10)  # The sizes of type for a page that is read on a wall.

_GAP = 2 * mm
_TALLEST_WHOLE_TABLE = 45 * mm  # A table or a paragraph up to this height is never split between pages.
_TALLEST_WHOLE_PARAGRAPH = 14 * mm
# The padding of a table's rows, as a share of its size of type.
_TIGHT = 0.1
_USUAL = 0.25
_PADDINGS = (0.45, 0.35, _USUAL, 0.18, _TIGHT)


@dataclass(frozen=True)
class Heading:
    """A heading. One directly above a table is repeated with the table's heading row on each page."""

    text: str


@dataclass(frozen=True)
class Paragraph:
    text: str
    bold: bool = False


ListingPart = Heading | Paragraph | Table


@dataclass(frozen=True)
class Listing:
    """A document that begins a new page. `owner`, `title` and `occasion` head every page."""

    title: str
    parts: Sequence[ListingPart]
    owner: str = ""
    occasion: tuple[str, ...] = ()
    foot: tuple[str, ...] = ()
    sizes: Sequence[float] = (10,)  # The sizes of type that its tables may take, largest first.
    key: str = ""  # Explains any marks, at the bottom of every page.


def listings_pdf(listings: Sequence[Listing], *, printed: datetime, paper: str = "a4") -> bytes:
    """Return one PDF, named after its first listing, that says on each page when it was printed."""
    if not listings:
        raise ValueError("There is nothing to print.")
    stamped = (replace(each, foot=(*each.foot, f"Printed {time_with_zone(printed)}")) for each in listings)
    title = ": ".join(filter(None, [listings[0].owner, listings[0].title]))
    return build_pdf(map(listing_printout, stamped), title=title, paper=paper, printed=printed)


def listing_printout(listing: Listing) -> Printout:
    """Lay out a listing, for a PDF that holds other printouts too. Call it once the fonts are loaded.

    Given several sizes, its tables take the largest type, and then the most padding, that uses no more paper than
    the smallest type would. Larger type may add one wrapped line for every ten rows.
    """
    title = " · ".join(filter(None, [listing.owner, listing.title, *listing.occasion]))
    frame = PageFrame(title, listing.foot, pen.INK, key=listing.key)
    tables = [part for part in listing.parts if isinstance(part, Table)]

    def lay_out_tables(size: float) -> list[TableLayout]:
        return [lay_out_table(table, size, size * _TIGHT) for table in tables]

    def printout(layouts: Sequence[TableLayout], padding: float) -> Printout:
        return Printout(frame, list(_blocks(listing, (replace(layout, padding=padding) for layout in layouts))))

    *larger_sizes, size = listing.sizes
    layouts = lay_out_tables(size)
    if not larger_sizes:
        return printout(layouts, size * _USUAL)
    least_paper = paper_use(printout(layouts, size * _TIGHT))
    most_lines = sum(layout.lines + len(layout.rows) // 10 for layout in layouts)
    row_count = sum(len(table.rows) for table in tables)
    for larger in larger_sizes:
        if row_count * larger > least_paper.pages * frame.first_room:
            continue  # It cannot fit, so the cost of laying it out is saved.
        tried = lay_out_tables(larger)
        wraps_little = sum(layout.lines for layout in tried) <= most_lines
        if wraps_little and paper_use(printout(tried, larger * _TIGHT)) <= least_paper:
            size, layouts = larger, tried
            break
    roomiest_first = (printout(layouts, size * share) for share in _PADDINGS)
    return next(each for each in roomiest_first if paper_use(each) <= least_paper)


def _blocks(listing: Listing, layouts: Iterator[TableLayout]) -> Iterator[Flowable]:
    """Yield the listing's blocks. `layouts` has one layout for each of its tables, in order."""
    if listing.owner or listing.occasion:
        yield from masthead(listing.owner, listing.occasion)
    yield with_gap(_GAP, fitted_text(to_markup(listing.title), pen.WIDTH, (22, 18, 15, 13)))
    parts = listing.parts
    for previous, part, following in zip((None, *parts), parts, (*parts[1:], None), strict=False):
        if isinstance(part, Table):
            caption = [heading_block(previous.text, 12)] if isinstance(previous, Heading) else []
            yield with_gap(_GAP * (2.5 if caption else 1), TableBlock(next(layouts), caption, _TALLEST_WHOLE_TABLE))
        elif isinstance(part, Paragraph):
            text = text_block(to_markup(part.text), text_style(9.5, fonts.BOLD if part.bold else fonts.REGULAR))
            keep_whole = height_of(text) < _TALLEST_WHOLE_PARAGRAPH and not isinstance(previous, Heading)
            yield with_gap(_GAP * 0.75, grid([[text]], [pen.WIDTH]) if keep_whole else text)
        elif not isinstance(following, Table):
            yield with_gap(_GAP * 2.5, heading_block(part.text, 12))
