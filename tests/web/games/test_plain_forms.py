"""A whole game through the plain forms, as a browser without JavaScript sends them."""

import json

import pytest

from scorekeeper.game import Challenge, Correct, Finish, Pass, Play, TilesLeft
from tests.helpers.games import FIVE_TURNS, ONE_SQUARE_OFF, case_actions

HORN, FARM, PASTE, *_ = FIVE_TURNS


@pytest.fixture
def at_game(api, pages):
    def open_game(*actions, **set_up):
        game = api.new_game(*actions, **set_up)
        pages.open(f"/games/{game['id']}")
        return lambda: api.game(game)

    return open_game


def play(pages, square, word, direction="across"):
    return pages.press("Record the play", at=square, word=word, direction=direction)


def test_the_rulebooks_five_turns_with_their_arithmetic(pages, at_game):
    game = at_game()
    play(pages, "f8", "HORN")
    play(pages, "H6", "FARM", "down")
    play(pages, "10F", "paste")
    play(pages, "H9", "MOB")
    play(pages, "E11", "BIT")
    assert game()["scores"] == [55, 25]
    assert "PASTE 3×3 + 1 + 1 + 1 + 1×3 = 15" in pages.text
    assert "Ben's turn" in pages.text
    assert pages.html.select_one('[data-square="H10"]').get_text() == "S1"


def test_a_refused_play_names_its_square_and_keeps_what_was_typed(pages, at_game):
    game = at_game(HORN)
    play(pages, "H6", "FAME", "down")
    assert pages.status == 422
    assert "H8 already holds R, not M" in pages.text
    assert (pages.value("at"), pages.value("word")) == ("H6", "FAME")
    assert pages.html.select_one("[name=direction][checked]")["value"] == "down"
    assert pages.html.select_one(".fault")["data-square"] == "H8"
    pages.press("Record the play", word="FARM")
    assert game()["scores"] == [14, 9]


def test_a_double_click_or_a_reload_stores_one_turn(pages, at_game):
    game = at_game(HORN)
    sent = pages.filled("Pass")
    for _ in range(2):
        assert pages.send(*sent).status == 200
    assert game()["seq"] == 2


def test_a_form_from_before_another_entry_is_kept_and_not_stored(api, pages, at_game):
    game = at_game()
    api.record(game(), HORN)
    play(pages, "H6", "FARM", "down")
    assert (pages.status, pages.value("word"), game()["seq"]) == (409, "FARM", 1)
    assert "The game has changed" in pages.text
    assert "It is Ben's turn, not Ann's" in pages.press("Record the play").text
    pages.press("Record the play")
    assert game()["scores"] == [14, 9]


def test_a_correction_whose_turn_has_moved_is_not_aimed_at_another(api, pages, at_game):
    game = at_game(HORN, FARM, PASTE)
    pages.open("?correct=2")
    api.record(game(), Correct(1, 1, (Pass(),)))
    pages.press("Record the play", word="PASTA")
    assert (pages.status, "PASTA" in pages.text, "Correcting" in pages.text) == (409, True, False)
    pages.press("Pass")
    assert game()["actions"][-1]["type"] == "pass"


def test_small_letters_alone_are_no_blanks_and_a_correction_keeps_blanks_and_rack(pages, at_game):
    game = at_game(Play("8G", "qi", rack="??AEIOU"))
    assert play(pages, "G8", "qat", "down").open("?correct=0").value("word") == "[q][i]"
    pages.press("Record the play")
    assert (game()["scores"], game()["actions"][0]["rack"]) == ([0, 3], "??AEIOU")


def test_a_second_z_goes_through_once_confirmed(pages, at_game):
    game = at_game(Play("8G", "ZOO"))
    play(pages, "G8", "ZIZ", "down")
    assert "Is one of them a blank?" in pages.text
    pages.press("It is right: confirm it")
    assert game()["actions"][-1]["confirmed"] is True


def test_the_family_table_can_allow_a_word_anyway(pages, at_game):
    game = at_game(rules="family")
    play(pages, "F8", "HRON")
    assert "HRON is not in the word list" in pages.text
    pages.press("Allow it anyway")
    assert game()["scores"] == [14, 0]


def test_a_challenge_shows_its_verdict_and_can_be_overruled(pages, at_game):
    game = at_game(Play("8F", "HRON"))
    pages.press("Challenge the play")
    assert "Not acceptable" in pages.text
    assert "built-in" in pages.html.select_one(".verdict").get_text()
    pages.press("Overrule")
    assert (game()["scores"], game()["to_move"]) == ([14, 0], 0)
    assert "Lost turn" in pages.text


def test_a_paper_dictionary_asks_for_the_tables_ruling(pages, at_game):
    game = at_game(HORN, word_list=None)
    assert "say whether it is good" in pages.press("Challenge the play").text
    pages.press("Challenge the play", ruling="invalid")
    assert game()["scores"] == [0, 0]


def test_the_challenger_picks_words_and_an_overrule_keeps_them(pages, at_game):
    game = at_game(HORN, FARM, Play("10F", "PANTS"), rules="wespa")
    pages.press("Challenge the play", words=["PANTS"])
    assert game()["scores"] == [44, 9]
    pages.press("Overrule").press("Overrule")
    assert game()["scores"] == [44, 9]


def test_every_other_action_has_a_form(pages, at_game):
    game = at_game(seats=("Ann", "Ben", "Cy"), rules="power-tiles")
    pages.press("Record the exchange", count="3")
    pages.press("Use the star", seat="1", points="10", extra_turn="y", note="Goes twice")
    pages.press("Adjust", seat="2", points="-5", note="Peeked")
    pages.press("Set the counts", pouch="70")
    pages.press("Record the overtime", seat="0", seconds="61")
    pages.press("Record the points", points="0", word="ox")
    pages.press("Resign", seat="2")
    pages.press("Undo").press("Redo")
    assert game()["actions"] == [
        {"type": "exchange", "count": 3, "seat": 0},
        {"type": "star", "seat": 1, "points": 10, "extra_turn": True, "note": "Goes twice"},
        {"type": "adjust", "seat": 2, "points": -5, "note": "Peeked"},
        {"type": "tiles-left", "pouch": 70, "racks": [7, 7, 7]},
        {"type": "overtime", "seat": 0, "seconds": 61},
        {"type": "points", "points": 0, "word": "ox", "seat": 1},
        {"type": "resign", "seat": 2},
    ]


def test_a_correction_shows_what_it_changes_before_it_is_saved(pages, at_game):
    game = at_game(*FIVE_TURNS)
    pages.open("?correct=1")
    assert (pages.value("at"), pages.value("word")) == ("H6", "FARM")
    pages.press("Record the play", word="FARm")
    assert "9H MOB becomes 9H mOB and scores 13, not 16." in pages.text
    assert game()["scores"] == [55, 25]
    pages.press("Save the correction")
    assert game()["scores"] == [52, 19]
    assert "Correction: line 2 replaced by “H6 FARm”" in pages.follow("History").text


def test_a_word_moves_with_the_plays_that_hang_on_it(pages, at_game):
    game = at_game(*ONE_SQUARE_OFF)
    pages.open("?correct=0").press("Record the play", at="F8")
    assert "11D BIT moves to 11E" in pages.text
    assert [score.get_text() for score in pages.html.select(".score > b")] == ["55", "25"]
    assert (pages.html.select_one('[data-square="H6"]').get_text(), game()["seq"]) == ("F4", 5)
    pages.press("Save the correction")
    assert (game()["scores"], game()["seq"]) == ([55, 25], 6)


def test_a_refused_correction_leads_to_the_turn_in_its_way_and_both_are_saved_together(pages, at_game):
    game = at_game(HORN, FARM, PASTE, Play("F10", "PIG"))
    pages.open("?correct=2").press("Record the play", at="H10", word="SO")
    assert "That leaves the play at F11 impossible" in pages.text
    pages.follow("Keep this, and mend that turn next").press("Record the play", at="I10", word="OIL")
    pages.press("Save the correction")
    assert (game()["scores"], game()["seq"]) == ([26, 12], 5)


def test_earlier_steps_are_not_aimed_at_turns_that_have_changed_since(api, pages, at_game):
    game = at_game(HORN, FARM, PASTE, Play("F10", "PIG"))
    pages.open("?correct=2").press("Record the play", at="H10", word="SO")
    api.record(game(), Correct(1, 1, (Pass(),)))
    pages.follow("Keep this, and mend that turn next")
    assert pages.status == 409
    assert "not saved. Find the turn again. 10H SO" in pages.text


def test_a_corrected_word_that_is_not_in_the_list_can_be_allowed(pages, at_game):
    game = at_game(HORN, rules="family")
    pages.open("?correct=0").press("Record the play", word="HORX").press("Allow it anyway")
    assert game()["actions"][0]["ruling"] == "valid"


def test_a_verdict_kept_through_a_correction_can_be_judged_again(pages, at_game):
    game = at_game(HORN, Play("H6", "FARN"), Challenge(0), Correct(1, 2, (FARM,)))
    assert "FARM: not acceptable, by the table's ruling" in pages.text
    assert "FARM: acceptable, by the built-in list" in pages.press("Judge it again").text
    assert game()["scores"] == [14, 9]


def test_a_turn_takes_a_rack_if_one_is_typed(pages, at_game):
    game = at_game()
    pages.press("Record the play", at="F8", word="HORN", rack="HORNAB?").press("Record the exchange", count="2")
    pages.press("Pass").open("?correct=2").press("Pass", rack="QVVWW")
    assert [action.get("rack") for action in game()["actions"]] == ["HORNAB?", None, "QVVWW"]


def test_an_ending_counts_no_tiles_only_when_the_table_says_so(pages, at_game):
    game = at_game(*case_actions("Whole game, three seats")[:-1], seats=("Ann", "Ben", "Cy"))
    assert "Type the unplayed tiles, or tick" in pages.press("Finish the game").text
    pages.press("Finish the game", uncounted="y")
    assert game()["scores"] == [159, 183, 193]


def test_a_turn_can_be_inserted_and_removed(pages, at_game):
    game = at_game(HORN, FARM, PASTE)
    pages.open("?correct=1").follow("Insert a turn before it").press("Pass").press("Save the correction")
    assert game()["scores"] == [23, 25]
    pages.open("?correct=1").press("Remove").press("Save the correction")
    assert game()["scores"] == [39, 9]
    assert "impossible" in pages.open("?correct=0").press("Remove").text


def test_the_last_rack_comes_filled_in_and_the_result_explains_itself(api, pages):
    game = api.new_game(*case_actions("Whole game, two seats: exchanges")[:-1])
    pages.open(f"/games/{game['id']}")
    assert "REPAINT (1 + 1 + 3×2" in pages.follow("every sum").text
    assert (pages.value("racks-0"), pages.value("racks-1")) == ("", "NQ")
    pages.press("Finish the game")
    for said in ("Ann wins 350-201 (+149)", "Ann went out", "Unplayed: NQ−11", "Tiles gained+11"):
        assert said in pages.text


def test_ending_early_needs_confirming_and_a_signed_game_can_be_reopened(pages, at_game):
    game = at_game(HORN)
    pages.press("Finish the game").press("It is right: confirm it").press("Sign")
    assert game()["signed"] is True
    assert not pages.html.select("[data-action][href]")
    pages.open("?plain=1").press("Reopen", note="Scores were swapped")
    assert game()["signed"] is False


def test_no_page_of_a_game_tells_a_phony_from_a_word_until_it_is_over(api):
    def seen(word):
        game = api.new_game(Play("8F", word), TilesLeft(80, (7, 7)))
        paths = ("/games/{}", "/games/{}/watch", "/games/{}/replay", "/api/games/{}", "/api/games/{}/game.gcg")
        return game, [len(api.get(path.format(game["id"])).text) for path in paths]

    (phony, phony_pages), (_, good_pages) = seen("HNRO"), seen("HORN")
    assert phony_pages == good_pages
    api.record(phony, Pass(), Pass(), Finish())
    assert "Not in the built-in list: <b>HNRO</b>" in api.get(f"/games/{phony['id']}").text


def test_a_word_that_was_not_named_in_a_challenge_stays_secret(api):
    game = api.new_game(HORN, FARM, Play("10F", "PANTS"), Challenge(1, words=("PANTS",)), rules="wespa")
    page = api.get(f"/games/{game['id']}").text
    assert game["scores"] == [44, 9]
    assert "challenged PANTS: acceptable" in page
    assert "Not in the" not in page


def test_a_name_is_text_on_every_page(api, pages):
    game = api.new_game(HORN, Challenge(1), Finish(confirmed=True), seats=("<script>alert(1)</script>", "</script><b>"))
    for path in ("/", "/games", "/watch", "/games/new", *(f"/games/{game['id']}{end}" for end in ("", "/history"))):
        assert "<script>alert" not in pages.open(path).reply.text
        assert "<script>alert(1)</script>" in pages.text


def test_a_recount_shows_called_beside_right_scores(pages, at_game):
    at_game(Play("8F", "HORN", announced=8), FARM, Finish(confirmed=True), rules="naspa")
    text = pages.follow("Recount").text
    assert "8F HORN 814" in text
    assert "The winner changes" in text


def test_the_overdraw_guide_gives_its_steps(pages, at_game):
    at_game(rules="naspa")
    assert "turns up 4 of them" in pages.follow("Overdraw").press("Show what to do", due="3", extra="2").text


def test_a_finished_game_can_be_stepped_through(pages, at_game):
    at_game(*FIVE_TURNS, Finish(confirmed=True))
    pages.follow("Step through").follow("Next").follow("Next")
    assert [score.get_text() for score in pages.html.select(".score > b")] == ["39", "9"]
    assert "Ann wins 55-25" in pages.follow("Last").text


def test_the_page_gives_its_scripts_the_same_view_as_a_poll(api, pages):
    game = api.new_game(Pass())
    in_page = json.loads(pages.open(f"/games/{game['id']}").html.select_one("#game-data").string)["view"]
    polled = api.get(f"/api/games/{game['id']}/screen").json
    assert in_page.keys() == polled.keys() - {"html"}
    assert in_page["requests"] == polled["requests"] != []
