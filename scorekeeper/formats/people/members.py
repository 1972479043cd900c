"""Reading a club's list of members. Every line with a letter in it is returned, with what it seems to be."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from scorekeeper.club.members.lists import LineKind, ListLine
from scorekeeper.club.people import MemberStatus
from scorekeeper.core.errors import FileError
from scorekeeper.core.fields import MAX_NAME
from scorekeeper.core.phrases import shortened
from scorekeeper.core.priority import let_others_run
from scorekeeper.core.ratings import MAX_GAMES
from scorekeeper.formats.people import cells, columns, divisions, reading
from scorekeeper.formats.people.titles import bare_title, kind_of_line
from scorekeeper.formats.spreadsheet.reading import SheetRow, read_sheets
from scorekeeper.formats.text_files import checked_name

LADDER_GAMES = "Ladder games"  # Only the club's own spreadsheet has this heading.

_DETAILS = ("rating", "games", "division", "status")
_STATUSES: dict[str, MemberStatus] = {"guest": "guest", "retired": "retired"}


def read_members(data: bytes | str, answer: str = "") -> list[ListLine]:
    """Return the lines in order. Raises FileError, or ColumnQuestionError to get an `answer`."""
    sheet = reading.choose_sheet(read_sheets(data))
    rows = list(map(_with_usual_heading, sheet.rows))
    heading = _heading_of_columns(rows)
    others = {other.line: other for other in _lines_without_people(rows, heading)}
    _, below = reading.split_at_heading([row for row in rows if row.line not in others])
    people = reading.people_in(sheet, heading, below, answer, _DETAILS, is_roster=False)
    is_own = bool(heading and LADDER_GAMES in heading.cells)
    lines = [_person_line(person, is_own=is_own) for person in people if cells.has_letters(person.name)]
    if not lines and all(other.kind == "heading" for other in others.values()):
        raise FileError(reading.NOBODY)
    return list(_with_sections(sorted([*lines, *others.values()], key=lambda listed: listed.line)))


def _with_usual_heading(row: SheetRow) -> SheetRow:
    """Let "Members" head a column of names, beside other columns."""
    if len(row.cells) == 1:
        return row
    return row._replace(cells=tuple("Member" if cell.casefold() == "members" else cell for cell in row.cells))


def _heading_of_columns(rows: Sequence[SheetRow]) -> SheetRow | None:
    """Return the row that heads several columns. A heading over a single one says no more than a title does."""
    index = columns.find_heading(rows)
    if index is None or rows[index].width == 1 or all(len(row.cells) == 1 for row in rows[index:]):
        return None
    return rows[index]


def _lines_without_people(rows: Sequence[SheetRow], heading: SheetRow | None) -> Iterator[ListLine]:
    """Yield the titles and notes. They are taken out first, or the year of `March 2026` would be read as a rating."""
    division_lines = set(divisions.division_titles(rows).lines)
    for row in rows:
        let_others_run()
        filled = [cell for cell in row.cells if cell]
        text = ", ".join(filled)[: cells.LONGEST_CELL]
        if not cells.has_letters(text) or cells.is_spare(row) or (heading and row.cells == heading.cells):
            continue
        kind: LineKind = "person"
        if row.line in division_lines:
            kind = "section"
        elif cells.is_remark(row):
            kind = "note"
        elif len(filled) == 1:
            kind = "heading" if columns.is_heading(row) else kind_of_line(text)
        elif heading is None and kind_of_line(filled[0][: cells.LONGEST_CELL]) == "note":  # Split at its commas.
            kind = "note"
        if kind == "person" and heading and row.line < heading.line:
            kind = "above-heading"
        if kind != "person":
            yield ListLine(row.line, shortened(text, MAX_NAME), kind)


def _person_line(person: cells.PersonRow, *, is_own: bool) -> ListLine:
    let_others_run()
    written = {meaning: text for meaning, text in person.details.items() if not cells.BLANK.fullmatch(text)}
    numbers = {meaning: cells.whole_number(written[meaning]) for meaning in ("rating", "games") if meaning in written}
    if (numbers.get("games") or 0) > MAX_GAMES:
        numbers["games"] = None
    # Games matter only beside a rating.
    unread = [written[meaning] for meaning, number in numbers.items() if number is None and "rating" in numbers]
    cells.refuse_spreadsheet_error(written.get("division", ""), "group", person.line)
    return ListLine(
        person.line,
        person.name,
        kind_of_line(person.name),
        _STATUSES.get(written.get("status", "").casefold(), "member"),
        rating=numbers.get("rating") or None,
        games=numbers.get("games"),
        unread=shortened(unread[0], 40) if unread else "",
        rating_is_current=is_own,
        group=checked_name(written.get("division", ""), person.line, "group"),
    )


def _with_sections(lines: Sequence[ListLine]) -> Iterator[ListLine]:
    """Put each person in the section above them. A heading such as "Members" ends a section."""
    section = ""
    for listed in lines:
        if listed.kind in ("section", "heading"):
            section = bare_title(listed.name) if listed.kind == "section" else ""
        yield replace(listed, section=section) if listed.kind == "person" else listed
