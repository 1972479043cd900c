"""Reading a list that has a heading: which column holds what, and the person in each row."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import NamedTuple

from scorekeeper.core.priority import let_others_run
from scorekeeper.core.ratings import MAX_RATING
from scorekeeper.formats.people import cells
from scorekeeper.formats.people.questions import Questions
from scorekeeper.formats.spreadsheet.reading import SheetRow

# The headings for each meaning, without spaces or punctuation. A "person" column may hold names, but as often it
# holds membership numbers, or yes and no.
_HEADINGS = {
    "name": "name names playername playersname fullname membername player1 playerone firstplayer name1 pupil1",
    "partner": "partner partnername partnersname player2 playertwo secondplayer name2 pupil2",
    "second": "secondname",  # The surname beside a first name, and otherwise the partner.
    "person": "player players member entrant participant",
    "first": "first firstname firstnames givenname givennames forename forenames namefirst",
    "last": "last lastname surname familyname namelast",
    "rating": "rating ratings rtg elo",
    "division": "division div divisionname section group",
    "class": "class prizeclass ratingclass category",
    "team": "team teamname",
    "school": "school schoolname",  # The team, unless a column is headed so.
    "country": "country countrycode nation nationality",
    "games": "games earliergames previousgames priorgames ratedgames gamesplayed careergames lifetimegames lifeg",
    "table": "fixedtable",
    "status": "status",
    "contact": "email emailaddress phone telephone mobile",  # Never read, but they show that a row is the heading.
}
_MEANINGS = {heading: meaning for meaning, headings in _HEADINGS.items() for heading in headings.split()}
_NAME_MEANINGS = ("name", "person", "first", "last")
# Such as "NASPA rating". One of these is the rating if no column is headed just "Rating".
_QUALIFIED_RATING = re.compile("(?!.*(new|after|final)).+rating|rating(naspa|wespa|old|before)")
_MEMBER_NUMBER = re.compile("(naspa|wespa|absp|member|membership)+(number|num|no|nr|id)")
_FIRST_OF_TWO = re.compile(r"(?:1|one)\W*$|^\W*first\W*player", re.IGNORECASE)
_SHORT_NAME = re.compile(r"[a-z]|[a-z]+\d{1,2}", re.IGNORECASE)


def find_heading(rows: Sequence[SheetRow]) -> int | None:
    """Return the index of the heading in the first 20 rows, or None. A title, even "Players", may be above it."""
    found = [index for index, row in enumerate(rows[:20]) if is_heading(row, is_first=index == 0)]
    return max(found, key=lambda index: len(rows[index].cells), default=None)


def is_heading(row: SheetRow, *, is_first: bool = False) -> bool:
    """Return whether a row heads a column of names. Below the first row, "Player, Gary" is a person."""
    known = [cell for cell in row.cells if _meaning(cell)]
    names = [cell for cell in known if _meaning(cell) in _NAME_MEANINGS]
    if "partner" not in map(_meaning, known):  # Without a second player beside it, "Player 1" is somebody's name.
        names = [cell for cell in names if not _FIRST_OF_TWO.search(cell)]
    return bool(names) and (is_first or len(known) > 1 or len(row.cells) == 1 or "name" in names[0].casefold())


def _meaning(heading: str) -> str | None:
    """Return what a heading says of its column. A note in brackets is ignored, unless as in "Name (first)"."""
    heading = heading[:100].casefold()
    if _MEMBER_NUMBER.fullmatch(re.sub(r"[\W_]", "", re.sub("[#№]", "number", heading))):
        return "member number"
    for text in (heading, re.sub(r"\(.*?\)|\[.*?\]", "", heading)):
        key = re.sub(r"[\W_]", "", text)
        if key in _MEANINGS:
            return _MEANINGS[key]
    return "qualified rating" if _QUALIFIED_RATING.fullmatch(key) else None


class HeadedList(NamedTuple):
    """A heading and the rows below it."""

    heading: SheetRow
    rows: Sequence[SheetRow]
    questions: Questions

    def check_row_widths(self) -> None:
        """Ask about a row with more cells than the heading, where a comma in a name may have split it in two."""
        wide = [row for row in self.rows if len(row.cells) > len(self.heading.cells) and row.width > self.heading.width]
        if wide:
            label = f"Leave out the extra cells, such as {wide[0].cells[-1][:40]!r}"
            advice = "Name every column, and put a name with a comma in quotes. Or can the extra cells be left out?"
            question = f"This row has more cells than the heading. {advice}"
            self.questions.ask("extra", question, wide[0].line, {True: label})

    def people(self, wanted: Collection[str]) -> Iterator[cells.PersonRow]:
        """Yield each row's name and its `wanted` details. Other columns are not read, so they cannot spoil a list."""
        name_columns = self._name_columns()
        columns = {meaning: self._detail_column(meaning, name_columns.values()) for meaning in wanted}
        for row in self.rows:
            let_others_run()
            name = _full_name({meaning: row.cell(column) for meaning, column in name_columns.items()}, row.line)
            details = {meaning: row.cell(column) for meaning, column in columns.items() if column is not None}
            # A row with no name and no typed detail is a spare one, perhaps numbered in advance.
            if name or not (row.only_formulas or all(map(_says_nothing, details.values()))):
                yield cells.PersonRow(row.line, name, details)

    def second_players(self) -> Iterator[cells.PersonRow]:
        """Yield those under a heading such as "Player 2", for a list on which two who play together are two people."""
        for column in self._headed("partner"):
            if "partner" not in self.heading.cell(column).casefold():
                named = [row for row in self.rows if not _says_nothing(row.cell(column))]
                yield from (cells.PersonRow(row.line, _bare_name(row.cell(column)), {}) for row in named)

    def _detail_column(self, meaning: str, name_columns: Collection[int]) -> int | None:
        """Return the column with this meaning, or else one that can stand for it."""
        column = self._column(meaning)
        if column is not None:
            return column
        if meaning == "member number":
            numbered = [each for each in self._headed("person") if self._holds_member_numbers(each)]
            numbered += [each for each in self._headed(None) if self._mostly(each, _is_member_number)]
            return next((each for each in numbered if each not in name_columns), None)
        other_meaning = {"team": "school", "partner": "second"}.get(meaning)
        column = self._column(other_meaning) if other_meaning else None
        return None if column in name_columns else column

    def _holds_member_numbers(self, column: int) -> bool:
        is_of_members = "member" in self.heading.cell(column).casefold()
        return is_of_members and self._mostly(column, lambda cell: bool(re.fullmatch(r"\w*\d{2}\w*", cell)))

    def _name_columns(self) -> dict[str, int]:
        """Return the columns that make up the name, under the meanings "name", "first" and "last"."""
        name, first, last = map(self._column, ("name", "first", "last"))
        if first is not None and last is None:
            last = self._column("second")
        if name is None and (first is None or last is None):
            name = self._choose("name", [column for column in self._headed("person") if self._holds_names(column)])
        if name is None and first is None and last is None:
            name = self._ask_for_names()
        if name is not None and (first is None) != (last is None):
            # Beside "Surname", "Name" is the first name, and the other way round. But "Last" may be a date.
            if first is not None and self._holds_names(first):
                return {"first": first, "last": name}
            if last is not None and self._holds_names(last):
                return {"first": name, "last": last}
            return {"name": name}
        found = {"name": name, "first": first, "last": last}
        return {meaning: column for meaning, column in found.items() if column is not None}

    def _ask_for_names(self) -> int | None:
        """Return the column of names, when the one headed "Player" or "Member" holds something else."""
        doubtful = self._headed("person")[0]
        others = [column for column in self._headed(None) if self._holds_names(column)]
        # "P1" and "X" could be names after all, so only a column of full names casts doubt on them.
        if all(map(_SHORT_NAME.fullmatch, self._filled_cells(doubtful))):
            others = [column for column in others if self._mostly(column, lambda cell: " " in cell)]
        if not others:
            return doubtful
        labels = self._labels([*others, doubtful])
        question = f"The column {labels[doubtful]} does not seem to hold names. Which does? Or head it Name."
        return self.questions.ask("name", question, self.heading.line, labels)

    def _column(self, meaning: str) -> int | None:
        """Return the column with this meaning, or None. Ratings may also be under a longer heading, or under none."""
        if meaning != "rating" or self._headed("rating"):
            return self._choose(meaning, self._headed(meaning))
        if qualified := self._headed("qualified rating"):
            return self._choose("rating", qualified)
        unnamed = [column for column in self._headed(None) if not self.heading.cell(column)]
        candidates = [column for column in unnamed if self._mostly(column, _is_usual_rating)]
        if not candidates:
            return None
        question = "A column of numbers has no heading. Does it hold the ratings? Or give it a heading."
        options = self._labels(candidates) | {None: "The list has no ratings"}
        return self.questions.ask("rating", question, self.heading.line, options)

    def _choose(self, meaning: str, candidates: list[int]) -> int | None:
        """Return the one column with this meaning, or None. If there are several, ask which is meant."""
        if len(candidates) < 2:
            return candidates[0] if candidates else None
        both = " and ".join(repr(self.heading.cell(column)) for column in candidates[:2])
        question = f"Two columns could be the {meaning}: {both}. Which is meant? Or rename or remove one."
        return self.questions.ask(meaning, question, self.heading.line, self._labels(candidates))

    def _headed(self, meaning: str | None) -> list[int]:
        """Return the columns whose heading has this meaning, or for None those whose heading is unknown or empty."""
        width = max(len(row.cells) for row in [self.heading, *self.rows])
        return [column for column in range(width) if _meaning(self.heading.cell(column)) == meaning]

    def _filled_cells(self, column: int) -> list[str]:
        return [row.cell(column)[: cells.LONGEST_CELL] for row in self.rows if not _says_nothing(row.cell(column))]

    def _mostly(self, column: int, fits: Callable[[str], bool]) -> bool:
        filled = self._filled_cells(column)
        return sum(map(fits, filled)) > len(filled) / 2

    def _holds_names(self, column: int) -> bool:
        return self._mostly(column, lambda cell: cells.has_letters(cell) and not cells.NOT_A_NAME.fullmatch(cell))

    def _labels(self, columns: list[int]) -> dict[int | None, str]:
        """Return each column's heading and first cells, such as `Rating (1650, 1502)`."""
        labels: dict[int | None, str] = {}
        for column in columns:
            heading = self.heading.cell(column) or f"Column {column + 1}"
            examples = ", ".join(cell[:40] for cell in self._filled_cells(column)[:3])
            labels[column] = f"{heading[:40]} ({examples or 'empty'})"
        return labels


def _is_usual_rating(cell: str) -> bool:
    return 100 <= (cells.whole_number(cell) or 0) <= MAX_RATING


def _is_member_number(cell: str) -> bool:
    return bool(cells.MEMBER_NUMBER.fullmatch(cell))


def _says_nothing(cell: str) -> bool:
    return bool(cell == "0" or cells.BLANK.fullmatch(cell) or cells.SPREADSHEET_ERROR.fullmatch(cell))


def _full_name(parts: dict[str, str], line: int) -> str:
    """Return the name in a row's "name" cell, or else the one in its "first" and "last" cells."""
    for cell in parts.values():
        cells.refuse_spreadsheet_error(cell, "name", line)
    name, first, last = (_bare_name(parts.get(meaning, "")) for meaning in ("name", "first", "last"))
    # Beside a column for one part of the name, "Name" may hold all of it.
    if name or first.endswith(f" {last}"):
        return name or first
    return last if last.startswith(f"{first} ") else f"{first} {last}".strip()


def _bare_name(cell: str) -> str:
    """Return a name without a list's number, an email address or a telephone number beside it."""
    unnumbered = re.sub(r"^\d+[.)] ", "", cell[: cells.LONGEST_CELL])
    bare = cells.TELEPHONE.sub("", cells.EMAIL.sub("", unnumbered)).strip(" -–•:;,")
    return bare if bare and cells.has_letters(cell) else cell
