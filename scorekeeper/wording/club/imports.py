"""What is said about an import of results."""

from scorekeeper.core.phrases import counted

# Why rows were left out, by the reason's code.
SKIPPED_TITLES = {
    "bye": "Byes",
    "forfeit": "Forfeits",
    "unplayed": "Games that were not played or not finished",
    "teams": "Games between teams",
    "not-counted": "Games that the file says do not count",
    "repeated": "Games that the file has twice, which count once",
    "remark": "Totals and remarks",
}


def many(number: int, thing: str) -> str:
    """Return a number that may be large with its noun: `1 row`, `12,000 rows`, `3 people`."""
    return counted(number, thing).replace(str(number), f"{number:,}", 1).replace("persons", "people")


def column_letter(at: int) -> str:
    """Return the letters by which a spreadsheet knows a column, given its place from 0."""
    return (column_letter(at // 26 - 1) if at >= 26 else "") + chr(ord("A") + at % 26)


def taken_back(results: int, people: int) -> str:
    return f"Took back {many(results, 'result')}" + (f", and removed {many(people, 'person')}." if people else ".")
