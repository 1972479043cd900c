"""Numbers, lists and names as they are written in a sentence. Refusals need these as well as `wording` does."""

import re
from collections.abc import Iterable


def counted(number: int, thing: str) -> str:
    """Return a number with its noun: `1 tile`, `1,200 rows`, `3 new people`."""
    plural = thing.replace("person", "people") if thing.endswith("person") else f"{thing}s"
    return f"{number:,} {thing if number == 1 else plural}"


def file_size(size: int) -> str:
    """Return a limit in bytes as the manual gives it: `200 kB`, `65,536 bytes`, or whole megabytes, rounded down."""
    if size >= 1_000_000:
        return f"{size // 1_000_000:,} MB"
    return f"{size:,} bytes" if size % 1_000 else f"{size // 1_000} kB"


def joined(items: Iterable[str]) -> str:
    """Return the items as a list in a sentence: `A`, `A and B`, `A, B and C`."""
    *most, last = list(items) or [""]
    return f"{', '.join(most)} and {last}" if most else last


def signed(points: float) -> str:
    """Return points with their sign, to one decimal place at most: `+35`, `-12.5` or `0`."""
    return f"{points:+.1f}".removesuffix(".0") if points else "0"


def half_points(wins: float) -> str:
    """Return a number of wins, in which a tie counts as a half: `3`, `3½` or `½`."""
    whole, fraction = divmod(wins, 1)
    return f"{whole:.0f}½".lstrip("0") if fraction == 0.5 else f"{round(wins, 2):g}"


def the_list(name: str) -> str:
    """Return a word list's name as it reads in a sentence: `the Club list`, but `The Tuesday Dictionary`."""
    has_article = re.match(r"(the|our|my)\b", name, re.IGNORECASE)
    says_what_it_is = re.search(r"(\blist|wordlist|dictionary|lexicon)\b", name, re.IGNORECASE)
    return ("" if has_article else "the ") + name + ("" if says_what_it_is else " list")


def shortened(text: str, most: int) -> str:
    """Return the text in at most so many characters, ending in `…` if it had to be cut."""
    return text if len(text) <= most else text[: most - 1] + "…"


def ordinal(number: int) -> str:
    """Return a place as it is written: `1st`, `12th`, `23rd`."""
    suffix = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{suffix}"
