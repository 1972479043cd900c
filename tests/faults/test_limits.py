"""Every stated limit, at its edge and past it, on a real server whose memory and processor time are capped."""

import gzip
import io
import json
import sys
import time
import zipfile

import pytest
from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from tests.helpers.paths import ROOT
from tests.helpers.servers import KEY, Server

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the caps need Linux")

MEMORY = 600_000_000
SECONDS = 60
HEADERS = {"Authorization": f"Bearer {KEY}"}
PASS = {"type": "pass"}


@pytest.fixture
def server(new_home):
    import resource

    with Server(new_home("sqlite").folder) as running:
        resource.prlimit(running.process.pid, resource.RLIMIT_DATA, (MEMORY, MEMORY))
        resource.prlimit(running.process.pid, resource.RLIMIT_CPU, (SECONDS, SECONDS))
        yield running
        assert running.call("/api/health")[0] == 200
        assert "Traceback" not in running.output()


def adjust(points=1, note=""):
    return {"type": "adjust", "seat": 0, "points": points, "note": note}


def test_the_limits_of_the_json_routes(server):
    def entered(action, request_id=""):
        return server.send(server.new_game(), action, request_id)[0]

    def named(name):
        return server.call("/api/games", {"rules": "classic", "seats": [{"names": [name]}, {"names": ["Ben"]}]})[0]

    def judged(size):
        body = json.dumps({"words": ["HORN"]}).ljust(size).encode()
        return server.request("/api/judge", body, HEADERS)[0].status

    assert [entered(PASS, "r" * length) for length in (128, 129)] == [201, 400]
    assert [named("é" * length) for length in (100, 101)] == [201, 400]
    assert [entered(adjust(note="é" * length)) for length in (500, 501)] == [201, 400]
    assert [entered(adjust(points)) for points in (10_000, -10_000, 10_001, -10_001)] == [201, 201, 400, 400]
    assert [judged(size) for size in (65_536, 65_537, 20_000_000)] == [200, 413, 413]


def test_a_game_of_two_thousand_entries_takes_no_more_and_still_shows_and_prints(server):
    game = server.new_game()
    server.send(
        game, {"type": "correct", "from": 0, "to": 0, "with": [{"type": "adjust", "seat": 0, "points": 1}] * 1300}
    )
    game = server.game(game)
    assert server.send(game, {"type": "correct", "from": 0, "to": 0, "with": [PASS] * 701})[0] == 400
    saved = json.loads(server.request(f"/api/games/{server.new_game()['id']}/game.json", None, HEADERS)[1])
    saved |= {"id": "long", "journal": [{"seq": seq, "action": adjust(0, "é" * 500)} for seq in range(1, 2000)]}
    assert "1 game imported" in upload(server, "/games/import", "files", json.dumps(saved, ensure_ascii=False).encode())
    status, game = server.send(server.game({"id": "long"}), PASS)
    assert (status, game["seq"], server.send(game, {"type": "undo"})[0]) == (201, 2000, 400)
    for path in ("/games/long", "/api/games/long/sheet.pdf", "/api/games/long/game.json"):
        assert server.request(path, None, HEADERS)[0].status == 200


def upload(server, path, field, content, name="upload", **fields):
    """Return the page that follows an upload, once it has stopped changing."""
    boundary, body = encode_multipart({field: FileStorage(io.BytesIO(content), name), **fields})
    reply, page = server.request(path, body, HEADERS | {"Content-Type": f'multipart/form-data; boundary="{boundary}"'})
    address = reply.headers["Location"]
    while address and b"<progress" in (page := server.request(address, None, HEADERS)[1]):
        time.sleep(0.1)
    return page.decode()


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


def test_game_files_past_their_limits(server):
    def said(content):
        return upload(server, "/games/import", "files", content)

    players = b"#player1 Ann Ann\n#player2 Ben Ben\n"
    assert "8 MB" in said(players + b" " * 8_000_000)
    assert "30 MB" in said(b" " * 30_000_001)
    assert "2,000" in said(players + b">Ann: A - +0 0\n>Ben: A - +0 0\n" * 1001)
    assert "refused" in said(b'{"a":' * 1_000_000)


def test_rosters_and_result_files_past_their_limits(server):
    assert "MB" in upload(server, "/club/players/import", "file", b"Ann\n" * 1_300_000, "members.csv")
    assert "MB" in upload(server, "/api/events/import", "files", b"Ann 1; 2\n" * 600_000, "a.t")
    assert "2,000" in upload(
        server, "/api/events/import", "files", b"".join(b"P%dx 0 ;\n" % n for n in range(2001)), "a.t"
    )
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as workbook:
        workbook.writestr("xl/workbook.xml", b" " * 300_000_000)
    assert "20 MB" in upload(server, "/club/players/import", "file", packed.getvalue(), "members.xlsx")


def test_a_backup_past_its_limit(server):
    game = server.new_game()
    head = gzip.decompress(server.request("/backups/download", b"", HEADERS)[1]).partition(b"\n")[0]
    bomb = gzip.compress(head + b"\n") + gzip.compress(b"[" * 20_000_000) * 200
    assert "MB" in upload(server, "/backups/restore", "file", bomb)
    assert server.game(game) == game
