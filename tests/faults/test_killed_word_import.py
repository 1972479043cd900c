"""The server is killed in the middle of a word import, or another starts beside it."""

import itertools
import os
import signal
import sqlite3
import string
import sys
from contextlib import closing

import pytest

from tests.helpers.servers import Server
from tests.helpers.storage import eventually
from tests.helpers.uploads import HEADERS, send_file

WORDS = "\n".join(map("".join, itertools.islice(itertools.product(string.ascii_lowercase, repeat=5), 1_000_000)))


def begin_import(server):
    """Uploads a million words, and gives the address of the import's page."""
    return send_file(server, "/word-lists", "file", WORDS.encode(), "big.txt", tiles="english")[0].headers["Location"]


def has_words(folder, address):
    with closing(sqlite3.connect(folder / "scorekeeper.sqlite3", timeout=30)) as connection:
        query = "SELECT 1 FROM word WHERE source_id = ? LIMIT 1"
        return bool(connection.execute(query, [int(address.rpartition("/")[2])]).fetchone())


def test_a_killed_import_leaves_nothing_and_its_page_says_so(new_home, tmp_path):
    folder, scratch = new_home("sqlite").folder, tmp_path / "scratch"
    scratch.mkdir()
    with Server(folder, TMPDIR=str(scratch), TEMP=str(scratch)) as server:
        address = begin_import(server)
        eventually(lambda: has_words(folder, address))
        server.kill()
        assert len(list((folder / "uploads").iterdir())) == 1
        server.start()
        assert b"The import stopped before it was done" in server.request(address, None, HEADERS)[1]
        assert [*(folder / "uploads").iterdir(), *scratch.iterdir()] == []
        assert not has_words(folder, address)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot pause a process")
def test_a_start_leaves_another_servers_import_alone(new_home):
    folder = new_home("sqlite").folder
    with Server(folder, workers=1) as first:
        address = begin_import(first)
        with closing(sqlite3.connect(folder / "scorekeeper.sqlite3", timeout=30)) as connection:
            connection.execute("BEGIN IMMEDIATE")  # So that the first is not paused in the middle of a write.
            os.killpg(first.process.pid, signal.SIGSTOP)
        with Server(folder, workers=1) as second:
            assert b"<progress" in second.request(address, None, HEADERS)[1]
            assert len(list((folder / "uploads").iterdir())) == 1
            os.killpg(first.process.pid, signal.SIGCONT)
            eventually(lambda: b"1,000,000 words" in second.request(address, None, HEADERS)[1])
