"""The limits of a word list."""

import gzip
import io
import itertools
import string
import zipfile

import pytest

from tests.helpers.paths import ROOT
from tests.helpers.uploads import upload


@pytest.fixture(scope="module")
def gigabytes():
    """Two gigabytes of one line, over and over, as gzip and as a zip's only file."""
    block = b"horn\n" * 4_000_000
    packed = io.BytesIO()
    with (
        zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("words.txt", "w", force_zip64=True) as member,
    ):
        for _ in range(100):
            member.write(block)
    return {"gzip": gzip.compress(block) * 100, "zip": packed.getvalue()}


def test_word_lists_past_their_limits(server, gigabytes):
    def said(content):
        return upload(server, "/word-lists", "file", content, name="words", tiles="english")

    assert all("100 MB" in said(content) for content in (*gigabytes.values(), b"horn\n" * 20_100_000))
    assert "5,000,000 words" in said(b"ox\n" * 5_000_001)
    assert "loop" in said((ROOT / "tests/words/samples/refuse-loop.kwg").read_bytes())


def test_five_thousand_words_can_be_added_and_banned_and_no_more(pages):
    words = list(map("".join, itertools.product(string.ascii_uppercase, repeat=3)))
    form = "/word-lists/own-words?name=built-in"
    pages.open(form).press("Save", added=" ".join(words[:5_000]), banned=" ".join(words[-5_000:]))
    assert "5,000 added, 5,000 banned" in pages.text
    assert "At most 5,000 words" in pages.open(form).press("Save", added=" ".join(words[:5_001])).text


def test_a_list_of_the_longest_definitions_is_read_in_little_memory(server):
    words = map("".join, itertools.product(string.ascii_uppercase, repeat=3))
    content = "".join(f"{word}\t{'a long tale ' * 8_300}\n" for word in itertools.islice(words, 1_000)).encode()
    assert "1,000 with a definition" in upload(server, "/word-lists", "file", content, name="words", tiles="english")
