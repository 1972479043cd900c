"""The limits of a game and of its files."""

import io
import json

from werkzeug.datastructures import FileStorage, MultiDict
from werkzeug.test import encode_multipart

from tests.helpers.uploads import HEADERS, upload

PASS = {"type": "pass"}
GCG = b"#player1 Ann Ann\n#player2 Ben Ben\n#title Game %d\n>Ann: HORN 8F HORN +14 14\n"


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


def test_a_game_of_two_thousand_entries_takes_only_its_ending_and_still_shows_prints_and_reads_back(server):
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
    assert (status, game["seq"], server.send(game, PASS)[0]) == (201, 2000, 400)
    for kind, more in (("resign", {"seat": 0}), ("undo", {}), ("resign", {"seat": 1}), ("sign", {})):
        status, game = server.send(game, {"type": kind, **more})
        assert status == 201, game
    assert (game["seq"], game["winners"], game["signed"]) == (2004, [0], True)
    game_file = server.request("/api/games/long/game.json", None, HEADERS)[1]
    assert "This game was here already" in upload(server, "/games/import", "files", game_file)
    backup = server.request("/backups/download", b"", HEADERS)[1]
    later = server.new_game()
    upload(server, "/backups/restore", "file", backup)
    assert (server.call(f"/api/games/{later['id']}")[0], server.game(game)) == (404, game)
    for path in ("/games/long", "/api/games/long/sheet.pdf", "/api/games/long/game.json"):
        assert server.request(path, None, HEADERS)[0].status == 200


def test_a_game_of_hundreds_of_challenges_each_followed_by_an_early_correction_opens_and_is_corrected(server):
    play = {"type": "play", "at": "8F", "word": "HORX", "laid": ["F8 H", "G8 O", "H8 R", "I8 X"]}
    mend = {"type": "correct", "from": 0, "to": 1, "with": [adjust(2)]}
    entries = [adjust()]
    for turn in range(666):
        entries += [play, {"type": "challenge", "by": 1 - turn % 2, "verdict": "invalid"}, mend]
    saved = json.loads(server.request(f"/api/games/{server.new_game()['id']}/game.json", None, HEADERS)[1])
    saved |= {"id": "mended", "journal": [{"seq": seq, "action": each} for seq, each in enumerate(entries, 1)]}
    assert "1 game imported" in upload(server, "/games/import", "files", json.dumps(saved).encode())
    status, game = server.send(server.game({"id": "mended"}), mend | {"with": [adjust(3)]})
    assert (status, game["seq"], game["scores"]) == (201, 2000, [3, 0])


def page_after_importing(server, contents):
    files = [FileStorage(io.BytesIO(content), f"game {number}") for number, content in enumerate(contents)]
    boundary, body = encode_multipart(MultiDict({"files": files}))
    headers = HEADERS | {"Content-Type": f'multipart/form-data; boundary="{boundary}"'}
    return server.request("/games/import", body, headers)[1].decode()


def test_an_import_takes_nine_hundred_files_and_no_more(server):
    files = [GCG % number for number in range(901)]
    assert "Choose from 1 to 900 files" in page_after_importing(server, files)
    assert "900 games imported" in page_after_importing(server, files[:900])


def test_an_import_takes_thirty_megabytes_of_full_games(patient_server):
    server = patient_server
    saved = json.loads(server.request(f"/api/games/{server.new_game()['id']}/game.json", None, HEADERS)[1])
    saved["journal"] = [{"seq": seq, "action": adjust(1, "n" * 66)} for seq in range(1, 2001)]
    files = [json.dumps(saved | {"id": f"game-{number}"}).encode() for number in range(100)]
    assert 29_000_000 < sum(map(len, files)) < 30_000_000
    assert "100 games imported" in page_after_importing(server, files)
    assert server.game({"id": "game-99"})["scores"] == [2000, 0]


def test_game_files_past_their_limits(server):
    def said(content):
        return upload(server, "/games/import", "files", content)

    players = b"#player1 Ann Ann\n#player2 Ben Ben\n"
    assert "8 MB" in said(players + b" " * 8_000_000)
    assert "30 MB" in said(b" " * 30_000_001)
    assert "2,000" in said(players + b">Ann: A - +0 0\n>Ben: A - +0 0\n" * 1001)
    assert "refused" in said(b'{"a":' * 1_000_000)
