"""A rematch has the club's present rules and list, and keeps what the table chose for itself."""

import pytest

from scorekeeper.game import Finish
from scorekeeper.game.rules import Rules
from scorekeeper.store.games.house_rules import remove_rules, save_rules
from scorekeeper.store.games.loading import get_game
from scorekeeper.store.words import lists as word_lists
from scorekeeper.wording.game.rules import rules_title
from tests.helpers.word_lists import add_list

END = Finish(confirmed=True)


@pytest.fixture(autouse=True)
def _tuesdays(store):
    save_rules("Tuesdays", Rules(bingo_bonus=35))


@pytest.fixture
def club_list(pages):
    add_list(pages, "Club")


def change_tuesdays(name="Tuesdays", **options):
    save_rules(name, Rules().with_options(options), changing="Tuesdays")


def opened_game(pages):
    return get_game(pages.url.rpartition("/")[2])


def rematch(pages):
    """The set-up of the newest finished game's rematch."""
    return opened_game(pages.open("/").press("Rematch")).game.setup


def test_changed_house_rules_apply_and_the_tables_own_changes_stay(api, pages):
    api.new_game(END, rules="Tuesdays", options={"rack_size": 9, "challenge": "single"})
    change_tuesdays(bingo_bonus=60, challenge="per-play", clock_minutes=20)
    setup = rematch(pages)
    assert setup.preset == "Tuesdays"
    assert setup.rules == Rules(bingo_bonus=60, clock_minutes=20, rack_size=9, challenge="single")


def test_a_rematch_of_a_rematch_still_tells_the_clubs_options_from_the_tables(api, pages):
    api.new_game(END, rules="Tuesdays", options={"rack_size": 9})
    change_tuesdays(bingo_bonus=60)
    rematch(pages)
    api.record(api.game(opened_game(pages).id), END)
    change_tuesdays(bingo_bonus=70)
    setup = rematch(pages)
    assert (setup.name(0), setup.rules) == ("Ann", Rules(bingo_bonus=70, rack_size=9))


def test_renamed_rules_are_followed_through_each_name(api, pages):
    api.new_game(END, rules="Tuesdays")
    change_tuesdays("Wednesdays", bingo_bonus=40)
    save_rules("Club night", Rules(bingo_bonus=60), changing="Wednesdays")
    setup = rematch(pages)
    assert (setup.preset, setup.rules.bingo_bonus) == ("Club night", 60)


@pytest.mark.parametrize("free_the_name", [lambda: remove_rules("Tuesdays"), lambda: change_tuesdays("Old")])
def test_a_name_that_now_means_other_rules_gives_those(api, pages, free_the_name):
    api.new_game(END, rules="Tuesdays")
    free_the_name()
    save_rules("Tuesdays", Rules(bingo_bonus=60))
    setup = rematch(pages)
    assert (setup.preset, setup.rules.bingo_bonus) == ("Tuesdays", 60)


def test_removed_rules_are_played_again_without_their_name(api, pages):
    api.new_game(END, rules="Tuesdays")
    remove_rules("Tuesdays")
    setup = rematch(pages)
    assert (rules_title(setup), setup.rules.bingo_bonus) == ("Box rules, with changes", 35)


def test_teams_levels_points_only_and_a_paper_dictionary_stay(api, pages):
    typed = {"seats-0-player": "Ann", "seats-0-teammates": "Cy", "seats-1-player": "Ben", "seats-1-level": "expert"}
    pages.open("/games/new").press("Start", **typed, rules="Tuesdays", word_list="", by_points="yes")
    api.record(api.game(opened_game(pages).id), END)
    change_tuesdays(finish_line=True)
    setup = rematch(pages)
    assert [(seat.name, seat.target) for seat in setup.seats] == [("Ben", 200), ("Ann & Cy", 120)]
    assert (setup.word_list, setup.by_points) == (None, True)


def test_the_default_list_is_the_present_one_in_its_present_version(api, pages, club_list):
    api.new_game(END)
    word_lists.set_default_list("Club")
    word_lists.set_own_words("Club", [], ["CAT"])
    assert rematch(pages).word_list == "Club"
    assert opened_game(pages).word_list.banned == {"CAT"}


def test_a_list_that_the_table_picked_stays_until_it_is_removed(api, pages, club_list):
    api.new_game(END, word_list="Club")
    assert rematch(pages).word_list == "Club"
    word_lists.remove_list("Club")
    assert rematch(pages).word_list == "built-in"


def test_a_default_list_in_another_language_is_not_taken(api, pages):
    api.new_game(END)
    add_list(pages, "Mots", "CHAT CHIEN", tiles="french")
    word_lists.set_default_list("Mots")
    assert rematch(pages).word_list == "built-in"


def test_rules_that_the_table_cannot_play_open_the_form_filled_in(api, pages):
    api.new_game(END, rules="Tuesdays", seats=("Ann", "Ben", "Cy"), options={"rack_size": 8})
    change_tuesdays(max_seats=2)
    assert "for 2 players or teams at most" in pages.open("/").press("Rematch").text
    setup = opened_game(pages.press("Start", max_seats="3")).game.setup
    assert [seat.name for seat in setup.seats] == ["Ben", "Cy", "Ann"]
    assert (setup.preset, setup.rules) == ("Tuesdays", Rules(max_seats=3, rack_size=8))


def test_tiles_with_no_list_draw_a_question(api, pages):
    api.new_game(END, rules="Tuesdays")
    change_tuesdays(tiles="french")
    assert "Choose a word list for French tiles" in pages.open("/").press("Rematch").text


def test_a_double_tap_starts_one_rematch(api, pages):
    api.new_game(END, rules="Tuesdays", options={"rack_size": 9})
    sent = pages.open("/").filled("Rematch")
    assert pages.send(*sent).url == pages.send(*sent).url
