"""The ladder and a night's report, read back from their PDFs."""

import pytest

from scorekeeper.club.ladder import Season
from scorekeeper.game import Finish, Points
from scorekeeper.store.access import links
from scorekeeper.store.club import closing, nights, seasons
from scorekeeper.store.db.database import today
from tests.helpers.clients import Pages
from tests.helpers.club import DIRECTOR, enter, hand_in, movable_clock, note_contact, start
from tests.helpers.pdf import tidy

ODD, LONG = "<b>Zoë & Ζωή</b>", "Wolfeschlegelsteinhausen " * 3 + "III"


@pytest.fixture
def date(app, monkeypatch):
    move = movable_clock(monkeypatch)
    with app.app_context():
        seasons.save_season(Season("", "Spring <league>", today(), today(), "percentage", minimum=2))
        nights.open_night()
        nights.mark_attendance(names=["Eli", "Fay"])
        start("Eli", "Fay")
        hand_in(Ann=400, Ben=350)
        hand_in(**{"Ann": 200, "Ben": 200, ODD: 180, LONG: 141})
        note_contact(links.create_link("scorer", label="Blue").id, "device", "10.0.0.5")
        move(minutes=5)
        return closing.close_night({nights.tonight().playing[0].id: "later"}, {}, DIRECTOR)


@pytest.mark.slow
def test_the_report_has_the_night_its_loose_ends_and_the_ladder(api, date):
    paper = tidy(api.get(f"/club/nights/{date}/report.pdf").data)
    for text in (
        "6 players and 2 games.",
        "1 Ann guest 1.83 0.17 +76.3 2",
        "Highest game 400 Ann against Ben 350",
        "Ann 200 tied Ben 200 tied",
        f"{ODD} 180 {LONG} 141",
        "Table 1: Eli and Fay.",
        "Blue at 10.0.0.5",
        "The ladder after this night",
    ):
        assert text in paper
    assert "10.0.0.5" not in tidy(api.link("viewer").get(f"/club/nights/{date}/report.pdf").data)


@pytest.mark.usefixtures("date")
def test_the_ladder_says_how_it_is_ranked_and_who_is_not(api):
    paper = tidy(api.get("/club/ladder.pdf?paper=letter").data)
    for text in ("Spring <league>", "at least 2 games", "2 Ben guest 0.83 1.17 -23.7 2 41.7% 1", f"– {ODD}", LONG):
        assert text in paper


def test_the_sheet_of_a_game_whose_table_handed_in_other_scores_says_which_count(app, api):
    with app.app_context():
        nights.open_night()
        game = enter(start("Eli", ODD), Points(60))
        assert "stand in place" not in tidy(api.get(f"/api/games/{game}/sheet.pdf").data)
        hand_in(table=nights.tonight().playing[0].id, **{"Eli": 300, ODD: 390})
        enter(game, Finish(confirmed=True))
    warning = f"Handed-in scores stand in place of this game: {ODD} 390, Eli 300."
    assert warning in tidy(api.get(f"/api/games/{game}/sheet.pdf").data)
    assert warning in Pages(app, api.link("viewer").key).open(f"/games/{game}/watch").text


def test_an_empty_ladder_still_prints(api):
    assert "No games yet." in tidy(api.get("/club/ladder.pdf").data)
