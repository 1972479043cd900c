"""A game recorded at a table is its result."""

import pytest

from scorekeeper.game import Adjust, Correct, Finish, Play, Points, Reopen, Resign, Sign, Undo
from scorekeeper.store.tournament import game_results
from scorekeeper.store.words import lists as word_lists
from tests.helpers.games import FIVE_TURNS
from tests.helpers.tournaments import Open

STOP = Finish(confirmed=True)


@pytest.fixture
def event(api):
    return Open(api)


def test_the_game_has_the_events_rules_and_its_starter_first(event, api):
    table, game = event.game("Cy")
    assert ([seat["names"] for seat in game["seats"]], game["rules"]) == ([["Cy"], ["Ada"]], "naspa")
    assert (event.match()["game"], event.match()["starter"]) == (game["id"], event["Cy"])
    again = table.post(f"{table.url}/game", {"starter": event["Ada"]})
    assert (again.status_code, again.json["id"]) == (200, game["id"])
    details = api.get(f"/api/games/{game['id']}/game.json").text
    assert all(words in details for words in ("Spring Open", '"round": "1"', '"table": "1"'))


def test_an_open_start_must_be_chosen_and_a_settled_one_cannot_be(event):
    table = event.table()
    assert table.post(f"{table.url}/game", {}).status_code == 400
    assert table.post(f"{table.url}/game", {"starter": event["Ben"]}).status_code == 400
    event.do("set-starter", match=event.match()["id"], starter=event["Ada"])
    assert event.game("Cy")[1]["seats"][0]["names"] == ["Ada"]


def test_the_result_follows_the_ending_corrections_undo_and_reopening(event, api):
    table, game = event.game("Cy")
    game = table.record(game, *FIVE_TURNS)
    assert event.record("Cy") == (0, 0, 0)
    game = table.record(game, STOP)
    assert (event.record("Cy"), event.match()["recorded"]["scores"]) == ((1, 0, 30), [25, 55])
    assert [(high["word"], high["points"]) for high in event.match()["recorded"]["high_words"]] == [
        ("MOB", 16),
        ("PASTE", 25),
    ]
    game = table.record(game, Correct(4, 5, ()))
    assert event.record("Cy") == (1, 0, 14)
    game = table.record(game, Undo(), Undo())
    assert (event.record("Cy"), event.match()["game"]) == ((0, 0, 0), game["id"])
    game = table.record(game, STOP)
    lines = len(event.log)
    game = api.record(table.record(game, Sign()), Reopen())
    assert len(event.log) == lines
    api.record(game, Adjust(1, 40))
    assert event.record("Cy") == (0, 1, -10)
    assert [(line["role"], "(was Ada 25, Cy 55)" in line["words"]) for line in event.log[-2:]] == [
        ("table", False),
        ("director", True),
    ]


def test_an_entry_and_its_result_are_stored_together_or_not_at_all(event, monkeypatch):
    table, game = event.game()
    monkeypatch.setattr(game_results, "apply_changes", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        table.send(game, STOP)
    assert table.game(game)["seq"] == 0


def test_a_signed_slip_outranks_the_game_until_it_is_cleared(event):
    table, game = event.game()
    game = table.record(game, Points(400), Points(300), STOP)
    assert event.post("results", table=1, scores=[390, 395]).json["error"]["code"] == "second-result"
    event.ok("results", table=1, scores=[390, 395], confirmed=True, revision=event.now["revision"])
    table.record(game, Adjust(0, 10))
    assert (event.record("Ada"), event.now["warnings"][0]["code"]) == ((0, 1, -5), "slip-differs")
    event.do("clear-result", match=event.match()["id"], reason="Another table's slip")
    assert event.record("Ada") == (1, 0, 110)


@pytest.mark.parametrize(
    ("actions", "record"),
    [
        ([Points(310), Points(301), Finish(("Q", "A"), confirmed=True)], (1, 0, 0)),
        ([Points(400), Points(300), Resign(0)], (0, 1, 100)),
    ],
    ids=["tiebreak", "resigned while ahead"],
)
def test_the_games_winner_wins_the_match_whatever_the_scores(api, actions, record):
    event = Open(api, rules="classic")
    table, game = event.game("Cy")
    table.record(game, *actions)
    assert event.record("Cy") == record


def test_scores_stay_with_their_players_after_a_new_name_or_starter(event):
    table, game = event.game("Cy")
    event.do("edit-entrant", entrant=event["Cy"], changes={"name": "Cyrus"})
    event.do("set-starter", match=event.match()["id"], starter=event["Ada"])
    table.record(game, Points(400), Points(300), STOP)
    assert event.record("Cyrus") == (1, 0, 100)


def test_a_game_taken_away_no_longer_counts_and_the_table_can_start_another(event, api):
    table, game = event.game()
    event.do("link-game", match=event.match()["id"])
    assert table.send(game, STOP).status_code == 403
    api.record(game, Points(400), STOP)
    assert event.record("Ada") == (0, 0, 0)
    assert event.game()[1]["id"] != game["id"]


def test_games_keep_to_the_version_of_the_list_that_the_event_chose(event, store, pages):
    challenged = [Play("8G", "ZQ"), {"type": "challenge", "by": 1}]
    word_lists.set_own_words("built-in", ["ZQ"], [])
    pages.open(f"{event.page}/setup").press("Save the settings", name="Renamed")
    table, game = event.game()
    assert table.record(game, *challenged)["scores"] == [0, 0]
    assert "Use the new version" not in pages.press("Use the new version").text
    table, game = event.game("Ben", table=2)
    assert table.record(game, *challenged)["scores"] == [40, 0]


@pytest.mark.parametrize("command", [{"type": "record-game", "scores": [400, 300]}, {"type": "link-game", "game": "x"}])
def test_no_command_can_pass_for_a_recorded_game(event, command):
    sent = command | {"match": event.match()["id"], "revision": event.now["revision"]}
    assert event.post("commands", command=sent).status_code == 400
