import io
import zipfile
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from scorekeeper.core.errors import FileError
from scorekeeper.formats.spreadsheet.reading import NO_VALUE, SheetLimits, read_sheets
from scorekeeper.formats.spreadsheet.writing import to_csv, to_xlsx
from scorekeeper.formats.text_files import MAX_BYTES
from tests.helpers.result_files import with_cells
from tests.tournament.desk import damaged

ROWS = [["Name", "Rating"], ["Moss, Zoë", 1650], ["=Eli", -5], ["'=Odd", 1.5]]


def rows(data):
    (sheet,) = read_sheets(data)
    return [(row.line, *row.cells) for row in sheet.rows]


@pytest.mark.parametrize("data", [to_csv(ROWS), to_xlsx(ROWS, "Roster")])
def test_what_is_written_is_read_back(data):
    assert rows(data) == [(line, *map(str, row)) for line, row in enumerate(ROWS, 1)]


@pytest.mark.parametrize(
    "data",
    [
        'Name,Rating\n"Moss, Zoë",1650',
        'Name, Rating,,\r\n "Moss, Zoë" , 1650,,\r\n,,,\r\n',
        "Name;Rating\rMoss, Zoë;1650\r".encode("cp1252"),
        "Name\tRating\r\nMoss,\xa0Zoë\t1650\r\n".encode("utf-16"),
        "Name|Rating\nMoss, Zoë|1650\n".encode("utf-8-sig"),
        "Name        Rating\nMoss, Zoë   1650\n",
        'Name,Rating\n"Moss,\nZoë",="1650"\n',
    ],
)
def test_text_reads_the_same_however_it_was_saved(data):
    assert rows(data) == [(1, "Name", "Rating"), (2, "Moss, Zoë", "1650")]


def test_line_numbers_count_blank_lines_and_lines_inside_quotes():
    assert rows('sep=;\n\n"a\nb";1\nc,d\n') == [(3, "a b", "1"), (5, "c,d")]


def saved(book):
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def test_a_workbook_gives_its_visible_filled_sheets_with_their_row_numbers():
    book = Workbook()
    book.create_sheet("Old").append(["hidden"])
    book["Old"].sheet_state = "hidden"
    book.create_sheet("List")["B4"] = 1650.0
    assert rows(saved(book)) == [(4, "", "1650")]


def test_a_formula_without_its_value_is_marked():
    book = Workbook()
    book.active.append(["Ada", "=1600+50"])
    assert rows(saved(book)) == [(1, "Ada", NO_VALUE)]


def test_a_workbook_that_unpacks_to_too_much_is_refused_unread():
    data = io.BytesIO(to_xlsx(ROWS, "Roster"))
    with zipfile.ZipFile(data, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/more.xml", bytes(21_000_000))
    with pytest.raises(FileError, match="unpacks to more than the limit of 20 MB"):
        rows(data.getvalue())
    with pytest.raises(FileError, match="damaged"):
        rows(data.getvalue().replace((21_000_000).to_bytes(4, "little"), (100).to_bytes(4, "little")))


def test_cells_are_read_as_other_programs_write_them():
    rich = '<c t="inlineStr"><is><r><t>Zo</t></r><r><t>ë &amp; Al</t></r><rPh><t>zo</t></rPh></is></c>'
    others = (
        '<x:c r="C1"><x:f>1+1</x:f><x:v>2.0</x:v></x:c><c t="b"><v>1</v></c><c t="d"><v>2024-03-05T00:00:00</v></c>'
    )
    assert rows(with_cells(f"<row>{rich}{others}</row>")) == [(1, "Zoë & Al", "", "2", "True", "2024-03-05")]


def test_a_row_of_millions_of_empty_cells_is_refused():
    with pytest.raises(FileError, match="line 1: This row has more than 16,384 cells"):
        rows(with_cells(f"<row>{'<c/>' * 4_800_000}</row>"))


def test_a_higher_limit_does_not_let_in_more_empty_cells():
    data = with_cells(f'<row><c r="A1" note="{"x" * 1000}"/></row>' * 21_000)
    with pytest.raises(FileError, match="far more empty cells"):
        read_sheets(data, SheetLimits(unpacked=100_000_000))


def test_the_limit_on_rows_is_for_all_the_sheets_together():
    book = Workbook()
    book.active.append(["Ada"])
    book.create_sheet("More").append(["Ben"])
    with pytest.raises(FileError, match="at most 1 rows"):
        read_sheets(saved(book), SheetLimits(rows=1))


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b" \n,,\n", "nothing in it"),
        (b'Ada\n"Ben\nCy\n', "line 2: A quotation mark"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "old Excel file"),
        (b"PK\x03\x04 cut short", "damaged"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not (a )?text"),
        ("Ada Moss".encode("utf-16-le"), "save it as UTF-8"),
        (b"a," * 101, "more than 100 columns"),
        (b"a\n" * 20_001, "at most 20,000 rows"),
        (b"a" * (MAX_BYTES + 1), "larger than 5 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_says_why(data, words):
    with pytest.raises(FileError, match=words):
        rows(data)


@pytest.mark.slow
@given(st.one_of(damaged(to_csv(ROWS)), damaged(to_xlsx(ROWS, "Roster")), st.binary(), st.text()))
def test_damaged_bytes_give_rows_or_a_file_error(data):
    with suppress(FileError):
        assert all(row.cells[-1] for sheet in read_sheets(data) for row in sheet.rows)
