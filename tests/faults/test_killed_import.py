"""A server that is killed while it saves an import of results."""

from concurrent.futures import ThreadPoolExecutor

from sqlalchemy import func, select

from scorekeeper.store.backups.making import save_backup
from scorekeeper.store.db.database import reading, writing
from scorekeeper.store.schema.club import club_result, player_game
from scorekeeper.store.schema.games import player
from tests.helpers.result_files import HEADINGS
from tests.helpers.servers import Server
from tests.helpers.storage import eventually, run
from tests.helpers.uploads import HEADERS, send_file, settled_page

RESULTS = 8_000
FILE = HEADINGS + "".join(f"2024-03-{1 + at % 28:02},Ann,{at % 500},Ben {at // 500}x,600\n" for at in range(RESULTS))


def row_counts(connection):
    return [connection.scalar(select(func.count()).select_from(each)) for each in (club_result, player_game, player)]


def test_a_killed_import_is_absent_for_readers_and_in_a_backup_and_leaves_nothing_behind(
    home, store, api, new_home, tmp_path
):
    def kill_if_partway():
        with writing() as connection:  # The server cannot take its next step meanwhile.
            if stored := row_counts(connection)[0]:
                server.kill()
            return stored

    with Server(home.folder, home.url) as server:
        page = send_file(server, "/club/imports", "file", FILE.encode())[0].headers["Location"]
        settled_page(server, page)
        form = HEADERS | {"Content-Type": "application/x-www-form-urlencoded"}
        with ThreadPoolExecutor() as pool:
            pool.submit(server.request, page, b"save=yes", form)
            assert eventually(kill_if_partway) < RESULTS
        assert list((home.folder / "uploads").iterdir())

        assert api.get("/api/ladder").json == {"players": []}
        assert [len(api.get(path).text.splitlines()) for path in ("/games.csv", "/club/players/list.csv")] == [1, 1]
        assert run(home, "verify").exit_code == 0
        elsewhere = new_home("sqlite", started=False)
        assert run(elsewhere, "restore", save_backup(tmp_path)).exit_code == 0
        with Server(elsewhere.folder) as restored:
            assert restored.call("/api/ladder") == (200, {"players": []})

        server.start()
        assert not list((home.folder / "uploads").iterdir())
        with reading() as connection:
            assert row_counts(connection) == [0, 0, 0]
