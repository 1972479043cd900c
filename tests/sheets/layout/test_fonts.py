"""Names print as they were typed, in whichever font has their letters."""

import re
import unicodedata
from concurrent.futures import ThreadPoolExecutor

import pytest

from scorekeeper.game import Challenge
from scorekeeper.game.game import GameDetails
from tests.helpers.games import FIVE_TURNS, record
from tests.helpers.pdf import faithful, tidy
from tests.sheets.game.samples import printed

NOTICE = "� stands for a character that could not be printed"


def game_of(*names):
    return record(*FIVE_TURNS, Challenge(1, ruling="valid"), seats=list(names))


@pytest.mark.slow
@pytest.mark.parametrize("name", ["Zoë <b>Łuk", "Борис & Co", "Ελένη", "&amp; <br/> </para>", 'O\'Day "{0}" %s (\\)'])
def test_a_name_prints_as_typed(name):
    game = game_of(name, "Ben")
    paper = faithful(printed(game, details=GameDetails(event=name, round=name, table=name), id=name), game)
    for said in ("{} Play Score", "{} started.", "Signature: {}", "Round {}", "Table {}", "Game {}", "{} 10F PASTE"):
        assert said.format(name) in paper
    assert NOTICE not in paper
    assert all("+Roboto" in char["fontname"] for char in paper.chars[0])


@pytest.mark.parametrize(
    ("name", "font"),
    [
        ("王小明", "STSong-Light"),
        ("陳大偉", "STSong-Light"),
        ("山田たろう", "HeiseiKakuGo-W5"),
        ("김민준", "HYGothic-Medium"),
    ],
)
def test_chinese_japanese_and_korean_use_their_own_fonts(name, font):
    game = game_of(name, "Ben")
    data = printed(game)
    paper = faithful(data, game)
    assert f"Signature: {name}" in paper
    assert set(re.findall(r"/BaseFont /(?!\w+\+Roboto)(\S+)", data.decode("latin-1"))) == {font}
    assert NOTICE not in paper


@pytest.mark.parametrize(("name", "shown"), [("Dan דן", "Dan ��"), ("Eve 🎲\ufe0f", "Eve �"), ("𠮷田", "�田")])
def test_a_character_that_no_font_has_gets_a_stand_in_and_the_sheet_says_so(name, shown):
    paper = tidy(printed(game_of(name, "Ben")))
    assert f"Signature: {shown} Signature: Ben" in paper
    assert paper.count(NOTICE) == 1


def test_a_stand_in_in_the_foot_is_explained_too():
    assert NOTICE in tidy(printed(record(), id="א"))


def test_accents_typed_apart_are_joined_and_invisible_marks_are_left_out():
    paper = tidy(printed(game_of(unicodedata.normalize("NFD", "Zoë"), "\u200eB\u00aden\u200b")))
    assert "Signature: Zoë Signature: Ben" in paper
    assert NOTICE not in paper


def test_a_name_with_nothing_visible_still_has_its_column():
    game = record(*FIVE_TURNS, seats=["\u200b", "Ben"])
    assert faithful(printed(game), game).finals() == [55, 25]


def test_sheets_made_at_the_same_time_are_those_made_one_by_one():
    games = [game_of(name, "Ben") for name in ("Zoë", "Борис", "Ελένη", "王小明")] * 2
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(printed, games)) == list(map(printed, games))
