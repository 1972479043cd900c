"""Reading a whole file of results: every sheet, with one order for all its dates."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from scorekeeper.club.imports.found import FoundGame, RowLog, RowPlace
from scorekeeper.club.imports.matching import GameKey, Identify, game_key
from scorekeeper.core.errors import FileError
from scorekeeper.core.phrases import shortened
from scorekeeper.core.progress import OnProgress, ignore_progress, part_of, with_progress
from scorekeeper.formats.results.dates import (
    DateExample,
    DateOrder,
    WrittenDate,
    headed_order,
    shown_order,
    swapped_example,
)
from scorekeeper.formats.results.games import table_games
from scorekeeper.formats.results.layout import GuessedLayout, guess_layout
from scorekeeper.formats.results.meanings import SEATS, ColumnLayout, layout_fault
from scorekeeper.formats.results.row_dates import dated_rows
from scorekeeper.formats.results.rows import RowEntry, RowReader
from scorekeeper.formats.results.seats import as_text
from scorekeeper.formats.results.tables import SheetTable, find_tables
from scorekeeper.formats.spreadsheet.reading import SheetLimits, read_sheets

RESULTS_LIMITS = SheetLimits(rows=250_000, size=50_000_000, unpacked=400_000_000)
MAX_LAYOUTS = 50

_SAMPLE_ROWS = 3


class TableColumns(NamedTuple):
    """How the tables that have the same headings were read. With a `fault`, they were passed over."""

    id: str
    sheets: list[str]
    rows: int
    headings: list[str]
    samples: list[list[str]]  # A few cells of each column.
    meanings: list[str]
    fault: str | None

    @property
    def assumes_handicaps_included(self) -> bool:
        """Whether the scores are read as holding their handicaps, in a table that does not show that they do."""
        layout = ColumnLayout.of(self.meanings)
        return not self.fault and not layout.is_our_export and any(f"handicap{n}" in layout.columns for n in SEATS)


class DateQuestion(NamedTuple):
    """A date that could be read either way, in a file that does not show which."""

    place: RowPlace
    text: str
    dmy: str
    mdy: str


@dataclass
class FoundResults:
    """While there is a `question`, the games are read as if the day were first."""

    games: list[FoundGame] = field(default_factory=list)  # In the order of play.
    columns: list[TableColumns] = field(default_factory=list)
    log: RowLog = field(default_factory=RowLog)
    question: DateQuestion | None = None

    @property
    def passed_over(self) -> list[str]:
        """The titles of the sheets that have a table which is not one of games."""
        return list(dict.fromkeys(sheet for each in self.columns if each.fault for sheet in each.sheets))


def read_results_file(
    data: bytes,
    identify: Identify,
    today: str,
    *,
    order: DateOrder | None = None,
    meanings: Mapping[str, Sequence[str]] | None = None,
    on_progress: OnProgress = ignore_progress,
) -> FoundResults:
    """Read a CSV file or a workbook. `meanings` has any that the organiser chose, by the id of their `TableColumns`."""
    sheets = read_sheets(data, RESULTS_LIMITS, part_of(on_progress, 0, 0.4))
    found = FoundResults()
    laid_out: list[tuple[SheetTable, ColumnLayout]] = []
    for tables in _by_headings(table for sheet in sheets for table in find_tables(sheet)):
        found.columns.append(columns := _table_columns(tables, meanings or {}))
        laid_out += [] if columns.fault else [(table, ColumnLayout.of(columns.meanings)) for table in tables]

    read: list[tuple[list[RowEntry], ColumnLayout]] = []
    for number, (table, layout) in enumerate(laid_out):
        stage = part_of(part_of(on_progress, 0.4, 0.8), number / len(laid_out), (number + 1) / len(laid_out))
        read.append((list(RowReader(table, layout).entries(found.log, stage)), layout))
    del sheets, laid_out  # The cells take more memory than anything else.

    examples = _date_examples(entry for entries, _ in read for entry in entries)
    headings = [heading for columns in found.columns if not columns.fault for heading in columns.headings]
    order = order or shown_order(examples) or headed_order(headings)
    if order is None:
        found.question = _date_question(examples)
    _point_out_swapped_dates(examples, found.log)
    by_table = [list(table_games(rows, layout, order or "dmy", identify, today, found.log)) for rows, layout in read]
    found.games = _once_each(by_table, identify, found.log, part_of(on_progress, 0.9, 1))
    found.games.sort(key=lambda game: game.date)
    found.log.doubtful.examples.sort(key=lambda remark: remark.place)
    found.log.unusual.examples.sort(key=lambda remark: remark.place)
    return found


def _by_headings(tables: Iterable[SheetTable]) -> list[list[SheetTable]]:
    groups = defaultdict(list)
    for table in tables:
        if table.rows:
            groups[table.key].append(table)
    if len(groups) > MAX_LAYOUTS:
        raise FileError(f"The file has more than {MAX_LAYOUTS} tables with different headings. Import it in parts.")
    return list(groups.values())


def _table_columns(tables: list[SheetTable], chosen: Mapping[str, Sequence[str]]) -> TableColumns:
    first = tables[0]
    rows = [row for table in tables for row in table.rows]
    columns_id = hashlib.sha256(first.key.encode(errors="replace")).hexdigest()[:12]
    own_choice = list(chosen.get(columns_id, ()))
    meanings, misfit = GuessedLayout(own_choice, None) if own_choice else guess_layout(first.headings, rows)
    fault = misfit or layout_fault(meanings)
    if not fault and (layout := ColumnLayout.of(meanings)).has_row_for_each_player:
        fault = _list_fault(tables, layout)
    filled = [row for row in rows[:200] if len(row.cells) - row.cells.count("") > 2] or rows
    samples = [[shortened(row.cell(at), 40) for row in filled[:_SAMPLE_ROWS]] for at in range(len(meanings))]
    headings = [shortened(heading, 60) for heading in first.headings] + [""] * (len(meanings) - len(first.headings))
    sheets = list(dict.fromkeys(table.sheet for table in tables if table.sheet))
    return TableColumns(columns_id, sheets, len(rows), headings, samples, meanings, fault)


def _list_fault(tables: list[SheetTable], layout: ColumnLayout) -> str | None:
    """Tell a list of people, such as a ladder or the best scores, from a table of games with a row for each player."""
    rows = [(row.line, date) for table in tables for row, date in dated_rows(table, layout, RowLog()) if date]
    if not rows:
        return "It has one score in each row, and no dates."
    if layout.columns.keys() & {"game", "table", "round", "name2", "outcome", "spread"}:
        return None
    by_date = Counter(date for _, date in rows)
    by_block = Counter((line - at, date) for at, (line, date) in enumerate(rows))  # An empty row ends a block.
    if any(sum(size for size in sizes.values() if 2 <= size <= 4) > 0.8 * len(rows) for sizes in (by_date, by_block)):
        return None
    return "It has one score in each row, and nothing shows who played whom. Add a column of game numbers."


def _date_examples(entries: Iterable[RowEntry]) -> dict[WrittenDate, DateExample]:
    """Return the first row that has each date."""
    examples: dict[WrittenDate, DateExample] = {}
    for entry in entries:
        if entry.date not in examples:
            examples[entry.date] = DateExample(entry.place, entry.date_text)
    return examples


def _point_out_swapped_dates(examples: Mapping[WrittenDate, DateExample], log: RowLog) -> None:
    by_sheet: dict[str, dict[WrittenDate, DateExample]] = defaultdict(dict)
    for written, example in examples.items():
        by_sheet[example.place.sheet][written] = example
    for place, text in filter(None, map(swapped_example, by_sheet.values())):
        log.unusual.add(
            place,
            f"The spreadsheet may have swapped the day and the month of {text} and the dates like it, since it left "
            "those after the 12th of a month as text. If so, mend them before you import.",
        )


def _date_question(examples: Mapping[WrittenDate, DateExample]) -> DateQuestion | None:
    for written, example in examples.items():
        if written.is_ambiguous:
            return DateQuestion(example.place, example.text, str(written.dmy), str(written.mdy))
    return None


def _once_each(
    by_table: list[list[tuple[RowPlace, FoundGame]]], identify: Identify, log: RowLog, on_progress: OnProgress
) -> list[FoundGame]:
    """Return the games of all the tables. One that an earlier sheet has too, as `Best games` would, counts once."""
    if len(by_table) == 1:
        return [game for _, game in by_table[0]]
    games = []
    counts: dict[str, Counter[GameKey]] = defaultdict(Counter)  # By sheet.
    kept: Counter[GameKey] = Counter()
    for place, game in with_progress([each for table in by_table for each in table], on_progress):
        key = game_key(game.date, ((identify(seat.name), seat.score) for seat in game.seats))
        counts[place.sheet][key] += 1
        if counts[place.sheet][key] > kept[key]:
            kept[key] += 1
            games.append(game)
        else:
            log.skip("repeated", place, as_text(game.seats))
    return games
