"""Numbers, lists and names in a sentence."""

import re
from collections.abc import Iterable


def counted(number: int, thing: str) -> str:
    """`1 tile`, `3 tiles`."""
    return f"{number} {thing}{'' if number == 1 else 's'}"


def the_list(name: str) -> str:
    """A word list by its name: `the built-in list`, `the Club list`, `The Tuesday Dictionary`."""
    article = "" if re.match(r"(the|our|my)\b", name, re.IGNORECASE) else "the "
    says_what_it_is = re.search(r"(\blist|wordlist|dictionary|lexicon)\b", name, re.IGNORECASE)
    return article + name + ("" if says_what_it_is else " list")


def joined(items: Iterable[str]) -> str:
    """`A`, `A and B`, `A, B and C`."""
    *most, last = list(items) or [""]
    return f"{', '.join(most)} and {last}" if most else last


def half_points(wins: float) -> str:
    """`3`, `3½` or `½`."""
    whole, part = divmod(wins, 1)
    return f"{whole:.0f}½".lstrip("0") if part == 0.5 else f"{round(wins, 2):g}"


def signed(points: int) -> str:
    return f"{points:+}" if points else "0"
