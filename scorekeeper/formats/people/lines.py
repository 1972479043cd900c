"""Reading a list without a heading, where each line is a name and perhaps a rating."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import median_low

from scorekeeper.core.errors import FileError
from scorekeeper.core.priority import let_others_run
from scorekeeper.core.ratings import MAX_RATING
from scorekeeper.formats.people import cells
from scorekeeper.formats.people.questions import Questions
from scorekeeper.formats.spreadsheet.reading import SheetRow

# This also matches what was meant for a rating, such as 16S0 or l650, so that a typo is refused and is not made
# part of the name.
_LIKE_A_RATING = re.compile(r"(?:\d[^\s\d]?){3,}|[OoIl]\d{3}")
_RATING_AT_THE_END = re.compile(rf"(.*[^\s(:-])[\s(:-]+({_LIKE_A_RATING.pattern}|0)")
_RATING_IN_THE_MIDDLE = re.compile(rf"(?<=\s)({_LIKE_A_RATING.pattern})(?=\s)")
_NUMBERED_NAME = re.compile(r"\S+ \d{3}")
_LIST_MARK = re.compile(r"^(\d{1,4}[.)]?|[-*•])( |$)")
_SHORTEST_RUN = 3
# These stand for the column of a number that starts its line, and of one that shares a cell with the name.
_BEFORE_THE_NAME = -1
_BESIDE_THE_NAME = -2
_MEMBER_NUMBERS = -3  # The answer that a list's one column of numbers holds these.
_ADD_A_HEADING = "add a first line that names the columns, such as: Name, Rating, Division."


@dataclass
class _Line:
    """A line's cells, sorted into those that could be a name and, by column, those that could be a rating."""

    number: int
    texts: list[str] = field(default_factory=list)
    numbers: dict[int, str] = field(default_factory=dict)
    member_number: str = ""
    rated: bool = False  # Whether a rating, or a mark such as NR, has been found apart from the texts.


def read_lines(
    rows: Sequence[SheetRow], questions: Questions, *, commas: bool, is_roster: bool
) -> list[cells.PersonRow]:
    """Return each line's person and rating. With `commas`, "Moss, Ada" may be one name."""
    lines = [_sort_cells(row, len(rows)) for row in rows]
    _split_off_ratings(lines, questions, is_roster=is_roster)
    names = _names(lines, questions, commas=commas)
    found = _ratings(lines, questions) if is_roster else _plain_ratings(lines, questions)
    people = zip(lines, names, found, strict=True)
    return [
        cells.PersonRow(line.number, name, {"rating": rating, "member number": line.member_number})
        for line, name, rating in people
    ]


def _sort_cells(row: SheetRow, list_length: int) -> _Line:
    let_others_run()
    line = _Line(row.line)
    first = next(filter(None, row.cells))
    for column, written in enumerate(row.cells):
        cells.refuse_spreadsheet_error(written, "cell", row.line)
        cell = cells.EMAIL.sub("", written[: cells.LONGEST_CELL]).strip()
        if column == row.cells.index(first):
            cell = _LIST_MARK.sub("", cell)
        member = cells.MEMBER_NUMBER.search(cell)
        if member and (line.texts or cells.has_letters("".join(row.cells).replace(member[0], ""))):
            line.member_number = member[0]
            cell = " ".join(re.sub(rf"[(:]?{member[0]}\)?", " ", cell).split())
        if cells.BLANK.fullmatch(cell) and (line.texts or not cells.has_letters(cell)):
            line.rated = line.rated or bool(cell)
        elif not cells.has_letters(cell) or _LIKE_A_RATING.fullmatch(cell) or cells.whole_number(cell) is not None:
            line.numbers[column] = cell
            line.rated = True
        else:
            if telephone := cells.TELEPHONE.search(cell):
                line.numbers[column] = telephone[0]
            line.texts.append(cells.TELEPHONE.sub("", cell).strip(" -–:;,"))
    # A number in front that is too high to number the list may be a rating.
    in_front = re.match(r"\d{3,4}(?= |$)", first)
    if in_front and int(in_front[0]) > list_length and not line.numbers:
        line.numbers[_BEFORE_THE_NAME] = in_front[0]
    return line


def _split_off_ratings(lines: list[_Line], questions: Questions, *, is_roster: bool) -> None:
    """Move the rating of "Ada Moss 1650" to the line's numbers, and refuse a rating that stands anywhere else.

    On a member list where every such line is like "Room 101", first ask whether the number is part of the name.
    """
    named = [line for line in lines if line.texts]
    found = _ending_in_a_rating(named)
    if found and not is_roster and all(_NUMBERED_NAME.fullmatch(" ".join(line.texts)) for line, _ in found):
        line, match = found[0]
        question = f"It is not clear whether {match[2]} is a rating. Which is the name on this line?"
        if questions.ask("number", question, line.number, {True: match[0][:80], False: match[1][:80]}):
            return
    for line, match in found:
        line.texts[-1] = match[1]
        line.numbers.pop(_BEFORE_THE_NAME, None)
        line.numbers[_BESIDE_THE_NAME] = match[2]
        line.rated = True
    second_ratings = {line.number: match[2] for line, match in _ending_in_a_rating(named)}
    for line in named:
        middle = _RATING_IN_THE_MIDDLE.search(",".join(line.texts))
        if stray := middle[0] if middle else second_ratings.get(line.number):
            advice = f"a rating goes last. Move it, or {_ADD_A_HEADING}"
            raise FileError(f"It is not clear what {stray[:40]!r} is: {advice}", line.number)


def _ending_in_a_rating(lines: list[_Line]) -> list[tuple[_Line, re.Match[str]]]:
    """Return the lines whose text ends in a rating.

    The number is the name's in a run such as "Guest 99", "Guest 100"; in "Guest 001"; and in "Guest 100, 1650".
    """
    stems = [" ".join(line.texts).rstrip("0123456789") for line in lines]
    uses = Counter(stems)
    found = []
    for line, stem in zip(lines, stems, strict=True):
        let_others_run()
        text = line.texts[-1]
        is_numbered = _NUMBERED_NAME.fullmatch(text) and (line.rated or " 00" in text)
        match = _RATING_AT_THE_END.fullmatch(text.removesuffix(")"))
        if match and not is_numbered and uses[stem] < _SHORTEST_RUN:
            found.append((line, match))
    return found


def _names(lines: list[_Line], questions: Questions, *, commas: bool) -> list[str]:
    several = [line for line in lines if len(line.texts) > 1]
    doubtful = [line for line in several if not (commas and _is_one_name(line.texts))]
    # In "Ada, Leeds", "Ben, Leeds" and "Cy, Leeds", the second cell is no first name.
    if len(several) >= max(_SHORTEST_RUN, 2 * len({line.texts[1] for line in several})):
        doubtful = doubtful or several
    if not doubtful:
        return [", ".join(line.texts) for line in lines]
    texts = doubtful[0].texts
    question = f"It is not clear what {texts[1][:40]!r} is. Which is the name on this line? Or {_ADD_A_HEADING}"
    arrangements = [(index,) for index in range(len(texts))] + [(0, 1), (1, 0)]
    labels = {indexes: _arrange(texts, indexes)[:80] for indexes in arrangements}
    chosen = questions.ask("name", question, doubtful[0].number, labels)
    return [_arrange(line.texts, chosen) if len(line.texts) > 1 else "".join(line.texts) for line in lines]


def _is_one_name(texts: list[str]) -> bool:
    """Return whether the cells are one name, as "Moss, Ada" and "Al Roy, Jr." are. "Ada Moss, Open" may not be."""
    if len(texts) != 2:
        return False
    surname, rest = texts
    is_a_note = cells.NOT_A_NAME.fullmatch(rest) or (rest.islower() and not surname.islower())
    is_plain = " " not in surname and len(rest) > 1 and not is_a_note and not re.search(r"\d", surname + rest)
    return is_plain or bool(cells.NAME_SUFFIX.match(rest))


def _arrange(texts: list[str], indexes: tuple[int, ...]) -> str:
    return " ".join(texts[index] for index in indexes if index < len(texts))


def _ratings(lines: list[_Line], questions: Questions) -> list[str]:
    """Return the text of each line's rating, or "". Ask first if the numbers could be something else."""
    numbered = [line for line in lines if line.numbers]
    if several := [line for line in numbered if len(line.numbers) > 1]:
        column = _ask_for_rating(several[0], questions)
        return ["" if column is None else line.numbers.get(column, "") for line in lines]
    doubtful = _doubtful_number(numbered, from_workbook=questions.from_workbook)
    answer = _ask_for_rating(doubtful, questions) if doubtful else _BESIDE_THE_NAME
    if answer == _MEMBER_NUMBERS:
        for line in numbered:
            line.member_number = "".join(line.numbers.values())
    if answer in (None, _MEMBER_NUMBERS):
        return [""] * len(lines)
    return ["".join(line.numbers.values()) for line in lines]


def _plain_ratings(lines: list[_Line], questions: Questions) -> list[str]:
    """Return the text of each line's rating, or "" for all if the numbers could be something else."""
    numbered = [line for line in lines if line.numbers]
    has_several = any(len(line.numbers) > 1 for line in numbered)
    if has_several or _doubtful_number(numbered, from_workbook=questions.from_workbook):
        return [""] * len(lines)
    return ["".join(line.numbers.values()) for line in lines]


def _doubtful_number(lines: list[_Line], *, from_workbook: bool) -> _Line | None:
    """Return a line whose one number suggests that the list has membership numbers, seeds or telephones, or None."""
    values = []
    for line in lines:
        ((column, text),) = line.numbers.items()
        value = cells.whole_number(text)
        is_date_or_telephone = value is None and not cells.has_letters(text)
        if column == _BEFORE_THE_NAME or is_date_or_telephone or (value and text.startswith("0")):
            return line
        values.append(value or 0)
    too_high = [line for line, value in zip(lines, values, strict=True) if value > MAX_RATING]
    if too_high and len(too_high) >= len(lines) / 2:
        return too_high[0]
    seeds = len(values) >= _SHORTEST_RUN and sorted(values) == list(range(1, len(values) + 1))
    # A workbook keeps the membership numbers 0078 and 0203 as 78 and 203.
    mostly_low = len(values) > 1 and 0 < median_low(values) < 100 and max(values) < 1000
    return lines[0] if seeds or (from_workbook and mostly_low) else None


def _ask_for_rating(line: _Line, questions: Questions) -> int | None:
    """Return the column that the user says holds the ratings, or None if none does."""
    last = list(line.numbers.values())[-1]
    rule = f"A rating is a whole number up to {MAX_RATING:,}, after the name."
    question = f"It is not clear what {last[:40]!r} is. {rule} Does this line have one? Or {_ADD_A_HEADING}"
    options: dict[int | None, str] = {column: f"{text[:40]} is the rating" for column, text in line.numbers.items()}
    options[None] = "The list has no ratings"
    if len(line.numbers) == 1 and last.isdecimal():
        options[_MEMBER_NUMBERS] = f"{last[:40]} is the member number"
    return questions.ask("rating", question, line.number, options)
