"""The new-game form, house rules and rematches."""

import pytest

from scorekeeper.game import Finish
from scorekeeper.game.rules import CHOICES, Rules
from scorekeeper.store.games.loading import get_game
from scorekeeper.wording.game.rules import OPTION_WORDING

TWO = {"seats-0-player": "Ann", "seats-1-player": "Ben"}
THREE = TWO | {"seats-2-player": "Cy"}


@pytest.fixture
def start(pages, store):
    """Fills the form in and presses Start. It gives the set-up, or None if the form came back."""

    def press(**typed):
        pages.open("/games/new").press("Start", **typed)
        return get_game(pages.url.rpartition("/")[2]).game.setup if pages.status == 200 else None

    return press


def error_beside(pages, name):
    return pages.html.select_one(f'[name="{name}"]').find_parent(class_="field").select_one(".error").get_text()


def test_names_alone_start_a_classic_game(start):
    setup = start(**TWO)
    assert (setup.rules, setup.word_list, setup.by_points) == (Rules(), "built-in", False)


def test_a_double_click_starts_one_game(pages):
    sent = pages.open("/games/new").filled("Start", **TWO)
    assert pages.send(*sent).url == pages.send(*sent).url


def test_the_seating_order_stays_and_starts_from_whoever_is_picked(start):
    assert [seat.name for seat in start(**THREE, starter="1").seats] == ["Ben", "Cy", "Ann"]


def test_only_those_who_tie_in_the_draw_draw_again(start, pages):
    draws = {"starter": "draw", "seats-0-drew": "t", "seats-1-drew": "e", "seats-2-drew": "E"}
    assert start(**THREE, **draws) is None
    assert "Ben and Cy tie" in pages.text
    assert start(**THREE, **draws | {"seats-1-drew": "E A", "seats-2-drew": "E?"}).name(0) == "Cy"


def test_the_variants_combine_with_teams_and_levels(start):
    ticked = {"add_finish_line": "y", "add_nine_tiles": "y", "add_power_tiles": "y"}
    setup = start(**THREE, **ticked, **{"seats-0-teammates": "Dee, Eli", "seats-1-level": "beginner"})
    assert (setup.rules.rack_size, setup.rules.power_tiles) == (9, True)
    assert [(seat.name, seat.target) for seat in setup.seats] == [("Ann & Dee & Eli", 100), ("Ben", 60), ("Cy", 100)]


def test_a_preset_can_be_changed_for_one_game(start):
    rules = start(**TWO, rules="naspa", clock_minutes="0", challenge="per-play", challenge_points="10").rules
    assert (rules.clock_minutes, rules.challenge, rules.challenge_points, rules.stall) == (
        None,
        "per-play",
        10,
        "six-zeros",
    )


@pytest.mark.parametrize(
    ("typed", "field", "cause"),
    [
        ({"seats-0-player": "Ann"}, "seats-1-player", "at least two"),
        (TWO | {"seats-1-player": " ann"}, "seats-1-player", "twice"),
        (TWO | {"seats-2-teammates": "Cy"}, "seats-2-player", "needs a name"),
        (THREE | {"rules": "naspa"}, "seats-2-player", "2 players"),
        (THREE | {"forfeit": "wespa"}, "forfeit", "game of two"),
        (THREE | {"rack_size": "40"}, "rack_size", "cannot fill"),
        (TWO | {"bingo_bonus": "lots"}, "bingo_bonus", "whole number"),
        (TWO | {"rules": "family", "word_list": ""}, "word_list", "needs a word list"),
        (TWO | {"word_list": "Removed since"}, "word_list", "has been removed"),
        (TWO | {"tiles": "spanish"}, "word_list", "Spanish"),
        (TWO | {"starter": "draw", "seats-0-drew": "A", "seats-1-drew": "7"}, "seats-1-drew", "no tile 7"),
    ],
)
def test_a_set_up_that_cannot_be_played_is_refused_beside_its_field_and_kept(start, pages, typed, field, cause):
    assert start(**typed) is None
    assert cause in error_beside(pages, field)
    assert pages.value("seats-0-player") == "Ann"
    assert all(fold.has_attr("open") for fold in pages.html.select_one(f'[name="{field}"]').find_parents("details"))


def test_rules_that_were_renamed_while_the_form_was_open_are_chosen_again(start, pages):
    assert start(**TWO, rules="Renamed since") is None
    assert ("renamed or removed" in pages.text, pages.value("seats-1-player")) == (True, "Ben")


def test_the_word_list_is_remembered_from_last_time(start, pages):
    start(**TWO, word_list="")
    assert start(**TWO).word_list is None


def test_every_option_and_value_is_explained():
    assert OPTION_WORDING.keys() == Rules().options.keys()
    assert {name: set(OPTION_WORDING[name].values) for name in CHOICES} == {
        name: set(CHOICES[name]) for name in CHOICES
    }


def test_saved_rules_become_the_default_and_a_change_alters_no_earlier_game(start, pages, api):
    pages.open("/house-rules").follow("Start from this")
    pages.press("Save these rules", name="Tuesdays", bingo_bonus="35", default="y")
    earlier = start(**TWO)
    earlier_id = pages.url.rpartition("/")[2]
    pages.open("/house-rules").follow("Change").press("Save these rules", bingo_bonus="60")
    assert (earlier.preset, earlier.rules.bingo_bonus, start(**TWO).rules.bingo_bonus) == ("Tuesdays", 35, 60)
    assert api.new_game(rules="Tuesdays")["rules"] == "Tuesdays"
    pages.open("/house-rules").press("Remove")
    assert start(**TWO).preset == "classic"
    assert api.record(api.game(earlier_id), {"type": "play", "at": "8B", "word": "PLAyInG"})["scores"] == [53, 0]


def test_saved_rules_cannot_take_a_presets_name(pages):
    pages.open("/house-rules/edit").press("Save these rules", name="Family", rack_size="8")
    assert "built-in way to play" in error_beside(pages, "name")
    assert pages.value("rack_size") == "8"


def test_a_rematch_has_the_same_rules_and_the_next_starter(api, pages):
    api.new_game(Finish(confirmed=True), rules="nine-tile")
    again = api.game(pages.open("/").press("Rematch").url.rpartition("/")[2])
    assert ([seat["names"] for seat in again["seats"]], again["rules"], again["seq"]) == (
        [["Ben"], ["Ann"]],
        "nine-tile",
        0,
    )


def test_a_first_visit_offers_a_sample_game_and_home_then_lists_it(pages):
    assert "Lost turn" in pages.open("/").press("Try a sample game").text
    assert "Ann (sample)'s turn" in pages.open("/").text
