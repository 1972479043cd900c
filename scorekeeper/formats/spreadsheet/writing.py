"""Writing rows as a CSV file or an xlsx workbook."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from scorekeeper.formats.spreadsheet.xlsx_writing import CellValue as CellValue
from scorekeeper.formats.spreadsheet.xlsx_writing import to_xlsx as to_xlsx

_FORMULA_START = re.compile(r"[ ']*[-=+@\t\r]")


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
