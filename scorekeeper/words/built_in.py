"""The English list that comes with Scorekeeper, and the notices that must go with it."""

import io
import lzma
from collections.abc import Iterator
from importlib.resources import files
from typing import NamedTuple

BUILT_IN = "built-in"
# The sha256 of the sorted words in UTF-8, each ended with a line feed.
BUILT_IN_CHECKSUM = "c104bb9fb26a19bd2e8e155eb89c6711f2d833404c8f9a3b277a2c7c326121ba"

_DATA = files("scorekeeper.words") / "data"
_MODIFIED = (
    "The built-in list is a modified version of ENABLE and SCOWL. It merges ENABLE with SCOWL's words up to size 80, "
    "keeps those of 2 to 21 plain letters, adds 11 two-letter words and removes 33 abbreviations, names and fragments. "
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


def built_in_words() -> Iterator[str]:
    """Yield the built-in words in order, in capitals, of 2 to 21 letters."""
    with (_DATA / "english.txt.xz").open("rb") as packed, io.TextIOWrapper(lzma.open(packed), "utf-8") as lines:
        yield from map(str.rstrip, lines)


def notices() -> list[LicenceNotice]:
    """Return what must be shown with the list. UKACD comes first, since its terms ask for a prominent place."""
    return [
        LicenceNotice("The UK Advanced Cryptics Dictionary (UKACD)", (_DATA / "ukacd-notice.txt").read_text("utf-8")),
        LicenceNotice("This list is modified", _MODIFIED),
        LicenceNotice("ENABLE", _ENABLE),
        LicenceNotice("SCOWL", (_DATA / "scowl-notice.txt").read_text("utf-8")),
    ]
