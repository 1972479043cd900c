"""A paper game goes through the desk's pages without scripts, and nothing that is typed is lost on the way."""

import pytest

from scorekeeper.formats.games import read_game
from scorekeeper.game.recount import recount as recount_game
from scorekeeper.store.games.loading import get_game
from tests.helpers.desk import (
    EITHER_ORDER,
    EITHER_ORDER_SCORES,
    SCORES,
    WORDS,
    begin,
    boxes,
    fill_in,
    recount,
    rows,
    with_mob_first,
)
from tests.helpers.pdf import tidy
from tests.helpers.storage import sql


def alert(pages):
    return " ".join(pages.html.select_one("[role=alert]:not([hidden])").get_text().split())


def marked(pages):
    return [each["name"] for each in pages.html.select("[aria-invalid]")]


def game_id(pages):
    return pages.html.find("a", string="Open the game")["href"].rpartition("/")[2]


def test_a_miscount_and_a_wrong_addition_are_shown_beside_the_right_figures(pages):
    recount(pages, [14, 9, 23, 16, 16], totals=[14, 9, 37, 65, 53])
    assert rows(pages, "Mistakes") == [
        ["Ann , turn 2. Miscounted 10F PASTE: PASTE 15 + FARMS 10", "23", "25"],
        ["Ben , turn 2. Wrong addition The sheet's 9 + 16", "65", "25"],
    ]
    assert "The winner changes: Ann wins." in pages.text


def test_the_saved_recount_is_an_ordinary_game_with_a_sheet_a_gcg_and_a_report(app, pages):
    address = recount(pages, [14, 9, 23, 16, 16], rules="naspa", **{"rack-1": "qz"})
    assert pages.open(f"{address}/report.pdf").status == 404
    pages.open(address).press("Save the recount")
    with app.app_context():
        game = get_game(game_id(pages)).game
    assert (game.scores, [each.announced for each in recount_game(game).differences]) == ((95, 25), [23])
    assert read_game(
        pages.follow("GCG").open(pages.html.select_one("a[href$=gcg]")["href"]).reply.data
    ).record.game.scores == (95, 25)
    assert "Ann wins 95-25" in tidy(pages.open(address).follow("Score sheet").reply.data)
    assert "The winner does not change." in tidy(pages.open(address).follow("Report to sign").reply.data)
    assert pages.open(address).follow("Open the game").follow("Recount").follow("Open its recount").url == address


def test_two_sheets_are_compared(pages):
    recount(pages, SCORES, second=[14, 9, 25, 18, 16])
    assert rows(pages, "Where the sheets differ") == [["Ben , turn 2. Score 9H MOB", "16", "18"]]
    assert ["second sheet" in row[0] for row in rows(pages, "Mistakes")] == [True]


def test_the_players_are_asked_which_play_it_was_and_can_be_asked_again(pages):
    recount(pages, EITHER_ORDER_SCORES, EITHER_ORDER)
    assert pages.html.h1.get_text() == "Which did Ben play for 5?"
    for word in ("OD", "AH"):
        pages.press(next(each for each in pages.html.select(".answer") if word in each.b.get_text()))
        assert rows(pages, "The game, rightly counted")[-1][1].endswith(word)
        pages.press("Ask the questions again")
    assert "Nobody remembered Ben's turn 1" in pages.press(pages.html.select_one("[name=guess]")).text


def test_an_answer_to_a_sheet_that_has_since_changed_is_not_taken(pages):
    address = recount(pages, EITHER_ORDER_SCORES, EITHER_ORDER)
    answer = pages.filled(pages.html.select_one(".answer"))
    pages.open(f"{address}/sheets/1").press(
        "Next", first="1", **{"score-1-0": "14", "score-0-0": "5", "score-0-1": "", "score-1-1": "5"}
    )
    assert "has changed since that was asked" in pages.send(*answer).text
    assert pages.html.h1.get_text() == "Which did Ann play for 5?"


@pytest.mark.parametrize(("answer", "mistakes", "score"), [("yes", 0, "19"), ("no", 1, "14")])
def test_five_too_many_may_be_a_challenge_or_a_miscount(pages, answer, mistakes, score):
    recount(pages, [19, *SCORES[1:]], rules="wespa")
    assert pages.html.h1.get_text() == "Did Ann get 5 for a challenge?"
    pages.press(pages.html.select_one(f".answer[value={answer}]"))
    assert (len(rows(pages, "Mistakes")), rows(pages, "The game, rightly counted")[0][2]) == (mistakes, score)


def test_a_sheet_that_fits_no_game_names_the_turn_and_leads_to_its_line(pages):
    recount(pages, [*SCORES, 31, 44, 27, 38])
    assert alert(pages).startswith("Ben's turn 3, for 31, is the first that cannot be explained")
    assert pages.html.find("a", string="Check the sheet")["href"].endswith("/sheets/1#turn-1-2")
    assert pages.follow("Check the sheet").value("score-0-4") == "38"


def test_a_figure_that_cannot_be_read_is_marked_and_kept(pages):
    address = begin(pages)
    pages.press("Next", **boxes("score", [14, 9, "2S"]))
    assert (pages.status, marked(pages)) == (422, ["score-0-1"])
    assert alert(pages) == "Ann's turn 2: the score must be a whole number up to 10,000, not '2S'."
    assert (pages.open(address).value("score-0-1"), marked(pages)) == ("2S", ["score-0-1"])


def test_leaving_a_step_keeps_it_as_it_is(pages):
    begin(pages)
    pages.press("Board", **{"word-1-3": "<b>half"}).press("Ending", H8="Q", words="8G ZA")
    assert (pages.press("Sheet").value("word-1-3"), pages.press("Board").value("H8")) == ("<b>half", "Q")
    assert pages.html.textarea.get_text() == "8G ZA"


def test_a_missed_turn_is_put_in_and_a_doubled_one_taken_out(pages):
    begin(pages)
    make_room = pages.html.select("[name=insert]")[0]
    pages.press(make_room, **boxes("score", [14, 9, 16, 9, "", 16]), **{"line-0": "2"})
    take_out = pages.html.select("[name=remove]")[1]
    pages.press(take_out, **{"score-0-1": "25", "line-1": "1"})
    assert [pages.value(name) for name in boxes("score", range(6))] == ["14", "9", "25", "16", "16", ""]
    assert len(pages.press("More turns").html.select("[name^=score-0]")) == 24


def test_words_that_clash_stay_in_the_box_and_the_rest_are_laid(pages):
    begin(pages)
    pages.press("Board").press("Lay the words", words="11e bit\n8F HORN\nH6 FAME\nHORN")
    assert (pages.value("E11"), pages.html.textarea.get_text()) == ("B", "H6 FAME\nHORN")
    assert "Line 1, H6 FAME: H8 already holds R, not M." in pages.text
    pages.press("The board is right", words="")
    assert (pages.status, marked(pages)) == (422, ["E11", "F11", "G11"])


def test_a_blank_with_no_letter_is_asked_about(pages):
    address = begin(pages)
    pages.press("Next", **boxes("score", [6])).press("The board is right", F8="?", G8="O", H8="R", I8="N")
    assert alert(pages) == "Say which letter the blank on F8 stands for."
    pages.press("The board is right", **{"blank-F8": "H"}).press("Recount the game")
    assert (pages.url, rows(pages, "The game, rightly counted")) == (address, [["1", "8F hORN", "6", "6"]])


def test_whoever_is_named_second_may_go_first(pages):
    begin(pages, ("Ben", "Ann"))
    sheet = {f"score-{1 - turn % 2}-{turn // 2}": str(score) for turn, score in enumerate(SCORES)}
    assert "which cannot be if Ben went first" in alert(pages.press("Next", **sheet))
    pages.press("Next", first="1").press("The board is right", words=WORDS)
    pages.press("Recount the game", **{"final-1": "55", "final-0": "25"})
    assert "The result stands." in with_mob_first(pages).text


def test_other_rules_and_more_players_keep_what_was_typed(pages):
    address = recount(pages)
    pages.follow("Players").press("Next", rules="nine-tile", **{"names-2": "Cy"})
    assert (pages.value("score-0-2"), pages.value("score-2-0")) == ("16", "")
    assert "for 2 players or teams at most" in pages.open(f"{address}/players").press("Next", rules="naspa").text


def test_each_button_pressed_twice_stores_once_and_a_second_saving_corrects_the_same_game(app, pages):
    starting = pages.open("/desk").filled("Begin the recount", **{"names-0": "Ann", "names-1": "Ben"})
    pages.send(*starting).send(*starting)
    address = fill_in(pages)
    saving = pages.filled("Save the recount")
    pages.send(*saving).send(*saving)
    pages.open(f"{address}/ending").press("Recount the game", **{"rack-1": "Q"})
    assert "has changed since it was shown" in pages.send(*saving).text
    pages.press("Save the recount")
    assert (len(sql(app, "SELECT id FROM recount")), len(sql(app, "SELECT id FROM game"))) == (1, 1)
    assert "Ann wins 65-15" in pages.follow("Open the game").text


def test_only_a_recount_that_was_never_saved_can_be_discarded(app, pages):
    recount(pages)
    discarding = pages.open("/desk").filled("Discard all that was typed")
    pages.follow("Ann").press("Save the recount")
    assert pages.send(*discarding).status == 422
    begin(pages)
    pages.open("/desk").press("Discard all that was typed")
    assert len(sql(app, "SELECT id FROM recount")) == 1
