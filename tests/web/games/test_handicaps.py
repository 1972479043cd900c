"""Which games get the club's handicaps, and what their pages show."""

import pytest

from scorekeeper.game import Finish, Points
from scorekeeper.game.game import GameRecord
from scorekeeper.store.club import nights
from scorekeeper.store.games.creating import add_sample_game, import_game
from scorekeeper.store.games.loading import get_game
from tests.helpers.club import DIRECTOR, id_of, standings
from tests.helpers.games import record
from tests.helpers.handicaps import rate, turn_handicaps
from tests.helpers.storage import run

END = Finish(confirmed=True)
NAMES = {"seats-0-player": "Ann", "seats-1-player": "Ben"}
WHY = "Ben (1200) starts with 6 points: one for every 10 rating points below Ann (1260)."


@pytest.fixture(autouse=True)
def _club(store):
    rate(Ann=1260, Ben=1200)


def starts(pages):
    """Each seat's name and handicap, in the game that is open."""
    return [(seat.name, seat.handicap) for seat in get_game(pages.url.rpartition("/")[2]).game.setup.seats]


def post(api, *seats, **more):
    return api.post("/api/games", {"rules": "classic", "seats": seats, **more})


def planned(pages, **typed):
    _, _, fields = pages.open("/games/new").filled("Start", **typed)
    return pages.client.post("/api/games/plan", data=fields).json["handicaps"]


def rematch(pages, game):
    return starts(pages.open(f"/games/{game['id']}").press("Rematch"))


def test_the_api_starts_a_game_with_the_clubs_handicaps(api):
    game = api.new_game(seats=("ben", "Ann", "A stranger"))
    assert ([seat["handicap"] for seat in game["seats"]], game["scores"], game["seq"]) == ([6, 0, 6], [6, 0, 6], 0)


def test_the_api_gives_the_result_both_ways(api):
    game = api.new_game(Points(403), Points(400), END)
    assert (game["scores"], game["winners"]) == ([403, 406], [1])
    assert game["without_handicaps"] == {"scores": [403, 400], "winners": [0]}


def test_the_api_can_go_without_or_give_its_own(api):
    assert api.new_game(handicaps=False)["scores"] == [0, 0]
    assert post(api, {"names": ["Ann"], "handicap": 25}, {"names": ["Ben"]}).json["scores"] == [25, 0]
    assert post(api, {"names": ["Ann"]}, {"names": ["Ben"], "handicap": 0}).json["scores"] == [0, 0]


def test_the_api_names_a_faulty_handicap(api):
    replies = [
        post(api, {"names": ["Ann"], "handicap": -1}, {"names": ["Ben"]}),
        post(api, {"names": ["Ann"]}, {"names": ["Ben"]}, handicaps="no"),
    ]
    assert [(reply.status_code, "'handicap" in reply.text) for reply in replies] == [(400, True)] * 2


def test_a_team_game_is_level(api, pages):
    assert post(api, {"names": ["Ann"]}, {"names": ["Ben", "Cy"]}).json["scores"] == [0, 0]
    assert planned(pages, **NAMES, **{"seats-1-teammates": "Cy"}) == "A game with a team has no handicaps."


def test_the_sample_and_an_imported_game_get_none():
    level = GameRecord(record(Points(10)))
    stored = [add_sample_game(DIRECTOR), import_game(level, "a-file", None, DIRECTOR).game_id]
    assert [get_game(game_id).game.setup.handicaps for game_id in stored] == [(0, 0), (0, 0)]


def test_the_form_says_who_gets_what_and_why(pages):
    assert planned(pages, **NAMES) == WHY
    assert planned(pages, **NAMES, play_level="y") == "Everyone starts from 0."
    assert "start level" in planned(pages, **NAMES | {"seats-0-player": "Zebedee"})


def test_the_handicap_follows_its_player_through_the_draw(pages):
    pages.open("/games/new").press("Start", **NAMES, starter="draw", **{"seats-0-drew": "M", "seats-1-drew": "C"})
    assert starts(pages) == [("Ben", 6), ("Ann", 0)]


def test_a_nights_table_is_told_its_handicaps_without_any_script(pages):
    nights.open_night()
    nights.seat_tables([[id_of("Ann"), id_of("Ben")]])
    assert WHY in pages.open(f"/games/new?table={nights.tonight().tables[-1].id}").text
    assert dict(starts(pages.press("Start"))) == {"Ann": 0, "Ben": 6}


def test_a_rematch_has_the_present_ratings(api, pages):
    game = api.new_game(Points(50), END)  # Ann wins, and goes to 1280 against 1180.
    assert rematch(pages, game) == [("Ben", 10), ("Ann", 0)]
    turn_handicaps(on=False)
    assert rematch(pages, game) == [("Ben", 0), ("Ann", 0)]


def test_a_table_that_chose_to_play_level_stays_level(api, pages):
    pages.open("/games/new").press("Start", **NAMES, play_level="y")
    for expected in (["Ben", "Ann"], ["Ann", "Ben"]):
        game = api.record(api.game(pages.url.rpartition("/")[2]), Points(50), END)
        assert rematch(pages, game) == [(name, 0) for name in expected]


def test_a_rematch_keeps_a_tables_own_handicaps(api, pages):
    game = api.record(post(api, {"names": ["Ann"], "handicap": 25}, {"names": ["Ben"]}).json, END)
    assert rematch(pages, game) == [("Ben", 0), ("Ann", 25)]


def test_the_pages_show_the_start_and_the_result_both_ways(api, pages):
    game = api.new_game(Points(403), Points(400), END)
    pages.open(f"/games/{game['id']}?plain=1")
    assert [total.get_text() for total in pages.html.select(".lines .total")] == ["406", "403", "6"]
    for page in ("", "/watch", "/replay?step=3", "/history", "/recount"):
        text = pages.open(f"/games/{game['id']}{page}").text
        assert "Ben wins 406-403 (+3)" in text
        assert "Without the handicap, Ann wins 403-400 (+3)." in text


def test_a_handicap_game_counts_as_it_was_won_and_verifies(api, home):
    api.new_game(Points(403), Points(400), END)
    assert standings() == {"Ben": (1, 1, 3), "Ann": (1, 0, -3)}
    assert run(home, "verify").exit_code == 0


def test_with_handicaps_off_nothing_is_given_or_shown(api, pages):
    turn_handicaps(on=False)
    game = api.new_game(Points(403), Points(400), END)
    assert (game["scores"], game["without_handicaps"], planned(pages, **NAMES)) == ([403, 400], None, "")
    for page in ("new", game["id"], f"{game['id']}/history"):
        assert "andicap" not in pages.open(f"/games/{page}").reply.text
