import pytest

from tests.words.builders import reading, refusal, words

TOPS = ["", "Format=UTF-8\n", "[Header]\nVersion=1\nKey=\n[Categories]\n1=Rare\n[Words]\n"]


@pytest.mark.parametrize("top", TOPS)
def test_a_word_may_have_a_meaning_and_a_category(top):
    text = top + "BOK=något att läsa\nBIL\nHUS=\nHÄST=ett djur;1\nKATT\nSOL=;1\n"
    assert dict(reading(text, tiles="swedish")) == {
        "BOK": "något att läsa",
        "BIL": None,
        "HUS": None,
        "HÄST": "ett djur",
        "KATT": None,
        "SOL": None,
    }


@pytest.mark.parametrize("top", TOPS)
def test_commas_in_the_meanings_do_not_make_a_table(top):
    assert words(top + "BOOM=BAUM,STAMM\nFIETS=FAHRRAD,RAD\nKAAS=KÄSE\n", tiles="dutch") == "BOOM FIETS KAAS"


def test_digits_stand_for_the_tiles_that_the_file_names():
    text = "Format=UTF-8\n[Replace]\n1=QU\n2=L·L\n7=NY\n[Words]\nA7\nCASA\nCO2EGI\n1E=1 pronom\n"
    assert dict(reading(text, tiles="catalan")) == {
        "A[NY]": None,
        "CASA": None,
        "CO[L·L]EGI": None,
        "[QU]E": "1 pronom",
    }


def test_a_section_after_the_words_holds_none():
    assert words("[Words]\nCAT\n[Notes]\nDOG\n") == "CAT"


def test_an_encrypted_dictionary_is_refused():
    assert "encrypted" in refusal("[Header]\nKey=5TQ8\n[Words]\ndhUffQ==\ndhUffXsR\n").cause
