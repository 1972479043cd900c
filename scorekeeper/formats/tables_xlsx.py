"""The cells of an xlsx workbook, as text."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from datetime import datetime, time
from typing import Any

from scorekeeper.files import FileError

MAX_ROWS = 20_000
MAX_COLUMNS = 100
MAX_UNPACKED = 20_000_000
_LAST_ROW = 1_048_576

Rows = list[tuple[int, list[str]]]


def workbook_rows(data: bytes) -> list[tuple[str, Rows]]:
    """Each visible sheet's title, and its filled rows with their numbers."""
    try:
        data = _unpacked(data)
        with warnings.catch_warnings(action="ignore"):
            sheets = zip(_sheets(data, values=True), _sheets(data, values=False), strict=True)
            return [(sheet.title, list(_filled(sheet, formulas))) for sheet, formulas in sheets]
    except FileError:
        raise
    except Exception:  # openpyxl lets through whatever a damaged part makes its parsers raise.
        raise FileError("This is not an xlsx workbook, or it is damaged. Save it again as xlsx or CSV.") from None


def _unpacked(data: bytes) -> bytes:
    """The archive without compression. No part is unpacked past its stated size, which may be false."""
    plain = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as archive, zipfile.ZipFile(plain, "w") as copy:
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED:
            raise FileError(f"The workbook unpacks to more than {MAX_UNPACKED // 10**6} MB. Save the list as CSV.")
        for part in {part.filename: part for part in archive.infolist()}.values():
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile(part.filename)
            with archive.open(part) as packed:
                copy.writestr(part.filename, packed.read(part.file_size))
    return plain.getvalue()


def _sheets(data: bytes, *, values: bool) -> list[Any]:
    from openpyxl import load_workbook  # Slow to import, and most commands never need it.

    book = load_workbook(io.BytesIO(data), read_only=True, data_only=values, keep_links=False)
    return [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]


def _filled(sheet: Any, formulas: Any) -> Iterator[tuple[int, list[str]]]:
    for each in (sheet, formulas):
        each.reset_dimensions()  # Many programs state a sheet's size wrongly.
    cells = 0
    for line, (row, written) in enumerate(zip(sheet.iter_rows(), formulas.iter_rows(), strict=True), 1):
        cells += len(row)
        if line > _LAST_ROW or cells > MAX_ROWS * MAX_COLUMNS:
            raise FileError(f"A table has at most {MAX_ROWS:,} rows of {MAX_COLUMNS} columns. Save the list as CSV.")
        if any(cell.value is not None for cell in row[MAX_COLUMNS:]):
            raise FileError(f"This row has more than {MAX_COLUMNS} columns.", line)
        for cell, formula in zip(row[:MAX_COLUMNS], written, strict=False):
            if formula.data_type == "f" and cell.value is None and cell.data_type == "n":
                cause = "holds a formula without its value. Open the workbook in a spreadsheet and save it again."
                raise FileError(f"Cell {formula.coordinate} {cause}", line)
        if row:
            yield line, [_text(cell.value) for cell in row[:MAX_COLUMNS]]


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    return "" if value is None else str(value)
