"""Saving, replacing, renaming and removing house rules."""

import pytest

from scorekeeper.game.rules import Rules
from scorekeeper.store.games.house_rules import default_rules, remove_rules, save_rules, saved_rules

SAVE = "Save these rules"


@pytest.fixture(autouse=True)
def _tuesdays(store):
    save_rules("Tuesdays", Rules(bingo_bonus=35), default=True)


def stored():
    """Each saved set's bingo bonus, and the default."""
    return {name: rules.bingo_bonus for name, rules in saved_rules().items()}, default_rules()


def new_form(pages):
    return pages.open("/house-rules").follow("Start from this")


def change_form(pages, name="Tuesdays"):
    return pages.open(f"/house-rules/edit?like={name}")


@pytest.mark.parametrize("name", ["Tuesdays", " tuesdays"])
def test_a_name_in_use_draws_a_question_and_replacing_keeps_the_default(pages, name):
    new_form(pages).press(SAVE, name=name, bingo_bonus="60")
    assert "Replace the house rules called Tuesdays?" in pages.text
    assert (pages.value("bingo_bonus"), stored()) == ("60", ({"Tuesdays": 35}, "Tuesdays"))
    pages.press("Replace them")
    assert stored() == ({name.strip(): 60}, name.strip())


def test_another_name_keeps_both_and_is_what_the_enter_key_asks_for(pages):
    new_form(pages).press(SAVE, name="Tuesdays", bingo_bonus="60")
    pages.press(pages.html.select_one("main form button"))
    assert stored() == ({"Tuesdays": 35}, "Tuesdays")
    pages.press("Save under another name", name="Fridays")
    assert stored() == ({"Fridays": 60, "Tuesdays": 35}, "Tuesdays")


def test_the_answer_holds_only_for_the_name_that_was_asked_about(pages):
    save_rules("Fridays", Rules(bingo_bonus=10))
    new_form(pages).press(SAVE, name="Tuesdays", bingo_bonus="60").press("Replace them", name="Fridays")
    assert "Replace the house rules called Fridays?" in pages.text
    assert stored() == ({"Fridays": 10, "Tuesdays": 35}, "Tuesdays")


def test_a_new_name_renames_the_rules_and_the_default_follows(pages):
    change_form(pages).press(SAVE, name="Club night", bingo_bonus="40")
    assert stored() == ({"Club night": 40}, "Club night")


def test_renaming_to_a_name_in_use_asks_first(pages):
    save_rules("Fridays", Rules(bingo_bonus=10))
    change_form(pages, "Fridays").press(SAVE, name="Tuesdays")
    assert stored() == ({"Fridays": 10, "Tuesdays": 35}, "Tuesdays")
    pages.press("Replace them")
    assert stored() == ({"Tuesdays": 10}, "Tuesdays")


def test_going_back_after_a_rename_changes_the_same_rules(pages):
    change_form(pages).press(SAVE, name="Club nite")
    assert change_form(pages).value("name") == "Club nite"
    kept_by_the_browser = change_form(pages).filled(SAVE, name="Club night", changing="Tuesdays")
    pages.send(*kept_by_the_browser)
    assert stored() == ({"Club night": 35}, "Club night")


def test_games_and_events_still_open_after_a_rename(pages, api):
    game = api.new_game(rules="Tuesdays")
    settings = {"name": "Spring", "rules": "Tuesdays", "word_list": "built-in"}
    event = api.post("/api/events", {"settings": settings, "divisions": [{"name": "A", "plan": [{"system": "swiss"}]}]})
    change_form(pages).press(SAVE, name="Club night", bingo_bonus="60")
    assert "7 tiles or more add 35" in pages.open(f"/games/{game['id']}").text
    assert pages.open(f"/events/{event.json['id']}/setup").html.select_one("#rules [selected]")["value"] == "Tuesdays"


@pytest.mark.parametrize(
    ("form", "expected"),
    [(new_form, ({"Fridays": 60, "Tuesdays": 35}, "Tuesdays")), (change_form, ({"Fridays": 60}, "Fridays"))],
)
def test_a_double_tap_saves_once_and_asks_nothing(pages, form, expected):
    sent = form(pages).filled(SAVE, name="Fridays", bingo_bonus="60")
    assert [pages.send(*sent).url for _ in range(2)] == ["/house-rules"] * 2
    assert stored() == expected


def test_the_default_changes_only_if_its_tick_does(pages):
    save_rules("Fridays", Rules())
    opened_earlier = change_form(pages).filled(SAVE)
    pages.open("/house-rules").press("Make default")
    pages.send(*opened_earlier)
    assert default_rules() == "Fridays"
    change_form(pages, "Fridays").press(SAVE, default=None)
    assert default_rules() == "classic"


def test_what_was_typed_is_saved_even_if_the_rules_were_removed_meanwhile(pages):
    sent = change_form(pages).filled(SAVE, bingo_bonus="60")
    remove_rules("Tuesdays")
    pages.send(*sent)
    assert stored()[0] == {"Tuesdays": 60}


def test_undo_brings_back_removed_rules_as_the_default_despite_double_taps_and_a_reload(pages):
    remove = pages.open("/house-rules").filled("Remove")
    pages.send(*remove).send(*remove)
    assert stored() == ({}, "classic")
    undo = pages.open(pages.url).filled("Undo")
    assert pages.send(*undo).send(*undo).status == 200
    assert stored() == ({"Tuesdays": 35}, "Tuesdays")


def test_undo_leaves_a_default_that_was_chosen_since(pages):
    undo = pages.open("/house-rules").press("Remove").filled("Undo")
    save_rules("Fridays", Rules(), default=True)
    pages.send(*undo)
    assert stored() == ({"Fridays": 50, "Tuesdays": 35}, "Fridays")


def test_undo_does_not_overwrite_rules_that_took_the_name(pages):
    undo = pages.open("/house-rules").press("Remove").filled("Undo")
    save_rules("Tuesdays", Rules(bingo_bonus=60))
    assert "Nothing more to undo" in pages.send(*undo).text
    assert stored() == ({"Tuesdays": 60}, "classic")


def test_remove_on_a_page_from_before_a_rename_removes_nothing(pages):
    remove = pages.open("/house-rules").filled("Remove")
    save_rules("Fridays", Rules(), changing="Tuesdays")
    assert "Nothing was removed" in pages.send(*remove).text
    assert stored() == ({"Fridays": 50}, "Fridays")


def test_a_name_is_shown_as_text(pages):
    name = "<i>100% & co"
    save_rules(name, Rules())
    new_form(pages).press(SAVE, name=name, bingo_bonus="60")
    assert f"called {name}?" in pages.text
    assert f"Removed {name}." in pages.open("/house-rules").press("Remove").text
