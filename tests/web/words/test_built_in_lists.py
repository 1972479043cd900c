"""The built-in editions as they are stored, and what an installation from before them gets."""

import codecs

import pytest
from sqlalchemy import delete, func, select

from scorekeeper.core.errors import MalformedError, RuleError
from scorekeeper.game import Challenge, Undo
from scorekeeper.store.db.database import reading, writing
from scorekeeper.store.schema.words import version, word
from scorekeeper.store.words import imports, lists
from scorekeeper.store.words.installing import install_built_in
from scorekeeper.store.words.tidying import tidy_word_lists
from scorekeeper.words.built_in import BASE_CHECKSUM, EDITIONS
from tests.web.words.test_word_lists import FARM, HORN, good

SCHOOL = "built-in school"
OBSCENITY = codecs.decode("FUVG", "rot13")


def go_back_to_the_base_list():
    base_id = lists.find_list("built-in").source_id
    with writing() as connection:
        connection.execute(delete(version))
        lists.make_current(connection, lists.next_version(connection, "built-in", base_id))
    tidy_word_lists()


def test_the_editions_are_those_that_ship_and_share_their_rows(store):
    tidy_word_lists()
    for edition in EDITIONS:
        stored = lists.find_list(edition.name)
        assert (stored.size, stored.checksum) == (sum(1 for _ in edition.words()), edition.checksum)
    with reading() as connection:
        assert connection.scalar(select(func.count()).select_from(word)) < 260_000
        assert lists.list_by_checksum(connection, BASE_CHECKSUM).size == 254_701


def test_the_school_edition_judges_with_the_clubs_own_words(api, pages, store):
    assert "without slurs or obscenities" in pages.open("/word-lists").text
    assert good(api, "VLOG", OBSCENITY)
    size = lists.find_list(SCHOOL).size
    lists.set_own_words(SCHOOL, ["ZZZQ", "VLOG"], ["APP", OBSCENITY])
    lists.set_default_list(SCHOOL)
    assert lists.find_list(SCHOOL).size == size
    assert [good(api, each) for each in ("VLOG", "CLASS", "ZZZQ", "APP", OBSCENITY)] == [True, True, True, False, False]


def test_the_school_edition_cannot_be_removed_or_replaced(store):
    with pytest.raises(RuleError, match="cannot be removed"):
        lists.remove_list(SCHOOL)
    with pytest.raises(MalformedError, match="cannot be replaced"):
        imports.begin_import("Built-in School", "words.txt", "english")


def test_an_upgrade_carries_the_clubs_words_over_and_leaves_old_games_their_list(api, store):
    go_back_to_the_base_list()
    lists.set_own_words("built-in", ["ZZZQ"], ["CAT"])
    old = lists.find_list("built-in")
    game = api.new_game(HORN, FARM, Challenge(0), word_list="built-in")
    assert not good(api, "VLOG")
    install_built_in()
    tidy_word_lists()
    assert [good(api, each) for each in ("VLOG", "ZZZQ", "CAT")] == [True, True, False]
    assert api.record(game, Undo(), Challenge(0))["scores"] == [14, 9]
    with reading() as connection:
        assert lists.list_by_id(connection, old.id).look_up(connection, ["VLOG", "ZZZQ"]).keys() == {"ZZZQ"}


def test_a_clubs_list_with_the_school_editions_name_is_left_alone(store):
    go_back_to_the_base_list()
    source_id = imports.begin_import(SCHOOL, "ours.txt", "english")
    imports.run_import(source_id, b"HORN\nFARM\n")
    imports.save_import(source_id)
    install_built_in()
    install_built_in()
    assert [each.name for each in lists.current_lists() if each.edition] == ["built-in", "built-in school 2"]
    assert lists.find_list(SCHOOL).size == 2
