import gzip
import struct
import tracemalloc
import zipfile

import pytest

from scorekeeper.core.archives import MAX_ZIP_MEMBERS
from scorekeeper.words import limits
from scorekeeper.words.readers.reading import ChooseMemberError
from tests.words.builders import SAMPLES, THIRTY, refusal, words, zipped


def patched(data, offset, new):
    """The zip with a field of its directory entry changed."""
    start = data.rindex(b"PK\x01\x02") + offset
    return data[:start] + new + data[start + len(new) :]


@pytest.mark.parametrize("name", ["comma.csv", "object.json", "full.kwg", "utf16.txt"])
def test_any_form_may_be_packed(name):
    data = (SAMPLES / name).read_bytes()
    assert words(gzip.compress(data)).split() == words(zipped({name: data})).split() == THIRTY


def test_folders_hidden_files_readmes_and_licences_are_ignored():
    decoys = [
        "a/",
        ".DS_Store",
        "a\\.git\\HEAD",
        "__MACOSX/x",
        "a/Read Me.txt",
        "LICENSE",
        "list_licence.pdf",
        "Thumbs.db",
    ]
    assert words(zipped(dict.fromkeys(decoys, "dog") | {"./licence/licensed.txt": "cat"})) == "CAT"


def test_a_zip_of_several_lists_asks_which():
    data = zipped({"a.txt": "cat", "README": "", "b/c.txt": "dog"})
    for member in (None, "README", "absent"):
        error = refusal(data, member=member)
        assert (type(error), error.members) == (ChooseMemberError, ["a.txt", "b/c.txt"])
    assert words(data, member="b/c.txt") == "DOG"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (zipped({}), "no word list"),
        (zipped({"README.md": "cat"}), "no word list"),
        (patched(zipped({"a": "cat"}), 8, b"\1"), "encrypted"),
        (patched(zipped({"a": "cat"}), 16, b"\0\0\0\0"), "damaged"),
        (zipped({"a": "cat"})[:-30], "damaged"),
        (gzip.compress(b"cat\ndog\n")[:-4], "damaged"),
        (zipped({"a": "cat"}, zipfile.ZIP_BZIP2), "compression method"),
        (zipped({"a.gz": gzip.compress(b"cat")}), "another archive"),
        (zipped({"a.kad": (SAMPLES / "full.kwg").read_bytes()}), ".kad"),
        (zipped(dict.fromkeys(map(str, range(MAX_ZIP_MEMBERS + 1)), "")), "more than 1,000 files"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_archive_that_cannot_be_used_is_refused(data, cause):
    assert cause in refusal(data).cause


def test_an_archive_that_unpacks_past_the_limit_is_refused_in_little_memory(monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNPACKED", 20 * 10**6)
    gigabytes, large = gzip.compress(b"cat\n" * 10**6) * 1000, zipped({"a": b"cat\n" * 6 * 10**6})
    lying = patched(large, 24, struct.pack("<I", 8))
    tracemalloc.start()
    try:
        causes = [refusal(data).cause for data in (gigabytes, large, lying)]
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert causes[:2] == ["The file unpacks to more than the limit of 20 MB."] * 2
    assert "damaged" in causes[2]
    assert peak < 8 * 10**6
