"""The limits of a game and of its files."""

import json

from tests.helpers.uploads import HEADERS, upload

PASS = {"type": "pass"}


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


def test_game_files_past_their_limits(server):
    def said(content):
        return upload(server, "/games/import", "files", content)

    players = b"#player1 Ann Ann\n#player2 Ben Ben\n"
    assert "8 MB" in said(players + b" " * 8_000_000)
    assert "30 MB" in said(b" " * 30_000_001)
    assert "2,000" in said(players + b">Ann: A - +0 0\n>Ben: A - +0 0\n" * 1001)
    assert "refused" in said(b'{"a":' * 1_000_000)
