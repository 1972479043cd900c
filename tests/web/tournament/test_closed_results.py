"""What a table can still do once its result is closed or its match is forfeited, and slips of an earlier round."""

import pytest

from scorekeeper.game import Adjust, Correct, Finish, Points, Sign, Undo
from tests.helpers.clients import Pages
from tests.helpers.games import FIVE_TURNS
from tests.helpers.tournaments import Open

STOP = Finish(confirmed=True)


def first_match(event):
    return event.now["divisions"][0]["rounds"][0]["matches"][0]


@pytest.fixture(params=["the next round is published", "the event is over"])
def closed(api, request):
    """An event in which Ada beat Cy by 100 on a tablet, with that tablet and its game."""
    event = Open(api, rounds=1 if request.param == "the event is over" else 3)
    table, game = event.game()
    game = table.record(game, Points(400), Points(300), STOP)
    event.finish()
    if request.param == "the next round is published":
        event.pair()
    return event, table, game


@pytest.mark.parametrize("entry", [Undo(), Adjust(1, 200), Correct(0, 1, (Points(100),))], ids=repr)
def test_a_table_cannot_change_its_game_but_the_director_can(api, closed, entry):
    event, table, game = closed
    refused = table.send(game, entry)
    assert (refused.status_code, refused.json["error"]["code"]) == (422, "result-closed")
    assert (table.game(game)["seq"], event.record("Ada")) == (game["seq"], (1, 0, 100))
    api.record(game, entry)
    assert event.record("Ada") != (1, 0, 100)


def test_a_table_can_still_sign_and_starts_no_second_game(closed):
    event, table, game = closed
    assert table.record(game, Sign())["signed"]
    assert table.post(f"{table.url}/game", {"starter": event["Cy"]}).json["id"] == game["id"]


def test_another_slip_only_disputes_the_result(app, closed):
    event, table, _ = closed
    tablet = Pages(app, table.key)
    assert "Only the director can change it now" in tablet.text
    assert "to the director all the same?" in tablet.press("Send the slip", first="300", second="400").text
    assert "director has been told" in tablet.press("Go ahead").text
    assert (event.record("Ada"), first_match(event)["slip"]) == ((1, 0, 100), None)
    assert first_match(event)["dispute"] == "The table sent another slip: Ada 300, Cy 400."


def test_a_slip_with_the_same_scores_adds_no_high_word(closed):
    event, table, _ = closed
    high_words = [{"entrant": event["Cy"], "word": "QUIXOTIC", "points": 131}]
    sent = table.post(f"{table.url}/slip", {"request_id": "a", "scores": [400, 300], "high_words": high_words})
    assert (sent.status_code, first_match(event)["slip"], first_match(event)["dispute"]) == (201, None, None)


def test_a_table_can_say_in_words_what_is_wrong(app, closed):
    event, table, _ = closed
    Pages(app, table.key).press("Tell the director", reason="We missed a bingo")
    assert "is disputed: We missed a bingo" in event.now["warnings"][0]["message"]
    assert event.record("Ada") == (1, 0, 100)


def test_a_first_result_still_comes_from_the_table_after_the_next_round_is_out(api):
    event = Open(api)
    one, two = event.table(1), event.table(2)
    event.ok("pair", division=event.division, revision=event.now["revision"], confirmed=True)
    event.do("publish", division=event.division, round=2)
    one.record(one.post(f"{one.url}/game", {"starter": event["Ada"]}).json, Points(400), Points(300), STOP)
    two.post(f"{two.url}/slip", {"request_id": "a", "scores": [420, 350]})
    assert (event.record("Ada"), event.record("Ben")) == ((1, 0, 100), (1, 0, 70))


def test_a_game_finished_after_its_slip_has_closed_changes_no_result_or_prize(api):
    event = Open(api)
    table, game = event.game()
    event.finish()
    event.pair()
    table.record(game, *FIVE_TURNS, STOP, Sign())
    assert (event.record("Ada"), first_match(event)["recorded"]["high_words"]) == ((1, 0, 50), [])
    assert [warning["code"] for warning in event.now["warnings"]] == ["slip-differs"]


@pytest.mark.parametrize("how", ["withdraw", "forfeit"])
def test_a_forfeit_stops_the_tables_game_until_it_is_cleared(api, pages, how):
    event = Open(api)
    table, game = event.game()
    game = table.record(game, Points(40))
    link = f'a[href$="/games/{game["id"]}"]'
    assert pages.open("/").html.select(link)
    if how == "withdraw":
        event.do("withdraw", entrant=event["Cy"], unplayed="forfeit")
    else:
        event.do("forfeit", match=event.match()["id"], entrants=[event["Cy"]])
    assert table.send(game, Points(30)).json["error"]["code"] == "game-stopped"
    assert not pages.open("/").html.select(link)
    event.do("clear-result", match=event.match()["id"], reason="The wrong table")
    assert table.record(game, Points(30))["scores"] == [40, 30]


def test_a_leaver_who_finishes_the_game_first_can_score_it(api):
    event = Open(api)
    table, game = event.game()
    event.do("withdraw", entrant=event["Cy"], unplayed="play-on")
    table.record(game, Points(400), Points(300), STOP)
    assert event.record("Ada") == (1, 0, 100)


@pytest.mark.parametrize("scores", [[400, 350], [350, 400]])
def test_last_rounds_slip_typed_again_draws_a_question(api, pages, scores):
    event = Open(api)
    event.finish()
    event.pair()
    error = event.post("results", table=1, scores=scores, ask_if_earlier=True).json["error"]
    assert (error["code"], error["confirmable"]) == ("earlier-slip", True)
    pages.open(f"{event.page}/results").press("Enter", table="1", first=str(scores[0]), second=str(scores[1]))
    assert "Table 1 in round 1 had these same scores: Ada 400, Cy 350. Is this a new slip, for" in pages.text
    assert event.match()["slip"] is None
    pages.press("Yes, it is a new slip")
    assert event.match()["slip"]["scores"] == scores


def test_a_table_starts_no_game_for_a_closed_slip(api):
    event = Open(api)
    table = event.table()
    event.finish()
    event.pair()
    assert table.post(f"{table.url}/game", {"starter": event["Ada"]}).json["error"]["code"] == "has-result"


def test_a_program_is_asked_about_an_earlier_rounds_scores_only_if_it_wants_to_be(api):
    event = Open(api)
    event.finish()
    event.pair()
    event.ok("results", table=1, scores=[400, 350])
    event.ok("results", table=2, scores=[400, 350], ask_if_earlier=True, confirmed=True, revision=event.now["revision"])
    assert [event.match(table)["slip"]["scores"] for table in (1, 2)] == [[400, 350]] * 2


def test_a_table_disputes_a_closed_result_through_the_api(closed):
    event, table, _ = closed
    sent = {"request_id": "a", "revision": table.get(table.url).json["revision"], "note": "We missed a bingo"}
    assert table.post(f"{table.url}/dispute", sent).status_code == 201
    assert (first_match(event)["dispute"], event.record("Ada")) == ("We missed a bingo", (1, 0, 100))
