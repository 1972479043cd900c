"""Reading a rating list: WESPA's columns, the tabbed list that tsh keeps, or a spreadsheet with a heading."""

import re
from collections.abc import Iterator, Sequence
from itertools import dropwhile

from scorekeeper.core.archives import is_zip
from scorekeeper.core.errors import FileError
from scorekeeper.core.priority import let_others_run
from scorekeeper.core.ratings import MAX_GAMES, MAX_RATING
from scorekeeper.formats.people import cells, columns, reading
from scorekeeper.formats.people.questions import Questions
from scorekeeper.formats.spreadsheet.reading import OLD_EXCEL, SheetLimits, SheetRow, Worksheet, read_sheets
from scorekeeper.formats.text_files import NumberedLines, checked_name, numbered_lines
from scorekeeper.formats.tsh.names import tagged_number, without_tag
from scorekeeper.tournament.rating_lists import ListedPlayer

MAX_LISTED = 100_000
_MOST_ABOVE_LIST = 100  # Rows of titles and headings.

_DETAILS = ("rating", "member number", "country", "games")
# A nickname, a country, the name, games, the rating and the day of the last game:
# `AMOS GBR Ada Moss 312 1650 20260502`.
_WESPA_LINE = re.compile(r"(?:.{4}\s([^a-z]{3})\s)?\s*([^\d\s].*?)\s*([0-9]+)\s+([0-9]+)\s+[0-9]{8}\b.*")
_TSH_COLUMNS = {"rating": 1, "games": 4}  # After the name, and among a rank and the day that membership ends.
_TITLE = re.compile(r"\s*\((?:GM|EXP|IM)\)", re.IGNORECASE)
_NO_HEADING = (
    "This is no rating list that Scorekeeper knows. Give it a first line such as: Name, Rating, Member number."
)


def read_rating_list(data: bytes) -> list[ListedPlayer]:
    """Return everyone on a list. Raises FileError."""
    lines = [] if is_zip(data) or data.startswith(OLD_EXCEL) else numbered_lines(data)
    if _is_wespa_list(lines):
        rows = _wespa_rows(lines)
    else:
        rows = _sheet_rows(reading.choose_sheet(read_sheets(data, SheetLimits(rows=MAX_LISTED + _MOST_ABOVE_LIST))))
    players: dict[ListedPlayer, None] = {}  # In order, and each once.
    for count, row in enumerate(rows, 1):
        let_others_run()
        if count > MAX_LISTED:
            raise FileError(f"A rating list has at most {MAX_LISTED:,} players.")
        if cells.has_letters(row.name):
            players[_listed_player(row)] = None
    if not any(player.rating for player in players):
        raise FileError("Nobody on this list has a rating. Head their column Rating.")
    return list(players)


def _is_wespa_list(lines: NumberedLines) -> bool:
    sample = [text[: cells.LONGEST_CELL] for _, text in lines[:20]]
    fitting = sum(bool(_WESPA_LINE.fullmatch(text)) and not re.search("[\t;|]", text) for text in sample)
    return bool(fitting) and fitting >= len(sample) / 2


def _wespa_rows(lines: NumberedLines) -> Iterator[cells.PersonRow]:
    is_begun = False  # Until the first player, a line is a title or the heading.
    for line, text in lines:
        if found := _WESPA_LINE.fullmatch(text[: cells.LONGEST_CELL]):
            country, name, games, rating = found.groups("")
            is_begun = True
            yield cells.PersonRow(line, name, {"rating": rating, "country": country.strip(), "games": games})
        elif is_begun and not text.lstrip().upper().startswith(("NICK", "#")):
            raise FileError("This line lacks the games, the rating or the date that the others have.", line)


def _sheet_rows(sheet: Worksheet) -> Iterator[cells.PersonRow]:
    heading, rows = reading.split_at_heading(sheet.rows)
    if heading is None:
        rows = list(dropwhile(lambda row: len(row.cells) == 1, rows))  # Titles.
        # With three or four columns and no tabs, it is not tsh's list, and the second could be anything.
        if not any(map(_is_tsh_row, rows[:2])) or (sheet.delimiter != "\t" and len(rows[0].cells) not in (2, 5)):
            raise FileError(_NO_HEADING)
        for row in rows:
            if not _is_tsh_row(row):
                raise FileError("This line is not a name and a rating, as the others are.", row.line)
            details = {meaning: row.cell(column) for meaning, column in _TSH_COLUMNS.items()}
            yield cells.PersonRow(row.line, _from_tsh(row.cell(0)), details)
        return
    table = columns.HeadedList(heading, rows, Questions("", "", from_workbook=False))
    if sheet.delimiter != "\t":
        table.check_row_widths()
    is_from_tsh = _is_tsh_heading(heading.cells)
    for person in table.people(_DETAILS):
        yield person._replace(name=_from_tsh(person.name)) if is_from_tsh else person


def _is_tsh_row(row: SheetRow) -> bool:
    return cells.has_letters(row.cell(0)) and bool(
        cells.whole_number(row.cell(1)) is not None or cells.BLANK.fullmatch(row.cell(1))
    )


def _is_tsh_heading(heading: Sequence[str]) -> bool:
    return tuple(heading[:2]) == ("name", "rating") and "expiry" in heading


def _from_tsh(name: str) -> str:
    """Return `MOSS, ADA` for `MOSS ADA`: in capitals and without a comma, tsh's lists have the surname first."""
    name = _TITLE.sub("", name)
    return ", ".join(name.rsplit(" ", 1)) if name.isupper() and "," not in name else name


def _listed_player(row: cells.PersonRow) -> ListedPlayer:
    written = _TITLE.sub("", row.name)
    number, country = (checked_name(row.details.get(each, ""), row.line, each) for each in ("member number", "country"))
    return ListedPlayer(
        checked_name(reading.first_name_first(without_tag(written)), row.line),
        rating=reading.number_in(row, "rating", "a rating", MAX_RATING) or 0,
        member_number=number if re.search("[1-9]", number) else tagged_number(written),
        country="" if cells.BLANK.fullmatch(country) else country,
        games=reading.number_in(row, "games", "earlier games", MAX_GAMES),
    )
