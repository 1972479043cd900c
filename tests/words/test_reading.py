import base64
import gzip
import json
import tracemalloc
from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.core.errors import FileError
from scorekeeper.game.equipment.catalogue import TILE_SETS
from scorekeeper.game.equipment.tiles import word_normalizer
from scorekeeper.words import limits
from scorekeeper.words.built_in import FULL_EDITION
from scorekeeper.words.readers.word_filter import NAME
from tests.words.builders import SAMPLES, THIRTY, kwg, quackle, reading, refusal, skips, words, zipped

FORMS = {
    "array.json": "JSON",
    "comma.csv": "CSV table",
    "dawg-only.kwg": "KWG word graph",
    "full.kwg": "KWG word graph",
    "messy-bom-crlf.txt": "Plain text",
    "object.json": "JSON",
    "plain.txt": "Plain text",
    "plain.txt.gz": "Plain text in a gzip file",
    "quackle-v0.dawg": "Quackle word graph",
    "quackle-v1.dawg": "Quackle word graph",
    "semicolon.csv": "CSV table",
    "titled.txt": "Plain text",
    "utf16.txt": "Plain text",
    "with-readme.zip": "Plain text in a zip file",
    "zyzzyva.txt": "Text with definitions",
}
WRITERS = {
    "text": lambda some: "\n".join(some).encode(),
    "definitions": lambda some: "".join(f"{word} a word, of sorts\n" for word in some).encode(),
    "csv": lambda some: "".join(f"{len(word)},{word}\n" for word in some).encode(),
    "array": lambda some: json.dumps(some, indent=1).encode(),
    "wrapped": lambda some: json.dumps({"name": "Club", "valid": some}).encode(),
    "object": lambda some: json.dumps(dict.fromkeys(some, "a word")).encode(),
    "gzip": lambda some: gzip.compress("\n".join(some).encode()),
    "zip": lambda some: zipped({"words.txt": "\n".join(some)}),
    "kwg": kwg,
    "quackle": lambda some: quackle(some, TILE_SETS["english"].alphabet),
}
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=100)


@pytest.fixture(scope="module")
def many():
    return list(islice(FULL_EDITION.words(), 0, None, 5))


@pytest.mark.parametrize("name", FORMS)
@pytest.mark.parametrize("called", [None, "list.txt", "list.kwg", "list.csv"])
def test_every_sample_gives_the_thirty_words_whatever_it_is_called(name, called):
    result = reading((SAMPLES / name).read_bytes(), called or name)
    assert sorted(dict(result)) == THIRTY
    assert (len(THIRTY), result.form, result.progress) == (30, FORMS[name], 1)


@pytest.mark.parametrize("name", ["comma.csv", "object.json", "zyzzyva.txt"])
def test_definitions_come_with_their_words(name):
    definitions = dict(reading((SAMPLES / name).read_bytes()))
    assert definitions["BOX"] == "a container, often square"
    assert definitions["VOWEL"] == 'a sound such as "a" or "o"'


@pytest.mark.parametrize(("name", "cause"), [("refuse-hunspell.dic", "Hunspell"), ("refuse-loop.kwg", "it loops")])
def test_the_samples_to_refuse_are_refused(name, cause):
    assert cause in refusal((SAMPLES / name).read_bytes()).cause


@pytest.mark.slow
@pytest.mark.parametrize("form", WRITERS)
def test_a_long_list_comes_whole_and_shows_its_progress(form, many):
    result = reading(WRITERS[form](many))
    assert result.progress == 0
    read, progress = zip(*((word, result.progress) for word, _ in result), strict=True)
    assert list(read) == many
    assert list(progress) == sorted(progress)
    assert progress[0] < progress[-1] == 1


@pytest.mark.slow
@pytest.mark.parametrize("form", ["text", "csv", "wrapped", "kwg"])
def test_the_words_are_never_all_in_memory(form, many):
    data = WRITERS[form](many)
    tracemalloc.start()
    try:
        count = sum(1 for _ in reading(data))
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert count == len(many)
    assert peak < 57 * len(many)  # what the strings alone would take


@pytest.mark.parametrize("form", WRITERS)
def test_the_limit_on_words_holds_in_every_form(form, monkeypatch):
    monkeypatch.setattr(limits, "MAX_WORDS", 30)
    assert words(WRITERS[form](THIRTY)).split() == THIRTY
    assert "limit of 30 words" in refusal(WRITERS[form]([*THIRTY, "ZOOS"])).cause


def test_the_limits_on_bytes_and_lines(monkeypatch):
    assert refusal("cat\n" + "a" * (limits.MAX_LINE + 1)).line == 2
    assert "15,000,000 lines" in refusal(b"\n" * (limits.MAX_LINES + 1)).cause
    monkeypatch.setattr(limits, "MAX_UPLOAD", 10**6)
    assert refusal(b"cat\n" * 250_001).cause == "The file is larger than 1 MB, which is the limit."


def test_skipped_entries_are_reported_with_their_lines():
    assert skips("cat\nit's\ne-mail\netc.\nmp3\nad hoc\nx\n" + "ab" * 11 + "\nдом\nr&b\ndog\nemu\n") == {
        "Has an apostrophe, a hyphen or a full stop": [(2, "it's"), (3, "e-mail"), (4, "etc.")],
        "Has a digit": [(5, "mp3")],
        "More than one word": [(6, "ad hoc")],
        "Only one tile long": [(7, "x")],
        "Longer than 21 tiles": [(8, "ab" * 11)],
        "Has a letter that the English tiles lack": [(9, "дом")],
        "Has a symbol, or no letters": [(10, "r&b")],
    }


def test_all_skips_are_counted_and_a_few_shown_however_often_it_is_read():
    result = reading("cat\n" * 40 + "it's\n" * 40)
    assert list(result) == list(result) == [("CAT", None)] * 40
    assert [(skipped.count, len(skipped.examples)) for skipped in result.log.skipped.values()] == [(40, 5)]


def test_length_is_counted_in_tiles():
    assert words("ch\n" + "cha" * 10 + "\n" + "cha" * 11, tiles="spanish") == "[CH]A" * 10


def test_spanish_tiles_may_be_written_in_brackets_or_as_digits():
    assert words("[CH]ICO\nCA2E\nPE3O\n1A1A\nMP3\ncasa1\n", tiles="spanish") == "[CH]ICO CA[LL]E PE[RR]O [CH]A[CH]A"
    assert words("CA2E\nCAT") == "CAT"


def test_catalan_tiles_may_be_written_as_digits():
    assert words("A2\nCO1EGI\n3E\n", tiles="catalan") == "A[NY] CO[L·L]EGI [QU]E"


def test_a_list_that_is_mostly_unreadable_is_refused():
    error = refusal("cat\ndog\n" + "дом\n" * 30)
    assert "30 of 32 entries are not words" in error.cause
    assert error.line == 3


@pytest.mark.parametrize("top", ["", "[Header]\nVersion=1\n[Words]\n"])
def test_encoded_words_are_refused_though_some_are_all_letters(top):
    encoded = [base64.b64encode(word.encode()).decode() for word in THIRTY]
    assert "Most of the file cannot be read" in refusal(top + "\n".join(encoded)).cause


def test_words_too_long_for_a_board_do_not_make_a_list_unreadable():
    assert words("cat\n" + ("ab" * 11 + "\n") * 30) == "CAT"


def test_names_in_a_lower_case_list_are_counted_and_can_be_skipped():
    text = "Aaron\nNASA\ncat\ndog\nemu\n"
    kept, left = reading(text), reading(text, skip_names=True)
    assert (len(list(kept)), kept.likely_names) == (5, 2)
    assert (list(dict(left)), left.likely_names, left.progress) == (["CAT", "DOG", "EMU"], 2, 1)
    assert skips(text, skip_names=True) == {NAME: [(1, "Aaron"), (2, "NASA")]}


@pytest.mark.parametrize(
    ("text", "tiles"), [("Cat\nDog\nemu", "english"), ("CAT\nDOG\nEMU", "english"), ("Haus\ngehen\nsehen", "german")]
)
def test_capitals_are_not_names_where_they_are_usual(text, tiles):
    result = reading(text, tiles=tiles, skip_names=True)
    assert (len(list(result)), result.likely_names) == (3, 0)


@pytest.mark.parametrize("text", ["", " \n\n", "\ufeff", "# only this\n", "[]", "{}", "word,definition\n"])
def test_a_file_without_words_is_refused(text):
    assert refusal(text).cause == "The file holds no words."


def test_a_file_of_skipped_entries_is_refused_with_the_reason():
    error = refusal("\n1. apple\n2. pear\n")
    assert error.line == 2
    assert "“1.” (has a digit)" in error.cause


@pytest.mark.parametrize(
    ("data", "named"),
    [
        (b"%PDF-1.7\nstream\nendobj\n", "PDF"),
        (b"{\\rtf1\\ansi cat\\\ndog}", "RTF"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "Word or Excel"),
        (b"\x89PNG\r\n\x1a\n", "image"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF", "image"),
        (b"\0\0\0\x18ftypheic", "image"),
        (b"7z\xbc\xaf\x27\x1c", "archive"),
        (gzip.compress(b"words.txt".ljust(257, b"\0") + b"ustar\0" + b"\ncat\n"), "tar"),
        (b"SQLite format 3\0", "database"),
        (b"version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 9\n", "Git LFS"),
        (b"<!doctype html>\n<pre>\ncat\n</pre>", "web page"),
        (b"#player1 Ann Ann\n>Ann: HORN 8F HORN +14 14\n", "GCG"),
        (zipped({"[Content_Types].xml": "", "word/document.xml": ""}), "Word document"),
        (zipped({"[Content_Types].xml": "", "xl/workbook.xml": ""}), "Excel workbook"),
        (zipped({"mimetype": "", "content.xml": ""}), "OpenDocument"),
        (bytes(range(256)) * 9, "not text"),
        (bytes(999), "not text"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_brought_by_mistake_is_named(data, named):
    assert named in refusal(data, "words.txt").cause


@pytest.mark.parametrize("first", ["RIFF", "BM", "GIF", "cdwg", "PK", "SET", "version"])
def test_a_first_word_is_not_taken_for_a_signature(first):
    assert words(f"{first}\nZOO\n") == f"{first.upper()} ZOO"


def check_words_or_refusal(data, tiles):
    try:
        read = list(reading(data, tiles=tiles))
    except FileError as error:
        cause = error.cause
    else:
        assert read
        assert all(
            word_normalizer(TILE_SETS[tiles])(word) == word and (text or "").isprintable() for word, text in read
        )
        return
    assert cause.endswith(".")


@pytest.mark.slow
@seeded
@given(draw=st.data())
@pytest.mark.parametrize("name", FORMS)
def test_a_damaged_file_gives_words_or_a_refusal(name, draw):
    data = bytearray((SAMPLES / name).read_bytes())
    for _ in range(draw.draw(st.integers(1, 4))):
        start, new = draw.draw(st.integers(0, len(data))), draw.draw(st.binary(max_size=4))
        data[start : start + draw.draw(st.sampled_from([len(new), len(new), 0, 1, 9999]))] = new
    check_words_or_refusal(bytes(data), draw.draw(st.sampled_from(["english", "spanish", "polish"])))


PIECES = [*'\n\n\n\r\t ,;|"#[]{}:/\\\0·é1', "word", "cat", "DOG", "definition", "30 words", '"cat"', "null", "\\ud800"]


@pytest.mark.slow
@settings(seeded, max_examples=1500)
@given(st.one_of(st.binary(), st.lists(st.sampled_from(PIECES), max_size=30).map("".join)))
def test_any_file_gives_words_or_a_refusal(data):
    check_words_or_refusal(data, "english")
