"""What rosters and member lists share: where the names are, and the questions about doubtful columns."""

import io

import pytest
from openpyxl import Workbook

from scorekeeper.core.errors import FileError
from scorekeeper.formats.people.questions import ColumnQuestionError
from scorekeeper.formats.people.reading import read_roster
from tests.helpers.member_lists import member_names

RATED = [("Ada Moss", 1650), ("Ben Vale", 1502)]
UNRATED = [("Ada Moss", 0), ("Ben Vale", 0)]


def workbook(*rows):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def roster(data, answer=""):
    return [(entry.name, entry.rating) for entry in read_roster(data, answer)]


def answered(data, *labels):
    """Return the roster after choosing each label in turn, sending the question's text back as a page does."""
    answer = ""
    for label in labels:
        with pytest.raises(ColumnQuestionError) as caught:
            read_roster(data, answer)
        answers = {text: value for value, text in caught.value.choices.items()}
        answer = answers[label]
        data = caught.value.text
    return roster(data, answer)


@pytest.mark.parametrize(
    "data",
    [
        "Ada Moss 1650\nBen Vale 1502",
        "Players\nAda Moss 1650\nBen Vale 1502",
        "Players,,\nAda Moss 1650,,\nBen Vale 1502,,",
        "Moss, Ada, 1650\nVale, Ben 1502",
        "Ada Moss,ada@example.org,1650\nBen Vale,,1502",
        'Name,Rating\n"Moss, Ada",1650\n"Vale, Ben",1502',
        "Last Name,First Name,Rating,Member #\nMoss,Ada,1650,AA1041\nVale,Ben,1502,AA2210",
        "Member?,Last Name,First Name,Rating\nyes,Moss,Ada,1650\nno,Vale,Ben,1502",
        "Member,Player,Rating\nAA1041,Ada Moss,1650\nAA2210,Ben Vale,1502",
        "Player #,Player,Member (Y/N),Rating\n1,Ada Moss,Y,1650\n2,Ben Vale,N,1502",
        "Name (last),Name (first),Rating\nMoss,Ada,1650\nVale,Ben,1502",
        "Name,Surname,Rating\nAda Moss,Moss,1650\nBen,Vale,1502",
        "Name,Last,Rating\nAda Moss,2026-05-02,1650\nBen Vale,2026-05-09,1502",
        '"Name","Rating",\n"Ada Moss",1650,"ada@example.org"\n"Ben Vale",1502,"ben@example.org"',
        ",Name,,Rating\n1,Ada Moss,paid,1650\n2,Ben Vale,,1502\n3,,,\n4,,,#N/A",
        workbook(["Name", "Rating"], ["Ada Moss", 1650, "paid"], ["Ben Vale", 1502]),
        workbook(["Name", "Rating", "Rank"], ["Ada Moss", 1650, 1], ["Ben Vale", 1502, 2], [None, None, "#N/A"]),
        workbook(["Name", "Rating", "Rank"], ["Ada Moss", 1650, "=1"], ["Ben Vale", 1502], ["=F4", "=G4", "=H4"]),
        workbook(["Ada Moss", 1650], ["Ben Vale", 1502], [None, "=G4"]),
    ],
    ids=lambda data: "xlsx" if isinstance(data, bytes) else data[:30],
)
def test_a_roster_and_a_member_list_find_the_same_people(data):
    assert roster(data) == RATED
    assert member_names(data) == ["Ada Moss", "Ben Vale"]


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        ("Moss,Ada,1650", [("Moss, Ada", 1650)]),
        ("Ada,Moss,1650\nBen,Vale,1502", [("Ada, Moss", 1650), ("Ben, Vale", 1502)]),
        ("Moss,Ada\nVale,Ada", [("Moss, Ada", 0), ("Vale, Ada", 0)]),
        ("Ada,Moss, 1650", [("Ada, Moss", 1650)]),
        ("Ada,50", [("Ada", 50)]),
        ("Ada 1650\nBen,50", [("Ada", 1650), ("Ben", 50)]),
        ("Ada\t50\nBen\t60\nCy\t0", [("Ada", 50), ("Ben", 60), ("Cy", 0)]),
        (workbook(["Ada", 1650], ["Ben", 50]), [("Ada", 1650), ("Ben", 50)]),
        ("Player 100,1650\nRoom 101,NR\nTeam 102 1502", [("Player 100", 1650), ("Room 101", 0), ("Team 102", 1502)]),
        ("Name\nPlayer 001\nPlayer 002", [("Player 001", 0), ("Player 002", 0)]),
        ("1\t50 Cent\t1650", [("50 Cent", 1650)]),
        ("Player,Rating,Club\nP1,1650,York\nP2,1502,Leeds", [("P1", 1650), ("P2", 1502)]),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_a_roster_that_a_program_could_send_to_the_first_release_draws_no_question(data, expected):
    assert roster(data) == expected


def test_a_heading_below_a_title_is_known_by_its_column_of_addresses():
    assert roster("Spring Open\nPlayers,Email\nAda Moss,ada@example.org\nBen Vale,") == UNRATED


def test_the_surname_sum_is_not_a_line_of_totals():
    assert member_names("Surname,First name,Games\nSum,Ada,12\nSum,,12") == ["Ada Sum"]


def test_a_name_split_at_its_comma_is_noticed_where_every_line_ends_in_a_comma():
    with pytest.raises(ColumnQuestionError, match="more cells than the heading"):
        member_names("Name,Paid,\nMoss, Ada,yes,")


def test_a_run_of_numbered_names_has_no_ratings():
    assert roster("Guest 100\nGuest 101\nGuest 102") == [("Guest 100", 0), ("Guest 101", 0), ("Guest 102", 0)]


@pytest.mark.parametrize("line", ["Guest {} 1650", "Guest {:03} 1650", "G{} 1650", "Guest {},1650"])
def test_a_run_of_numbered_names_may_have_ratings_too(line):
    lines = [line.format(number) for number in range(1, 101)]
    assert roster("\n".join(lines)) == [(each[:-5], 1650) for each in lines]


def test_a_second_rating_is_not_made_part_of_the_name():
    with pytest.raises(FileError, match="not clear what '1650' is"):
        member_names("Ada Moss 1650 1502")


def test_a_formula_without_its_value_is_refused_where_it_is_needed():
    data = workbook(["Name", "Rating"], ["Ada Moss", "=1600+50"])
    assert member_names(data) == ["Ada Moss"]
    with pytest.raises(FileError, match="line 2: The rating is a formula without its value"):
        read_roster(data)


@pytest.mark.parametrize(
    ("data", "labels", "expected"),
    [
        ("Ada Moss,0078\nBen Vale,0203", ["The list has no ratings"], UNRATED),
        ("Ada Moss 0978\nBen Vale 1502", ["0978 is the rating"], [("Ada Moss", 978), ("Ben Vale", 1502)]),
        (workbook(["Ada Moss", 78], ["Ben Vale", 203]), ["The list has no ratings"], UNRATED),
        ("Ada Moss,10412\nBen Vale,22105", ["The list has no ratings"], UNRATED),
        ("Ada Moss 07700 900123\nBen Vale", ["The list has no ratings"], UNRATED),
        ("1650 Ada Moss\n1502 Ben Vale", ["1650 is the rating"], RATED),
        ("Ada Moss,1041,1650\nBen Vale,,1502", ["1650 is the rating"], RATED),
        ("Ada;Moss;1650\nBen;Vale;1502", ["Ada Moss"], RATED),
        ("Ada,0078", ["The list has no ratings"], [("Ada", 0)]),
        ("Ada,2\nBen,1\nCy,3", ["The list has no ratings"], [("Ada", 0), ("Ben", 0), ("Cy", 0)]),
        ("Ada,Leeds\nBen,Leeds\nCy,Leeds", ["Ada"], [("Ada", 0), ("Ben", 0), ("Cy", 0)]),
        ("Moss;Ada;0078\nVale;Ben;0098", ["Ada Moss", "The list has no ratings"], UNRATED),
        ("M41,Ada Moss,1650\nM10,Ben Vale,1502", ["Ada Moss"], RATED),
        ("Ada, Open\nBen, Open", ["Ada"], [("Ada", 0), ("Ben", 0)]),
        ("Name,NASPA rating,WESPA rating\nAda Moss,1,1650\nBen Vale,2,1502", ["WESPA rating (1650, 1502)"], RATED),
        ("Member,Who,Rating\nAA1,Ada Moss,1650\nAA2,Ben Vale,1502", ["Who (Ada Moss, Ben Vale)"], RATED),
        ("Name,\nAda Moss,1650\nBen Vale,1502", ["Column 2 (1650, 1502)"], RATED),
        ("Name,Rating\nAda Moss,1650,paid\nBen Vale,1502", ["Leave out the extra cells, such as 'paid'"], RATED),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_a_doubtful_column_draws_a_question_and_the_answer_settles_it(data, labels, expected):
    assert answered(data, *labels) == expected


def test_a_member_list_passes_over_doubtful_numbers_but_asks_which_column_is_the_group():
    assert member_names("Ada Moss,0078,12\nBen Vale,0098,15") == ["Ada Moss", "Ben Vale"]
    with pytest.raises(ColumnQuestionError, match="'Group' and 'Section'"):
        member_names("Name,Group,Section\nAda Moss,A,B")


@pytest.mark.parametrize("name", ["Room 101", "Room"])
def test_a_member_list_asks_before_it_drops_a_number_that_may_be_part_of_a_name(name):
    with pytest.raises(ColumnQuestionError, match="line 2: It is not clear whether 101 is a rating") as asked:
        member_names("Ada Moss\nRoom 101")
    [answer] = [answer for answer, label in asked.value.choices.items() if label == name]
    assert member_names(asked.value.text, answer) == ["Ada Moss", name]


def test_a_member_list_that_plainly_has_ratings_takes_them_off_the_names_without_asking():
    assert member_names("Ada Moss 1650\nBen 950") == ["Ada Moss", "Ben"]


@pytest.mark.parametrize("name", ["Zoë Müller", "Émile Roy", "Michał Lis"])
def test_a_stray_byte_that_would_garble_every_accent_is_refused(name):
    with pytest.raises(FileError, match=r"line 2: The name .* has a character that cannot be read"):
        roster(f"Ada Moss 1650\n{name} 1502\n".encode() + b"Ren\xe9 1400\n")
    assert roster("JOÃO IRMÃ 1650".encode("cp1252")) == [("JOÃO IRMÃ", 1650)]
