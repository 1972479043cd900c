"""The limits of a backup."""

import gzip

from scorekeeper.store.backups.archive import MAX_LINE
from tests.helpers.storage import backup_from, lines_of
from tests.helpers.uploads import HEADERS, send_file, upload


def test_a_backup_past_its_limit(server):
    game = server.new_game()
    head = gzip.decompress(server.request("/backups/download", b"", HEADERS)[1]).partition(b"\n")[0]
    bomb = gzip.compress(head + b"\n") + gzip.compress(b"[" * 20_000_000) * 200
    assert "MB" in upload(server, "/backups/restore", "file", bomb)
    assert server.game(game) == game


def backup_with(server, line):
    """The server's own backup, without its words, and with one more line of rows in the table `setting`."""
    lines = lines_of(server.request("/backups/download", b"", HEADERS)[1])[:-1]
    tables = {each["table"]: at for at, each in enumerate(lines) if "table" in each}
    words_end = min([at for at in tables.values() if at > tables["word"]], default=len(lines))
    lines[tables["word"] + 1 : words_end] = []
    lines.insert(lines.index({"table": "setting", "columns": ["name", "value"]}) + 1, "HERE")
    return gzip.compress(gzip.decompress(backup_from(lines)).replace(b'"HERE"', line), 1)


def test_a_row_at_its_limit_is_restored_and_backed_up_and_one_past_it_is_refused(server):
    def row(size):
        return b'[["large","%s"]]' % (b"x" * (size - len(b'[["large",""]]\n')))

    at_limit, past_limit = backup_with(server, row(MAX_LINE)), backup_with(server, row(MAX_LINE + 1))
    assert "a row of over 32 MB" in upload(server, "/backups/restore", "file", past_limit)
    assert send_file(server, "/backups/restore", "file", at_limit)[0].headers["Location"] == "/"
    assert row(MAX_LINE) in gzip.decompress(server.request("/backups/download", b"", HEADERS)[1])


def test_a_long_line_of_millions_of_rows_is_refused_unread(server):
    line = b"[%s[0]]" % (b"[0]," * (MAX_LINE // 4 - 2))
    assert "a line holds too many rows" in upload(server, "/backups/restore", "file", backup_with(server, line))
