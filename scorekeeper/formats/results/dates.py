"""Dates as spreadsheets and people write them, and whether a file puts the day or the month first."""

import re
from collections.abc import Iterable, Mapping
from datetime import date, timedelta
from typing import Literal, NamedTuple

from scorekeeper.club.imports.found import RowPlace
from scorekeeper.core.errors import FileError
from scorekeeper.formats.results.cells import cell_cache
from scorekeeper.formats.spreadsheet.reading import USUAL_EPOCH

DateOrder = Literal["dmy", "mdy"]
ORDER_WORDS: dict[DateOrder, str] = {"dmy": "the day first", "mdy": "the month first"}

_MONTHS = "january february march april may june july august september october november december"
_MONTH_NUMBERS = {name[:n]: number for number, name in enumerate(_MONTHS.split(), 1) for n in (3, 4, len(name))}
_WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_WEEKDAY = re.compile(r"\b(mon|tue|wed|thu|fri|sat|sun)(?:s|r|rs)?(?:day|nesday|urday)?\b")
_TIME = re.compile(
    r"(?:(?:(?<=\d)t|(?<![\d:]))(\d{1,2})[:h](\d\d)(?::(\d\d)(?:[.,]\d+)?)? ?(?:([ap])\.?m\b\.?)?"
    r"|(?:^| )(\d{1,2})(?:\.(\d\d))? ?([ap])\.?m\b\.?)"
    r"(?: ?(?:z|utc|gmt|[a-z]{1,2}[sde]t)\b)?(?: ?[+-]\d\d?(?::?\d\d)?$)?"
)
_SERIAL = re.compile(r"([1-7]\d),?(\d{3})(?:[.,](\d+))?")
_COMPACT = re.compile(r"((?:19|20)\d\d)(\d\d)(\d\d)")
_FILLER = re.compile(r"(?<=\d)(?:st|nd|rd|th)\b|\b(?:of|the|at)\b|[年月日]")
_DATE_IN_TEXT = re.compile(
    r"\b\d{1,4}[-/.]\d{1,2}[-/.]\d{2,4}\b|\b\d{1,2}(?:st|nd|rd|th)?[ -](?:of )?[a-z]{3,9}\.?,?[ -]\d{2,4}\b"
    r"|\b[a-z]{3,9}\.? \d{1,2}(?:st|nd|rd|th)?,? \d{4}\b",
    re.IGNORECASE,
)
# A date beside one of these is about something else than the games under it.
REMARK = re.compile(
    r"\b(updated?|printed|exported|generated|created|revised|as (of|at)|next|founded|established|due)\b", re.IGNORECASE
)
_SPAN = re.compile(r"\b(since|until|to)\b", re.IGNORECASE)
_NIGHT_WORDS = re.compile(
    r"\b(club|night|evening|meeting|session|week|round|scrabble|games?|results?|scores?|date|played|for|of|on)\b"
)
_STATED_ORDER = re.compile(r"\b([dm])\1?[-/.][dm]{1,2}[-/.]y+\b", re.IGNORECASE)
_LONGEST_DATE = 60
_LAST_YEAR_OF_THE_2000S = 68  # As POSIX reads a year of two digits.


class WrittenDate(NamedTuple):
    """The day that a cell means if the day is first, and if the month is first. Either may be None, but not both."""

    dmy: str | None
    mdy: str | None
    seconds: int | None = None  # The time of day.

    @property
    def is_ambiguous(self) -> bool:
        return bool(self.dmy and self.mdy and self.dmy != self.mdy)

    def day(self, order: DateOrder) -> str | None:
        return self.dmy if order == "dmy" else self.mdy


class DateExample(NamedTuple):
    place: RowPlace
    text: str


@cell_cache
def read_date(text: str, epoch: date = USUAL_EPOCH) -> WrittenDate | None:
    """Return the date in a cell, or None if it lacks a day, a month or a year. Serial numbers count from `epoch`."""
    if len(text) > _LONGEST_DATE:
        return None
    if serial := _SERIAL.fullmatch(text):
        day = (epoch + timedelta(int(serial[1] + serial[2]))).isoformat()
        return WrittenDate(day, day, round(float(f"0.{serial[3]}") * 86_400) if serial[3] else None)
    text = text.lower()
    seconds = time_of_day(text)
    weekday = _WEEKDAY.search(text)
    text = _FILLER.sub(" ", _WEEKDAY.sub(" ", _TIME.sub(" ", text)))
    compact = _COMPACT.fullmatch(text.strip())
    dmy, mdy = _both_readings(list(compact.groups()) if compact else re.findall(r"[0-9]+|[^\W\d_]+", text))
    if weekday and dmy and mdy:
        fits = [day if day.weekday() == _WEEKDAYS.index(weekday[1]) else None for day in (dmy, mdy)]
        dmy, mdy = fits if any(fits) else (dmy, mdy)
    if not dmy and not mdy:
        return None
    return WrittenDate(dmy.isoformat() if dmy else None, mdy.isoformat() if mdy else None, seconds)


@cell_cache
def time_of_day(text: str) -> int | None:
    """Return the time in a cell as seconds since midnight, or None if it has none."""
    found = _TIME.search(text[:_LONGEST_DATE].lower())
    if not found:
        return None
    hour, minute, half = int(found[1] or found[5]), int(found[2] or found[6] or 0), found[4] or found[7]
    if half:
        hour = hour % 12 + (12 if half == "p" else 0)
    return (hour * 60 + minute) * 60 + int(found[3] or 0)


def _both_readings(parts: list[str]) -> tuple[date | None, date | None]:
    if len(parts) != 3:
        return None, None
    numbers = [part for part in parts if part.isascii() and part.isdigit()]
    months = [_MONTH_NUMBERS[part] for part in parts if part in _MONTH_NUMBERS]
    if len(numbers) == 2 and months:
        day, year = numbers[::-1] if len(numbers[0]) == 4 else numbers
        only = _date(year, months[0], int(day))
        return only, only
    if len(numbers) != 3:
        return None, None
    first, second, last = numbers
    if len(first) == 4:
        only = _date(first, int(second), int(last))
        return only, only
    return _date(last, int(second), int(first)), _date(last, int(first), int(second))


def _date(year: str, month: int, day: int) -> date | None:
    if len(year) == 2:
        year = ("20" if int(year) <= _LAST_YEAR_OF_THE_2000S else "19") + year
    try:
        return date(int(year), month, day) if len(year) == 4 else None
    except (ValueError, OverflowError):
        return None


def date_within(title: str) -> str:
    """Return the one date in a title such as `Club night, 5 March 2024`, or else an empty text."""
    if read_date(title):
        return title
    dates = [found for found in _DATE_IN_TEXT.findall(title[:200]) if read_date(found)]
    return dates[0] if len(dates) == 1 and not REMARK.search(title) and not _SPAN.search(title) else ""


def names_a_night(title: str) -> bool:
    """Say whether a title that has a date says no more than `Club night` or `Week 2` does."""
    rest = title.replace(date_within(title), " ").lower()
    return not any(map(str.isalpha, _NIGHT_WORDS.sub("", _WEEKDAY.sub("", _TIME.sub("", rest)))))


def headed_order(headings: Iterable[str]) -> DateOrder | None:
    """Return the order that headings such as `Date (dd/mm/yy)` state, if they agree."""
    stated = {found[1].lower() for heading in headings if (found := _STATED_ORDER.search(heading))}
    return "dmy" if stated == {"d"} else "mdy" if stated == {"m"} else None


def swapped_example(examples: Mapping[WrittenDate, DateExample]) -> DateExample | None:
    """Return a date that a spreadsheet may have turned round, having taken 05/03 for May and left 19/03 as text."""
    converted = {str(written.dmy): example for written, example in examples.items() if written.dmy == written.mdy}
    left = [written for written in examples if written.dmy != written.mdy]
    if not left or any(written.is_ambiguous for written in left) or any(int(day[8:]) > 12 for day in converted):
        return None
    return next((example for day, example in converted.items() if day[5:7] != day[8:] and day in example.text), None)


def shown_order(examples: Mapping[WrittenDate, DateExample]) -> DateOrder | None:
    """Return the order that some date of a file can only be in, or None. Refuse a file that shows both."""
    day_first = next((example for written, example in examples.items() if not written.mdy), None)
    month_first = next((example for written, example in examples.items() if not written.dmy), None)
    if day_first and month_first:
        raise FileError(
            f"The dates are in two orders: {day_first.text} ({day_first.place}) has the day first, and "
            f"{month_first.text} ({month_first.place}) has the month first. Write them all one way."
        )
    return "dmy" if day_first else "mdy" if month_first else None
