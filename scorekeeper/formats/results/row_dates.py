"""Which date each row of a table is under: its own, or one written above it for the whole night."""

import re
from collections.abc import Iterator
from itertools import pairwise

from scorekeeper.club.imports.found import RowLog, RowPlace
from scorekeeper.core.priority import let_others_run
from scorekeeper.formats.results import cells
from scorekeeper.formats.results.dates import REMARK, date_within, names_a_night, read_date
from scorekeeper.formats.results.meanings import ColumnLayout
from scorekeeper.formats.results.seats import quoted
from scorekeeper.formats.results.tables import SheetTable
from scorekeeper.formats.spreadsheet.reading import SheetRow

_YEAR = re.compile(r"(19|20)\d\d")
_LIKE_A_DATE = re.compile(
    r"\d[-/.]\d|\d.*\b(19|20)\d\d\b|\d(st|nd|rd|th)? (jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)"
)


def dated_rows(table: SheetTable, layout: ColumnLayout, log: RowLog) -> Iterator[tuple[SheetRow, str]]:
    """Yield each row with the text of its date, which is empty if it has none. A line that is only a date is not."""
    written = [_own_date(row, layout) for row in table.rows]
    fills_down = not layout.is_our_export and _is_written_once(written)
    if _YEAR.fullmatch(table.sheet):
        written = _with_sheets_year(written, table, log)
    above = "" if any(written) else _title_date(table, log)
    is_under_line = awaits_games = bool(above)
    score_columns = [at for meaning, at in layout.columns.items() if "score" in meaning]
    for row, own in zip(table.rows, written, strict=True):
        let_others_run()
        line = _date_line(row, score_columns) if len(row.cells) - row.cells.count("") <= 2 else ""
        is_in_a_sentence = bool(line and date_within(line) and not names_a_night(line))
        if is_in_a_sentence and awaits_games:  # It is a remark under the night's own date.
            yield row, above
        elif line:
            above, is_under_line, awaits_games = date_within(line) or line, True, not is_in_a_sentence
            if is_in_a_sentence:
                _point_out(line, RowPlace(table.sheet, row.line), log)
        elif own and not cells.DITTO.fullmatch(own):
            above, is_under_line, awaits_games = own, False, False
            yield row, own
        else:
            awaits_games = awaits_games and not any(map(row.cell, score_columns))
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


def _with_sheets_year(written: list[str], table: SheetTable, log: RowLog) -> list[str]:
    """Complete dates such as `5 Mar` on a sheet that is named after a year."""
    lacking = {text for text in set(written) if not read_date(text) and read_date(f"{text} {table.sheet}")}
    if first := next((row for row, text in zip(table.rows, written, strict=True) if text in lacking), None):
        remark = f"Dates without a year are taken to be in {table.sheet}, from the sheet's name."
        log.unusual.add(RowPlace(table.sheet, first.line), remark)
    return [f"{text} {table.sheet}" if text in lacking else text for text in written]


def _title_date(table: SheetTable, log: RowLog) -> str:
    """Return the date of the lowest title that names a night, or else the sheet's name's, or else of any title."""
    titles = {" ".join(filter(None, row.cells)): row.line for row in reversed(table.titles)}
    dated = list(filter(date_within, titles))
    if found := next(filter(None, map(date_within, [*filter(names_a_night, dated), table.sheet])), ""):
        return found
    if not dated:
        return ""
    _point_out(dated[0], RowPlace(table.sheet, titles[dated[0]]), log)
    return date_within(dated[0])


def _point_out(title: str, place: RowPlace, log: RowLog) -> None:
    log.unusual.add(place, f"The games under {quoted(title)} are taken to be of {date_within(title)}.")


def _date_line(row: SheetRow, score_columns: list[int]) -> str:
    """Return the cell of a line that may begin a night. An unreadable date is returned too, to be refused."""
    filled = list(filter(None, row.cells))
    if any(cells.number_in(row.cell(at)) is not None for at in score_columns) or any(map(REMARK.search, filled)):
        return ""
    if found := next(filter(date_within, filled), ""):
        return found
    return filled[0] if len(filled) == 1 and _LIKE_A_DATE.search(filled[0][:100].lower()) else ""
