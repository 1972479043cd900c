"""Which date each row of a table is under: its own, or one written above it for the whole night."""

import re
from collections.abc import Iterator
from itertools import pairwise

from scorekeeper.formats.results import cells
from scorekeeper.formats.results.dates import date_within
from scorekeeper.formats.results.meanings import ColumnLayout
from scorekeeper.formats.results.tables import SheetTable
from scorekeeper.formats.spreadsheet.reading import SheetRow

_LIKE_A_DATE = re.compile(
    r"\d[-/.]\d|\d.*\b(19|20)\d\d\b|\d(st|nd|rd|th)? (jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)"
)


def dated_rows(table: SheetTable, layout: ColumnLayout) -> Iterator[tuple[SheetRow, str]]:
    """Yield each row with the text of its date, which is empty if it has none. A line that is only a date is not."""
    written = [_own_date(row, layout) for row in table.rows]
    fills_down = not layout.is_our_export and _is_written_once(written)
    above = "" if any(written) else _title_date(table)
    is_under_line = bool(above)
    score_columns = [at for meaning, at in layout.columns.items() if "score" in meaning]
    for row, own in zip(table.rows, written, strict=True):
        has_score = any(map(row.cell, score_columns))
        if len(row.cells) - row.cells.count("") <= 2 and (line := _date_line(row, score_columns, has_score)):
            above, is_under_line = line, True
        elif own and not cells.DITTO.fullmatch(own):
            above, is_under_line = own, False
            yield row, own
        else:
            yield row, above if own or fills_down or is_under_line else ""


def _own_date(row: SheetRow, layout: ColumnLayout) -> str:
    if "date" in layout.columns:
        return row.cell(layout.columns["date"])
    parts = [row.cell(layout.columns[part]) for part in ("year", "month", "day") if part in layout.columns]
    return "-".join(parts) if len(parts) == 3 and len(parts[0]) == 4 else ""


def _is_written_once(written: list[str]) -> bool:
    """Say whether a table leaves out a date that is the same as the one above. In any other, a gap is a mistake."""
    dates = list(filter(None, written))
    gaps = len(written) - len(dates)
    is_repeated = any(one == other for one, other in pairwise(dates))
    return gaps >= len(dates) or (not is_repeated and 2 * gaps >= len(dates))


def _title_date(table: SheetTable) -> str:
    """Return the date in the lowest title row that has one, or else in the sheet's name."""
    titles = [" ".join(filter(None, row.cells)) for row in reversed(table.titles)]
    return next(filter(None, map(date_within, [*titles, table.sheet])), "")


def _date_line(row: SheetRow, score_columns: list[int], has_score: bool) -> str:
    """Return the date of a line that begins a night. One that cannot be read is returned too, to be refused."""
    if has_score and any(cells.number_in(row.cell(at)) is not None for at in score_columns):
        return ""
    filled = list(filter(None, row.cells))
    if found := next(filter(None, map(date_within, filled)), ""):
        return found
    return filled[0] if len(filled) == 1 and _LIKE_A_DATE.search(filled[0][:100].lower()) else ""
