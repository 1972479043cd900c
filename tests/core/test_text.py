import pytest

from scorekeeper.core.errors import FileError
from scorekeeper.core.text import encoding_of, text_lines


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_text_is_read_in_the_encodings_that_people_save(encoding):
    assert list(text_lines("Zoë\nœuf\n".encode(encoding))) == ["Zoë", "œuf"]


def test_a_big_endian_mark_is_obeyed():
    assert list(text_lines("\ufeffБорис".encode("utf-16-be"))) == ["Борис"]


def test_the_caller_chooses_the_fallback():
    assert list(text_lines("żółć\nPÓŁ".encode("cp1250"), "cp1250")) == ["żółć", "PÓŁ"]


def test_an_accent_far_into_the_file_decides_the_encoding():
    assert encoding_of(b"a" * 3_000_000 + b"\xe9") == "cp1252"
    assert encoding_of(b"a" * (2**20 - 1) + "é".encode()) == "utf-8"


def test_one_stray_byte_does_not_garble_a_utf8_file():
    assert list(text_lines("über?\n".encode() * 20 + b"caf\xe9")) == ["über?"] * 20 + ["caf\ufffd"]


def test_only_lf_crlf_and_cr_end_a_line():
    assert list(text_lines("a\nb\r\nc\rd\x0ce\u2028f".encode())) == ["a", "b", "c", "d\x0ce\u2028f"]


def test_an_empty_file_has_no_lines():
    assert list(text_lines(b"")) == []


def test_a_refusal_names_the_file_the_line_and_the_cause():
    assert FileError("It is odd.", 3).about("a.txt") == "a.txt, line 3: It is odd."
    assert FileError("It is odd.").about("a.txt") == "a.txt: It is odd."
