"""Reading a roster. A list of members also goes through `people_in`, so the two agree on what a name is."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace

from scorekeeper.core.errors import FileError
from scorekeeper.core.names import name_key
from scorekeeper.core.priority import let_others_run
from scorekeeper.core.ratings import MAX_GAMES, MAX_RATING
from scorekeeper.formats.people import cells, columns, divisions, lines
from scorekeeper.formats.people.questions import Questions
from scorekeeper.formats.spreadsheet.reading import SheetRow, Worksheet, read_sheets
from scorekeeper.formats.text_files import checked_name
from scorekeeper.tournament.commands.roster import RosterEntry
from scorekeeper.tournament.event import BETWEEN_PARTNERS
from scorekeeper.tournament.fields import MAX_TABLE

_ROSTER_DETAILS = ("rating", "division", "class", "team", "games", "table", "member number", "country", "partner")
_LABELS = ("class", "team", "division", "member number", "country")
_SURNAME_FIRST = re.compile(r"([^,]+), ?([^, ][^,]+)")
_AMPERSAND = re.compile(r" & |(?<=\w\w) ?& ?(?=\w\w)")
_TWO_FULL_NAMES = re.compile(r"(\S+ [^/+]*[^/+ ])(?: ?[/+] ?| and )([^/+ ]+ [^/+]+)")
NOBODY = "The list has nobody on it."


def read_roster(data: bytes | str, answer: str = "") -> tuple[RosterEntry, ...]:
    """Return everyone on an event's entry list. Raises FileError, or ColumnQuestionError to get an `answer`."""
    entries = {person.line: _roster_entry(person) for person in _read_entrants(data, answer)}
    if not entries:
        raise FileError(NOBODY)
    entries = _with_namesakes_told_apart(entries)
    has_divisions = any(entry.division for entry in entries.values())
    first_lines: dict[str, int] = {}
    spellings: dict[str, str] = {}
    team_spellings: dict[str, str] = {}
    for line, entry in entries.items():
        first_line = first_lines.setdefault(name_key(entry.name), line)
        if first_line != line:
            raise FileError(f"{entry.name} is also on line {first_line}. Remove one, or tell two people apart.", line)
        if has_divisions and not entry.division:
            raise FileError(f"{entry.name} has no division, though others have.", line)
        # "Open", "open" and "Open." are one division, under the first spelling. So it is with teams.
        division = spellings.setdefault(name_key(entry.division).rstrip("."), entry.division)
        team = team_spellings.setdefault(name_key(entry.team).rstrip("."), entry.team)
        entries[line] = replace(entry, division=division, team=team)
    return tuple(entries.values())


def _with_namesakes_told_apart(entries: dict[int, RosterEntry]) -> dict[int, RosterEntry]:
    """Add the member number to a name that several people have, each with a number of their own."""
    lines_of = defaultdict(list)
    for line, entry in entries.items():
        lines_of[name_key(entry.name)].append(line)
    renamed = {}
    for same_name in lines_of.values():
        if 1 < len(same_name) == len({entries[line].member_number for line in same_name} - {""}):
            for line in same_name:
                name = checked_name(f"{entries[line].name} ({entries[line].member_number})", line)
                renamed[line] = replace(entries[line], name=name)
    return entries | renamed


def _read_entrants(data: bytes | str, answer: str) -> list[cells.PersonRow]:
    sheet = choose_sheet(read_sheets(data))
    titles = divisions.division_titles(sheet.rows)
    title_lines = set(titles.lines)
    heading, rows = split_at_heading([row for row in sheet.rows if row.line not in title_lines])
    people = people_in(sheet, heading, rows, answer, _ROSTER_DETAILS, is_roster=True)
    for person in people:
        person.details["division"] = person.details.get("division") or titles.above(person.line)
    return people


def people_in(
    sheet: Worksheet,
    heading: SheetRow | None,
    rows: Sequence[SheetRow],
    answer: str,
    wanted: Collection[str],
    *,
    is_roster: bool,
) -> list[cells.PersonRow]:
    """Return each row's name, first name first, and the text of its `wanted` details."""
    # The list that comes back with an answer is text, though it may have been a workbook.
    questions = Questions(sheet.text, answer, from_workbook=bool(sheet.title or answer))
    commas = sheet.delimiter == "," and bool(re.search(r", +[^\d\s]", sheet.text))
    # "Moss,Ada" and "Ada,Moss" cannot be told apart. A member list asks, but a program that sends a roster can answer
    # no question, so there such a name keeps its order.
    as_written = is_roster and heading is None and sheet.delimiter == "," and not commas
    # A heading over a single column, such as "Players", says no more than a title would.
    if heading is None or heading.width == 1 or all(len(row.cells) == 1 for row in [heading, *rows]):
        people = lines.read_lines(rows, questions, commas=commas or as_written, is_roster=is_roster)
    else:
        table = columns.HeadedList(heading, rows, questions)
        if sheet.delimiter != "\t":
            table.check_row_widths()
        people = [*table.people(wanted), *(() if is_roster else table.second_players())]
    if is_roster:
        people = list(map(_with_partner, people))
    if not as_written:
        people = [person._replace(name=first_name_first(person.name)) for person in people]
    return [person._replace(name=checked_name(person.name, person.line)) for person in people]


def choose_sheet(sheets: Sequence[Worksheet]) -> Worksheet:
    lists = [sheet for sheet in sheets if columns.find_heading(sheet.rows) is not None] or sheets
    if len(lists) > 1:
        titles = ", ".join(repr(sheet.title) for sheet in lists[:10])
        raise FileError(f"Several sheets could be the list: {titles}. Paste one, or save it as a file of its own.")
    return lists[0]


def split_at_heading(rows: Sequence[SheetRow]) -> tuple[SheetRow | None, list[SheetRow]]:
    """Return the heading, if there is one, and the rows below it that could be people."""
    index = columns.find_heading(rows)
    below = rows if index is None else rows[index + 1 :]
    people = [row for row in below if not cells.is_remark(row) and not cells.is_spare(row)]
    if index is None:
        return None, people
    # Each page of a long list may repeat the heading, or a title such as "Players".
    people = [row for row in people if row.cells != rows[index].cells]
    return rows[index], [row for row in people if len(row.cells) > 1 or not columns.is_heading(row)]


def _with_partner(person: cells.PersonRow) -> cells.PersonRow:
    """Return two who play as one entrant under one name, whether they are in two columns or joined in some way."""
    both = _TWO_FULL_NAMES.fullmatch(person.name)
    names = _AMPERSAND.split(person.name) if "&" in person.name or not both else list(both.groups())
    partner = person.details.get("partner", "")
    if person.name and cells.has_letters(partner) and not cells.BLANK.fullmatch(partner):
        names.append(partner)
    return person._replace(name=BETWEEN_PARTNERS.join(names))


def first_name_first(name: str) -> str:
    """Return "Ada Moss" for "Moss, Ada", and so for each of two names. "Al Roy, Jr." stays as it is."""
    names = name.split(BETWEEN_PARTNERS)
    if len(names) > 1 and all("," in each for each in names):
        return BETWEEN_PARTNERS.join(map(first_name_first, names))
    parts = _SURNAME_FIRST.fullmatch(name)
    is_turned = parts and not cells.NAME_SUFFIX.match(parts[2]) and BETWEEN_PARTNERS not in parts[1]
    return f"{parts[2]} {parts[1]}" if parts and is_turned else name


def _roster_entry(person: cells.PersonRow) -> RosterEntry:
    let_others_run()
    if not person.name:
        raise FileError("This row has no name.", person.line)
    if not cells.has_letters(person.name):
        raise FileError(f"{person.name!r} is not a name.", person.line)
    for meaning, text in person.details.items():
        cells.refuse_spreadsheet_error(text, meaning, person.line)
    labels = {key: checked_name(person.details.get(key, ""), person.line, key) for key in _LABELS}
    return RosterEntry(
        person.name,
        rating=number_in(person, "rating", "a rating", MAX_RATING) or 0,
        prize_class=labels["class"],
        team=labels["team"],
        games=number_in(person, "games", "earlier games", MAX_GAMES),
        table=number_in(person, "table", "a fixed table", MAX_TABLE) or None,
        division=labels["division"],
        member_number=labels["member number"] if re.search("[1-9]", labels["member number"]) else "",
        country="" if cells.BLANK.fullmatch(labels["country"]) else labels["country"],
    )


def number_in(person: cells.PersonRow, meaning: str, what: str, highest: int) -> int | None:
    text = person.details.get(meaning, "")
    if cells.BLANK.fullmatch(text):
        return None
    value = cells.whole_number(text)
    if value is None or value > highest:
        advice = f"Give a whole number up to {highest:,}, or none."
        raise FileError(f"{person.name} has {text[:40]!r} for {what}. {advice}", person.line)
    return value
