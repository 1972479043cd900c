"""A folder of photographs of real boards, with the right reading of each in its `expected.json`."""

import json
from pathlib import Path
from typing import NamedTuple

from scorekeeper.photo.sighting import unaccented


class LabelledPhoto(NamedTuple):
    file: Path
    tiles: str
    board: list[str]
    before: list[list[str]]  # Boards from which one play leads to this one.


def labelled_photographs(folder: Path) -> list[LabelledPhoto]:
    rows = json.loads((folder / "expected.json").read_text("utf-8"))
    return [LabelledPhoto(folder / row["photo"], row["tiles"], row["board"], row["before"]) for row in rows]


def as_labelled(rows: list[str]) -> str:
    """Return a board's squares as the labels have them: with no accents, and with `?` for any blank."""
    return "".join("?" if square.islower() else unaccented(square) for square in "".join(rows))
