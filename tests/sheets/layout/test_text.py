"""Breaking text into lines."""

from scorekeeper.sheets.layout.fonts import REGULAR, load_fonts
from scorekeeper.sheets.layout.pen import text_width
from scorekeeper.sheets.layout.text import wrap_lines


def wrapped(text, *, as_wide_as):
    load_fonts()
    return wrap_lines(text, REGULAR, 10, text_width(as_wide_as, REGULAR, 10))


def test_a_double_surname_that_is_too_wide_breaks_at_its_hyphen():
    assert wrapped("Al Papadopoulos-Smithson", as_wide_as="Al Papadopoulos-Sm") == ["Al Papadopoulos-", "Smithson"]


def test_a_double_surname_that_fits_a_line_stays_whole():
    assert wrapped("Eve Papadopoulos-Smith", as_wide_as="Eve Papadopoulos-Smit") == ["Eve", "Papadopoulos-Smith"]


def test_a_word_that_can_be_squeezed_into_a_line_stays_whole():
    assert wrapped("Al xxxxxx Jr", as_wide_as="xxxx") == ["Al", "xxxxxx", "Jr"]


def test_a_word_that_is_far_too_wide_and_has_no_hyphen_is_cut():
    assert wrapped("xxxxxxx", as_wide_as="xxx.") == ["xxx", "xxx", "x"]
