"""The ladder and a night's report as a web page and as plain text."""

import pytest
from bs4 import BeautifulSoup

from scorekeeper.club.ladder import Season
from scorekeeper.store.club.seasons import save_season
from tests.helpers.club import hand_in
from tests.helpers.handicaps import rate
from tests.helpers.histories import send_result

ODD = "<img src=x> & Zoë"
DAY = "2026-01-05"


@pytest.fixture
def night(app, api):
    with app.app_context():
        rate(Ann=1260, Ben=1200)
        save_season(Season("", "Winter", "2026-01-01", "2026-01-31"))
        hand_in(DAY, **{"Ann": 300, "Ben": 250, ODD: 200})
    ben = {"handicap": 6, "best_word": "QUIXOTIC", "best_word_points": 131}
    send_result(api, ("Ann", 403), ("Ben", 406, ben), date=DAY)
    return api.link("viewer")


def test_a_nights_report_reads_as_sentences_in_a_chat(night):
    assert night.get(f"/club/nights/{DAY}/report.txt?ladder=no").text.splitlines() == [
        "Club night, 5 January 2026",
        "3 players and 2 games.",
        "",
        "The night's standings",
        "1. Ben: 1.5–0.5, +3, rating 1220 (+20)",
        "2. Ann: 1–1, +72, rating 1260 (0)",
        f"3. {ODD}: 0–1, -75, rating 1180 (-20)",
        "",
        "Best of the night",
        "Highest game: Ann, 403",
        "Highest at a table of three: Ann, 300",
        "Highest play: Ben (QUIXOTIC), 131",
        "These figures leave out the handicaps.",
        "",
        "Games",
        f"Ann 300–250–200 Ben and {ODD}",
        "Ben 406–403 Ann. Includes the handicap: Ben 6",
    ]
    assert "The ladder after this night\n1. Ben" in night.get(f"/club/nights/{DAY}/report.txt").text


def test_the_ladder_names_its_season_and_its_rule(night):
    lines = night.get("/club/ladder.txt").text.splitlines()
    assert lines[:2] == ["Club ladder", "Winter, 1 January 2026 to 31 January 2026"]
    assert lines[4:6] == ["1. Ben: 1.5–0.5, +3, rating 1220", "2. Ann: 1–1, +72, rating 1260"]
    assert lines[-1] == "Ranked by most wins, then fewest losses, then spread."


@pytest.mark.parametrize("path", ["/club/ladder.html", f"/club/nights/{DAY}/report.html"])
def test_the_web_page_needs_no_other_file_and_keeps_names_as_text(night, path):
    reply = night.get(path)
    page = BeautifulSoup(reply.text, "html.parser")
    assert reply.headers["Content-Disposition"].startswith("attachment")
    assert (page.select("script, img, a, [src], link:not([href^='data:'])"), ODD in page.text) == ([], True)


@pytest.mark.usefixtures("night")
def test_each_page_leads_to_its_files(pages):
    assert "Ladder-Winter.html" in str(pages.open("/club/ladder").follow("Share").follow("Save the web").reply.headers)
    pages.open(f"/club/nights/{DAY}").follow("Share").follow("The night alone")
    assert "The ladder" not in pages.follow("Save the text").reply.text


def test_there_is_something_to_say_of_an_empty_ladder_and_nothing_of_a_day_without_games(api):
    assert "No games yet" in api.get("/club/ladder.txt").text
    assert api.get(f"/club/nights/{DAY}/share").status_code == 404
