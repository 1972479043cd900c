"""Tonight's page with ratings, handicaps and groups, its statuses, and the choices at the close."""

import pytest

from scorekeeper.club.ratings.systems import CLUB_SYSTEMS
from scorekeeper.store.club import groups, nights
from scorekeeper.store.club.ratings import giving, options
from scorekeeper.store.db.database import new_id
from tests.helpers.clients import Pages
from tests.helpers.club import id_of, start

RATINGS = {"Ada": 1500, "Ben": 1200, "Cy": 1440, "Dee": 1200}


@pytest.fixture
def ids(app):
    with app.app_context():
        nights.open_night()
        nights.mark_attendance(names=list(RATINGS))
        return {name: id_of(name) for name in RATINGS}


def give_handicaps(app, ids):
    with app.app_context():
        options.save_options(options.RatingOptions(CLUB_SYSTEMS["points"], handicaps=True))
        for name, rating in RATINGS.items():
            giving.give_rating(new_id(), ids[name], rating, None, "", opening=True)


def test_tables_go_by_rating_and_everyone_is_told_who_starts_with_what(app, api, pages, ids):
    give_handicaps(app, ids)
    assert "Ada and Cy Rated 1500, 1440 Cy starts with 6 points." in pages.open("/club/tonight").text
    pages.press("Seat all 2 tables")
    viewer = Pages(app, api.link("viewer").key).open("/club/tonight")
    assert "Ada and Cy Cy starts with 6 points." in viewer.text
    assert "Ben and Dee No handicap." in viewer.text


def test_a_game_on_a_tablet_shows_the_handicap_that_it_began_with(app, pages, ids):
    give_handicaps(app, ids)
    pages.open("/club/tonight").press("Seat all 2 tables").follow("Use a tablet").press("Start")
    with app.app_context():
        options.save_options(options.RatingOptions(None, handicaps=False))
    assert "Ada 0, Cy 6 Cy started with 6 points." in pages.open("/club/tonight").text


def test_the_page_says_why_someone_visits_another_group_or_waits(app, pages, ids):
    with app.app_context():
        groups.put_in_group([ids["Dee"]], "Juniors")
    assert "Dee joins in, as nobody else from Juniors is left to play." in pages.open("/club/tonight").text
    with app.app_context():
        nights.mark_attendance(names=["Eli"])
        groups.put_in_group([id_of("Eli")], "Juniors")
        nights.seat_tables([[ids["Ada"], ids["Ben"]]])
    assert "Cy is waiting for a game. Groups are seated apart" in pages.open("/club/tonight").text


def test_a_status_says_how_things_stand_and_a_button_what_it_does(pages, ids):
    def card():
        found = pages.html.select_one(".people li")
        return found.small.get_text().strip(), [button.get_text().strip() for button in found.select("button")]

    pages.open("/club/tonight")
    assert card() == ("Free", ["Mark as sitting out (Ada)", "Mark as gone (Ada)"])
    pages.press("Seat all 2 tables")
    assert card() == ("At table 1", ["Mark as leaving (Ada)"])
    pages.press("Mark as leaving (Ada)")
    assert card() == ("At table 1, then leaving", ["Mark as staying (Ada)"])


@pytest.mark.parametrize("button", ["Type its final scores", "Finish its game"])
def test_closing_remembers_what_was_chosen_while_another_table_is_finished(app, pages, ids, button):
    with app.app_context():
        start("Ada", "Ben")
        nights.seat_tables([[ids["Cy"], ids["Dee"]]])
        choice = f"settle-{nights.tonight().playing[1].id}"
    closing = pages.open("/club/tonight").follow("Close the night").url
    pages.press(button, **{choice: "drop"})
    assert (pages.status, pages.url == closing) == (200, False)
    checked = pages.open(closing).html.select("input[checked]")
    assert [(each["name"], each["value"]) for each in checked] == [(choice, "drop")]
