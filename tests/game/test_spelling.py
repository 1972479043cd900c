import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.game.equipment.catalogue import TILE_SETS
from scorekeeper.game.equipment.tiles import read_word, spell, word_normalizer

FOLDED = {
    "english": {"café": "CAFE", "façade": "FACADE", "encyclopædia": "ENCYCLOPAEDIA", "ﬁsh": "FISH"},
    "french": {"cœur": "COEUR", "Noël": "NOEL", "ÇA": "CA", "où": "OU"},
    "german": {"Bär": "BÄR", "öl": "ÖL", "über": "ÜBER", "Straße": "STRASSE", "MAẞ": "MASS", "Café": "CAFE"},
    "spanish": {
        "chillón": "[CH]I[LL]ON", "perro": "PE[RR]O", "año": "AÑO", "pingüino": "PINGUINO", "[ch]ico": "[CH]ICO",
        "kilo": None, "web": None, "[C]ASA": None, "al.la": None,
    },
    "catalan": {
        "any": "A[NY]", "què": "[QU]E", "pasqües": "PAS[QU]ES", "caça": "CAÇA", "ull": "ULL", "col·legi": "CO[L·L]EGI",
        "coŀlegi": "CO[L·L]EGI", "col.legi": "CO[L·L]EGI", "col•legi": "CO[L·L]EGI", "CO[L·L]EGI": "CO[L·L]EGI",
        "qatar": None, "yoga": None, "a·b": None,
    },
    "polish": {"zażółć": "ZAŻÓŁĆ", "gęślą": "GĘŚLĄ", "jaźń": "JAŹŃ", "attaché": None, "quiz": None, "video": None},
    "swedish": {"åäö": "ÅÄÖ", "crêpe": "CREPE", "müsli": "MÜSLI", "webb": "WEBB", "æ": "Æ"},
    "norwegian": {"blåbær": "BLÅBÆR", "øl": "ØL", "kafé": "KAFE", "quiz": "QUIZ", "äöü": "ÄÖÜ"},
    "dutch": {"ĳs": "IJS", "ijs": "IJS", "ideeën": "IDEEEN"},
    "italian": {"città": "CITTA", "perché": "PERCHE", "jolly": None},
    "portuguese": {"ação": "AÇAO", "avô": "AVO", "kiwi": None},
}  # fmt: skip


@pytest.mark.parametrize(
    ("tiles", "written", "spelling"), [(tiles, *case) for tiles, cases in FOLDED.items() for case in cases.items()]
)
@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_each_language_keeps_its_own_letters_and_folds_the_rest(tiles, written, spelling, form):
    assert word_normalizer(TILE_SETS[tiles])(unicodedata.normalize(form, written)) == spelling


@pytest.mark.parametrize("tiles", TILE_SETS)
@pytest.mark.parametrize("written", ["", "\u0301", "it's", "e-mail", "a.m", "mp3", "ad hoc", "[as]", "as\n", "дом"])
def test_what_is_not_a_word_is_never_repaired(tiles, written):
    assert word_normalizer(TILE_SETS[tiles])(written) is None


@pytest.mark.parametrize("tile_set", TILE_SETS.values(), ids=TILE_SETS)
def test_every_tile_spells_itself(tile_set):
    spellings = [spell([letter]) for letter in tile_set.alphabet]
    assert [word_normalizer(tile_set)(letter.lower()) for letter in tile_set.alphabet] == spellings


@settings(derandomize=True, database=None, deadline=None)
@given(st.sampled_from(list(TILE_SETS.values())), st.text("achlrnyquéüñßœŀł·[]", max_size=6))
def test_a_spelling_is_in_the_sets_tiles_and_folds_to_itself(tile_set, written):
    if (spelling := word_normalizer(tile_set)(written)) is not None:
        assert {tile.letter for tile in read_word(spelling)} <= set(tile_set.alphabet)
        assert word_normalizer(tile_set)(spelling) == spelling
