"""`POST /api/rebuild`."""

import pytest

from scorekeeper.game import Play
from scorekeeper.game.rebuild import WrittenTurn
from tests.helpers.games import FIVE_TURNS, record
from tests.helpers.paper_sheets import request_for

ROUTE = "/api/rebuild"


def body_for(plays, *scores, **options):
    return request_for(record(*plays, **options), [WrittenTurn(score) for score in scores])


def test_a_reading_gives_each_turns_squares_and_right_score_and_nothing_is_stored(api):
    before = api.get("/games.csv").data
    reply = api.link("scorer").post(ROUTE, body_for(FIVE_TURNS[:3], 14, 0, 9, 27))
    assert (reply.status_code, reply.json["complete"]) == (200, True)
    assert reply.json["readings"][0]["turns"][1:] == [
        {"squares": [], "at": None, "word": None, "score": 0, "challenge_points": 0},
        {"squares": ["H6", "H7", "H9"], "at": "H6", "word": "FARM", "score": 9, "challenge_points": 0},
        {
            "squares": ["F10", "G10", "H10", "I10", "J10"],
            "at": "10F",
            "word": "PASTE",
            "score": 25,
            "challenge_points": 0,
        },
    ]
    assert api.get("/games.csv").data == before


@pytest.mark.parametrize("word", ["NUTR", "RNUT"])
def test_the_default_word_list_puts_the_reading_with_good_words_first(api, word):
    readings = api.post(ROUTE, body_for([Play("8G", word)], 6, 4)).json["readings"]
    assert (len(readings), readings[0]["turns"][0]["word"]) == (2, "NUT")


def test_the_options_and_the_number_of_seats_are_heeded(api):
    body = body_for([Play("8G", "[CH]APA")], 20, tiles="spanish") | {"options": {"tiles": "spanish"}, "seats": 3}
    assert api.post(ROUTE, body).json["readings"][0]["turns"][0]["word"] == "[CH]APA"
    assert api.post(ROUTE, body | {"rules": "naspa"}).json["error"]["code"] == "bad-setup"


def test_a_sheet_that_fits_no_game_names_its_turn(api):
    reply = api.post(ROUTE, body_for(FIVE_TURNS, 14, 901, 902, 903, 904))
    error = reply.json["error"]
    assert (reply.status_code, error["code"], error["turn"], error["field"]) == (422, "no-reading", 1, "turns.1")


@pytest.mark.parametrize(
    ("change", "status", "said"),
    [
        ({"board": ["..."]}, 400, "needs 15"),
        ({"board": ["É" * 15] * 15}, 400, "There is no 'É'"),
        ({"board": None}, 400, "board"),
        ({"turns": [{"score": "14"}]}, 400, "whole number"),
        ({"turns": [{"word": "HORN"}]}, 400, "score"),
        ({"turns": [{"score": 10**9}]}, 400, "10,000"),
        ({"turns": [{"score": 14, "word": "A" * 201}]}, 400, "200"),
        ({"turns": [{"score": 0}] * 201}, 400, "200"),
        ({"turns": []}, 422, "4 tiles over"),
        ({"seats": 5}, 400, "seats"),
        ({"rules": "chess"}, 422, "no rules called 'chess'"),
        ({"word_list": "Lost"}, 422, "no word list called 'Lost'"),
    ],
)
def test_bad_input_is_refused_with_its_cause(api, change, status, said):
    reply = api.post(ROUTE, body_for(FIVE_TURNS[:1], 14) | change)
    assert (reply.status_code, said in reply.json["error"]["message"]) == (status, True), reply.json


@pytest.mark.parametrize("word", ["", " ", "[", "(((", "*", "?", "李", "h.o.r.n", "ß"])
def test_no_written_word_is_refused(api, word):
    reply = api.post(ROUTE, body_for(FIVE_TURNS[:1]) | {"turns": [{"score": 14, "word": word}]})
    assert reply.json["readings"][0]["turns"][0]["word"] == "HORN"


def test_a_table_cannot_learn_about_words_from_the_order_of_readings(api):
    table = api.link("table", game=api.new_game()["id"])
    assert table.post(ROUTE, body_for(FIVE_TURNS[:1], 14)).status_code == 403
