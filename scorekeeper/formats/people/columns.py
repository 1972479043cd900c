"""Which column of a roster holds what."""

import re
from collections.abc import Sequence

from scorekeeper.core.errors import FileError
from scorekeeper.formats.spreadsheet.reading import SheetRow

_HEADINGS = {
    "name": "name|names|player|players|playername|playersname|fullname|member|membername|entrant|participant",
    "first": "first|firstname|firstnames|givenname|forename",
    "last": "last|lastname|surname|familyname",
    "rating": "rating|ratings|rtg|elo",
    "division": "division|div|divisionname|section|group",
    "class": "class|prizeclass|ratingclass|category",
    "team": "team|teamname",
    "games": "games|earliergames|previousgames|priorgames|ratedgames|gamesplayed|careergames|lifetimegames|lifeg",
    "table": "fixedtable",
}
_MEANINGS = {heading: meaning for meaning, headings in _HEADINGS.items() for heading in headings.split("|")}
_RATING_OF_SOME_KIND = re.compile("(?!.*(new|after|final)).+rating|rating(naspa|wespa|old|before)")

Columns = dict[str, int]


def _key(heading: str) -> str:
    return re.sub(r"\(.*?\)|\[.*?\]|[\W_]", "", heading[:100].casefold())


def is_heading(row: SheetRow, *, first: bool = False) -> bool:
    """Whether a row names the column of names. Further down, "Player, Gary" is a person."""
    known = [key for key in map(_key, row.cells) if key in _MEANINGS or _RATING_OF_SOME_KIND.fullmatch(key)]
    names = [key for key in known if _MEANINGS.get(key) in ("name", "first", "last")]
    return bool(names) and (first or len(known) > 1 or len(row.cells) == 1 or "name" in names[0])


def heading_at(rows: Sequence[SheetRow]) -> int | None:
    """Where the heading is. Rows above it are titles, and may themselves be a word such as "Players"."""
    found = [index for index, row in enumerate(rows[:20]) if is_heading(row, first=index == 0)]
    return max(found, key=lambda index: len(rows[index].cells), default=None)


def columns_of(heading: SheetRow) -> Columns:
    """The column of each thing that the heading names. Other columns are not read."""
    keys = [_key(cell) for cell in heading.cells]
    meanings = [_MEANINGS.get(key) for key in keys]
    if "rating" not in meanings:
        meanings = ["rating" if _RATING_OF_SOME_KIND.fullmatch(key) else _MEANINGS.get(key) for key in keys]
    if meanings.count("name") > 1 and any(
        key.endswith("name") for key, each in zip(keys, meanings, strict=True) if each == "name"
    ):
        # Beside "Name", a column called "Player" or "Member" holds a number.
        meanings = [
            None if each == "name" and not key.endswith("name") else each
            for key, each in zip(keys, meanings, strict=True)
        ]
    columns: Columns = {}
    for index, meaning in enumerate(meanings):
        if meaning in columns:
            both = f"{heading.cells[columns[meaning]]!r} and {heading.cells[index]!r}"
            raise FileError(f"Two columns could be the {meaning}: {both}. Rename or remove one.", heading.line)
        if meaning:
            columns[meaning] = index
    if "name" in columns and ("first" in columns) != ("last" in columns):
        columns["last" if "first" in columns else "first"] = columns.pop("name")
    return columns
