"""The limits of a backup."""

import gzip

from tests.helpers.uploads import HEADERS, upload


def test_a_backup_past_its_limit(server):
    game = server.new_game()
    head = gzip.decompress(server.request("/backups/download", b"", HEADERS)[1]).partition(b"\n")[0]
    bomb = gzip.compress(head + b"\n") + gzip.compress(b"[" * 20_000_000) * 200
    assert "MB" in upload(server, "/backups/restore", "file", bomb)
    assert server.game(game) == game
