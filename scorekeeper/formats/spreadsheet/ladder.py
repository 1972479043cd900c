"""A club's ladder as a spreadsheet's rows."""

from collections.abc import Iterator

from scorekeeper.club.ladder import Ladder, percentage
from scorekeeper.formats.spreadsheet.writing import CellValue

_HEADINGS = ("Rank", "Name", "Status", "Wins", "Losses", "Spread", "Percentage", "Games", "Nights")


def ladder_rows(ladder: Ladder) -> Iterator[list[CellValue]]:
    """Yield the headings and then each group in turn. Ratings and groups have a column only if the club has them."""
    groups = ladder.groups
    has_groups = any(groups)
    yield [*_HEADINGS, *(["Rating"] if ladder.ratings else []), *(["Group"] if has_groups else [])]
    for group, rows in groups.items():
        for rank, person, record, nights in rows:
            figures = [round(figure, 2) for figure in (record.wins, record.losses, record.spread, percentage(record))]
            cells: list[CellValue] = [rank, person.name, person.status, *figures, record.games, nights]
            if ladder.ratings:
                cells.append(ladder.ratings.of(person))
            if has_groups:
                cells.append(group)
            yield cells
