"""Recounting a game that was played with a handicap."""

from dataclasses import replace

import pytest

from scorekeeper.club.results import ScoreDetails
from scorekeeper.game import Finish, Points
from scorekeeper.store.club.typed_results import add_result, get_history
from scorekeeper.store.db.database import new_id
from scorekeeper.wording.desk import NO_MISTAKES
from tests.helpers.club import DIRECTOR, slip, standings
from tests.helpers.desk import SCORES, WORDS, begin, boxes, fill_in, recount, rows, with_mob_first
from tests.helpers.handicaps import turn_handicaps
from tests.helpers.pdf import tidy

CHANGE = "Change the result to the recount's"
BOTH_WAYS = "Handicap: 40 points for Ben. Without the handicap, Ann wins 55-25 (+30)."
BEN_HAS_40 = {"handicaps-1": "40"}

pytestmark = pytest.mark.usefixtures("store")


def begin_with_handicap(pages, **more):
    turn_handicaps(on=True)
    return begin(pages, **BEN_HAS_40, **more)


def handicap_result(**scores):
    typed = replace(slip(**scores), details=(ScoreDetails(), ScoreDetails(40)))
    return add_result(typed, new_id(), DIRECTOR)[0].id


def stored(result_id):
    return [(each.score, each.handicap) for each in get_history(result_id).result.scores]


def test_handicaps_are_asked_for_only_in_a_club_that_gives_them(pages):
    assert "andicap" not in pages.open("/desk").reply.text


@pytest.mark.parametrize("scores", [SCORES, ()])
@pytest.mark.parametrize(("totals", "from_zero"), [([14, 49, 39, 65, 55], None), ([14, 9, 39, 25, 55], "on")])
def test_a_right_sheet_is_right_wherever_its_totals_start(pages, scores, totals, from_zero):
    begin_with_handicap(pages)
    pages.press("Next", **boxes("score", scores), **boxes("total", totals), from_zero=from_zero)
    pages.press("The board is right", words=WORDS).press("Recount the game", **{"final-0": "55", "final-1": "65"})
    text = with_mob_first(pages).text
    assert [said for said in ("The result stands.", NO_MISTAKES, BOTH_WAYS) if said not in text] == []
    assert [row[-1] for row in rows(pages, "The game, rightly counted")] == ["14", "39", "55", "40", "49", "65"]


def test_a_final_score_that_forgot_the_handicap_is_a_mistake(pages):
    begin_with_handicap(pages)
    fill_in(pages, **{"final-0": "55", "final-1": "25"})
    assert "The winner changes: Ben wins." in pages.text
    assert [row[-2:] for row in rows(pages, "Mistakes")] == [["25", "65"]]


def test_the_handicap_stays_with_its_player_whoever_went_first(pages):
    turn_handicaps(on=True)
    begin(pages, ("Ben", "Ann"), **{"handicaps-0": "40"})
    sheet = {"total-1-0": "14", "total-0-0": "49", "total-1-1": "39", "total-0-1": "65", "total-1-2": "55"}
    pages.press("Next", first="1", **sheet).press("The board is right", words=WORDS).press("Recount the game")
    assert NO_MISTAKES in with_mob_first(pages).text
    assert BOTH_WAYS in pages.text


def test_the_report_and_a_new_result_have_the_handicap(pages):
    begin_with_handicap(pages)
    fill_in(pages)
    pages.press("Save the recount").press("Enter it as a new club result")
    assert "That agrees with this recount" in pages.text
    assert standings() == {"Ben": (1, 1, 10), "Ann": (1, 0, -10)}
    assert BOTH_WAYS in tidy(pages.follow("Report to sign").reply.data)


def test_a_results_recount_begins_with_its_handicaps_and_keeps_them(pages):
    result_id = handicap_result(Ann=55, Ben=75)
    pages.open(f"/club/results/{result_id}").press("Recount from paper").press("Next")
    fill_in(pages, [14, 19, 25, 16, 16])
    pages.press("Save the recount").press(CHANGE)
    assert stored(result_id) == [(55, 0), (65, 40)]


def test_a_level_recount_that_is_attached_later_does_not_drop_the_results_handicap(pages):
    result_id = handicap_result(Ann=55, Ben=75)
    recount(pages)
    pages.press("Save the recount").press("Attach").press(CHANGE)
    assert stored(result_id) == [(55, 0), (65, 40)]


def test_a_game_scored_by_points_is_completed_with_its_handicap(api, pages):
    seats = [{"names": ["Ann"]}, {"names": ["Ben"], "handicap": 40}]
    game = api.post("/api/games", {"rules": "classic", "seats": seats}).json
    api.record(game, *map(Points, SCORES), Finish(confirmed=True))
    pages.open(f"/games/{game['id']}/recount").press("Complete it from the final board")
    with_mob_first(pages.press("The board is right", words=WORDS)).press("Save the recount").press("Complete the game")
    assert (NO_MISTAKES in pages.text, api.game(game)["scores"]) == (True, [55, 65])
