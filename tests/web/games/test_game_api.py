"""The JSON routes of a game: statuses, limits, and entries sent twice."""

from dataclasses import replace

import pytest
from sqlalchemy import select, update

from scorekeeper.game import Adjust, Challenge, Correct, Finish, Pass, Play, Reopen, Sign, Undo
from scorekeeper.store.db.database import reading, writing
from scorekeeper.store.games import loading as games
from scorekeeper.store.schema.games import entry
from scorekeeper.store.schema.games import game as game_table
from scorekeeper.web import create_app
from tests.helpers.clients import Api
from tests.helpers.games import FIVE_TURNS

HORN, FARM, PASTE, *_ = FIVE_TURNS
SEATS = [{"names": ["Ann"]}, {"names": ["Ben"]}]


def refusal(reply):
    assert reply.json["error"]["message"]
    return reply.status_code, reply.json["error"]["code"]


def preview(api, game, action):
    return api.post(f"/api/games/{game['id']}/preview", {"action": action})


def test_health_needs_no_key(app):
    assert Api(app, None).get("/api/health").status_code == 200


def test_actions_come_back_as_they_were_sent(api):
    sent = [
        {"type": "play", "at": "8f", "word": "HORN", "seat": 0, "rack": "HORNS??", "confirmed": False},
        {"type": "challenge", "by": 1},
        {"type": "adjust", "seat": 1, "points": -10, "note": "Zoë <b>said so"},
    ]
    assert api.new_game(*sent)["actions"] == sent


def test_a_reply_holds_the_arithmetic_of_the_latest_play(api):
    assert api.new_game(HORN)["latest_play"]["words"] == [
        {"word": "HORN", "arithmetic": "(4 + 1 + 1 + 1) × 2", "score": 14}
    ]


def test_the_same_request_again_is_stored_once_whatever_its_base_seq(api):
    game = api.new_game()
    assert api.send(game, HORN, "first").status_code == 201
    api.record(api.game(game), FARM)
    again = api.send(game, HORN, "first")
    assert (again.status_code, again.json["seq"], again.json["scores"]) == (200, 2, [14, 9])


def test_a_stale_base_or_a_reused_request_is_a_conflict(api):
    game = api.new_game()
    after = api.send(game, HORN, "first").json
    assert refusal(api.send(game, FARM)) == (409, "stale")
    assert refusal(api.send(after, FARM, "first")) == (409, "request-reused")
    assert api.game(game) == after


@pytest.mark.slow
@pytest.mark.parametrize(
    "change",
    [
        {"request_id": ""},
        {"request_id": "x" * 129},
        {"request_id": "a\nb"},
        {"request_id": 7},
        {"base_seq": "0"},
        {"base_seq": None},
        {"action": []},
        {"action": {"type": "pass", "seat": 9}},
    ],
)
def test_a_malformed_entry_is_400(api, change):
    body = {"request_id": "r", "base_seq": 0, "action": {"type": "pass"}} | change
    assert refusal(api.post(f"/api/games/{api.new_game()['id']}/entries", body)) == (400, "malformed")


@pytest.mark.parametrize("body", [b"", b"{", b"[]", b"\xff\xfe\x00", b"[" * 60_000, b"1" * 5_000])
def test_a_body_that_is_no_json_object_is_400(api, body):
    assert refusal(api.post("/api/games", data=body)) == (400, "malformed")


def test_a_body_over_64_kb_is_413(api):
    assert refusal(api.post("/api/games", {"rules": "classic", "seats": SEATS, "x": "x" * 66_000})) == (
        413,
        "too-large",
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    ("change", "status"),
    [
        ({"rules": None}, 400),
        ({"seats": "Ann"}, 400),
        ({"seats": [{"names": "Ann"}, {"names": ["Ben"]}]}, 400),
        ({"seats": [{"names": ["x" * 101]}, {"names": ["Ben"]}]}, 400),
        ({"seats": [{"names": ["A\x00"]}, {"names": ["Ben"]}]}, 400),
        ({"seats": [{"names": ["\ud800"]}, {"names": ["Ben"]}]}, 400),
        ({"options": {"rack_size": "9"}}, 400),
        ({"seats": [{"names": []}, {"names": ["Ben"]}]}, 422),
        ({"seats": [{"names": ["  "]}, {"names": ["Ben"]}]}, 422),
        ({"options": {"rack_size": 51}}, 422),
        ({"options": {"challenge": "triple"}}, 422),
        ({"word_list": "Collins"}, 422),
        ({"rules": "family", "options": {"tiles": "french"}}, 422),
    ],
)
def test_a_set_up_that_is_malformed_or_unplayable_is_refused(api, change, status):
    assert refusal(api.post("/api/games", {"rules": "classic", "seats": SEATS} | change))[0] == status


def test_only_english_tiles_get_the_built_in_list_unasked(api):
    lists = [api.new_game(options={"tiles": tiles})["word_list"] for tiles in ("english", "english-super", "french")]
    assert lists == ["built-in", "built-in", None]


def test_what_is_not_there_is_404_in_json(api):
    for path in ("/api/games/nothing", "/api/games/nothing/sheet.pdf", "/api/nothing", "/api/games/a%00b"):
        assert refusal(api.get(path)) == (404, "not-found")


def test_a_restart_loses_nothing(api, data):
    game = api.new_game(*FIVE_TURNS, Challenge(1), Correct(1, 2, (Play("H6", "FIRM"),)), Pass(), Undo())
    games.game_cache.clear()
    restarted = Api(create_app(data))
    assert restarted.game(game) == game
    assert restarted.record(game, {"type": "redo"})["actions"][-1] == {"type": "pass"}


@pytest.mark.parametrize("held", ["an earlier revision", "one that a restore has since undone"])
def test_a_worker_that_holds_an_older_game_catches_up(api, app, held):
    game = api.new_game(HORN, FARM)
    with app.app_context():
        old = games.get_game(game["id"])
        for more in ([PASTE, Challenge(1)], [Undo(), Correct(0, 1, (Play("8F", "CORN"),)), Pass()]):
            game = api.record(game, *more)
            live = games.get_game(game["id"])
            games.keep_game(old if held == "an earlier revision" else replace(old, last_entry_id="gone"))
            assert games.get_game(game["id"]) == live


def test_an_entry_keeps_its_tiles_its_verdict_and_its_sender(api, app):
    game = api.new_game()
    table = api.link("table", game=game["id"])
    table.record(game, Play("8G", "Ox"), Challenge(1))
    with app.app_context(), reading() as connection:
        rows = connection.execute(select(entry).order_by(entry.c.seq)).all()
    assert [rows[0].action["laid"], rows[1].action["verdict"]] == [["G8 O", "H8 x"], "valid"]
    assert {(row.role, row.link_id) for row in rows} == {("table", table.link_id)}


def test_polling_gets_304_until_the_game_changes_and_each_role_has_its_own_tag(api):
    game = api.new_game(HORN)
    path = f"/api/games/{game['id']}"
    tag = {"If-None-Match": api.get(path).headers["ETag"]}
    assert api.get(path, **tag).status_code == 304
    assert api.link("viewer").get(path, **tag).status_code == 200
    api.record(game, Undo())
    assert api.get(path, **tag).status_code == 200


def test_only_the_director_reopens(api):
    game = api.new_game(HORN, Finish(confirmed=True), Sign())
    assert refusal(api.link("scorer").send(game, Reopen())) == (403, "forbidden")
    assert api.record(game, Reopen("A slip"))["signed"] is False


def test_a_stored_result_stands_until_the_director_changes_it(api, app):
    game = api.new_game(HORN, Finish(confirmed=True))
    with app.app_context(), writing() as connection:
        connection.execute(update(game_table).values(scores=[12, 0]))
    games.game_cache.clear()
    assert "The result stored for this game is 12 to 0" in api.get(f"/games/{game['id']}").text
    signed = api.link("scorer").record(game, Sign())
    assert signed["scores"] == [12, 0]
    assert api.record(signed, Reopen(), Adjust(0, 1))["scores"] == [15, 0]


def test_a_blank_previews_as_23_before_and_after_its_letter_is_chosen_and_is_stored_so(api):
    game = api.new_game(HORN, FARM)
    for word in ("PA?TE", "PAsTE"):
        assert preview(api, game, {"type": "play", "at": "10F", "word": word}).json["points"] == 23
    assert api.game(game) == game
    assert api.record(game, Play("10F", "PAsTE"))["scores"] == [37, 9]


def test_a_preview_is_no_dictionary(api):
    def seen(word, rules):
        game = api.new_game(rules=rules)
        play = preview(api, game, {"type": "play", "at": "8F", "word": word})
        challenge = preview(api, api.record(game, Play("8F", word, ruling="valid")), {"type": "challenge", "by": 1})
        return play.text.replace(word, ""), challenge.text

    for rules in ("classic", "family"):
        assert seen("HORN", rules) == seen("HNRO", rules)


def test_a_preview_of_a_correction_says_what_it_changes(api):
    game = api.new_game(HORN, FARM, Challenge(0, ruling="invalid"), FARM, Play("10F", "PASTE"), rules="wespa")
    correction = {"type": "correct", "from": 0, "to": 1, "with": [{"type": "play", "at": "8F", "word": "HOLD"}]}
    assert preview(api, game, correction).json["effects"] == [
        "H6 FARM becomes H6 FALM.",
        "The challenge of FARM becomes one of FALM, and keeps its verdict.",
        "H6 FARM becomes H6 FALM.",
    ]
    insertion = {"type": "correct", "from": 4, "to": 4, "with": [{"type": "pass"}]}
    assert preview(api, game, insertion).json["effects"] == ["10F PASTE goes to Ann."]
