"""The English lists that come with Scorekeeper, and the notices that must go with them."""

import hashlib
import heapq
import io
import lzma
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from importlib.resources import files
from typing import NamedTuple

BUILT_IN = "built-in"
# The sha256 of the base list's sorted words in UTF-8, each ended with a line feed. Older games were judged by it alone.
BASE_CHECKSUM = "c104bb9fb26a19bd2e8e155eb89c6711f2d833404c8f9a3b277a2c7c326121ba"

_DATA = files("scorekeeper.words") / "data"
_MODIFIED = (
    "The built-in list is a modified version of ENABLE, SCOWL and Harper's dictionary. "
    "It merges ENABLE with SCOWL's words up to size 80, "
    "keeps those of 2 to 21 plain letters, adds 11 two-letter words and removes 33 abbreviations, names and fragments. "
    "It then adds newer words from Harper's dictionary, and some chosen for Scorekeeper. "
    "The school edition leaves out slurs and obscenities. "
    "The authors of those lists have not endorsed it, and it is not a tournament word list."
)
_ENABLE = (
    "The ENABLE word list was compiled by M. Cooper and Alan Beale, who released it into the public domain. "
    "They ask to be credited as its originators, and that nobody restrict its redistribution."
)


class LicenceNotice(NamedTuple):
    """A credit or a licence. Where `text` has line breaks, they are its authors' own."""

    title: str
    text: str


@dataclass(frozen=True)
class ListEdition:
    """A built-in list: the base list and the added words, less any that it leaves out."""

    name: str
    description: str
    left_out_file: str | None = None

    def _left_out(self) -> set[str]:
        return set(_read_words(self.left_out_file)) if self.left_out_file else set()

    def words(self) -> Iterator[str]:
        """Yield its words in order, in capitals, of 2 to 21 letters."""
        left_out = self._left_out()
        return (word for word in heapq.merge(base_words(), _read_words("added.txt.xz")) if word not in left_out)

    def differences(self) -> list[str]:
        """Return, in order, the words that are in either this edition or the base list but not in both."""
        return sorted(self._left_out().symmetric_difference(_read_words("added.txt.xz")))

    @cached_property
    def differences_checksum(self) -> str:
        return hashlib.sha256("".join(f"{word}\n" for word in self.differences()).encode()).hexdigest()

    @property
    def checksum(self) -> str:
        """What a game file calls this edition by."""
        return joined_checksum(BASE_CHECKSUM, self.differences_checksum)


FULL_EDITION = ListEdition(BUILT_IN, "The full edition, slurs and obscenities included")
SCHOOL_EDITION = ListEdition(
    "built-in school", "The built-in list without slurs or obscenities", "not-for-school.txt.xz"
)
EDITIONS = (FULL_EDITION, SCHOOL_EDITION)


def joined_checksum(base: str, differences: str) -> str:
    """Return the checksum of a list that is stored as some words and its differences from them, given theirs."""
    return hashlib.sha256(f"{base} {differences}".encode()).hexdigest()


def _read_words(file_name: str) -> Iterator[str]:
    with (_DATA / file_name).open("rb") as packed, io.TextIOWrapper(lzma.open(packed), "utf-8") as lines:
        yield from map(str.rstrip, lines)


def base_words() -> Iterator[str]:
    """Yield, in order, the words of ENABLE and SCOWL that every edition starts from."""
    return _read_words("english.txt.xz")


def words_by_checksum(checksum: str | None) -> Iterator[str] | None:
    """Return the words of the built-in list that a game file names, or None if it names another list."""
    if checksum == BASE_CHECKSUM:
        return base_words()
    return next((edition.words() for edition in EDITIONS if edition.checksum == checksum), None)


def notices() -> list[LicenceNotice]:
    """Return what must be shown with the list. UKACD comes first, since its terms ask for a prominent place."""
    return [
        LicenceNotice("The UK Advanced Cryptics Dictionary (UKACD)", (_DATA / "ukacd-notice.txt").read_text("utf-8")),
        LicenceNotice("This list is modified", _MODIFIED),
        LicenceNotice("ENABLE", _ENABLE),
        LicenceNotice("SCOWL", (_DATA / "scowl-notice.txt").read_text("utf-8")),
        LicenceNotice("Harper's dictionary, by Automattic Inc.", (_DATA / "harper-notice.txt").read_text("utf-8")),
    ]
