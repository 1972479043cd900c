import pytest

from scorekeeper.words.readers.entries import HEADER, TITLE
from scorekeeper.words.readers.tables import ChooseColumnError
from tests.words.builders import THIRTY, reading, refusal, skips, words


@pytest.mark.parametrize("delimiter", ",;\t|")
@pytest.mark.parametrize(
    "table",
    [
        "word,definition\nnull,no value\ntrue,so\nnan,a bread",
        "Kind,WORD\nadjective,null\nadverb,true\nnoun,nan",
        "#,Word\n1,null\n2,true\n3,nan",
        '"Length","Word"\n"4","NULL"\n"4","TRUE"\n"3","NAN"',
        "Club list,,\nExported,today,\n,,\n,Word,Score\n,null,4\n,,\n,true,4\n,nan,3",
        "Exported,today\n\nword,score\nnull,4\ntrue,4\nnan,3",
        "sep=,\nword,score\nnull,4\ntrue,4\nword,score\nnan,3",
        "Length,Word\n#N/A,null\n4,true\n# not,this\n3,nan",
        "Mot,Points\nnull,4\ntrue,4\nnan,3",
        "Spelling,Tally\nnull,4\ntrue,4\nnan,3",
        "term,meaning\nnull,no value\ntrue,so\nnan,a bread",
        "null,no value\ntrue,so\nnan,a bread",
        "null,no value\ntrue\nnan",
        "null,\ntrue,\nnan,",
        "4,null\n4,true\n3,nan",
        "en,null\nen,true\nen,nan",
        "a lack,null\na fact,true\na bread,nan",
        '"null"\n"true"\n"nan"',
    ],
)
def test_the_words_are_in_the_column_headed_word_or_the_first_of_letters(table, delimiter):
    assert words(table.replace(",", delimiter)) == "NULL TRUE NAN"


def test_word_in_a_later_row_is_a_word():
    assert words("1,the\n2,word\n3,cat\n") == "THE WORD CAT"
    assert words("cat,a pet\nword,meaning\ndog,a pet") == "CAT WORD DOG"


def test_what_is_dropped_is_reported():
    assert skips("Our list\nWord;Score\ncat;5\n;7\ndog;5\n") == {
        TITLE: [(1, "Our list")],
        HEADER: [(2, "Word;Score")],
        "A row without a word": [(4, ";7")],
    }


def test_a_definition_may_hold_delimiters_quotes_and_line_breaks():
    table = 'word,definition\ncat,"a pet,\nthat ""purrs"""\ndog,a pet, that barks\nit\'s,it is\nemu,'
    assert dict(reading(table)) == {"CAT": 'a pet, that "purrs"', "DOG": "a pet, that barks", "EMU": None}
    assert [(5, "it's")] in skips(table).values()


def test_definitions_are_found_without_a_header():
    assert dict(reading("1;cat;5;a pet\n2;emu;5;a bird")) == {"CAT": "a pet", "EMU": "a bird"}


@pytest.mark.parametrize("header", ["word,definition\n", ""])
@pytest.mark.parametrize("rows", [1, 30, 30_000])
@pytest.mark.parametrize("before", [0, 3])
def test_a_stray_quotation_mark_never_swallows_rows_silently(header, rows, before):
    good = [f"{word},a word\n" for word in THIRTY * 1000]
    error = refusal(header + "".join(good[:before]) + 'cat,"a pet\n' + "".join(good[:rows]))
    assert "quotation mark" in error.cause
    assert error.line == bool(header) + before + 1


def test_a_quotation_mark_left_open_at_the_end_is_refused():
    assert refusal('word,definition\ncat,"a pet\nad hoc,for this').line == 2


def test_a_column_of_alphagrams_is_passed_over_when_a_header_names_the_words():
    assert words("Alphagram,Word\nACT,CAT\nDGO,DOG") == "CAT DOG"


@pytest.mark.parametrize("definition", ['"a pet', '"a" pet', '"a pet,\nthat purrs"'])
def test_quotes_after_a_tab_lose_no_word_and_add_none(definition):
    assert words(f"cat\t{definition}\ndog\ta pet\nemu\ta bird") == "CAT DOG EMU"


def test_two_columns_of_words_draw_a_question():
    table = "boom,baum\nfiets,fahrrad\nhuis,haus\n"
    for column in (None, 3):
        error = refusal(table, column=column)
        assert isinstance(error, ChooseColumnError)
        assert error.columns == {1: "boom, fiets, huis", 2: "baum, fahrrad, haus"}
    assert words(table, column=1) == "BOOM FIETS HUIS"
    assert words(table, column=2) == "BAUM FAHRRAD HAUS"


@pytest.mark.parametrize("table", ["noun,cat\nverb,run\nnoun,dog", "cat:pet,tom\nrun:go,dash\ndog:pet,hound"])
def test_a_column_that_only_might_hold_the_words_draws_a_question(table):
    assert list(refusal(table).columns) == [1, 2]


@pytest.mark.parametrize("table", ["cat,noun\nrun,verb\ndog,noun", "CAT,feline\nRUN,dash\nDOG,hound"])
def test_labels_and_definitions_beside_the_words_draw_no_question(table):
    assert words(table) == "CAT RUN DOG"


@pytest.mark.parametrize("text", ["cat\ndog", "cat,3\ndog,3", "word,meaning\ncat,a pet", '["cat"]'])
def test_a_chosen_column_that_does_not_hold_the_words_is_refused_rather_than_ignored(text):
    assert words(text, column=1).startswith("CAT")
    assert "not in column 2" in refusal(text, column=2).cause
