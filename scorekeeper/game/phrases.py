"""Numbers and lists in a sentence."""

from collections.abc import Iterable


def counted(number: int, thing: str) -> str:
    """`1 tile`, `3 tiles`."""
    return f"{number} {thing}{'' if number == 1 else 's'}"


def joined(items: Iterable[str]) -> str:
    """`A`, `A and B`, `A, B and C`."""
    *most, last = list(items) or [""]
    return f"{', '.join(most)} and {last}" if most else last
