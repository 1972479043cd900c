"""Reading one player's cells in a row of results, and deciding who came where. A fault is a `FileError`."""

import re
from collections.abc import Collection, Sequence

from scorekeeper.club.imports.found import NO_DETAILS, FoundSeat
from scorekeeper.club.results import MAX_TYPED_BINGOS, ScoreDetails, finishing_places
from scorekeeper.core.errors import FileError
from scorekeeper.core.fields import MAX_POINTS
from scorekeeper.core.phrases import shortened
from scorekeeper.formats.people.cells import refuse_spreadsheet_error
from scorekeeper.formats.results import cells
from scorekeeper.formats.text_files import checked_name

_PLACE = re.compile(r"=?([1-4])(?:st|nd|rd|th|\.0?)?=?", re.IGNORECASE)


def quoted(cell: str) -> str:
    return f"“{shortened(cell, 40)}”"


def as_text(seats: Sequence[FoundSeat]) -> str:
    return ", ".join(f"{seat.name} {seat.score}" for seat in seats)


@cells.cell_cache
def read_name(text: str) -> str:
    refuse_spreadsheet_error(text, "name", 0)
    return checked_name(text, None)


def read_score(text: str, name: str) -> int:
    score = cells.number_in(text)
    if score is None:
        refuse_spreadsheet_error(text, f"score of {name}", 0)
        if cells.is_empty(text):
            raise FileError(f"{name} has no score.")
        raise FileError(f"The score of {name}, {quoted(text)}, is not a whole number.")
    if abs(score) > MAX_POINTS:
        raise FileError(f"The score of {name}, {quoted(text)}, is beyond {MAX_POINTS:,}.")
    return score


def read_place(text: str) -> int:
    """Return a place at the table, or 0 if the cell gives none."""
    found = _PLACE.fullmatch(text)
    return int(found[1]) if found else 0


@cells.cell_cache
def read_details(handicap: str, bingos: str, word: str, word_points: str) -> ScoreDetails:
    """Return what some cells say besides the score. Bingos or a word that cannot be read are left out."""
    best, points = cells.best_word(word) or ("", 0)
    count = cells.bingo_count(bingos)
    details = ScoreDetails(
        _optional_number(handicap, "handicap", MAX_POINTS),
        count if count is not None and 0 <= count <= MAX_TYPED_BINGOS else None,
        best,
        _optional_number(word_points, "best word's score", MAX_POINTS) or points,
    )
    return NO_DETAILS if details == NO_DETAILS else details


def with_handicap(seat: FoundSeat, gross: str, to_add: str) -> FoundSeat:
    """Return a seat with the handicap that its gross score shows, or with one that its score did not yet include."""
    added = _optional_number(to_add, "handicap", MAX_POINTS)
    handicap = added if cells.is_empty(gross) else seat.score - read_score(gross, seat.name)
    if not 0 <= handicap <= MAX_POINTS:
        advice = "A handicap can only add points. To go by the first of these alone, leave the other's column unused."
        raise FileError(f"{seat.name} has {seat.score} with the handicap, and {gross} without it. {advice}")
    if not handicap:
        return seat
    return seat._replace(score=seat.score + added, details=seat.details._replace(handicap=handicap))


def _optional_number(text: str, what: str, most: int) -> int:
    number = 0 if cells.is_empty(text) else cells.number_in(text)
    if number is None or not 0 <= number <= most:
        raise FileError(f"The {what} {quoted(text)} is not a whole number from 0 to {most:,}.")
    return number


def with_places(seats: Sequence[FoundSeat], winners: Collection[int] = ()) -> tuple[FoundSeat, ...]:
    """Give each seat its place: the one that the file states, if it states them all, or else by `finishing_places`."""
    stated = [seat.place for seat in seats]
    if stated == [0, 0] and not winners:  # Nearly every game is like this, and a file may have a great many.
        (name, score, _, details), (other_name, other_score, _, other_details) = seats
        first = FoundSeat(name, score, 1 + (other_score > score), details)
        return first, FoundSeat(other_name, other_score, 1 + (score > other_score), other_details)
    if min(stated) == 1:
        places = finishing_places([-place for place in stated])
    else:
        places = finishing_places([seat.score for seat in seats], winners)
    return tuple(
        [FoundSeat(seat.name, seat.score, place, seat.details) for seat, place in zip(seats, places, strict=True)]
    )
