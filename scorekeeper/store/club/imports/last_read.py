"""Keeping what was read for the latest preview, so that saving that file need not read it again."""

import hashlib
from collections.abc import Hashable

from scorekeeper.formats.results.reading import FoundResults

_kept: dict[Hashable, FoundResults] = {}  # One at most: a large file takes tens of megabytes.


def reading_key(data: bytes, *all_else_that_decides: Hashable) -> Hashable:
    return hashlib.sha256(data).digest(), all_else_that_decides


def keep_reading(key: Hashable, found: FoundResults) -> None:
    forget_reading()
    _kept[key] = found


def take_reading(key: Hashable) -> FoundResults | None:
    """Return what is kept under this key, if anything is, and keep nothing any longer."""
    found = _kept.get(key)
    forget_reading()
    return found


def forget_reading() -> None:
    _kept.clear()
