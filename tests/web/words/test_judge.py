"""The word judge and Check a word as plain forms: which list judges, and what is logged."""

import pytest

from scorekeeper.store.words import judging
from scorekeeper.store.words import lists as word_lists
from tests.helpers.word_lists import add_list

JUDGE = "The opponent presses here to judge"
on_both_pages = pytest.mark.parametrize(("path", "button"), [("/judge", JUDGE), ("/words", "Check")])


@pytest.fixture(autouse=True)
def _club_list(pages, store):
    add_list(pages, "Club")


@on_both_pages
def test_a_page_that_was_open_follows_a_new_default_and_its_banned_words(pages, path, button):
    sent = pages.open(path).filled(button, words="cat")
    word_lists.set_default_list("Club")
    word_lists.set_own_words("Club", [], ["CAT"])
    pages.send(*sent)
    assert ("Not acceptable" in pages.text, "Word list: Club" in pages.text) == (True, True)


def test_the_next_challenge_still_follows_the_default(pages):
    pages.open("/judge").press(JUDGE, words="farm").follow("Next challenge")
    word_lists.set_default_list("Club")
    assert "Not acceptable FARM Word list: Club" in pages.press(JUDGE, words="farm").text


def test_a_list_chosen_by_name_stays_when_the_default_changes(pages):
    pages.open("/judge").press(JUDGE, words="farm", word_list="built-in").follow("Next challenge")
    word_lists.set_default_list("Club")
    assert "Acceptable FARM Word list: built-in" in pages.press(JUDGE, words="farm").text


@on_both_pages
def test_a_list_that_has_been_removed_gives_no_verdict_and_the_words_are_kept(pages, path, button):
    sent = pages.open(path).filled(button, words="cat dog", word_list="Club")
    word_lists.remove_list("Club")
    pages.send(*sent)
    assert ("has been removed" in pages.text, pages.value("words"), judging.latest_lookups()) == (True, "cat dog", [])
    assert "Word list: built-in" in pages.press(button).text


@on_both_pages
def test_a_form_sent_twice_is_one_look_up_and_a_new_form_is_another(pages, path, button):
    sent = pages.open(path).filled(button, words="cat")
    assert ["Acceptable" in pages.send(*sent).text for _ in range(2)] == [True, True]
    assert len(judging.latest_lookups()) == 1
    pages.open(path).press(button, words="cat")
    assert len(judging.latest_lookups()) == 2


def test_a_form_sent_again_after_its_list_changed_logs_the_new_verdict(pages):
    sent = pages.open("/judge").filled(JUDGE, words="cat")
    pages.send(*sent)
    word_lists.set_own_words("built-in", [], ["CAT"])
    pages.send(*sent)
    assert sorted(each.verdict for each in judging.latest_lookups()) == ["invalid", "valid"]


def test_a_verdict_clears_without_any_script(pages):
    assert pages.open("/judge").press(JUDGE, words="cat").reply.headers["Refresh"] == "10; url=/judge"
