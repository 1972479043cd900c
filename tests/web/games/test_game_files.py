"""Games in and out through the pages: sheets, GCG, game files, the search and its exports."""

import csv
import io
from dataclasses import replace

import openpyxl
import pdfplumber
import pytest

from scorekeeper.formats.games import read_game
from scorekeeper.game import Challenge, Correct, Finish, Pass, Play, Points, Sign, TilesLeft, Undo
from scorekeeper.store.db.database import today
from scorekeeper.store.games.loading import game_cache
from scorekeeper.web import create_app
from tests.formats.gcg.samples import NE, OUT, endgame
from tests.helpers.clients import Api, Pages
from tests.helpers.games import FIVE_TURNS
from tests.helpers.tournaments import Open

HORN, FARM, *_ = FIVE_TURNS
GCG = b"""#player1 Ann Ann Example
#player2 Bob Bob Sample
>Ann: AHNOPRT 8F HORN +14 14
>Bob: AEFMMOT H6 FA.M +9 9
>Ann: AEIPSTU 10F PASTE +25 39
>Bob: BEIMOOT 9H .OB +36 45
"""


def pdf_pages(reply):
    assert reply.mimetype == "application/pdf"
    with pdfplumber.open(io.BytesIO(reply.data)) as pdf:
        return [(round(page.width), page.extract_text()) for page in pdf.pages]


def upload(pages, *files, **more):
    return pages.open("/games/import").press("Import", files=[(io.BytesIO(data), name) for name, data in files], **more)


def test_names_print_as_typed_on_either_paper(api, pages):
    game = api.new_game(*FIVE_TURNS, seats=("Zoë <b>Łuk", "Борис & Co"))
    path = f"/api/games/{game['id']}/sheet.pdf"
    [(width, text)] = pdf_pages(api.get(path))
    assert (width, "Zoë <b>Łuk" in text, "Борис & Co" in text) == (595, True, True)
    assert pdf_pages(api.get(path + "?paper=letter"))[0][0] == 612
    pages.open("/settings").press("Save", paper="letter")
    assert pdf_pages(api.get(path))[0][0] == 612
    assert api.get(path + "?paper=papyrus").status_code == 400


def test_a_name_cannot_break_out_of_a_file_name(api):
    game = api.new_game(seats=('../"; x=Ann', "Борис"))
    header = api.get(f"/api/games/{game['id']}/game.gcg").headers["Content-Disposition"]
    assert header.isascii()
    assert "/" not in header
    assert f"{today()}-x-Ann-" in header


def test_files_for_other_programs_are_sent_as_a_type_that_safari_does_not_rename(api):
    game, event = api.new_game(HORN), Open(api)
    event.finish()
    for path in (f"/api/games/{game['id']}/game.gcg", f"{event.url}/event.tou", f"{event.url}/divisions/1.t"):
        reply = api.get(path)
        assert reply.content_type == "application/octet-stream"
        assert reply.headers["Content-Disposition"].endswith("." + path.rpartition(".")[2])


def test_six_passes_show_both_penalties_on_screen_sheet_and_gcg(api, pages):
    game = api.new_game(HORN, FARM, *[Pass()] * 6, Finish(("AEIOUQZ", "DDGLNST")), rules="naspa")
    screen = pages.open(f"/games/{game['id']}").text.replace("−", "-")
    sheet = pdf_pages(api.get(f"/api/games/{game['id']}/sheet.pdf"))[0][1].replace("−", "-")
    gcg = api.get(f"/api/games/{game['id']}/game.gcg").text
    for shown in (screen, sheet, gcg):
        assert all(part in shown for part in ("AEIOUQZ", "-25", "DDGLNST", "-10"))


def test_gcg_says_what_it_loses_or_why_it_cannot_be_written(api, pages):
    lossy = api.new_game(HORN, Challenge(1), Correct(0, 1, (Play("8F", "HOLD"),)))
    assert "As GCG, this game loses" in pages.open(f"/games/{lossy['id']}/export").text
    for game in (api.new_game(seats="ABC"), api.new_game(Points(5)), api.new_game(rules="power-tiles")):
        error = api.get(f"/api/games/{game['id']}/game.gcg").json["error"]
        assert error["code"] == "not-expressible"
        assert error["message"] in pages.open(f"/games/{game['id']}/export").text


def test_the_export_page_says_what_quackle_misreads_and_offers_the_doubled_ending(api, pages):
    game = api.new_game(HORN, FARM, TilesLeft(0, (1, 0)), Finish(("Q", "")), seats=("<b>Ann", "Ben"))
    page = f"/games/{game['id']}/export"
    assert "Quackle mistakes the unplayed tiles taken from <b>Ann for a play" in pages.open(page).text
    assert "keeps the spread: <b>Ann 14, Ben 29." in pages.text
    assert read_game(pages.follow("Save the GCG").reply.data).scores == (4, 19)
    reply = pages.open(page).follow("Save the GCG for Quackle").reply
    assert read_game(reply.data).scores == (14, 29)
    assert reply.headers["Content-Disposition"].endswith("-for-quackle.gcg")
    assert api.get(f"/api/games/{game['id']}/game.gcg?for=maven").json["error"]["field"] == "for"


def test_the_export_page_warns_only_of_what_this_game_has(api, pages):
    plain, italian = api.new_game(HORN), api.new_game(options={"tiles": "italian"})
    assert "misread" not in pages.open(f"/games/{plain['id']}/export").text
    assert "Macondo and Woogles have no Italian tiles" in pages.open(f"/games/{italian['id']}/export").text
    assert "GCG for Quackle" not in pages.text


@pytest.mark.parametrize("query", ["", "?for=quackle"])
def test_a_viewers_gcg_shows_no_rack_until_the_game_is_finished(api, query):
    ben_goes_out = replace(NE, rack="EEINUUY"), Pass("EQ"), OUT
    game = api.new_game(*(Play(play.at, play.word) for play in endgame().actions), *ben_goes_out)

    def racks_seen():
        lines = api.link("viewer").get(f"/api/games/{game['id']}/game.gcg{query}").text.split("\n")
        return [line.split()[1] for line in lines if line.startswith(">")][13:16]

    assert racks_seen() == ["NEE", "E", "IUYEU"]
    api.record(game, Finish(("EQ", "")))
    assert racks_seen() == ["EEINUUY", "EQ", "IUYEU"]


def test_an_imported_gcg_is_recounted_and_can_be_corrected_and_continued(pages, api):
    upload(pages, ("one.gcg", GCG), ("bad.gcg", GCG.replace(b"10F", b"10Z")), word_list="built-in")
    assert "1 game imported, 1 file refused" in pages.text
    assert "bad.gcg, line 5:" in pages.text
    assert "9H MOB36 16" in pages.text
    assert "The leader changes" in pages.text
    game = api.game(pages.follow("Open").url.rpartition("/")[2])
    game = api.record(game, Play("11E", "BIT"), Challenge(1), Correct(1, 2, (Play("H6", "FIRM"),)))
    assert game["scores"] == [55, 25]


def test_the_same_file_again_adds_nothing(pages):
    upload(pages, ("one.gcg", GCG))
    assert "was here already" in upload(pages, ("copy.gcg", GCG)).text
    assert len(pages.open("/games").html.select(".rows li")) == 1


@pytest.mark.slow
def test_a_game_file_moves_a_game_between_installations_unchanged(api, tmp_path):
    game = api.new_game(*FIVE_TURNS, Challenge(3), Pass(), Undo(), Finish(confirmed=True), Sign(), seats="ABCD")
    path = f"/api/games/{game['id']}/game.json"
    saved = api.get(path).data
    elsewhere = create_app(tmp_path / "elsewhere")
    upload(Pages(elsewhere), ("game.scorekeeper.json", saved))
    game_cache.clear()
    assert Api(elsewhere).game(game) == game
    assert Api(elsewhere).get(path).data == saved
    assert "Every word recorded is in the built-in list" in Api(elsewhere).get(f"/games/{game['id']}").text


def test_a_game_file_that_went_its_own_way_never_overwrites_the_game_here(api, pages):
    game = api.new_game(HORN)
    saved = api.get(f"/api/games/{game['id']}/game.json").data
    assert "was here already" in upload(pages, ("same.json", saved)).text
    upload(pages, ("other.json", saved.replace(b'"Ben"', b'"Bea"')))
    assert pages.follow("Open").url != f"/games/{game['id']}"
    assert api.game(game) == game
    assert read_game(saved).record.id == game["id"]


@pytest.mark.parametrize(
    ("search", "found"),
    [
        ({"player": " aNN"}, 2),
        ({"player": "eli"}, 1),
        ({"player": "%"}, 0),
        ({"word": "farms"}, 1),
        ({"word": "far"}, 0),
        ({"player": "Eli", "word": "FARMS"}, 0),
        ({"last_day": "2001-01-01"}, 0),
        ({"unfinished": "y"}, 1),
    ],
)
def test_past_games_are_searched_by_player_date_and_word(api, pages, search, found):
    api.new_game(*FIVE_TURNS)
    api.new_game(HORN, Finish(confirmed=True), seats=("=Eli", "Ann"))
    assert len(pages.open("/games").press("Search", **search).html.select(".rows li")) == found


def test_a_search_by_date_takes_in_its_first_and_last_day(api, pages):
    first_day = today()
    api.new_game(*FIVE_TURNS)
    api.new_game(HORN, Finish(confirmed=True), seats=("=Eli", "Ann"))
    assert len(pages.open("/games").press("Search", first_day=first_day, last_day=today()).html.select(".rows li")) == 2


def test_a_search_is_exported_as_sheets_and_spreadsheets_in_which_a_name_stays_text(api, pages):
    api.new_game(HORN, seats=("Cy", "Dee"))
    for _ in range(2):
        api.new_game(HORN, Finish(confirmed=True), seats=("=Eli", "Ann"))

    def exported(link):
        return pages.open("/games?player=Eli").follow(link).reply

    assert len(pdf_pages(exported("Sheets in one PDF"))) == 2
    sheet = openpyxl.load_workbook(io.BytesIO(exported("Excel").data)).active
    assert [(cell.value, cell.data_type) for cell in sheet[2][1:3]] == [("=Eli", "s"), (14, "n")]
    rows = list(csv.reader(io.StringIO(exported("CSV").data.decode("utf-8-sig"))))
    assert [row[1:3] for row in rows] == [["Player 1", "Score 1"], ["'=Eli", "14"], ["'=Eli", "14"]]


def test_blank_sheets_print_with_a_board_on_the_back(pages):
    pages.open("/blank-sheets").press("Make the PDF", seats="4", tiles="spanish", board="standard")
    front, _ = pdf_pages(pages.reply)
    assert "CH" in front[1]
