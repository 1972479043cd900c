"""A recount's search is made once for the same papers, outside any write, and a long one shows that it is going on."""

import threading

import pytest

from scorekeeper.store.db.database import sqlite_write_lock
from scorekeeper.web.desk import searches
from tests.helpers.desk import SCORES, WORDS, recount
from tests.helpers.storage import eventually


@pytest.fixture
def searched(monkeypatch):
    """For each search, whether a write was waiting for it."""
    calls, solve = [], searches.solve

    def counting(*arguments):
        calls.append(sqlite_write_lock.locked())
        return solve(*arguments)

    monkeypatch.setattr(searches, "solve", counting)
    return calls


def test_visits_and_the_saving_use_the_one_search(pages, searched):
    address = recount(pages)
    assert searched == [False, False]  # Before the question about MOB, and after it.
    pages.open(address).open(address).press("Save the recount")
    assert "Report to sign" in pages.text
    assert len(searched) == 2


def test_papers_that_fit_no_game_are_searched_once_too(pages, searched):
    address = recount(pages, SCORES[:2], WORDS)
    assert "does not fit the board" in pages.open(address).text
    assert len(searched) == 1


def test_a_change_to_the_word_list_or_the_papers_is_searched_afresh(pages, searched):
    address = recount(pages)
    pages.open("/word-lists").follow("Add or ban").press("Save", banned="mob").open(address)
    assert len(searched) == 3
    pages.open(f"{address}/sheets/1").press("Next", **{"score-0-0": "15"})
    assert len(searched) == 4


def test_a_browser_is_shown_that_a_long_search_is_going_on(pages, monkeypatch):
    address = recount(pages)
    searches._outcomes.clear()
    may_finish, solve, calls = threading.Event(), searches.solve, []

    def slow(*arguments):
        calls.append(arguments)
        may_finish.wait(60)
        return solve(*arguments)

    def page():
        return pages.client.get(address, headers={"Accept": "text/html"}).text

    monkeypatch.setattr(searches, "solve", slow)
    try:
        assert all("<progress" in page() for _ in range(3))
    finally:
        may_finish.set()
    eventually(lambda: "The result stands." in page())
    assert len(calls) == 1
