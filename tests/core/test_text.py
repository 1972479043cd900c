import pytest

from scorekeeper.core.errors import FileError
from scorekeeper.core.text import decode
from scorekeeper.formats.text_files import plain_lines


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("text", ["Zoë\nœuf\n", "é", "ABBÉ", "où\nchat\n", "É\r\nIRMÃ\r\nÉ\r\nVOCÊ\r\nMAÇÃ"])
def test_text_is_read_in_the_encodings_that_people_save(text, encoding):
    assert decode(text.encode(encoding)) == text


def test_a_big_endian_mark_is_obeyed():
    assert decode("\ufeffБорис".encode("utf-16-be")) == "Борис"


def test_the_caller_chooses_the_code_page():
    assert decode("żółć\nPÓŁ".encode("cp1250"), "cp1250") == "żółć\nPÓŁ"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_an_accent_far_into_the_file_decides_the_encoding(encoding):
    text = "a" * 11_000_000 + "é"
    decoded = decode(text.encode(encoding))
    assert (len(decoded), decoded[-1]) == (len(text), "é")


@pytest.mark.parametrize("data", [b"caf\xe9\x81", "Łukasz".encode("utf-16-le"), "Łukasz".encode("utf-16-be")])
def test_bytes_that_fit_no_encoding_are_refused(data):
    with pytest.raises(FileError, match="save it as UTF-8"):
        decode(data)


def test_only_lf_crlf_and_cr_end_a_line():
    assert plain_lines("a\nb\r\nc\rd\x0ce\u2028f".encode()) == ["a", "b", "c", "d\x0ce\u2028f"]


def test_an_empty_file_has_no_lines():
    assert plain_lines(b"") == []


def test_a_refusal_names_the_file_the_line_and_the_cause():
    assert FileError("It is odd.", 3).about("a.txt") == "a.txt, line 3: It is odd."
    assert FileError("It is odd.").about("a.txt") == "a.txt: It is odd."
