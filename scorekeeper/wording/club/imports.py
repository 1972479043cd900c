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


def taken_back(results: int, people: int) -> str:
    return f"Took back {counted(results, 'result')}" + (
        f", and removed {counted(people, 'person')}." if people else "."
    )
