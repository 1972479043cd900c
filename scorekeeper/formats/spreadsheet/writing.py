"""Writing rows as a CSV file or an xlsx workbook."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from itertools import chain, islice, zip_longest

CellValue = str | int | float | None

_ROWS_MEASURED = 1_000  # A workbook's columns are as wide as its first rows need.
_FORMULA_START = re.compile(r"[ ']*[-=+@\t\r]")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_NOT_IN_A_TITLE = re.compile(r"[\\/*?:\[\]\x00-\x1f]")


def to_csv(rows: Iterable[Sequence[CellValue]]) -> bytes:
    """Return a CSV file in UTF-8, with the byte order mark that Excel needs."""
    saved = io.BytesIO()
    with io.TextIOWrapper(saved, encoding="utf-8-sig", errors="replace", newline="") as text:
        csv.writer(text).writerows(map(_without_formulas, rows))
        text.flush()
        return saved.getvalue()


def csv_text(rows: Iterable[Sequence[CellValue]], delimiter: str = ",") -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(map(_without_formulas, rows))
    return text.getvalue()


def _without_formulas(row: Sequence[CellValue]) -> list[CellValue]:
    """Return a row of CSV in which text that a spreadsheet would run as a formula has a leading apostrophe."""
    return [f"'{cell}" if isinstance(cell, str) and _FORMULA_START.match(cell) else cell for cell in row]


def to_xlsx(rows: Iterable[Sequence[CellValue]], title: str) -> bytes:
    """Return a workbook of one sheet, headed by the first row. Text stays text and numbers stay numbers.

    The rows are written as they come, so a long table is never all in memory.
    """
    from openpyxl import Workbook, styles  # Slow to import, and most commands never need it.
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.utils import get_column_letter

    book = Workbook(write_only=True)
    name = _NOT_IN_A_TITLE.sub(" ", _NOT_IN_XML.sub("", title))[:31].strip(" '") or "Sheet"  # Excel's limit
    sheet = book.create_sheet(name)
    rest = iter(rows)
    first_rows = list(islice(rest, _ROWS_MEASURED))
    for column, values in enumerate(zip_longest(*first_rows), 1):
        width = max(6, *(len(str(value)) for value in values))
        sheet.column_dimensions[get_column_letter(column)].width = min(width, 60) + 2
    sheet.freeze_panes = "A2"

    def cell_for(value: CellValue, *, bold: bool) -> object:
        if isinstance(value, str):
            value = _NOT_IN_XML.sub("", value)
        looks_like_code = isinstance(value, str) and value.startswith(
            ("=", "#")
        )  # A formula, or an error such as #N/A.
        if not bold and not looks_like_code:
            return value
        cell = WriteOnlyCell(sheet, value)
        if looks_like_code:
            cell.data_type = "s"
        if bold:
            cell.font = styles.Font(bold=True)
        return cell

    for line, row in enumerate(chain(first_rows, rest), 1):
        sheet.append([cell_for(value, bold=line == 1) for value in row])
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()
