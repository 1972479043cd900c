"""A bulletin: tables and sentences to post on a website or in a group chat. It knows nothing of what they are about.

One bulletin is saved three ways: as a web page by `templates/bulletin/page.html`, as plain text by
`formats/bulletin_text.py`, and as a picture by `static/js/bulletin/`, which gets it as JSON. Everything in it is text.
"""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class BulletinColumn:
    """A column of names, which may wrap, or of figures, which never do.

    Plain text has no columns, so `in_text` says how a cell reads in its line, such as `, {}`.
    """

    title: str
    in_text: str
    figures: bool = False


@dataclass(frozen=True)
class BulletinCell:
    """Some text, and perhaps an `aside` to follow it in smaller type or in brackets. A figure has no aside."""

    text: str
    aside: str = ""


@dataclass(frozen=True)
class BulletinRow:
    """A cell for each column, any of which may be empty, and perhaps a `note` to go under them."""

    cells: tuple[BulletinCell, ...]
    note: str = ""


@dataclass(frozen=True)
class BulletinSection:
    """A heading, then a table if there are any rows, then some sentences."""

    heading: str
    columns: tuple[BulletinColumn, ...] = ()
    rows: tuple[BulletinRow, ...] = ()
    sentences: tuple[str, ...] = ()


@dataclass(frozen=True)
class Bulletin:
    title: str
    subtitle: str
    sections: tuple[BulletinSection, ...]


def bulletin_row(*cells: str | BulletinCell, note: str = "") -> BulletinRow:
    return BulletinRow(tuple(BulletinCell(each) if isinstance(each, str) else each for each in cells), note)


def table_section(
    heading: str, columns: Sequence[BulletinColumn], rows: Sequence[BulletinRow], sentences: Sequence[str] = ()
) -> BulletinSection:
    """Return a section without any column that is empty in every row."""
    kept = [index for index in range(len(columns)) if any(row.cells[index].text for row in rows)]
    rows = [BulletinRow(tuple(row.cells[index] for index in kept), row.note) for row in rows]
    return BulletinSection(heading, tuple(columns[index] for index in kept), tuple(rows), tuple(sentences))
