"""Finding the tables of a sheet: each row of headings, and the rows under it."""

from datetime import date
from itertools import islice
from typing import NamedTuple

from scorekeeper.core.priority import let_others_run
from scorekeeper.formats.results.cells import cell_cache, could_be_name, number_in, two_scores
from scorekeeper.formats.results.dates import read_date
from scorekeeper.formats.results.headings import ColumnHeading, read_heading
from scorekeeper.formats.results.meanings import ColumnLayout
from scorekeeper.formats.spreadsheet.reading import SheetRow, Worksheet

_MOST_TITLE_ROWS = 50


class SheetTable(NamedTuple):
    sheet: str
    titles: list[SheetRow]  # The rows above the first headings of its sheet.
    headings: tuple[str, ...]  # Empty if it has none.
    rows: list[SheetRow]
    epoch: date

    @property
    def key(self) -> str:
        """What the tables that have the same columns share."""
        return "\n".join(self.headings).casefold() or f"\n{self.sheet}"


def find_tables(sheet: Worksheet) -> list[SheetTable]:
    """Return a sheet's tables. Headings that are only repeated do not begin another."""
    start = _first_row_of_figures(sheet.rows)
    above = sheet.rows[:start]
    known = [at for at, row in enumerate(above) if _is_headings(row)]
    wide = [at for at, row in enumerate(above) if _filled(row) >= 3 and not any(map(read_date, row.cells))]
    at = known[-1] if known else wide[-1] if wide else None
    if at is None:
        tables = [SheetTable(sheet.title, [], (), [], sheet.epoch)]
    else:
        tables = [SheetTable(sheet.title, above[:at], _with_upper_row(above, at), [], sheet.epoch)]
    headings = () if at is None else _folded(above[at])
    for row in sheet.rows[0 if at is None else at + 1 :]:
        let_others_run()
        if any(map(_is_figure, row.cells)):
            tables[-1].rows.append(row)
        elif _folded(row) == headings:
            continue
        elif _is_headings(row):
            headings = _folded(row)
            tables.append(SheetTable(sheet.title, _take_title(tables[-1].rows), row.cells, [], sheet.epoch))
        else:
            tables[-1].rows.append(row)
    return tables


def with_names_filled(table: SheetTable, layout: ColumnLayout) -> SheetTable:
    """Return a table with each player's name on all their rows, if it lists their games under a name written once."""
    if "name2" not in layout.columns:
        return table
    at, opponent = layout.columns["name1"], layout.columns["name2"]
    written = [row.cell(at) for row in table.rows if row.cell(opponent)]
    names = list(filter(None, written))
    if len(written) < max(2 * len(names), 3) or len(names) != len(set(names)):
        return table
    rows, above = [], ""
    for row in table.rows:
        let_others_run()
        if row.cell(opponent) and (above := row.cell(at) or above):
            rows.append(row._replace(cells=(*map(row.cell, range(at)), above, *row.cells[at + 1 :])))
        else:
            rows.append(row)
    return table._replace(rows=rows)


@cell_cache
def _is_figure(cell: str) -> bool:
    return number_in(cell) is not None or two_scores(cell) is not None


def _filled(row: SheetRow) -> int:
    return sum(map(bool, row.cells))


def _folded(row: SheetRow) -> tuple[str, ...]:
    return tuple(map(str.casefold, row.cells))


def _first_row_of_figures(rows: list[SheetRow]) -> int:
    """Return where the rows that hold games begin: after the first known headings, or else at a name and a number."""
    first_rows = list(enumerate(islice(rows, _MOST_TITLE_ROWS)))
    headed = next((at for at, row in first_rows if _is_headings(row)), None)
    figures = [
        at
        for at, row in first_rows
        if _filled(row) >= 3 and any(map(_is_figure, row.cells)) and any(map(could_be_name, row.cells))
    ]
    if headed is None:
        return figures[0] if figures else 0
    # Headings that come after games are those of a later table. A title may have a figure too, but has no date.
    games_above = [at for at in figures if at < headed and _filled(rows[at]) >= 5]
    if games_above and any(map(read_date, rows[games_above[0]].cells)):
        return games_above[0]
    has_lower_row = headed + 1 < len(rows) and _is_headings(rows[headed + 1])
    return headed + 1 + has_lower_row


def _is_headings(row: SheetRow) -> bool:
    """Say whether a row has several known headings and no figure. People may be called `Player 1` or `Winner`."""
    if any(_is_figure(cell) or read_date(cell) for cell in row.cells):
        return False
    known = [heading for heading in map(read_heading, row.cells) if heading]
    not_names = [heading for heading in known if heading.kind not in ("name", "")]
    return len(known) >= 2 and bool(not_names) and _filled(row) >= 3


def _with_upper_row(rows: list[SheetRow], at: int) -> tuple[str, ...]:
    """Return headings that take two rows as one, such as `Winner` in a merged cell over `Name` and `Score`."""
    lower = rows[at]
    if at == 0 or rows[at - 1].line != lower.line - 1:
        return lower.cells
    upper = rows[at - 1]
    sides = [(read_heading(cell) or ColumnHeading("")).side for cell in upper.cells]
    if sum(map(bool, sides)) < 2:
        return lower.cells
    joined, above = [], ""
    for column in range(max(len(upper.cells), len(lower.cells))):
        above = upper.cell(column) or (above if (read_heading(lower.cell(column)) or ColumnHeading("")).kind else "")
        joined.append(f"{above} {lower.cell(column)}".strip())
    return tuple(joined)


def _take_title(rows: list[SheetRow]) -> list[SheetRow]:
    """Remove and return the last row of a table if it is one cell, and so the title of the next."""
    return [rows.pop()] if rows and _filled(rows[-1]) == 1 else []
