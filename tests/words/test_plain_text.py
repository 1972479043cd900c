import pytest

from scorekeeper.words.readers.entries import TITLE
from tests.words.builders import THIRTY, reading, refusal, skips, words


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\r\r\n"])
def test_encodings_and_line_ends(encoding, end):
    assert words(end.join(["Abbé", "cœur", "ZOO"]).encode(encoding), tiles="french") == "ABBE COEUR ZOO"


@pytest.mark.parametrize("encoding", ["cp1250", "utf-8", "utf-16"])
def test_polish_encodings(encoding):
    assert words("ażur\nłąka\nźle\nśnieg\n".encode(encoding), tiles="polish") == "AŻUR ŁĄKA ŹLE ŚNIEG"


@pytest.mark.parametrize(
    ("text", "encoding", "tiles"),
    [("café\nabbé", "mac-roman", "french"), ("bär\nöl", "cp850", "german"), ("mąka\nkość", "iso8859-2", "polish")],
)
def test_accents_in_another_encoding_are_refused_rather_than_misread(text, encoding, tiles):
    assert "UTF-8" in refusal(text.encode(encoding), tiles=tiles).cause


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf16_without_its_mark_is_refused_rather_than_misread(encoding):
    assert "UTF-8" in refusal("abbé\nzoo\n".encode(encoding), tiles="french").cause


@pytest.mark.parametrize(("text", "tiles"), [("über\n", "german"), ("ÉTÉ\n", "french"), ("łąka\n", "polish")])
@pytest.mark.parametrize("before", [0, 30_000])
def test_utf8_with_a_stray_byte_is_refused_rather_than_misread(text, tiles, before):
    assert "UTF-8" in refusal(b"zoo\n" * before + text.encode() * 20 + b"caf\xe9\n", tiles=tiles).cause


@pytest.mark.parametrize("text", ["ÊTRE\n", "ZOO a café’s rival\n"])
def test_a_stray_byte_garbles_neither_capitals_nor_definitions(text):
    assert "UTF-8" in refusal(text.encode() * 20 + b"caf\xe9\n").cause


def test_a_stray_byte_long_after_the_first_accent_costs_only_its_own_word():
    data = "être\n".encode() + (b"# " + b"-" * 999 + b"\n") * 1100 + b"caf\xe9\n" + "été".encode()
    assert words(data) == "ETRE ETE"
    assert skips(data)["Has a character that could not be decoded"] == [(1102, "caf\ufffd")]


@pytest.mark.slow
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("shift", range(3))
def test_accents_may_start_far_into_a_long_list(encoding, shift):
    comments = ("#" * 999 + "\n") * 1100 + "#é\n" + "#" * shift + ("#" + "é€" * 500 + "\n") * 1100
    assert words(f"{comments}être\n".encode(encoding)) == "ETRE"


def test_a_utf8_list_is_not_refused_for_a_symbol_in_an_entry():
    assert words("cat\nm³\nzoo\n") == "CAT ZOO"


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_symbol_in_a_definition_is_not_taken_for_a_garbled_accent(encoding):
    assert words("STERE one m³\nZOO a park\n".encode(encoding)) == "STERE ZOO"


def test_a_line_end_may_fall_between_two_pieces_of_the_text():
    assert skips("cats\r\n" * 40_000 + "mp3")["Has a digit"] == [(40_001, "mp3")]


def test_spaces_comments_and_invisible_marks_are_ignored():
    assert words("# mine\n  cat \n\n\tdog\xa0\n # emu\n\ufeffgnu\n\x1a") == "CAT DOG GNU"


@pytest.mark.parametrize(
    "top",
    [
        "Club Words (2019). 279,496 words. Words only.\n\n",
        "Club 30 words\n",
        "Our club list\n\n",
        "our club list\n\n",
        "OUR CLUB LIST\n\n",
        "OUR club list, revised\n\n",
        "\nOur club list\n=============\nKept by Ann\n\n",
        "# saved today\nOur club list\n\n",
        "Our club list\n",
    ],
)
@pytest.mark.parametrize("line", ["{}\n", "{}\ta word\n", "{},a word\n", "1;{}\n"])
def test_a_title_is_dropped_and_reported(top, line):
    text = top + "".join(map(line.format, THIRTY))
    assert words(text).split() == THIRTY
    assert "club" in skips(text)[TITLE][0].text.lower()


@pytest.mark.parametrize("title", ["Club list\n\n", "club list\n\n", "Club: 30 words\n", "word definition\n"])
def test_a_title_is_dropped_from_a_lower_case_list_with_definitions(title):
    assert words(title + "".join(f"{word.lower()} a word\n" for word in THIRTY)).split() == THIRTY


@pytest.mark.parametrize(
    "text",
    [
        "AA rough lava\n\nAB a muscle\nAD a notice",
        "aa rough lava\n\nab a muscle\n\nad a notice",
        "AA one of 2 words for lava\nAB a muscle\nAD a notice",
        "AA rough lava\nAB\nAD",
        "AA\n\nAB\nAD",
    ],
)
def test_a_first_entry_is_not_taken_for_a_title(text):
    assert words(text) == "AA AB AD"


@pytest.mark.parametrize(
    ("text", "name", "expected"),
    [
        ("word\ncat", "list.csv", "CAT"),
        ("sep=,\nword\ncat", "list.csv", "CAT"),
        ("```csv\nword\ncat\n```", "list.csv", "CAT"),
        ("Word\nCAT", "list.txt", "CAT"),
        ("words\ncat\ndog\nemu", "list.txt", "CAT DOG EMU"),
        ("word\nwordy\nwork\nworm", "list.txt", "WORD WORDY WORK WORM"),
        ("word\nemu\ncat\ndog", "list.txt", "WORD EMU CAT DOG"),
    ],
)
def test_word_on_the_first_line_is_a_heading_only_if_it_stands_apart(text, name, expected):
    assert words(text, name) == expected


def test_zyzzyvas_markers_and_hook_dots_are_stripped():
    assert words("AA#\nAB+!\n·AD·^ a notice\nAE$\tone\nAG·\n") == "AA AB AD AE AG"


def test_definitions_are_optional_and_counts_are_not_definitions():
    text = "AA\nAB a muscle\nAD\t12345\nAE: one\nAG - farming\nAH\n"
    assert dict(reading(text)) == {"AA": None, "AB": "a muscle", "AD": None, "AE": "one", "AG": "farming", "AH": None}


def test_commas_and_quotes_in_definitions_do_not_make_a_table():
    text = 'BIG\t"large\nFEW not many, word\nOLD of age, aged\nRED of blood, ruddy\n'
    assert words(text.replace('"', "")) == words(text) == "BIG FEW OLD RED"
    assert words("few not many, word\nold of age, aged\nred of blood, ruddy\n") == "FEW OLD RED"


@pytest.mark.parametrize("phrase", ["ad hoc", "New York", "ICE CREAM", "catch 22", "End of the list"])
@pytest.mark.parametrize("case", [str.lower, str.upper])
def test_a_phrase_in_a_plain_list_does_not_give_its_first_word(phrase, case):
    assert words("\n".join([*map(case, THIRTY), phrase])).split() == THIRTY


def test_the_second_line_of_a_definition_is_not_a_word():
    assert words("".join(f"{word} a word\n" for word in THIRTY) + "  with more to say\n").split() == THIRTY


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("bcf AT e\nbdf ATE s\nZOO s\n", "hooks"),
        ("bcf\tAT\te\n\tZOO\ts\n", "hooks"),
        ("AET ATE\nAET EAT\nACT CAT\n", "alphagrams"),
        ("ACT,CAT\nDGO,DOG\n", "alphagrams"),
        ("\n".join("".join(sorted(word)) for word in THIRTY), "alphagrams"),
        ("Q: AET\nA: ATE EAT TEA\n", "Q: and A:"),
        ("AA AB AD\nAE AG AH\n", "several words"),
        ("dog, cat, emu", "several words"),
        (",".join(THIRTY), "several words"),
        ('"dog","word","cat","emu"', "several words"),
        ("zoo cat emu gnu\nyak dog owl ant\nbee cow ram ape\n", "several words"),
        ("3\ncat/SM\ndog\nkm\n", "Hunspell"),
        ("cat/SM\ndog/S\nwalk/DG\nkm\n", "Hunspell"),
        ("SET UTF-8\nTRY esian\nSFX S Y 1\n", "affix"),
    ],
)
def test_text_whose_lines_do_not_start_with_their_one_word_is_refused(text, cause):
    assert cause in refusal(text).cause


@pytest.mark.parametrize(
    "text",
    ["3\ncat\ndog\nemu", "cat\ndog\nand/or\nemu", "cat NOUN\ndog VERB\nemu NOUN", "CAT A PET\nDOG A PET\nEMU A BIRD"],
)
def test_lists_that_only_resemble_those_are_read(text):
    assert words(text) == "CAT DOG EMU"
