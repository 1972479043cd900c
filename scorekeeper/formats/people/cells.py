"""What people write in the cells of a list: names, numbers, blanks and remarks."""

import re
from typing import NamedTuple

from scorekeeper.core.errors import FileError
from scorekeeper.formats.spreadsheet.reading import NO_VALUE, SheetRow

EMAIL = re.compile(r"\S+@\S+")
# With spaces it takes nine digits, so that "Guest 100 1650" is still a name and a rating.
TELEPHONE = re.compile(r"[+(]*\b(?:\d(?:[ ()-]{0,2}\d){8,}|\d{3}-?\d{4,})\)?")
NAME_SUFFIX = re.compile(r"([JS]n?r|I+)\b")
MEMBER_NUMBER = re.compile(r"\b[A-Z]{2}\d{4,6}\b")  # Only one like NASPA's can be told from a rating by its looks.
SPREADSHEET_ERROR = re.compile(r"#(N/A|[A-Z/0]+[!?])")
BLANK = re.compile(r"|[-–—?]+|n/?a|n/?r|unr|unrated|none|null|new", re.IGNORECASE)
# A membership number, a date, an email address, a division, or the answer to a question.
NOT_A_NAME = re.compile(r"\S*[\d@]\S*|[ynx]|yes|no|true|false|member|guest|paid|unpaid|open|novice", re.IGNORECASE)
# Patterns are tried on this much of a cell. It is far more than a name may have, and it keeps them fast.
LONGEST_CELL = 500

# Ratings and games are whole, so a mark before three digits can only group thousands.
_WHOLE_NUMBER = re.compile(r"['+]?(\d{1,9}|\d{1,3}(?:[,.'’ ]\d{3}){1,2})(?:[.,]0{1,2})?")
_SCIENTIFIC_NUMBER = re.compile(r"\d\.\d{1,5}E\+0?[2-5]", re.IGNORECASE)
_TOTAL = re.compile(r"(grand |sub)?(totals?|sum|count|average)\b[\W\d]*((players|members|entries|rows)[\W\d]*)?", re.I)
_COMMENT = re.compile(r"# *[^\W\d]{2,}( |:)|```")
_RULED_LINE = re.compile(r"[-=_:+` ]*")


class PersonRow(NamedTuple):
    """One row of a list as it was written. `details` has the text for each other meaning, such as "rating"."""

    line: int
    name: str
    details: dict[str, str]


def has_letters(text: str) -> bool:
    return any(map(str.isalpha, text))


def whole_number(text: str) -> int | None:
    """Return the whole number that the text spells, such as 1650 for `1,650` or `1.65E+03`, or else None."""
    if _SCIENTIFIC_NUMBER.fullmatch(text):
        text = f"{float(text):g}"
    number = _WHOLE_NUMBER.fullmatch(text)
    return int(re.sub(r"\D", "", number[1])) if number else None


def is_remark(row: SheetRow) -> bool:
    """Return whether a row is a total, a comment or a ruled line, and so names nobody."""
    first, *others = filter(None, row.cells)
    if first == "Sum" and any(map(str.isalpha, others)):  # It is a surname too.
        return False
    return bool(_TOTAL.fullmatch(first) or _COMMENT.match(first) or _RULED_LINE.fullmatch("".join(row.cells)))


def is_spare(row: SheetRow) -> bool:
    """Return whether a row holds only formulas that wait for a person, and so show an error, a zero or no value."""
    filled = [cell for cell in row.cells if cell]
    if row.only_formulas:
        return all(SPREADSHEET_ERROR.fullmatch(cell) or not has_letters(cell) for cell in filled)
    # A CSV file keeps only what the formulas showed.
    return all(cell in ("0", "#N/A", NO_VALUE) for cell in filled)


def refuse_spreadsheet_error(text: str, what: str, line: int) -> None:
    if text == NO_VALUE:
        advice = "Open the workbook in a spreadsheet and save it again."
        raise FileError(f"The {what} is a formula without its value. {advice}", line)
    if SPREADSHEET_ERROR.fullmatch(text):
        raise FileError(f"The {what} is the spreadsheet's error {text}.", line)
