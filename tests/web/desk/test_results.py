"""A recount changes a result only when the director says so, and no game counts twice."""

import io

import pytest

from scorekeeper.formats.games import read_game
from scorekeeper.game import Challenge, Exchange, Finish, Points, Sign
from scorekeeper.store.club.typed_results import get_history
from tests.helpers.clients import Pages
from tests.helpers.club import hand_in, standings
from tests.helpers.desk import SCORES, WORDS, fill_in, recount, rows, with_mob_first
from tests.helpers.storage import backup_of, run, sql, with_few_words
from tests.helpers.tournaments import Open

CHANGE = "Change the result to the recount's"
MISCOUNTED = [14, 49, 25, 16, 16]  # These leave 55-65, and the right scores 55-25.


def ladder(app):
    with app.app_context():
        return standings()


def club_result(app):
    with app.app_context():
        return hand_in(Ann=55, Ben=65).id


def recount_result(pages, result_id):
    pages.open(f"/club/results/{result_id}").press("Recount from paper").press("Next")
    address = fill_in(pages, MISCOUNTED)
    pages.press("Save the recount")
    return address


def complete(pages, game, words=WORDS):
    pages.open(f"/games/{game['id']}/recount").press("Complete it from the final board")
    return with_mob_first(pages.press("The board is right", words=words)).press("Save the recount")


def test_a_club_result_stands_until_the_director_changes_it(app, api, pages):
    result_id = club_result(app)
    scorer = Pages(app, api.link("scorer").key)
    address = recount_result(scorer, result_id)
    assert ("That stands unless the director changes it" in scorer.text, ladder(app)["Ann"]) == (True, (1, 0, -10))
    method, action, fields = pages.open(address).filled(CHANGE)
    token = scorer.open("/desk").value("csrf_token")
    assert scorer.send(method, action, {**fields.to_dict(), "csrf_token": token}).status == 403

    pages.send(method, action, fields).send(method, action, fields)
    assert ladder(app) == {"Ann": (1, 1, 30), "Ben": (1, 0, -30)}
    with app.app_context():
        assert [version.scores for version in get_history(result_id).versions] == [[55, 65], [55, 25]]


def test_a_result_that_was_corrected_meanwhile_is_not_overwritten_unseen(app, pages):
    result_id = club_result(app)
    recount_result(pages, result_id)
    changing = pages.filled(CHANGE)
    pages.open(f"/club/results/{result_id}").press("Save the correction", **{"players-1-score": "70"})
    assert "has changed meanwhile" in pages.send(*changing).text
    assert ladder(app)["Ann"] == (1, 0, -15)


def test_a_result_has_one_recount_and_no_recounts_game_can_be_made_to_count(app, pages):
    result_id = club_result(app)
    starting = pages.open(f"/club/results/{result_id}").filled("Recount from paper")
    address = recount_result(pages, result_id)
    assert pages.send(*starting).url == address
    recount(pages)
    assert "That result has a recount already" in pages.press("Save the recount").press("Attach").text
    for (game_id,) in sql(app, "SELECT id FROM game"):
        assert (
            pages.send(
                "post", f"/club/games/{game_id}", {"use": "counts", "csrf_token": starting[2]["csrf_token"]}
            ).status
            == 422
        )
    assert ladder(app)["Ann"] == (1, 0, -10)


def test_a_recount_of_nothing_on_record_counts_only_once_it_is_entered_and_then_once(app, pages):
    recount(pages)
    entering = pages.press("Save the recount").filled("Enter it as a new club result")
    assert ladder(app) == {}
    pages.send(*entering).send(*entering)
    recount(pages)
    assert "already have a result" in pages.press("Save the recount").press("Enter it as a new club result").text
    assert ladder(app) == {"Ann": (1, 1, 30), "Ben": (1, 0, -30)}


def test_a_restored_recount_is_whole_and_does_not_count_again(app, home, pages):
    address = recount_result(pages, club_result(app))
    changing = pages.filled(CHANGE)
    found = rows(pages.send(*changing), "Mistakes")
    assert run(home, "verify").exit_code == 0
    backup = backup_of(with_few_words(app))
    assert "Restored" in pages.open("/backups/restore").press("Restore", file=(io.BytesIO(backup), "a.skbackup")).text
    assert (rows(pages.send(*changing), "Mistakes"), pages.url) == (found, address)
    assert ladder(app)["Ann"] == (1, 1, 30)


def test_verify_names_a_recount_that_cannot_be_read(app, home, pages):
    address = recount(pages)
    sql(app, """UPDATE recount SET papers = '{"first": "nobody"}'""")
    assert f"Recount {address.rpartition('/')[2]} cannot be read" in run(home, "verify").output


def test_a_match_is_corrected_through_the_events_log(api, pages):
    event = Open(api)
    event.ok("results", table=1, scores=[65, 55], confirmed=True, revision=event.now["revision"])
    pages.open(f"{event.page}/matches/{event.match()['id']}").press("Recount from paper")
    assert "Ada v Cy · Tournament (NASPA)" in pages.text
    sheet = {f"score-{1 - turn % 2}-{turn // 2}": str(score) for turn, score in enumerate(MISCOUNTED)}
    pages.press("Next", first="1", **sheet).press("The board is right", words=WORDS)
    assert (pages.value("final-0"), pages.value("final-1")) == ("65", "55")
    changing = with_mob_first(pages.press("Recount the game")).press("Save the recount").filled(CHANGE)
    assert ("The winner changes: Cy wins." in pages.text, event.record("Cy")) == (True, (0, 1, -10))

    pages.send(*changing).send(*changing)
    assert (event.record("Cy"), event.match()["starter"]) == ((1, 0, 30), event["Cy"])
    assert ["Recounted from the sheets" in line["words"] for line in event.log].count(True) == 1
    assert ladder(api.app) == {}


def test_a_recount_is_attached_to_a_match_afterwards_and_is_then_the_directors_alone(app, api, pages):
    event = Open(api)
    address = recount(pages, names=("cy", "Ada"))
    pages.press("Save the recount").press("Attach")
    assert event.match()["slip"] is None
    pages.press("Enter the recount's result")
    assert event.record("Cy") == (1, 0, 30)
    scorer = Pages(app, api.link("scorer").key)
    assert (scorer.open(address).status, "Ada" in scorer.open("/desk").text.partition("Recounts")[2]) == (403, False)
    pages.press("Detach the recount")
    assert (scorer.open(address).status, event.record("Cy")) == (200, (1, 0, 30))


def test_a_scorer_completes_a_game_scored_by_points_and_it_keeps_its_other_turns(app, api):
    phony = [Points(40, "HRON"), Challenge(0, ruling="invalid"), Exchange(3)]
    game = api.new_game(Points(14), *phony, *map(Points, SCORES[1:]), Finish(("Q", "Z")))
    scorer = Pages(app, api.link("scorer").key)
    complete(scorer, game).press("Complete the game")
    after = api.game(game)
    assert [each["type"] for each in after["actions"]] == ["play", "pass", "exchange", *["play"] * 4, "finish"]
    assert (after["scores"], ladder(app)["Ann"][0]) == (game["scores"], 1)
    assert read_game(api.get(f"/api/games/{game['id']}/game.gcg").data).record.game.scores == tuple(game["scores"])
    assert len(scorer.open("/games").html.select(".rows li")) == 1


@pytest.mark.parametrize("rules", ["classic", "naspa"])
def test_the_director_corrects_a_signed_game_scored_by_points(app, api, pages, rules):
    game = api.new_game(*map(Points, MISCOUNTED), Finish(), Sign(), rules=rules)
    changing = complete(pages, game).filled(CHANGE)
    assert api.game(game)["scores"] == [55, 65]
    pages.send(*changing).send(*changing)
    after = api.game(game)
    assert (after["scores"], after["signed"], after["seq"]) == ([55, 25], True, game["seq"] + 3)
    assert ladder(app) == {"Ann": (1, 1, 30), "Ben": (1, 0, -30)}


def test_a_tables_game_by_points_and_its_slip_are_both_corrected(api, pages):
    event = Open(api)
    table, game = event.game()
    table.record(game, *map(Points, MISCOUNTED), Finish())
    event.ok("results", table=1, scores=[55, 65], confirmed=True, revision=event.now["revision"])
    pages.open(f"{event.page}/matches/{event.match()['id']}").press("Recount from paper")
    with_mob_first(pages.press("The board is right", words=WORDS)).press("Save the recount").press(CHANGE)
    assert (event.record("Ada"), api.game(game)["scores"]) == ((1, 0, 30), [55, 25])
    assert "That agrees with this recount" in pages.text
