"""Reading the cells of an xlsx workbook as text.

openpyxl reads what the sheets share. The cells are read here, as a stream, because openpyxl builds a whole row before
any limit can be checked, and needs a second pass to tell a formula from a typed value.
"""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, time
from functools import cache
from typing import Any, NamedTuple
from xml.parsers import expat

from scorekeeper.core.archives import unzip, unzip_in_chunks, unzipped_size, zip_names
from scorekeeper.core.errors import FileError
from scorekeeper.core.priority import let_others_run
from scorekeeper.core.progress import OnProgress

# The text given for a formula that was saved without its value, as programs other than spreadsheets save them.
NO_VALUE = "#NOVALUE!"

_MAX_SHARED = 20_000_000  # bytes in all the parts that are not sheets
_MAX_EMPTY = 20_000_000  # bytes in the sheets, besides the allowance for each row that holds something
_ROW_ALLOWANCE = 5_000
_EXCEL_COLUMNS = 16_384
_SHEET_PART = re.compile(r"xl/worksheets/[^/]+\.xml")
_DAMAGED = "This is not an xlsx workbook, or it is damaged. Save it again as xlsx or CSV."
_TOO_EMPTY = "The workbook has far more empty cells than filled ones. Save it as CSV."


class WorkbookRow(NamedTuple):
    line: int
    cells: list[str]  # Up to the last that is filled.
    width: int  # This counts the empty cells after that one too.
    only_formulas: bool


class XlsxFile:
    """A workbook's visible sheets. `sheets` has the title of each, and the name of its part in the zip."""

    def __init__(self, data: bytes, max_unpacked: int, on_progress: OnProgress) -> None:
        self._data = data
        self._on_progress = on_progress
        self._bytes_read = self._rows_read = 0
        names = zip_names(data)
        shared = unzip(data, [name for name in names if not _SHEET_PART.fullmatch(name)], _MAX_SHARED)
        with _refusing_damage(), warnings.catch_warnings(action="ignore"):
            self._read_shared(shared)
            self._size = unzipped_size(data, [part for _, part in self.sheets], max_unpacked)

    def _read_shared(self, parts: dict[str, bytes]) -> None:
        # These are slow to import, and most commands never need them.
        from openpyxl.reader.excel import ExcelReader
        from openpyxl.styles.stylesheet import apply_stylesheet

        copy = io.BytesIO()  # openpyxl unpacks without a limit, so it is given a copy that is already unpacked.
        with zipfile.ZipFile(copy, "w") as archive:
            for name, content in parts.items():
                archive.writestr(name, content)
        reader: Any = ExcelReader(copy, read_only=True, keep_links=False)
        reader.read_manifest()
        reader.read_strings()
        reader.read_workbook()
        apply_stylesheet(reader.archive, reader.wb)
        self._strings: list[str] = reader.shared_strings
        self._date_styles = {str(style) for style in reader.wb._date_formats}
        self.epoch: datetime = reader.wb.epoch
        self.sheets: list[tuple[str, str]] = [
            (sheet.name, link.target)
            for sheet, link in reader.parser.find_sheets()
            if sheet.state == "visible" and "chartsheet" not in link.Type
        ]

    def rows(self, part: str) -> Iterator[WorkbookRow]:
        """Yield the rows of a sheet that hold something."""
        with _refusing_damage():
            parser = _SheetParser(self._strings, self._date_styles, self.epoch)
            for chunk in unzip_in_chunks(self._data, part):
                let_others_run()
                rows = parser.feed(chunk)
                self._bytes_read += len(chunk)
                self._rows_read += len(rows)
                if self._bytes_read > _MAX_EMPTY + _ROW_ALLOWANCE * self._rows_read:
                    raise FileError(_TOO_EMPTY)
                yield from rows
                self._on_progress(self._bytes_read / self._size)
            yield from parser.feed(b"")


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except FileError:
        raise
    except Exception:  # A damaged part can make the parsers raise almost anything.
        raise FileError(_DAMAGED) from None


class _SheetParser:
    """Turns a sheet's XML into rows. A row is `row`, a cell `c`, its formula `f`, and its value `v` or `t`."""

    def __init__(self, strings: list[str], date_styles: set[str], epoch: datetime) -> None:
        self._strings, self._date_styles, self._epoch = strings, date_styles, epoch
        self._finished_rows: list[WorkbookRow] = []
        self._line = self._width = 0
        self._cells: list[str] = []
        self._only_formulas = True
        self._attributes: dict[str, str] = {}
        self._is_formula = self._in_pronunciation = False
        self._value = ""
        self._text: list[str] = []
        self._date_text = cache(self._serial_as_date)
        self._expat = expat.ParserCreate()
        self._expat.buffer_text = True
        self._expat.StartElementHandler, self._expat.EndElementHandler = self._start, self._end
        self._expat.CharacterDataHandler = self._text.append
        self._expat.StartDoctypeDeclHandler = _refuse_doctype

    def feed(self, chunk: bytes) -> list[WorkbookRow]:
        """Take the next part of the XML, or nothing at its end, and return the rows that it completes."""
        self._expat.Parse(chunk, not chunk)
        rows, self._finished_rows = self._finished_rows, []
        return rows

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        if ":" in tag:
            tag = tag.partition(":")[2]
        self._text.clear()
        if tag == "c":
            self._attributes, self._is_formula, self._value = attributes, False, ""
        elif tag == "row":
            self._line = int(float(attributes.get("r", self._line + 1)))
            self._cells, self._width, self._only_formulas = [], 0, True
        elif tag == "f":
            self._is_formula = True
        elif tag == "rPh":
            self._in_pronunciation = True

    def _end(self, tag: str) -> None:
        if ":" in tag:
            tag = tag.partition(":")[2]
        if tag == "c":
            self._end_cell()
        elif tag in ("v", "t") and not self._in_pronunciation:
            self._value += "".join(self._text)
        elif tag == "row" and self._cells:
            self._finished_rows.append(WorkbookRow(self._line, self._cells, self._width, self._only_formulas))
        elif tag == "rPh":
            self._in_pronunciation = False

    def _end_cell(self) -> None:
        address = self._attributes.get("r")
        self._width = _column_number(address.rstrip("0123456789")) if address else self._width + 1
        if self._width > _EXCEL_COLUMNS:
            raise FileError(f"This row has more than {_EXCEL_COLUMNS:,} cells. Save the workbook as CSV.", self._line)
        if (text := self._cell_text()) and not text.isspace():
            if self._width > len(self._cells):
                self._cells += [""] * (self._width - len(self._cells))
            self._cells[self._width - 1] = text
            self._only_formulas &= self._is_formula

    def _cell_text(self) -> str:
        kind, value = self._attributes.get("t", "n"), self._value
        if not value:
            # A formula whose value is empty text has the type of text. One without a value has the default type.
            return NO_VALUE if self._is_formula and kind == "n" else ""
        if kind == "s":
            return self._strings[int(value)]
        if kind == "n":
            if self._attributes.get("s", "0") in self._date_styles:
                return self._date_text(value)
            return value if value.isdigit() else str(float(value)).removesuffix(".0")
        if kind == "d":
            return value.replace("T", " ").removesuffix("Z").removesuffix(" 00:00:00")
        return str(value == "1") if kind == "b" else value

    def _serial_as_date(self, serial: str) -> str:
        from openpyxl.utils.datetime import from_excel

        try:
            when = from_excel(float(serial), self._epoch)
        except (OverflowError, ValueError):
            return "#VALUE!"
        return when.date().isoformat() if isinstance(when, datetime) and when.time() == time() else str(when)


@cache
def _column_number(letters: str) -> int:
    from openpyxl.utils.cell import column_index_from_string

    return column_index_from_string(letters)


def _refuse_doctype(*_declaration: object) -> None:
    """No spreadsheet writes one, and its entities could make a small file huge."""
    raise FileError(_DAMAGED)
