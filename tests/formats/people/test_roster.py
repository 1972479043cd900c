import io
from contextlib import suppress

import pytest
from hypothesis import given, settings
from openpyxl import load_workbook

from scorekeeper.core.errors import FileError
from scorekeeper.formats.people.questions import ColumnQuestionError
from scorekeeper.formats.people.reading import read_roster
from scorekeeper.formats.spreadsheet.writing import to_xlsx
from scorekeeper.tournament.commands.dispatch import apply_command
from scorekeeper.tournament.commands.roster import AddEntrants, RosterEntry
from scorekeeper.tournament.commands.setup import new_event
from tests.helpers.member_lists import member_names
from tests.tournament.desk import damaged

FULL = "Name,Rating,Division,Class,Team,Earlier games\nAda Moss,1650,Open,B,Red Hats,58\nZoë Vale,,Open,,,\n"


def test_every_column_is_read():
    assert read_roster(FULL) == (
        RosterEntry("Ada Moss", 1650, "B", "Red Hats", 58, division="Open"),
        RosterEntry("Zoë Vale", division="Open"),
    )


@pytest.mark.parametrize(
    "text",
    [
        "Ada Moss 1650\nZoë Vale",
        "```csv\nName,Rating\nAda Moss,1.650E+03\nZoë Vale,\n```",
        "1. Ada Moss (1650)\n2. Zoë Vale",
        "- Ada  Moss, 1650\n- Zoë Vale, unrated",
        "1\tAda Moss\t1650\n2\tZoë Vale\t0",
        "Players\n\nNo.;PLAYER NAME;E-mail;NASPA rating\n1;Ada Moss;a@b;1.650\n2;Zoë Vale;;n/a\n;Total;;2",
        'Surname,First name,Rating (old)\nMoss,Ada,"1,650"\nSurname,First name,Rating (old)\nVale,Zoë,-',
        "Name,Surname,Rating\nAda,Moss,1650.0\n# joined late\nZoë,Vale,NR",
        "Seat,Name,Rating\n17,Ada Moss,1 650\n18,Zoe\u0308 Vale,",
        to_xlsx([["Spring Open"], [], [None, "Name", "Rating"], [None, "Ada Moss", 1650], [None, "Zoë Vale"]], "List"),
    ],
    ids=range(10),
)
def test_a_list_as_people_write_it_reads_like_a_clean_one(text):
    assert read_roster(text) == (RosterEntry("Ada Moss", 1650), RosterEntry("Zoë Vale"))


def test_spellings_of_a_division_are_one():
    assert {entry.division for entry in read_roster("Name,Div\nAda,Open\nBen,OPEN\nCy,Open.")} == {"Open"}


def test_a_surname_first_is_turned_round():
    assert read_roster("Moss, Ada, 1650\nPlayer, Ben\nGuest 2") == (
        RosterEntry("Ada Moss", 1650),
        RosterEntry("Ben Player"),
        RosterEntry("Guest 2"),
    )


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("Name,Rating\nAda,16S0", 2, "Ada has '16S0' for a rating"),
        ("Ben\nAda Moss 16S0", 2, "Ada Moss has '16S0' for a rating"),
        ("Ada Moss (l650)", 1, "Ada Moss has 'l650' for a rating"),
        ("Ada Moss 165O", 1, "Ada Moss has '165O' for a rating"),
        ("Ada Moss 16500", 1, "up to 4,000"),
        ("Ada Moss 1650 Open", 1, "not clear what '1650' is"),
        ("Ada Moss 1650 Ben Vale 1502", 1, "not clear what '1650' is"),
        ("1650 Ada Moss", 1, "not clear what '1650' is"),
        ("Name,Rating\nAda,1650.5", 2, "whole number"),
        ("Name,Rating\nAda,16500", 2, "up to 4,000"),
        ("Name,Rating\nAda,1\n,1650", 3, "no name"),
        ("Name,Rating\n1650,", 2, "not a name"),
        ("Name,Rating\n#REF!,1650", 2, "spreadsheet's error"),
        ("Name,Team\nMoss, Ada,Red", 2, "more cells than the heading"),
        ("Ada Moss\nBen\nADA  moss", 3, "also on line 1"),
        ("Name,Division\nAda,A\nBen,", 3, "Ben has no division"),
        ("Name,NASPA rating,WESPA rating\nAda,1,2", 1, "Two columns could be the rating"),
        ("Ada Moss,Open", 1, "names the columns"),
        ("Ada Moss,1650,Open", 1, "names the columns"),
        ("Name,Rating", None, "nobody"),
        ("A" * 101, 1, "longer than 100"),
    ],
)
def test_a_doubtful_row_is_named(text, line, words):
    with pytest.raises(FileError, match=words) as refusal:
        read_roster(text)
    assert refusal.value.line == line


def test_of_several_sheets_the_one_with_a_heading_is_read_and_two_are_refused():
    book = load_workbook(io.BytesIO(to_xlsx([["Bring a clock"]], "Notes")))

    def with_list(title):
        sheet, data = book.create_sheet(title), io.BytesIO()
        sheet["A1"], sheet["A2"] = "Name", "Ada"
        book.save(data)
        return data.getvalue()

    assert read_roster(with_list("A")) == (RosterEntry("Ada"),)
    with pytest.raises(FileError, match="'A', 'B'"):
        read_roster(with_list("B"))


@settings(max_examples=300)
@given(damaged(FULL.encode()))
def test_damaged_bytes_give_a_list_that_an_event_takes_or_a_file_error(data):
    with suppress(FileError):
        entries = read_roster(data)
        assert len(apply_command(new_event({"name": "Open"}), AddEntrants(entries)).entrants) == len(entries)


def details(text, *fields, answer=""):
    return [tuple(getattr(entry, field) for field in ("name", *fields)) for entry in read_roster(text, answer)]


@pytest.mark.parametrize(
    "text",
    [
        "Last Name,First Name,Rating,Member #\nMoss,Ada,1650,AA1041\nVale,Ben,1502,",
        "Name;NASPA ID;Rating\nAda Moss;AA1041;1650\nBen Vale;none;1502",
        "Membership No.\tPlayer\tRating\nAA1041\tAda Moss\t1650\n-\tBen Vale\t1502",
        "Member,Player,Rating\nAA1041,Ada Moss,1650\n,Ben Vale,1502",
        "Name,NASPA,Rating\nAda Moss,AA1041,1650\nBen Vale,,1502",
        "AA1041,Ada Moss,1650\n,Ben Vale,1502",
        "Ada Moss (AA1041) 1650\nBen Vale 1502",
    ],
)
def test_a_member_number_is_neither_the_name_nor_the_rating(text):
    assert details(text, "rating", "member_number") == [("Ada Moss", 1650, "AA1041"), ("Ben Vale", 1502, "")]


def test_bare_numbers_can_be_answered_to_be_member_numbers():
    text = "Ada Moss,0078\nBen Vale,0098"
    with pytest.raises(ColumnQuestionError) as question:
        read_roster(text)
    answer = next(answer for answer, label in question.value.choices.items() if label == "0078 is the member number")
    assert details(text, "rating", "member_number", answer=answer) == [("Ada Moss", 0, "0078"), ("Ben Vale", 0, "0098")]


def test_a_school_is_the_team_unless_a_column_is_headed_team():
    assert details("Name,School,Nationality\nAda,Hill,GBR", "team", "country") == [("Ada", "Hill", "GBR")]
    assert details("Name,School,Team\nAda,Hill,Hill B", "team") == [("Ada", "Hill B")]
    assert details("Name,School\nAda,Hill\nBen,HILL.", "team") == [("Ada", "Hill"), ("Ben", "Hill")]


@pytest.mark.parametrize(
    "text",
    [
        "Ada Moss & Ben Vale\nCy North",
        "1. Ada Moss&Ben Vale\n2. Cy North",
        "Ada Moss and Ben Vale\nCy North",
        "Ada Moss / Ben Vale\nCy North",
        "Name,Partner\nAda Moss,Ben Vale\nCy North,-",
        "Name,Second name\nAda Moss,Ben Vale\nCy North,",
        "School,Player 1,Player 2\nHill,Ada Moss,Ben Vale\nDale,Cy North,",
        'Name,Partner\n"Moss, Ada","Vale, Ben"\n"North, Cy",',
    ],
)
def test_two_who_play_as_one_have_one_name(text):
    assert details(text) == [("Ada Moss & Ben Vale",), ("Cy North",)]


def test_a_second_name_beside_a_first_name_is_the_surname():
    assert details("First name,Second name\nAda,Moss") == [("Ada Moss",)]


def test_on_a_member_list_both_players_of_a_pair_are_people():
    assert member_names("Player 1,Player 2\nAda Moss,Ben Vale") == ["Ada Moss", "Ben Vale"]


@pytest.mark.parametrize(
    "text",
    [
        "Division A\nAda Moss 1650\nDiv Patel\n\nDivision B\nCy North 1210",
        "== division a (2 players) ==\nAda Moss, 1650\nDiv Patel\n# Div. B:\nCy North, 1210",
        "A Division\nAda Moss 1650\nDiv Patel\nB Division\nCy North 1210",
        "Division A,\nName,Rating\nAda Moss,1650\nDiv Patel,\nDivision B,\nName,Rating\nCy North,1210",
        "Name\tRating\nDivision: A\nAda Moss\t1650\nDiv Patel\t\nSection B\nCy North\t1210",
    ],
)
def test_a_line_that_names_a_division_starts_it(text):
    assert details(text, "rating", "division") == [
        ("Ada Moss", 1650, "A"),
        ("Div Patel", 0, "A"),
        ("Cy North", 1210, "B"),
    ]
    assert member_names(text) == ["Ada Moss", "Div Patel", "Cy North"]


def test_a_player_above_the_first_division_is_named():
    with pytest.raises(FileError, match="line 1: Ada has no division"):
        read_roster("Ada\nDivision B\nCy")


def test_namesakes_are_told_apart_by_their_member_numbers():
    text = "Name,Member number\nAda Moss,AA000001\nAda Moss,AA000002"
    assert details(text) == [("Ada Moss (AA000001)",), ("Ada Moss (AA000002)",)]
    with pytest.raises(FileError, match="also on line 2"):
        read_roster(text.replace("2", "1"))


@pytest.mark.parametrize("above", ["", "Name\n"])
@pytest.mark.parametrize(
    "names", [("Player 1", "Player 2"), ("Player One", "Player Two"), ("Pupil 1", "Ada"), ("First Player", "Name 2")]
)
def test_a_player_who_is_called_player_1_is_no_heading(above, names):
    assert tuple(entry.name for entry in read_roster(above + "\n".join(names))) == names
    rated = read_roster(above.replace("\n", "\tRating\n") + "".join(f"{name}\t1500\n" for name in names))
    assert [(entry.name, entry.rating) for entry in rated] == [(name, 1500) for name in names]
