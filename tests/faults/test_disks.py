"""A disk that fills, and one that is pulled out."""

import shutil
import subprocess
from pathlib import Path
from urllib.parse import urlencode

import pytest

from tests.helpers.servers import KEY, Server
from tests.helpers.storage import ADJUST, eventually, lines_of, run

DIRECTOR = {"Authorization": f"Bearer {KEY}", "Content-Type": "application/x-www-form-urlencoded"}


def page(server, path, **form):
    """Return the status and text of one of the director's pages. With a form it is a POST."""
    reply, body = server.request(path, urlencode(form).encode() if form else None, DIRECTOR)
    return reply.status, body.decode(errors="replace")


def until_refused(server, game):
    """Enter turns until the disk is full, check the refusal, and return the game as it was last stored."""
    while (sent := server.send(game, ADJUST, f"turn {game['seq']}"))[0] == 201:
        game = sent[1]
    assert sent[0] == 503
    assert sent[1]["error"]["message"].startswith("Not saved: the server's disk is full")
    assert server.game(game) == game
    assert page(server, "/")[0] == 200
    return game


def check_play_goes_on(server, game):
    status, game = server.send(game, ADJUST, f"turn {game['seq']}")
    assert (status, game["scores"][0]) == (201, game["seq"])
    assert "All is well" in page(server, "/backups/verify")[1]
    assert "Traceback" not in server.output()


@pytest.mark.parametrize("database", ["sqlite"])
def test_when_files_cannot_grow_a_turn_is_refused_and_later_stored(home):
    resource = pytest.importorskip("resource")
    if not hasattr(resource, "prlimit"):
        pytest.skip("Only Linux can limit a running process.")
    with Server(home.folder) as server:

        def limit(size):
            resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

        game = server.new_game()
        limit(300_000)
        game = until_refused(server, game)
        limit(resource.RLIM_INFINITY)
        check_play_goes_on(server, game)


@pytest.mark.parametrize("database", ["sqlite"])
def test_on_a_full_disk_a_turn_is_refused_and_a_backup_can_still_be_downloaded(home, tmp_path):
    """The server gets a small disk of its own, which no other process sees and which goes when it does."""
    (disk := tmp_path / "disk").mkdir()
    script = 'mount -t tmpfs -o size=16m small "$0" && cp -r "$1"/. "$0" && shift && exec "$@"'
    on_a_small_disk = ["unshare", "--map-root-user", "--mount", "sh", "-c", script, str(disk), str(home.folder)]
    if not shutil.which("unshare") or subprocess.run([*on_a_small_disk, "true"], capture_output=True).returncode:
        pytest.skip("This system gives a process no disks of its own.")
    server = Server(disk)
    server.command = [*on_a_small_disk, *server.command]
    with server:
        game = server.new_game()
        filler = Path(f"/proc/{server.process.pid}/root{disk}/filler")
        with pytest.raises(OSError, match="No space"):
            filler.write_bytes(bytes(16 << 20))
        game = until_refused(server, game)
        assert game["id"] in str(lines_of(server.request("/backups/download", b"", DIRECTOR)[1]))
        filler.unlink()
        check_play_goes_on(server, game)


def test_a_stick_that_is_pulled_out_is_reported_and_never_replaced_by_its_empty_folder(home, new_home, tmp_path):
    (stick := tmp_path / "stick").mkdir()
    server = Server(home.folder, home.url)
    hurried = (
        "from scorekeeper.store.backups import copies; copies.REST_FACTOR = 0; "
        "copies.DELAY_SECONDS = copies.GAP_SECONDS = copies.RETRY_SECONDS = 0.05"
    )
    server.command[1:3] = ["-c", f"{hurried}; from scorekeeper.cli import main; main()"]
    with server:
        assert page(server, "/backups", folder=stick)[0] == 303
        pocket = stick.rename(tmp_path / "pocket")
        game = server.new_game()
        eventually(lambda: "Automatic copies have stopped" in server.output())
        assert "Automatic copies have stopped" in page(server, "/")[1]
        assert f"The folder {stick} has gone" in page(server, "/backups")[1]
        assert not stick.exists()

        stick.mkdir()  # The place where it was mounted, which is on another disk.
        status, game = server.send(game, ADJUST)
        assert (status, server.stop(), list(stick.iterdir())) == (201, 0, [])

        server.start()
        assert "has gone" in page(server, "/backups")[1]
        before = {path.name for path in pocket.iterdir()}
        stick.rmdir()
        pocket.rename(stick)
        eventually(lambda: {path.name for path in stick.glob("*.skbackup")} - before)
        eventually(lambda: "have stopped" not in page(server, "/")[1])

    other = new_home("sqlite", started=False)
    assert run(other, "restore", max(stick.glob("*.skbackup"))).exit_code == 0
    with Server(other.folder) as server:
        assert server.game(game) == game
