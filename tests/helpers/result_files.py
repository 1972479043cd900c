"""Files of results, and sending them to the API."""

import io
import zipfile

from openpyxl import Workbook

from scorekeeper.club.imports.matching import identifier
from scorekeeper.club.people import PlayerDirectory
from scorekeeper.formats.results.reading import read_results_file
from scorekeeper.formats.spreadsheet.writing import to_xlsx

HEADINGS = "Date,Player,Score,Opponent,Opp score\n"


def read(data, **more):
    data = data.encode() if isinstance(data, str) else data
    return read_results_file(data, identifier(PlayerDirectory([]), {}), "2026-06-01", **more)


def told(file):
    """Each game as `2024-03-05 Ann 412 Ben 377`."""
    return [" ".join([game.date, *(f"{seat.name} {seat.score}" for seat in game.seats)]) for game in file.games]


def doubts(file):
    return [f"{place}: {cause}" for place, cause in file.log.doubtful.examples]


def workbook(sheets, epoch=None):
    """An xlsx file of sheets by their titles. A sheet is rows, or CSV text whose numbers become numbers."""
    book = Workbook()
    book.remove(book.active)
    book.epoch = epoch or book.epoch
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        if isinstance(rows, str):
            rows = [[int(cell) if cell.isdigit() else cell for cell in line.split(",")] for line in rows.splitlines()]
        for row in rows:
            sheet.append(row)
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def with_cells(rows_xml):
    """A workbook whose one sheet has this XML for its rows."""
    data = io.BytesIO()
    sheet = f"<worksheet><sheetData>{rows_xml}</sheetData></worksheet>"
    with zipfile.ZipFile(io.BytesIO(to_xlsx([], "A"))) as old, zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, sheet if name.startswith("xl/worksheets/") else old.read(name))
    return data.getvalue()


def as_upload(data, name="results.csv"):
    return io.BytesIO(data.encode() if isinstance(data, str) else data), name


def send_results(api, data, **fields):
    return api.client.post("/api/results/import", data={"file": as_upload(data), **fields}, headers=api.headers)
