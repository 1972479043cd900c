"""Saying how far a PDF of several printouts has got."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from scorekeeper.core.progress import OnProgress, part_of
from scorekeeper.sheets.layout.document import Printout
from scorekeeper.sheets.layout.listing import Listing, listing_printout


class PdfPart(NamedTuple):
    """A printout that is still to be made, and how much work it is."""

    make: Callable[[OnProgress], Printout]
    rows: int
    laying_out: float = 0.5  # The share of the work that comes before its pages are drawn.


def listing_part(make_listing: Callable[[], Listing], rows: int) -> PdfPart:
    return PdfPart(lambda _: listing_printout(make_listing()), rows)


def printouts_with_progress(parts: Sequence[PdfPart], on_progress: OnProgress) -> Iterator[Printout]:
    """Make each printout in turn. As they are made and drawn, `on_progress` is told the share of the whole."""
    all_rows = sum(part.rows for part in parts) or 1
    done = 0
    for part in parts:
        own = part_of(on_progress, done / all_rows, (done + part.rows) / all_rows)
        printout = part.make(part_of(own, 0, part.laying_out))
        own(part.laying_out)
        yield printout._replace(on_progress=part_of(own, part.laying_out, 1))
        done += part.rows
