"""The limits of a word list."""

import gzip
import io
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
