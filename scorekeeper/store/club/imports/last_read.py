"""Keeping what was read for the latest preview for a while, so that saving that file need not read it again."""

import hashlib
import time
from collections.abc import Hashable
from typing import NamedTuple

from scorekeeper.formats.results.reading import FoundResults

KEPT_SECONDS = 300


class _Reading(NamedTuple):
    found: FoundResults
    read_at: float


_kept: dict[Hashable, _Reading] = {}  # One at most: a large file takes tens of megabytes.


def reading_key(data: bytes, *all_else_that_decides: Hashable) -> Hashable:
    return hashlib.sha256(data).digest(), all_else_that_decides


def keep_reading(key: Hashable, found: FoundResults) -> None:
    forget_reading()
    _kept[key] = _Reading(found, time.monotonic())


def take_reading(key: Hashable) -> FoundResults | None:
    """Return what is kept under this key, if anything is, and keep nothing any longer."""
    reading = _kept.get(key)
    forget_reading()
    return reading.found if reading else None


def forget_reading() -> None:
    _kept.clear()


def forget_abandoned_reading() -> None:
    """Free the memory of a preview that has been left unanswered. Its file can still be saved, only more slowly."""
    if any(time.monotonic() - reading.read_at >= KEPT_SECONDS for reading in list(_kept.values())):
        forget_reading()
