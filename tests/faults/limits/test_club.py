"""The limits of the club's files and lists."""

import json
from datetime import date, timedelta
from urllib.parse import urlencode

from bs4 import BeautifulSoup

from tests.helpers.result_files import HEADINGS, with_cells
from tests.helpers.uploads import HEADERS, upload

FORM = HEADERS | {"Content-Type": "application/x-www-form-urlencoded"}


def imported(server, content):
    said = upload(server, "/api/results/import", "file", content.encode() if isinstance(content, str) else content)
    reply = json.loads(said)
    return reply["error"]["message"] if "error" in reply else reply["imported"]


def games_of_new_names(count):
    return HEADINGS + "".join(f"2024-03-05,Ann {number}x,400,Ben 0x,300\n" for number in range(count - 1))


def test_one_row_of_millions_of_empty_cells_is_refused_by_every_upload_that_takes_a_workbook(server):
    bomb = with_cells(f"<row>{'<c/>' * 4_800_000}</row>")
    assert len(bomb) < 25_000
    settings = {"name": "Spring Open", "date": "2026-03-14"}
    event = server.call("/api/events", {"settings": settings, "divisions": [{"name": "A", "plan": [{}]}]})[1]
    page = f"/events/{event['id']}"
    for path, fields in (
        ("/api/results/import", {}),
        ("/club/imports", {}),
        ("/club/players/import", {}),
        (f"{page}/players", {"do": "add", "division": str(event["divisions"][0]["id"])}),
        (f"{page}/rating-list/naspa", {"do": "load"}),
        ("/api/rating-lists/naspa", {}),
    ):
        assert "more than 16,384 cells" in upload(server, path, "file", bomb, "list.xlsx", **fields), path


def test_a_file_of_results_at_its_limits_and_past_them(server):
    assert "50 MB" in imported(server, b"x" * 50_000_001)
    assert "250,000 rows" in imported(server, "x\n" * 250_001)
    assert "250,000" not in imported(server, "x\n" * 250_000)
    assert "100 columns" in imported(server, HEADINGS + "2024-03-05,Ann,400,Ben,300" + ",x" * 96)
    assert imported(server, HEADINGS + "2024-03-05,Ann,400,Ben,300" + ",x" * 95) == 1
    assert "5,000 new names" in imported(server, games_of_new_names(5_001))
    assert imported(server, games_of_new_names(5_000)) == 4_999
    tables = "".join(f"{HEADINGS.strip()},Note {number}\n2024-03-05,Ann,400,Ben,300\n\n" for number in range(51))
    assert "50 tables" in imported(server, tables)


def test_the_longest_file_of_results_is_imported_whole(patient_server):
    nights = [date(2005, 1, 4) + timedelta(weeks=week) for week in range(1_000)]
    rows = [f"{night},Ann {table}x,{300 + table},Ben {table}x,400\n" for night in nights for table in range(250)]
    assert imported(patient_server, HEADINGS + "".join(rows[1:])) == 249_999


def save_members(server, count, groups):
    lines = [{"line": at, "name": f"Ann {at}x", "rating": 1500, "group": f"Group {at % groups}"} for at in range(count)]
    fields = {"lines": json.dumps(lines), "take": range(count), "ratings": "on"}
    return server.request("/club/players/import/save", urlencode(fields, doseq=True).encode(), FORM)


def test_a_list_of_members_at_its_limit_and_past_it(server):
    assert "2,000 names" in save_members(server, 2_001, groups=1)[1].decode()
    assert save_members(server, 2_000, groups=2_000)[0].status == 303
    assert server.request("/club/players/list.csv", None, HEADERS)[1].count(b",member,") == 2_000
    assert "20,000 rows" in upload(server, "/club/players/import", "file", b"Ann\n" * 20_001, "members.csv")


def test_the_details_of_a_typed_result_at_their_limits_and_past_them(server):
    def status(**details):
        players = [{"name": "Ann", "score": 400, **details}, {"name": "Ben", "score": 300}]
        return server.call("/api/results", {"request_id": repr(details), "date": "2024-03-05", "players": players})[0]

    assert [status(bingos=30), status(best_word="A" * 40), status(handicap=10_000)] == [201] * 3
    assert [status(bingos=31), status(best_word="A" * 41), status(handicap=10_001)] == [400] * 3


def test_a_night_with_two_thousand_here_is_seated_two_hundred_at_a_time(server):
    def post(path, **fields):
        return server.request(path, urlencode(fields, doseq=True).encode(), FORM)

    def page(path):
        return BeautifulSoup(server.request(path, None, HEADERS)[1], "html.parser")

    def playing():
        return {link["href"] for link in page("/club/tonight").select("a[href*='table=']") if "results" in link["href"]}

    assert save_members(server, 2_000, groups=1)[0].status == 303
    post("/club/tonight/begin")
    post("/club/tonight/here", here=[box["value"] for box in page("/club/tonight/here").select("[name=here]")])
    tables = max((each["value"] for each in page("/club/tonight").select("[name=tables]")), key=len)
    assert len(tables.split()) == 100
    post("/club/tonight/seat", tables=f"{tables} {tables.split()[0]}")
    assert not playing()
    post("/club/tonight/seat", tables=tables)
    assert len(playing()) == 100
