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

from scorekeeper.sheets.layout.blocks import grid, height_of, masthead, with_gap
from scorekeeper.sheets.layout.document import PageFrame, Printout, build_pdf, extent
from scorekeeper.sheets.layout.fonts import BOLD, REGULAR
from scorekeeper.sheets.layout.table import Table, TableBlock, TableLayout, lay_out_table
from scorekeeper.sheets.layout.text import fitted_text, text_block, text_style, to_markup
from scorekeeper.sheets.layout.theme import INK, WIDTH
from scorekeeper.wording.dates import time_with_zone

WALL_SIZES = (18, 16, 14, 13, 12, 11, 10)  # The sizes for a page that is read on a wall.

_GAP = 2 * mm
_KEPT_WHOLE, _SHORT = 45 * mm, 14 * mm  # The tallest table, and the tallest paragraph, that is never split.
_TIGHT, _USUAL = 0.1, 0.25  # A row's padding, as a share of its size of type.
_PADDINGS = (0.45, 0.35, _USUAL, 0.18, _TIGHT)


@dataclass(frozen=True)
class Heading:
    """The name of what follows. Directly above a table, it repeats with the table's heading row."""

    text: str


@dataclass(frozen=True)
class Paragraph:
    """Running text."""

    text: str
    bold: bool = False


ListingPart = Heading | Paragraph | Table


@dataclass(frozen=True)
class Listing:
    """A document that begins a new page. `owner`, `title` and `occasion` head every page.

    `key`, which explains any marks, and `foot` are under each.
    Given several `sizes`, largest first, its tables take the largest that costs no page and wraps little more.
    """

    title: str
    parts: Sequence[ListingPart]
    owner: str = ""
    occasion: tuple[str, ...] = ()
    foot: tuple[str, ...] = ()
    sizes: Sequence[float] = (10,)
    key: str = ""


def listings_pdf(listings: Sequence[Listing], *, printed: datetime, paper: str = "a4") -> bytes:
    """One PDF, named after its first listing, that says on each page when it was printed."""
    if not listings:
        raise ValueError("There is nothing to print.")
    stamped = (replace(each, foot=(*each.foot, f"Printed {time_with_zone(printed)}")) for each in listings)
    title = ": ".join(filter(None, [listings[0].owner, listings[0].title]))
    return build_pdf(map(listing_printout, stamped), title=title, paper=paper, printed=printed)


def listing_printout(listing: Listing) -> Printout:
    """For a PDF that holds other printouts too. Call it while the fonts are held."""
    title = " · ".join(filter(None, [listing.owner, listing.title, *listing.occasion]))
    frame = PageFrame(title, listing.foot, INK, key=listing.key)
    tables = [part for part in listing.parts if isinstance(part, Table)]

    def layouts(size: float) -> list[TableLayout]:
        return [lay_out_table(table, size, size * _TIGHT) for table in tables]

    def printout(laid: Sequence[TableLayout], padding: float) -> Printout:
        return Printout(frame, list(_blocks(listing, (replace(each, padding=padding) for each in laid))))

    *larger, smallest = listing.sizes
    least = layouts(smallest)
    if not larger:
        return printout(least, smallest * _USUAL)
    best, lines = extent(printout(least, smallest * _TIGHT)), sum(each.lines + len(each.rows) // 10 for each in least)
    for size in larger:
        if sum(len(table.rows) for table in tables) * size > best[0] * frame.first_room:
            continue
        laid = layouts(size)
        if sum(each.lines for each in laid) <= lines and extent(printout(laid, size * _TIGHT)) <= best:
            break
    else:
        size, laid = smallest, least
    return next(each for share in _PADDINGS if extent(each := printout(laid, size * share)) <= best)


def _blocks(listing: Listing, layouts: Iterator[TableLayout]) -> Iterator[Flowable]:
    if listing.owner or listing.occasion:
        yield from masthead(listing.owner, listing.occasion)
    yield with_gap(_GAP, fitted_text(to_markup(listing.title), WIDTH, (22, 18, 15, 13)))
    parts = listing.parts
    for before, part, following in zip((None, *parts), parts, (*parts[1:], None), strict=False):
        if isinstance(part, Table):
            caption = [_heading(before)] if isinstance(before, Heading) else []
            yield with_gap(_GAP * (2.5 if caption else 1), TableBlock(next(layouts), caption, _KEPT_WHOLE))
        elif isinstance(part, Paragraph):
            words = text_block(to_markup(part.text), text_style(9.5, BOLD if part.bold else REGULAR))
            whole = height_of(words) < _SHORT and not isinstance(before, Heading)
            yield with_gap(_GAP * 0.75, grid([[words]], [WIDTH]) if whole else words)
        elif not isinstance(following, Table):
            yield with_gap(_GAP * 2.5, _heading(part))


def _heading(heading: Heading) -> Flowable:
    block = text_block(to_markup(heading.text), text_style(12, BOLD))
    block.keepWithNext = True
    return block
