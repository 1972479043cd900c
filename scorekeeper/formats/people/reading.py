"""Reading a roster or a list of members. Both go through `_read_people`, so they agree on what a name is."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace

from scorekeeper.core.errors import FileError
from scorekeeper.core.names import name_key
from scorekeeper.formats.people import cells, columns, lines
from scorekeeper.formats.people.questions import Questions
from scorekeeper.formats.spreadsheet.reading import SheetRow, Worksheet, read_sheets
from scorekeeper.formats.text_files import checked_name
from scorekeeper.tournament.commands.roster import RosterEntry
from scorekeeper.tournament.fields import MAX_GAMES, MAX_RATING, MAX_TABLE

_ROSTER_DETAILS = ("rating", "division", "class", "team", "games", "table")
_SURNAME_FIRST = re.compile(r"([^,]+), ?([^, ][^,]+)")
_NOBODY = "The list has nobody on it."


def read_members(data: bytes | str, answer: str = "") -> list[str]:
    """Return every name, as often as it is written. Raises FileError, or ColumnQuestionError to get an `answer`."""
    names = [person.name for person in _read_people(data, answer, wanted=()) if cells.has_letters(person.name)]
    if not names:
        raise FileError(_NOBODY)
    return names


def read_roster(data: bytes | str, answer: str = "") -> tuple[RosterEntry, ...]:
    """Return everyone on an event's entry list. It raises what `read_members` does."""
    entries = {person.line: _roster_entry(person) for person in _read_people(data, answer, _ROSTER_DETAILS)}
    if not entries:
        raise FileError(_NOBODY)
    has_divisions = any(entry.division for entry in entries.values())
    first_lines: dict[str, int] = {}
    divisions: dict[str, str] = {}
    for line, entry in entries.items():
        first_line = first_lines.setdefault(name_key(entry.name), line)
        if first_line != line:
            raise FileError(f"{entry.name} is also on line {first_line}. Remove one, or tell two people apart.", line)
        if has_divisions and not entry.division:
            raise FileError(f"{entry.name} has no division, though others have.", line)
        # "Open", "open" and "Open." are one division, under the first spelling.
        division = divisions.setdefault(name_key(entry.division).rstrip("."), entry.division)
        entries[line] = replace(entry, division=division)
    return tuple(entries.values())


def _read_people(data: bytes | str, answer: str, wanted: Collection[str]) -> list[cells.PersonRow]:
    """Return each row's name, first name first, and the text of its `wanted` details."""
    sheet = _choose_sheet(read_sheets(data))
    # The list that comes back with an answer is text, though it may have been a workbook.
    questions = Questions(sheet.text, answer, from_workbook=bool(sheet.title or answer))
    heading, rows = _split_at_heading(sheet.rows)
    commas = sheet.delimiter == "," and bool(re.search(r", +[^\d\s]", sheet.text))
    # "Moss,Ada" and "Ada,Moss" cannot be told apart. A member list asks, but a program that sends a roster can answer
    # no question, so there such a name keeps its order.
    as_written = bool(wanted) and heading is None and sheet.delimiter == "," and not commas
    # A heading over a single column, such as "Players", says no more than a title would.
    if heading is None or heading.width == 1 or all(len(row.cells) == 1 for row in [heading, *rows]):
        people = lines.read_lines(rows, questions, commas=commas or as_written, ratings=bool(wanted))
    else:
        table = columns.HeadedList(heading, rows, questions)
        if sheet.delimiter != "\t":
            table.check_row_widths()
        people = list(table.people(wanted))
    if not as_written:
        people = [person._replace(name=_first_name_first(person.name)) for person in people]
    return [person._replace(name=checked_name(person.name, person.line)) for person in people]


def _choose_sheet(sheets: Sequence[Worksheet]) -> Worksheet:
    lists = [sheet for sheet in sheets if columns.find_heading(sheet.rows) is not None] or sheets
    if len(lists) > 1:
        titles = ", ".join(repr(sheet.title) for sheet in lists[:10])
        raise FileError(f"Several sheets could be the list: {titles}. Paste one, or save it as a file of its own.")
    return lists[0]


def _split_at_heading(rows: Sequence[SheetRow]) -> tuple[SheetRow | None, list[SheetRow]]:
    """Return the heading, if there is one, and the rows below it that could be people."""
    index = columns.find_heading(rows)
    below = rows if index is None else rows[index + 1 :]
    people = [row for row in below if not cells.is_remark(row) and not cells.is_spare(row)]
    if index is None:
        return None, people
    # Each page of a long list may repeat the heading, or a title such as "Players".
    people = [row for row in people if row.cells != rows[index].cells]
    return rows[index], [row for row in people if len(row.cells) > 1 or not columns.is_heading(row)]


def _first_name_first(name: str) -> str:
    """Return "Ada Moss" for "Moss, Ada". "Al Roy, Jr." stays as it is."""
    parts = _SURNAME_FIRST.fullmatch(name)
    return f"{parts[2]} {parts[1]}" if parts and not cells.NAME_SUFFIX.match(parts[2]) else name


def _roster_entry(person: cells.PersonRow) -> RosterEntry:
    if not person.name:
        raise FileError("This row has no name.", person.line)
    if not cells.has_letters(person.name):
        raise FileError(f"{person.name!r} is not a name.", person.line)
    for meaning, text in person.details.items():
        cells.refuse_spreadsheet_error(text, meaning, person.line)
    labels = {key: checked_name(person.details.get(key, ""), person.line, key) for key in ("class", "team", "division")}
    return RosterEntry(
        person.name,
        rating=_number(person, "rating", "a rating", MAX_RATING) or 0,
        prize_class=labels["class"],
        team=labels["team"],
        games=_number(person, "games", "earlier games", MAX_GAMES),
        table=_number(person, "table", "a fixed table", MAX_TABLE) or None,
        division=labels["division"],
    )


def _number(person: cells.PersonRow, meaning: str, what: str, highest: int) -> int | None:
    text = person.details.get(meaning, "")
    if cells.BLANK.fullmatch(text):
        return None
    value = cells.whole_number(text)
    if value is None or value > highest:
        advice = f"Give a whole number up to {highest:,}, or none."
        raise FileError(f"{person.name} has {text[:40]!r} for {what}. {advice}", person.line)
    return value
