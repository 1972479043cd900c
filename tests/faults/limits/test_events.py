"""The limits of an event and of its files."""

import io
import json
import secrets
import zipfile
from urllib.parse import urlencode

from scorekeeper.core.ratings import MAX_GAMES
from tests.helpers.uploads import HEADERS, upload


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


def rating_list(players):
    lines = (f"{person(number)},{500 + number % 1500},AA{number + 1:06}\n" for number in range(players))
    return "".join(["Name,Rating,Member number\n", *lines]).encode()


def person(number):
    letters = "".join("abcdefghij"[int(figure)] for figure in f"{number:06}")
    return f"A{letters[:3]} Z{letters[3:]}"


def division_file(players, rounds, more=""):
    """A tsh file in which each player meets a neighbour in every round."""
    lines = []
    for index in range(players):
        opponents, scores = f" {(index ^ 1) + 1}" * rounds, f" {300 + index % 199}" * rounds
        lines.append(f"{person(index)} 1000{opponents};{scores}{more}\n")
    return "".join(lines).encode()


def import_event(server, content):
    return json.loads(upload(server, "/api/events/import", "files", content, "a.t"))


def command(server, event, **fields):
    body = {"request_id": secrets.token_hex(), "command": {"revision": event["revision"], **fields}}
    return server.call(f"/api/events/{event['id']}/commands", body)


def test_the_longest_rating_list_fills_in_the_largest_event(server):
    assert "100,000" in upload(server, "/api/rating-lists/naspa", "file", rating_list(100_001), "list.csv")
    loaded = upload(server, "/api/rating-lists/naspa", "file", rating_list(100_000), "list.csv")
    assert json.loads(loaded)["size"] == 100_000
    event = import_event(server, division_file(2_000, 2))
    matches = server.call(f"/api/events/{event['id']}/rating-list/naspa")[1]["matches"]
    assert {each["kind"] for each in matches} == {"found"}
    form = {"do": "apply", "revision": event["revision"], "list_id": json.loads(loaded)["id"]}
    form |= {f"is-{each['entrant']}": position for position, each in enumerate(matches)}
    headers = HEADERS | {"Content-Type": "application/x-www-form-urlencoded"}
    reply, _ = server.request(f"/events/{event['id']}/rating-list/naspa", urlencode(form).encode(), headers)
    assert b"Filled in 2000 players" in server.request(reply.headers["Location"], None, HEADERS)[1].replace(b",", b"")


def test_the_most_rounds_and_rulings_and_past_them(server):
    assert "100 rounds" in import_event(server, division_file(2, 101))["error"]["message"]
    penalties = "; penalty" + " -5" * 100
    assert "1,000 rulings" in import_event(server, division_file(12, 100, penalties))["error"]["message"]
    event = import_event(server, division_file(10, 100, penalties))
    division = event["divisions"][0]
    assert (len(division["rounds"]), len(division["rulings"])) == (100, 1_000)
    ruling = {"type": "warning", "entrant": division["entrants"][0]["id"], "round": 1}
    assert "1,000 rulings" in command(server, event, **ruling, reason="Late")[1]["error"]["message"]
    assert "500 characters" in command(server, event, **ruling, reason="x" * 501)[1]["error"]["message"]
    assert "100 rounds" in command(server, event, type="add-round", division=division["id"])[1]["error"]["message"]


def test_an_entry_at_its_limits_and_past_them(server):
    event = import_event(server, division_file(2, 1))
    edit = {"type": "edit-entrant", "entrant": event["divisions"][0]["entrants"][0]["id"]}
    numbers = {"rating": 4_000, "table": 9_999, "games": MAX_GAMES}
    labels = dict.fromkeys(["team", "prize_class", "member_number", "country"], "x" * 100)
    for field, most in numbers.items():
        assert f"{most:,}" in command(server, event, **edit, changes={field: most + 1})[1]["error"]["message"]
    for field, longest in labels.items():
        assert "100 characters" in command(server, event, **edit, changes={field: longest + "x"})[1]["error"]["message"]
    assert command(server, event, **edit, changes=numbers | labels)[0] == 201


def test_the_most_divisions_and_past_them(server):
    def divisions(count):
        return b"".join(b"#division D%d\n%s" % (number, division_file(2, 1)) for number in range(count))

    assert len(import_event(server, divisions(50))["divisions"]) == 50
    assert "50 divisions" in import_event(server, divisions(51))["error"]["message"]


def test_the_largest_event_is_read_paired_and_written(server):
    event = import_event(server, division_file(2_000, 30))
    address, division = f"/api/events/{event['id']}", event["divisions"][0]["id"]
    event = command(server, event, type="add-round", division=division)[1]
    body = {"request_id": "pair", "division": division, "revision": event["revision"]}
    assert len(server.call(f"{address}/pair", body)[1]["divisions"][0]["rounds"][30]["matches"]) == 1_000
    assert server.request(f"{address}/rating/naspa/file", None, HEADERS)[1].count(b"; board ") == 2_000
    assert server.request(f"{address}/bulletin.txt", None, HEADERS)[1].count(b"\n") > 3_000


def test_a_slip_and_the_prizes_at_their_limits_and_past_them(server):
    event = import_event(server, division_file(2, 1))
    division = event["divisions"][0]
    prizes = {"type": "change-division", "division": division["id"]}
    assert "2,000" in command(server, event, **prizes, prizes=[{}] * 2_001)[1]["error"]["message"]
    status, event = command(server, event, **prizes, prizes=[{"place": place} for place in range(1, 2_001)])
    assert status == 201
    assert server.request(f"/events/{event['id']}/prizes", None, HEADERS)[0].status == 200
    slip = {"type": "correct-result", "match": division["rounds"][0]["matches"][0]["id"], "reason": "Recount"}
    slip |= {"confirmed": True, "scores": [10_000, 1], "bingos": [100, 0]}
    for past, limit in (({"scores": [10_001, 1]}, "10,000"), ({"bingos": [101, 0]}, "100")):
        assert limit in command(server, event, **slip | past)[1]["error"]["message"]
    assert command(server, event, **slip)[0] == 201
