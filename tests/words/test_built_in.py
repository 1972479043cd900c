import hashlib

import pytest

from scorekeeper.words.built_in import BASE_CHECKSUM, base_words, notices


@pytest.fixture(scope="module")
def words():
    return list(base_words())


def checksum(words):
    return hashlib.sha256("".join(f"{word}\n" for word in words).encode()).hexdigest()


def test_the_checksum_is_that_of_the_sorted_words(words):
    assert words == sorted(set(words))
    assert (len(words), checksum(words)) == (254_701, BASE_CHECKSUM)


def test_the_words_for_the_standard_board_are_those_of_the_recipe(words):
    short = [word for word in words if len(word) <= 15]
    assert len(short) == 248_276
    assert checksum(short) == "399da491fab013e301f984753ee319e6e39f0b56fdf2e75e12e988bc98e3dc19"


def test_short_words_are_those_of_play_and_not_abbreviations(words):
    assert sum(len(word) == 2 for word in words) == 107
    assert {"QI", "ZA", "OK", "QIS", "COLOUR", "COLOR"} <= set(words)
    assert not {"KM", "CS", "KCAL", "SSH", "ZO"} & set(words)


def test_the_notices_credit_every_source():
    ukacd, modified, enable, scowl, harper = notices()
    assert "Apache License" in harper.text
    assert "Copyright 2024 Automattic Inc." in harper.text
    assert "Copyright (c) J Ross Beresford 1993-1999" in ukacd.text
    assert ukacd.text.rstrip().endswith("distributed as widely as possible.")
    assert ukacd.text in scowl.text
    assert "modified version" in modified.text
    assert "M. Cooper and Alan Beale" in enable.text
    assert scowl.text.startswith("COPYRIGHT, SOURCES, and CREDITS:")
    assert "Benjamin Titze" in scowl.text
    assert scowl.text.rstrip().endswith("under the r/ directory.")
