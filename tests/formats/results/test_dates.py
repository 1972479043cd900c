from datetime import date, datetime

import pytest
from openpyxl.utils.datetime import MAC_EPOCH

from scorekeeper.core.errors import FileError
from tests.helpers.result_files import HEADINGS, doubts, read, workbook


def dated(*dates):
    return HEADINGS + "".join(f'"{text}",Ann,{400 + at},Ben,300\n' for at, text in enumerate(dates))


def days(file):
    assert not file.question
    assert not doubts(file)
    return [game.date for game in file.games]


@pytest.mark.parametrize(
    "text",
    [
        *("2024-03-05", "2024/3/5", "2024.03.05.", "20240305", "2024-03-05 19:30", "2024-03-05T23:30:00.000-05:00"),
        *("2024-03-05T19:30:00Z", "45356", "45356.8125", "45356,8125", "45356.0", "5 March 2024", "05-Mar-24"),
        *("March 5th, 2024", "Tuesday, 5th of March 2024", "Tue Mar 5 2024 7:30 PM", "5 Mar. 2024 at 7.30pm"),
        *("Tue 05/03/2024", "Tues 03/05/24", "2024-Mar-05", "05MAR2024", "2024年3月5日"),
    ],
)
def test_a_date_that_shows_its_order_asks_nothing(text):
    assert days(read(dated(text))) == ["2024-03-05"]


def test_one_date_settles_the_whole_file():
    assert days(read(dated("01/02/2024", "13/02/24 19:30"))) == ["2024-02-01", "2024-02-13"]
    assert days(read(dated("1.2.98", "2.13.98"))) == ["1998-01-02", "1998-02-13"]
    assert days(read(workbook({"A": dated("01/02/2024").replace('"', ""), "B": HEADINGS + "2/13/2024,A,1,B,2"}))) == [
        "2024-01-02",
        "2024-02-13",
    ]


def test_a_heading_may_state_the_order():
    assert days(read(dated("01/02/2024").replace("Date", "Date (mm/dd/yyyy)"))) == ["2024-01-02"]


def test_dates_that_read_the_same_either_way_ask_nothing():
    assert days(read(dated("02/02/2024", "3/3/2024"))) == ["2024-02-02", "2024-03-03"]


def test_an_open_order_is_asked_and_then_followed():
    text = dated("02/02/2024", "01/02/2024")
    assert read(text).question == (("", 3), "01/02/2024", "2024-02-01", "2024-01-02")
    assert days(read(text, order="mdy")) == ["2024-01-02", "2024-02-02"]


def test_a_file_with_both_orders_is_refused_with_both_lines():
    with pytest.raises(FileError, match=r"13/02/2024 \(line 2\).*02/14/2024 \(line 4\)"):
        read(dated("13/02/2024", "01/02/2024", "02/14/2024"))


def test_an_order_that_a_date_cannot_have_is_doubted():
    assert doubts(read(dated("13/02/2024"), order="mdy")) == [
        "line 2: “13/02/2024” is not a date with the month first."
    ]


def test_a_workbook_gives_dates_and_serial_numbers_in_its_own_system():
    rows = [[when, "Ann", 400, "Ben", 300] for when in (date(2024, 3, 5), datetime(2024, 3, 5, 19, 30), 43894)]  # noqa: DTZ001
    assert days(read(workbook({"Games": rows}, MAC_EPOCH))) == ["2024-03-05"] * 3


def test_times_give_the_order_of_play():
    file = read(dated("2024-03-05 8:15 pm", "2024-03-05 11:00 am", "2024-03-05 12:30 pm"))
    assert [game.seats[0].score for game in file.games] == [401, 402, 400]


@pytest.mark.parametrize(
    "text",
    [
        dated("2024-03-05", "", "2024-03-12", ""),
        dated("2024-03-05", "ditto", "2024-03-12", "2024-03-12"),
        "Name,Score,Name,Score\nTuesday 5 March 2024\nA,1,B,2\nA,1,B,3\nWeek 2: 12 Mar 2024\nA,1,B,4\nA,1,B,5",
        "5 March 2024\nName,Score,Name,Score\nA,1,B,2\nA,1,B,3\n\n"
        "12 March 2024\nName,Score,Name,Score\nA,1,B,4\nA,1,B,5",
        workbook(dict.fromkeys(["2024-03-05", "12 Mar 2024"], "Name,Score,Name,Score\nA,1,B,2\nA,1,B,3")),
    ],
    ids=["first row", "ditto", "own line", "above headings", "sheet's name"],
)
def test_a_date_may_be_written_once_for_a_night(text):
    assert days(read(text)) == ["2024-03-05", "2024-03-05", "2024-03-12", "2024-03-12"]


@pytest.mark.parametrize(
    "text",
    [
        "Updated 5 March 2024\nName,Score,Name,Score\nAnn,400,Ben,300",
        "Name,Score,Name,Score\n5 March 2024\n12 Mrach 2024\nAnn,400,Ben,300",
        dated("March 2024"),
    ],
)
def test_no_date_is_invented(text):
    file = read(text)
    assert (file.games, file.log.doubtful.count) == ([], 1)


UNDATED = "Name,Score,Name,Score\n"
GAME = "Ann,400,Ben,300\n"


def to_check(file):
    return [remark.text for remark in file.log.unusual.examples]


@pytest.mark.parametrize("remark", ["Next meeting: 26 March 2024", "Club founded 3 May 1998", "AGM on 2 April 2024"])
def test_a_date_in_a_remark_gives_way_to_the_nights_own(remark):
    for text in (
        f"{UNDATED}19 March 2024\n{remark}\n{GAME}",
        f"Club night 19 March 2024\n{remark}\n{UNDATED}{GAME}",
        workbook({"19 Mar 2024": f"{remark}\n{UNDATED}{GAME}"}),
    ):
        assert days(read(text)) == ["2024-03-19"]


def test_a_title_with_other_words_gives_its_date_and_is_pointed_out():
    file = read(f"{UNDATED}5 March 2024\n{GAME}Next week 12 March 2024\n{GAME}Spring Cup 19 March 2024\n{GAME}")
    assert days(file) == ["2024-03-05", "2024-03-05", "2024-03-19"]
    assert to_check(file) == ["The games under “Spring Cup 19 March 2024” are taken to be of 19 March 2024."]


def test_a_sheet_that_is_named_after_a_year_completes_its_dates():
    rows = HEADINGS + "05 Mar," + GAME
    file = read(workbook({"2024": rows}))
    assert days(file) == ["2024-03-05"]
    assert to_check(file) == ["Dates without a year are taken to be in 2024, from the sheet's name."]
    assert not read(workbook({"2023-24": rows})).games


def test_dates_that_a_spreadsheet_may_have_swapped_are_pointed_out():
    def with_dates(*dates):
        return read(workbook({"Games": [[when, "Ann", 400, "Ben", 300] for when in dates]}))

    (remark,) = to_check(with_dates(date(2024, 5, 3), "19/03/2024"))
    assert "swapped the day and the month of 2024-05-03" in remark
    assert not to_check(with_dates(date(2024, 3, 5), date(2024, 3, 26), "19/03/2024"))
