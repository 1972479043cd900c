"""Typed results: their handicaps, bingos and best words, and the questions that a change draws."""

import pytest
from sqlalchemy import update

from scorekeeper.club.ratings.systems import CLUB_SYSTEMS
from scorekeeper.game import Finish, Points
from scorekeeper.store.club import members, nights, typed_results
from scorekeeper.store.club.ratings import giving, options
from scorekeeper.store.db.database import new_id, now, writing
from scorekeeper.store.schema.club import club_import, club_result
from tests.helpers.clients import Pages
from tests.helpers.club import id_of, standings
from tests.helpers.histories import result_body, send_result

SAVE, CORRECT, ANYWAY = "Save the result", "Save the correction", "It is right: save it"
ANN_AND_BEN = {"players-0-player": "Ann", "players-0-score": "410", "players-1-player": "Ben", "players-1-score": "350"}


def games_of_ann(app):
    with app.app_context():
        return standings().get("Ann", (0,))[0]


def page_of(pages, result):
    return pages.open(f"/club/results/{result['id']}")


def test_the_api_takes_details_and_a_repeat_must_have_the_same_ones(api):
    details = {"handicap": 40, "bingos": 2, "best_word": "QUIXOTIC", "best_word_points": 131}
    body = result_body(("Ann", 420, details | {"best_word": " quixotic"}), ("Ben", 400, {"bingos": None}))
    reply = api.post("/api/results", body)
    ann, ben = {"name": "Ann", "score": 420, "place": 1, **details}, {"name": "Ben", "score": 400, "place": 2}
    assert (reply.status_code, reply.json["players"]) == (201, [ann, ben])
    assert api.post("/api/results", body).status_code == 200
    body["players"][0]["bingos"] = 3
    assert api.post("/api/results", body).status_code == 409


@pytest.mark.parametrize(
    "details",
    [{"handicap": -1}, {"bingos": 31}, {"bingos": "2"}, {"best_word": "two words"}, {"best_word_points": 1.5}],
)
def test_the_api_names_a_detail_that_it_cannot_take(api, details):
    reply = api.post("/api/results", result_body(("Ann", 420, details), ("Ben", 400)))
    assert (reply.status_code, reply.json["error"]["field"]) == (400, *details)


def test_details_are_typed_kept_by_a_correction_and_shown_in_each_version(pages):
    pages.open("/club/results/new")
    assert not pages.html.select("main details[open], [name$=handicap]")
    pages.press(SAVE, **ANN_AND_BEN, **{"players-0-bingos": "2", "players-1-best_word": "qu1z"})
    assert "Type one word" in pages.html.select_one("main details[open]").get_text()
    pages.press(SAVE, **{"players-1-best_word": "quiz", "players-1-best_word_points": "66"}).follow("Ann")
    pages.press(CORRECT, **{"players-0-score": "411"}).press(CORRECT, **{"players-0-bingos": ""})
    assert "Ann 411, Ben 350 (best word QUIZ for 66)" in pages.text
    assert "Ann 411 (2 bingos), Ben 350 (best word QUIZ for 66)" in pages.text
    assert "Ann 410 (2 bingos)" in pages.text


def test_a_friendly_stays_one_when_it_is_corrected(app, api, pages):
    page_of(pages, send_result(api, ("Ann", 410), ("Ben", 350), friendly=True))
    assert "Corrected" in pages.press(CORRECT, **{"players-0-score": "411"}).text
    assert games_of_ann(app) == 0
    pages.press(CORRECT, friendly=None)
    assert games_of_ann(app) == 1


def test_details_without_a_player_are_not_dropped(pages):
    pages.open("/club/results/new").press(SAVE, **ANN_AND_BEN, **{"players-2-bingos": "1"})
    assert (pages.status, pages.value("players-2-bingos")) == (422, "1")


def test_a_nights_table_has_its_handicaps_filled_in_and_the_result_shows_both_ways(app, pages):
    with app.app_context():
        members.add_members(["Ann", "Ben"])
        options.save_options(options.RatingOptions(CLUB_SYSTEMS["points"], handicaps=True))
        for name, rating in (("Ann", 1400), ("Ben", 1200)):
            giving.give_rating(new_id(), id_of(name), rating, None, "", opening=True)
        nights.open_night()
        nights.mark_attendance([id_of("Ann"), id_of("Ben")])
        nights.seat_tables([[id_of("Ann"), id_of("Ben")]])
        [table] = nights.tonight().playing
    pages.open(f"/club/results/new?table={table.id}")
    handicap = int(pages.value("players-1-handicap"))
    assert (pages.value("players-0-handicap"), handicap > 0, "handicap included" in pages.text) == ("", True, True)
    pages.press(SAVE, **{"players-0-score": "400", "players-1-score": str(390 + handicap)})
    assert "Without handicaps: Ann 400, Ben 390" in pages.open("/games").text
    assert "Without handicaps: Ben 390, Ann 400" in pages.follow("Without handicaps").text


def test_a_result_with_handicaps_keeps_them_in_a_club_that_gives_none(api, pages):
    page_of(pages, send_result(api, ("Ann", 420, {"handicap": 40}), ("Ben", 400)))
    assert "Without handicaps: Ann 381" in pages.press(CORRECT, **{"players-0-score": "421"}).text


@pytest.mark.parametrize(
    ("box", "typed", "question"),
    [
        ("score", "4100", "Did Ann really score 4,100?"),
        ("score", "300", "already have a result with these scores"),
        ("bingos", "12", "really play 12 bingos"),
        ("best_word_points", "660", "660 in one play"),
    ],
)
def test_a_correction_draws_a_new_results_questions_but_only_once(api, pages, box, typed, question):
    send_result(api, ("Ben", 350), ("Ann", 300))
    page_of(pages, send_result(api, ("Ann", 410), ("Ben", 350))).press(CORRECT, **{f"players-0-{box}": typed})
    assert (pages.status, question in pages.text, pages.value(f"players-0-{box}")) == (422, True, typed)
    assert "Corrected" in pages.press(ANYWAY).text
    assert "Corrected" in pages.press(CORRECT, **{"players-1-best_word": "QUIZ"}).text


@pytest.mark.parametrize(("again", "question"), [(410, "with these scores"), (401, "401 to 350. Did they play both?")])
def test_putting_back_a_result_that_was_entered_again_draws_a_question(app, api, pages, again, question):
    first = send_result(api, ("Ann", 410), ("Ben", 350))
    page_of(pages, first).press("Take this result back")
    send_result(api, ("Ann", again), ("Ben", 350))
    assert question in pages.press("Put it back").text
    assert games_of_ann(app) == 1
    assert "The result is back" in pages.press("It is right: put it back").text
    assert games_of_ann(app) == 2


def test_putting_back_draws_no_question_about_an_earlier_game_of_the_same_people(api, pages):
    send_result(api, ("Ann", 300), ("Ben", 350))
    page_of(pages, send_result(api, ("Ann", 410), ("Ben", 350))).press("Take this result back")
    assert "The result is back" in pages.press("Put it back").text


@pytest.mark.parametrize(("answer", "games"), [("Save as table 1's scores", 1), ("Another game: save it", 2)])
def test_scores_of_people_who_have_a_game_on_a_tablet_draw_a_question(app, api, pages, answer, games):
    with app.app_context():
        nights.open_night()
    game = api.new_game(Points(30))
    assert "on a tablet at table 1" in pages.open("/club/results/new").press(SAVE, **ANN_AND_BEN).text
    assert "Saved" in pages.press(answer).text
    api.record(game, Finish(confirmed=True))
    assert games_of_ann(app) == games


def test_a_result_stored_before_there_were_details_still_opens_and_is_corrected(app, api, pages):
    result = send_result(api, ("Ann", 410), ("Ben", 350))
    with app.app_context():
        scores = [[id_of("Ann"), "Ann", 410, 1, []], [id_of("Ben"), "Ben", 350, 2, []]]
        version = [now(), "director", None, "counts", result["date"], ["Ann", "Ben"], [410, 350]]
        with writing() as connection:
            connection.execute(update(club_result).values(scores=scores, history=[version]))
    assert "Ann 410, Ben 350" in pages.open("/games").text
    assert "Ann 410 (1 bingo)" in page_of(pages, result).press(CORRECT, **{"players-0-bingos": "1"}).text


def test_an_imported_result_names_its_file_and_a_correction_keeps_who_resigned(app, api, pages):
    result = send_result(api, ("Ann", 410), ("Ben", 350))
    with app.app_context():
        scores = [[id_of("Ann"), "Ann", 410, 2], [id_of("Ben"), "Ben", 350, 1]]
        days = {"first_day": result["date"], "last_day": result["date"]}
        with writing() as connection:
            row = {"id": "old", "file_name": "2019.xlsx", "created_at": now(), "results": 1, "profiles": [], **days}
            connection.execute(club_import.insert().values(row))
            connection.execute(update(club_result).values(scores=scores, import_id="old"))
        assert typed_results.latest_typed(most=5) == []
    assert (
        "Only the director can change a result that was imported"
        in page_of(Pages(app, api.link("scorer").key), result).text
    )
    page_of(pages, result).press(CORRECT, **{"players-0-bingos": "1"})
    assert "Imported from 2019.xlsx" in pages.text
    assert "Ben won" in pages.open("/games").text
