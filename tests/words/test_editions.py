"""The two built-in editions. The everyday words and the non-words beside this file are model-labelled."""

import codecs
from pathlib import Path

import pytest

from scorekeeper.words.built_in import BASE_CHECKSUM, FULL_EDITION, SCHOOL_EDITION, base_words, words_by_checksum

BASE, FULL, SCHOOL = set(base_words()), set(FULL_EDITION.words()), set(SCHOOL_EDITION.words())


def labelled(name):
    return set(Path(__file__).with_name(name).read_text().upper().split())


@pytest.mark.parametrize("edition", [FULL_EDITION, SCHOOL_EDITION], ids=lambda edition: edition.name)
def test_an_edition_is_in_order_and_is_the_base_list_with_its_differences(edition):
    assert list(edition.words()) == sorted(BASE.symmetric_difference(edition.differences()))


def test_everyday_words_are_added_and_no_non_word_is():
    assert {"APP", "APPS", "ECO", "DEF", "VLOG", "VLOGS", "VLOGGED", "VLOGGING", "SUDOKU", "SUDOKUS"} <= SCHOOL
    assert labelled("everyday-words.txt") - SCHOOL == {"FRAPPUCCINO"}
    assert not labelled("non-words.txt") & (FULL - BASE)
    assert BASE < FULL


def test_the_school_edition_lacks_offensive_words_with_their_inflections_and_compounds():
    offensive = set(codecs.decode("SHPX SHPXVAT OHYYFUVGGRQ FUVGCBFG XVXRF JRGONPX JNAXREF", "rot13").split())
    assert offensive <= FULL - SCHOOL


def test_the_school_edition_keeps_innocent_words():
    innocent = """CLASS ASSESS ASS BEEN LESS COCKPIT TITMOUSE SHIITAKE MISHIT SNIGGER SPICES JAPES WHORL FARTHER ARSENAL
        CRAPPIE CRAPPIES GYPSUM GAY LESBIAN QUEER VAGINA PENIS RACCOON RETARDANT"""
    assert set(innocent.split()) <= SCHOOL


def test_a_checksum_finds_its_words():
    assert set(words_by_checksum(BASE_CHECKSUM)) == BASE
    assert set(words_by_checksum(SCHOOL_EDITION.checksum)) == SCHOOL
    assert words_by_checksum("another list's") is words_by_checksum(None) is None
