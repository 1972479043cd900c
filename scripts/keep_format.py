"""Keep what this release stores as test fixtures: python -m scripts.keep_format VERSION, from the top of the checkout.

Run it once for each release that changes a format. What it has written is never written again.
"""

import json
import lzma
import os
import sys
import tempfile
from importlib import import_module
from pathlib import Path

from scorekeeper.store.backups.making import save_backup
from scorekeeper.store.db.folder import DATABASE_FILE
from scorekeeper.store.games.search import summaries
from scorekeeper.store.opening import close_store
from scorekeeper.web import create_app


def main(version: str) -> None:
    clients, everything = import_module("tests.helpers.clients"), import_module("tests.helpers.full_installation")
    kept = Path("tests/kept") / f"format-{version}"
    kept.mkdir()
    os.environ.update(SCOREKEEPER_KEY=clients.KEY, SCOREKEEPER_DATABASE_URL="")
    with tempfile.TemporaryDirectory() as folder:
        app = create_app(folder)
        game_id = everything.fill(app)
        with app.app_context():
            with_handicaps = next(game.id for game in summaries() if any(game.handicaps))
        for name, saved_id in (("game", game_id), ("handicaps", with_handicaps)):
            saved = clients.Api(app).get(f"/api/games/{saved_id}/game.json").data
            (kept / f"{name}.scorekeeper.json").write_bytes(saved)
        (kept / "replies.json").write_text(json.dumps(everything.replies(app), ensure_ascii=False) + "\n", "utf-8")
        with app.app_context():
            save_backup(kept / "backup.skbackup")
        close_store(app)
        (kept / f"{DATABASE_FILE}.xz").write_bytes(lzma.compress((Path(folder) / DATABASE_FILE).read_bytes()))


if __name__ == "__main__":
    main(sys.argv[1])
