"""The limits of what is typed at the recount desk."""

from tests.helpers.desk import SCORES, WORDS, begin, boxes, recount


def post(pages, address, **fields):
    """Sends what no browser would: a form with more than its boxes allow."""
    fields["csrf_token"] = pages.open(address).value("csrf_token")
    return pages.client.post(address, data=fields)


def test_a_box_holds_40_characters(pages):
    sheet = f"{begin(pages)}/sheets/1"
    post(pages, sheet, **{"word-0-0": "A" * 40})
    assert "at most 40 characters" in post(pages, sheet, **{"word-0-0": "B" * 41}).text
    assert pages.open(sheet).value("word-0-0") == "A" * 40


def test_a_sheet_holds_60_turns_a_player(pages):
    sheet = f"{begin(pages)}/sheets/1"
    assert post(pages, sheet, **boxes("score", [0] * 120)).status_code == 303
    assert "at most 60 turns" in post(pages, sheet, **boxes("score", [0] * 121)).text


def test_a_game_of_200_turns_is_recounted_and_one_more_is_refused_on_its_sheet(pages):
    address = begin(pages, ("Ann", "Ben", "Cy", "Di"))
    sheet = f"{address}/sheets/1"
    assert "at most 200 turns" in post(pages, sheet, **boxes("score", [0] * 201, seats=4)).text
    post(pages, sheet, **boxes("score", [0] * 198 + SCORES[:2], seats=4))
    pages.open(address).press("The board is right", words="8F HORN\nH6 FARM").press("Recount the game")
    assert "Report to sign" in pages.press("Save the recount").text
    assert pages.follow("Report to sign").reply.mimetype == "application/pdf"


def test_4000_characters_of_words_are_laid_however_a_browser_ends_their_lines(pages):
    board = f"{begin(pages)}/board"
    words = WORDS.rjust(4_000, "\n").replace("\n", "\r\n")
    assert "4,000 characters" in post(pages, board, words=f" {words}", do="words").text
    post(pages, board, words=words, do="words")
    assert pages.open(board).value("G11") == "T"


def test_an_answer_has_no_more_squares_than_a_row(pages):
    address = recount(pages)
    fields = {"csrf_token": pages.value("csrf_token"), "turn": "0", "squares": "H8 " * 16}
    assert "not an answer" in pages.client.post(f"{address}/answer", data=fields).text
