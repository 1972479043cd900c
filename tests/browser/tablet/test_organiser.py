"""A club night, a small tournament and a word list, on the tablet alone and with the host stopped."""

import gzip
import json
import re
from datetime import date
from io import BytesIO

import pytest
from openpyxl import Workbook, load_workbook
from playwright.sync_api import expect

from tests.helpers.desk import WORDS, boxes
from tests.helpers.pdf import Paper

MEMBERS = ["Margaret Okafor", "Tom", "Priya", "Joan", "Siobhán", "Wei"]


@pytest.fixture
def alone(tablet, host):
    """A tablet that has started from its snapshot, as it does on every evening but the first."""
    tablet.open()
    host.stop()
    return tablet.open()


def test_a_paper_game_is_recounted_with_no_camera(alone):
    alone.go("/desk")
    for seat, name in enumerate(MEMBERS[:2]):
        alone.app.fill(f"[name=names-{seat}]", name)
    alone.press("Begin the recount")
    for box, score in boxes("score", [14, 9, 23, 16, 16]).items():
        alone.app.fill(f"[name={box}]", score)
    alone.press("Next").app.fill("[name=words]", WORDS)
    expect(alone.app.get_by_text("photograph")).to_have_count(0)
    alone.press("The board is right").press("Recount the game").press("MOB at 9H").press("Save the recount")
    assert "Miscounted" in Paper(alone.save("Report to sign")[1])
    alone.press("Open the game")
    expect(alone.app.locator("[data-do=camera], [data-do=check]")).to_have_count(0)


def test_a_club_night_with_one_table_on_the_tablet_and_the_others_on_paper(alone):
    alone.press("Club night").press("Add your members").app.get_by_label("Names").fill("\n".join(MEMBERS))
    alone.press("Check the list").press("Add them").press("Tonight").press("Begin tonight")
    for name in MEMBERS:
        alone.app.get_by_label(name).check()
    alone.press("Done").press("Seat all 3 tables")
    expect(alone.app.get_by_text("Connect tablets")).to_have_count(0)

    table = alone.press("Score it here").press("Start").table().play("F8", "HORN").expect_scores(14, 0)
    table.play("H6", "FARM").expect_scores(14, 9).open_form("Resign")
    table.press("Resign")
    expect(alone.app.locator(".status")).not_to_contain_text("turn")
    alone.go("/club/tonight")
    for scores in ((412, 377), (301, 355)):
        alone.press("Final scores")
        for seat, score in enumerate(scores, 1):
            alone.app.get_by_label(f"Score {seat}").fill(str(score))
        alone.press("Save the result").expect_text("Saved:")
    alone.press("Close the night").press("Close and see the report").expect_text("6 players and 3 games.")
    assert "6 players and 3 games." in Paper(alone.save("Print")[1])
    name, _ = alone.expect_text("is only on this device").save_backup("Save a backup")
    expect(alone.app.get_by_text("is only on this device")).to_have_count(0)
    expect(alone.page.locator("#bar")).to_contain_text(name)


def test_a_club_moves_in_plays_a_handicap_game_and_posts_its_ladder(alone):
    book = Workbook()
    book.active.append(["Date", "Winner", "Winners Score", "Loser", "Losers Score"])
    for day in (13, 20, 27):
        book.active.append([date(2024, 3, day), "Margaret Okafor", 400 + day, "Tom", 350])
    book.save(saved := BytesIO())
    alone.go("/club/imports").choose_file("Results.xlsx", saved.getvalue()).press("Look at the file")
    alone.press("Import 3 results").expect_text("See the ladder")

    alone.go("/club/ratings/options").app.get_by_label("Points ladder").check()
    alone.app.get_by_label("Give handicaps").check()
    alone.press("Save").go("/club/ladder").press("Margaret Okafor").expect_text("Rating over time")
    alone.new_game("Margaret Okafor", "Tom").expect_scores(0, 12).play("F8", "HORN").expect_scores(14, 12)

    alone.go("/club/ladder/share")
    assert "Margaret Okafor" in alone.save("Save the web page")[1].decode()
    assert "1. Margaret Okafor: 3–0, +210, rating 1260" in alone.save("Save the text")[1].decode()
    with alone.page.expect_download() as saving:
        alone.app.get_by_role("button", name="Save the picture").tap()
    assert saving.value.path().read_bytes().startswith(b"\x89PNG")
    assert b"Margaret Okafor,427,Tom,350" in alone.go("/games").save("CSV")[1]
    alone.go("/club/imports").press("Take back").press("Take it back")
    alone.go("/club/ladder").expect_text("No games yet")


def test_a_tournament_is_paired_scored_ranked_and_printed(alone):
    alone.go("/events/new").app.fill("#name", "Winter Open")
    alone.app.select_option("#word_list", "built-in")
    alone.press("Go on to the players").app.fill("#text", "\n".join(f"Player {n}\t{1900 - n}" for n in range(1, 9)))
    alone.press("Add the players").press("Everyone is here")
    event = re.search(r"/events/(\w+)", alone.app.url)[1]
    for number in (1, 2):
        alone.go(f"/events/{event}").press(f"Pair round {number}").press(f"Publish round {number}")
        alone.go(f"/events/{event}/results")
        for table in range(1, 5):
            expect(alone.app.locator("input:focus")).to_have_count(1)
            alone.page.keyboard.type(f"{table}\n{400 + table}\n{350 - number}\n")
        expect(alone.app.locator("[data-out] [data-table]")).to_have_count(0)
    alone.go(f"/events/{event}/print")
    assert "Player 8" in Paper(alone.save("Pairings by name, standings and slips")[1])
    rows = list(load_workbook(BytesIO(alone.save("Standings, Excel")[1])).active.values)
    assert len(rows) == 9
    assert b"Winter Open" in alone.save("TOU file")[1]


def test_word_lists_are_imported_and_rule_on_a_challenge(alone):
    files = {
        "Windows.txt": ("horn\r\nfarm\r\ncafé\r\n".encode("utf-16"), "3 words"),
        "Club.json.gz": (gzip.compress(json.dumps(["horn", "paste"]).encode()), "2 words"),
    }
    for name, (content, found) in files.items():
        alone.go("/word-lists").choose_file(name, content).press("Read the file").expect_text(found)
    alone.app.get_by_label("Make it the default").check()
    alone.press("Save as").expect_text("is ready for new games")
    table = alone.new_game().play("F8", "HORN").expect_scores(14, 0).play("H6", "FARM").expect_scores(14, 9)
    table.press("Challenge").expect_scores(14, 0)


def test_a_file_past_the_limit_is_refused_and_a_page_that_is_late_still_comes(alone, tmp_path):
    with (tmp_path / "huge.txt").open("wb") as file:
        file.truncate(60_000_001)
    alone.go("/word-lists").app.set_input_files("input[type=file]", tmp_path / "huge.txt")
    alone.app.get_by_role("button", name="Read the file").tap()
    expect(alone.page.locator("#bar")).to_contain_text("larger than 60 MB")

    # The shell's long wait ends at once.
    alone.page.evaluate(
        "() => { const wait = setTimeout; setTimeout = (work, ms) => wait(work, ms > 30000 ? 0 : ms); }"
    )
    alone.choose_file("Club.txt", b"horn\nfarm\n").app.get_by_role("button", name="Read the file").tap()
    alone.expect_text("2 words")
