import io

from openpyxl import load_workbook

from scorekeeper.formats.spreadsheet.writing import to_csv, to_xlsx

ROWS = [["Name", "Wins", "Spread"], ["=Eli", 1.5, -50], ["Zoë, Jr", 2, None], ["#N/A", 0, 7]]


def test_csv_keeps_a_formula_as_text_and_a_negative_number_as_a_number():
    assert to_csv(ROWS) == '\ufeffName,Wins,Spread\r\n\'=Eli,1.5,-50\r\n"Zoë, Jr",2,\r\n#N/A,0,7\r\n'.encode()


def test_xlsx_keeps_text_as_text_and_numbers_as_numbers():
    sheet = load_workbook(io.BytesIO(to_xlsx(ROWS, "Ladder"))).active
    assert [[cell.value for cell in row] for row in sheet] == ROWS
    assert [cell.data_type for cell in sheet[2]] == ["s", "n", "n"]
    assert sheet["A4"].data_type == "s"


def test_xlsx_takes_any_title_and_any_text():
    sheet = load_workbook(io.BytesIO(to_xlsx([["a\x01b"]], "Spring [2026]: A/B, the long weekend event"))).active
    assert (sheet.title, sheet["A1"].value) == ("Spring  2026   A B, the long we", "ab")


def test_xlsx_keeps_markup_spaces_and_line_ends_in_any_column():
    row = ["<b>&amp;</b>", " a\r\nb ", "007", *range(30)]
    sheet = load_workbook(io.BytesIO(to_xlsx([["Name"], row], 'A & "B"'))).active
    assert (sheet.title, [cell.value for cell in sheet[2]], sheet["AG2"].value) == ('A & "B"', row, 29)


def test_xlsx_has_bold_headings_that_stay_in_view_over_columns_that_fit():
    sheet = load_workbook(io.BytesIO(to_xlsx([["Name", "Wins"], ["Margaret Okafor", 1]], "Ladder"))).active
    assert (sheet["A1"].font.b, sheet["A2"].font.b, sheet.freeze_panes) == (True, False, "A2")
    assert [sheet.column_dimensions[column].width for column in "AB"] == [17, 8]
