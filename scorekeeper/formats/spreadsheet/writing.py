"""Writing rows as a CSV file or an xlsx workbook."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

CellValue = str | int | float | None

_FORMULA_START = re.compile(r"[ ']*[-=+@\t\r]")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_NOT_IN_A_TITLE = re.compile(r"[\\/*?:\[\]\x00-\x1f]")


def to_csv(rows: Iterable[Sequence[CellValue]]) -> bytes:
    """Return a CSV file in UTF-8, with the byte order mark that Excel needs."""
    return csv_text(rows).encode("utf-8-sig", errors="replace")


def csv_text(rows: Iterable[Sequence[CellValue]], delimiter: str = ",") -> str:
    """Return the rows as CSV. Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter=delimiter)
    for row in rows:
        writer.writerow(f"'{cell}" if isinstance(cell, str) and _FORMULA_START.match(cell) else cell for cell in row)
    return text.getvalue()


def to_xlsx(rows: Iterable[Sequence[CellValue]], title: str) -> bytes:
    """Return a workbook of one sheet, headed by the first row. Text stays text and numbers stay numbers."""
    from openpyxl import Workbook, styles  # Slow to import, and most commands never need it.

    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title = _NOT_IN_A_TITLE.sub(" ", _NOT_IN_XML.sub("", title))[:31].strip(" '") or "Sheet"  # Excel's limit
    widths: dict[str, int] = {}
    for line, row in enumerate(rows, 1):
        for column, value in enumerate(row, 1):
            cell = sheet.cell(line, column, _NOT_IN_XML.sub("", value) if isinstance(value, str) else value)
            if isinstance(value, str):
                cell.data_type = "s"  # Otherwise text that starts with = would be a formula.
            if line == 1:
                cell.font = styles.Font(bold=True)
            letter = cell.coordinate.rstrip("0123456789")
            widths[letter] = max(widths.get(letter, 6), len(str(value)))
    for letter, width in widths.items():
        sheet.column_dimensions[letter].width = min(width, 60) + 2
    sheet.freeze_panes = "A2"
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()
