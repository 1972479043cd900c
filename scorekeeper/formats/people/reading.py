"""An entry list or a member list, typed, pasted or saved from a spreadsheet."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from scorekeeper.core.errors import FileError
from scorekeeper.core.names import name_key
from scorekeeper.formats.people.columns import columns_of, heading_at, is_heading
from scorekeeper.formats.spreadsheet.reading import SheetRow, Worksheet, read_sheets
from scorekeeper.formats.text_files import checked_name
from scorekeeper.tournament.commands.roster import RosterEntry
from scorekeeper.tournament.fields import MAX_GAMES, MAX_RATING, MAX_TABLE

Fields = Mapping[str, str]

_NOTHING = re.compile(r"|[-–—?]+|n/?a|n/?r|unr|unrated|none|null|new", re.IGNORECASE)
# Ratings and games are whole, so a mark before three digits can only group thousands.
_WHOLE = re.compile(r"['+]?(\d{1,9}|\d{1,3}(?:[,.'’ ]\d{3}){1,2})(?:[.,]0{1,2})?")
_SCIENTIFIC = re.compile(r"\d\.\d{1,5}E\+0?[2-5]", re.IGNORECASE)
_TOTAL = re.compile(r"(grand |sub)?(totals?|sum|count|average)\b[\W\d]*(players|entries|rows)?", re.IGNORECASE)
_LIST_MARK = re.compile(r"^(\d{1,4}[.)]?|[-*•])( |$)")
# Also what was meant for a rating, such as 16S0 or l650, so that a typo is refused and does not join the name.
_LIKE_A_RATING = r"(?:\d[^\s\d]?){3,}|[OoIl]\d{3}"
_RATING_LAST = re.compile(rf"(.*[^\s(:-])[\s(:-]+({_LIKE_A_RATING}|0)")
_RATING_WITHIN = re.compile(rf"(?<=\s)({_LIKE_A_RATING})(?=\s)")
_HOW_TO_HEAD = "Add a first line that names the columns, such as: Name, Rating, Division."


def read_roster(data: bytes | str) -> tuple[RosterEntry, ...]:
    """Everyone on the list, or a FileError that names the first doubtful row."""
    sheet = _the_sheet(read_sheets(data))
    at = heading_at(sheet.rows)
    rows = _unheaded(sheet) if at is None else _headed(sheet.rows[at], sheet.rows[at + 1 :])
    entries = [(line, _entry(line, fields)) for line, fields in rows]
    if not entries:
        raise FileError("The list has nobody on it.")
    seen: dict[str, int] = {}
    divided = any(entry.division for _, entry in entries)
    for line, entry in entries:
        if (first := seen.setdefault(name_key(entry.name), line)) != line:
            raise FileError(f"{entry.name} is also on line {first}. Remove one, or tell two people apart.", line)
        if divided and not entry.division:
            raise FileError(f"{entry.name} has no division, though others have.", line)
    # "Open", "open" and "Open." are one division, under the first spelling.
    spelling = {name_key(entry.division).rstrip("."): entry.division for _, entry in reversed(entries)}
    return tuple(replace(entry, division=spelling[name_key(entry.division).rstrip(".")]) for _, entry in entries)


def _the_sheet(sheets: Sequence[Worksheet]) -> Worksheet:
    lists = [sheet for sheet in sheets if heading_at(sheet.rows) is not None] or sheets
    if len(lists) > 1:
        titles = ", ".join(repr(sheet.title) for sheet in lists[:10])
        raise FileError(f"Several sheets could be the list: {titles}. Paste one, or save it as a file of its own.")
    return lists[0]


def _is_remark(row: SheetRow) -> bool:
    first = next(filter(None, row.cells))
    return bool(
        _TOTAL.fullmatch(first)
        or re.match(r"# *[^\W\d]{2,}( |:)|```", first)
        or not re.search(r"[^-=_:+` ]", "".join(row.cells))
    )


def _headed(heading: SheetRow, rows: Sequence[SheetRow]) -> Iterator[tuple[int, Fields]]:
    columns = columns_of(heading)
    for row in rows:
        if row.cells == heading.cells or (len(row.cells) == 1 and is_heading(row)) or _is_remark(row):
            continue
        if len(row.cells) > len(heading.cells):
            cause = (
                "This row has more cells than the heading. Name every column, and put a name with a comma in quotes."
            )
            raise FileError(cause, row.line)
        yield row.line, {meaning: row.cells[index] for meaning, index in columns.items() if index < len(row.cells)}


def _unheaded(sheet: Worksheet) -> Iterator[tuple[int, Fields]]:
    """Without a heading, a row is a name and perhaps a rating. A list's own numbers or bullets are dropped."""
    for row in sheet.rows:
        if _is_remark(row):
            continue
        first, *others = filter(None, row.cells)
        cells = [cell for cell in (_LIST_MARK.sub("", first), *others) if cell] or [first]
        rating = ""
        if len(cells) > 1 and (_WHOLE.fullmatch(cells[-1]) or _NOTHING.fullmatch(cells[-1])):
            rating = cells.pop()
        elif touching := _RATING_LAST.fullmatch(cells[-1][:200].removesuffix(")")):
            cells[-1], rating = touching.groups()
        # "Moss, Ada" is one name. "Ada Moss, Open" may not be.
        surname_first = len(cells) == 2 and sheet.separator == "," and " " not in cells[0] and len(cells[1]) > 1
        if len(cells) > 1 and not (surname_first and not re.search(r"\d", cells[1])):
            raise FileError(f"It is not clear what {cells[1][:40]!r} is. {_HOW_TO_HEAD}", row.line)
        name = ", ".join(cells)
        # A number in front that is too high to number the list may be a rating.
        ahead = None if rating else re.match(r"\d{3,4}(?= |$)", first)
        stray = ahead if ahead and int(ahead[0]) > len(sheet.rows) and name != first else _RATING_WITHIN.search(name)
        if stray:
            raise FileError(f"It is not clear what {stray[0][:40]!r} is: a rating goes last. {_HOW_TO_HEAD}", row.line)
        yield row.line, {"name": name, "rating": rating}


def _entry(line: int, fields: Fields) -> RosterEntry:
    name = checked_name(fields.get("name") or f"{fields.get('first', '')} {fields.get('last', '')}", line)
    if not name:
        raise FileError("This row has no name.", line)
    for meaning, text in fields.items():
        if re.fullmatch(r"#(N/A|[A-Z/0]+[!?])", text):
            raise FileError(f"The {meaning} is the spreadsheet's error {text}.", line)
    if not any(map(str.isalpha, name)):
        raise FileError(f"{name!r} is not a name.", line)

    def number(meaning: str, what: str, highest: int) -> int | None:
        text = fields.get(meaning, "")
        if _NOTHING.fullmatch(text):
            return None
        whole = _WHOLE.fullmatch(f"{float(text):g}" if _SCIENTIFIC.fullmatch(text) else text)
        if not whole or (value := int(re.sub(r"\D", "", whole[1]))) > highest:
            raise FileError(
                f"{name} has {text[:40]!r} for {what}. Give a whole number up to {highest:,}, or none.", line
            )
        return value

    return RosterEntry(
        name,
        rating=number("rating", "a rating", MAX_RATING) or 0,
        prize_class=checked_name(fields.get("class", ""), line, "class"),
        team=checked_name(fields.get("team", ""), line, "team"),
        games=number("games", "earlier games", MAX_GAMES),
        table=number("table", "a fixed table", MAX_TABLE) or None,
        division=checked_name(fields.get("division", ""), line, "division"),
    )


# A list's own number or bullet, an email address, or a telephone number.
_NO_PART_OF_A_NAME = re.compile(r"^(\d+[.)]?|[-*•]) |\S+@\S+|[+(]*\d[\d ()-]{5,}")
_TOTAL_MEMBERS = re.compile(r"total( members)?[\W\d]*", re.IGNORECASE)
_SURNAME_FIRST = re.compile(r"^([^,]+), ?(?! |(?:[JS]n?r|I+)\b)([^,]{2,})$")


def read_members(data: bytes | str) -> list[str]:
    """Every name, as often as it is written, or a FileError that names the first doubtful row."""
    sheets = read_sheets(data)
    sheets = [sheet for sheet in sheets if heading_at(sheet.rows) is not None] or sheets
    if len(sheets) > 1:
        raise FileError("Several of its sheets could be the list. Copy the names from one, and paste them here.")
    rows = _written(sheets[0], typed=isinstance(data, str))
    names = [_SURNAME_FIRST.sub(r"\2 \1", name) for name in rows]
    if not (names := [name for name in names if _has_letters(name) and not _TOTAL_MEMBERS.fullmatch(name)]):
        raise FileError("The list has nobody on it.")
    return names


def _has_letters(text: str) -> bool:
    return any(map(str.isalpha, text))


def _bare(cell: str) -> str:
    return _NO_PART_OF_A_NAME.sub("", cell[:500]).strip(" -–:;,")


def _written(sheet: Worksheet, *, typed: bool) -> Iterator[str]:
    if (at := heading_at(sheet.rows)) is None:
        yield from (
            checked_name(_unheaded_member(row, typed and sheet.separator == ","), row.line) for row in sheet.rows
        )
        return
    heading = sheet.rows[at]
    columns = columns_of(heading)
    wanted = [columns[each] for each in (["name"] if "name" in columns else ["first", "last"]) if each in columns]
    for row in sheet.rows[at + 1 :]:
        if len(heading.cells) == 1 and row.cells != heading.cells:
            yield checked_name(_unheaded_member(row, sheet.separator == ","), row.line)
        elif row.cells != heading.cells:
            yield checked_name(_headed_member(row, wanted, len(heading.cells)), row.line)


def _headed_member(row: SheetRow, wanted: Sequence[int], width: int) -> str:
    cells = [row.cells[index] for index in wanted if index < len(row.cells)]
    if len(row.cells) > width or any(cell.startswith("#") for cell in cells):
        raise FileError("This row does not fit the heading. Name every column, and check the name here.", row.line)
    return " ".join(map(_bare, cells))


def _unheaded_member(row: SheetRow, commas: bool) -> str:
    """`Moss, Ada` is one name. `Ada Moss, paid` may not be."""
    cells = [cell for cell in map(_bare, row.cells) if _has_letters(cell)]
    if len(cells) > 1 and not (commas and len(cells) == 2 and " " not in cells[0]):
        how = "Put one name on each line, or begin with a line that names the columns, such as: First name, Surname."
        raise FileError(f"It is not clear what {cells[1][:40]!r} is. {how}", row.line)
    return ", ".join(cells)
