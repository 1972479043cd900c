"""Lists of members as organisers keep them."""

import pytest

from scorekeeper.core.errors import FileError
from scorekeeper.formats.people.members import read_members
from tests.helpers.member_lists import member_names


@pytest.mark.parametrize(
    "data",
    [
        "1. Ada Moss\n\n- Zoë  Day\n",
        "Moss, Ada\nDay, Zoë",
        "Name\nAda Moss\t0123 456789\nDay, Zoë",
        "Ada Moss <ada@example.org>\nZoë Day - 07700 900123\nTotal: 2",
        "Our members,,\n,,\nSurname,First name,Rating\nMoss,Ada,good\n,,1\n Day , Zoë\n".encode("cp1252"),
        'Name;Group;Games\n"Moss, Ada";Tuesday;lots\nName;Group;Games\nZoë Day;;'.encode(),
    ],
)
def test_the_names_are_found_whatever_else_a_list_has(data):
    assert member_names(data) == ["Ada Moss", "Zoë Day"]


def test_a_name_is_otherwise_left_as_written():
    names = ["Al Roy, Jr.", "Player 2", "o'neill"]
    assert member_names("Name,Paid\n" + "\n".join(f'"{name}",yes' for name in names)) == names


@pytest.mark.parametrize(
    ("data", "line"),
    [
        ("Ada\nBen Vale, Cy Roy", 2),
        (b"Ada,Moss", 1),
        ("Name,Paid\nAda,yes\nMoss,Ben,yes", 3),
        ("Name,Paid\n#REF!,yes", 2),
        ("Ada\n" + "W" * 101, 2),
        ("Name\n12", None),
    ],
)
def test_a_doubtful_row_is_refused_by_its_line(data, line):
    with pytest.raises(FileError) as refusal:
        member_names(data)
    assert refusal.value.line == line


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        *((text, "heading") for text in ("Members", "PLAYERS", "Leeds Scrabble Club", "Membership 2025-26 list")),
        *((text, "section") for text in ("Juniors", "Under 12s", "-- Adults (14) --", "Tuesday evening", "Group B")),
        *((text, "section") for text in ("Junior members", "The Oaks:", "Beginners and improvers")),
        *((text, "note") for text in ("Updated March 2026", "March 2026", "Last updated 3 March 2026, by Jo")),
        *((text, "note") for text in ("(as of 1/3/26)", "Subs are due in April", "Total: 2", "Page 1 of 2")),
    ],
)
@pytest.mark.parametrize(
    "shape", ["{}\nAda Moss\nBen Vale", "Ada Moss\n{}\nBen Vale", "Name\tPaid\nAda Moss\tyes\n{}\nBen Vale"]
)
def test_a_line_that_names_nobody_is_kept_with_what_it_seems_to_be(text, kind, shape):
    found = {listed.name: listed.kind for listed in read_members(shape.format(text))}
    assert found == {text: kind, "Ada Moss": "person", "Ben Vale": "person"}


def test_people_whose_names_are_like_dates_and_titles_are_people():
    names = ["April May", "Junior Smith", "June", "Tuesday Weld", "Gary Player", "Jimmy Page", "Autumn Winter"]
    names += ["Ann Senior", "Ada van der Berg", "Franz Liszt", "Count Basie", "Christopher Guest", "María de la Cruz"]
    assert member_names("\n".join(names)) == names


def test_a_name_above_the_heading_is_not_lost():
    found = [(listed.name, listed.kind) for listed in read_members("Ada Moss\nName,Rating\nBen Vale,1500")]
    assert found == [("Ada Moss", "above-heading"), ("Ben Vale", "person")]


def test_ratings_games_groups_and_sections_are_read():
    text = "Members,Rating,Games,Group\nAda,1650,12,Open\nJuniors,,,\nBen,NR,,\nCy,good,,\nMembers,,,\nDee,900,,"
    people = [each for each in read_members(text) if each.kind == "person"]
    assert [(each.name, each.rating, each.games, each.unread, each.group, each.section) for each in people] == [
        ("Ada", 1650, 12, "", "Open", ""),
        ("Ben", None, None, "", "", "Juniors"),
        ("Cy", None, None, "good", "", "Juniors"),
        ("Dee", 900, None, "", "", ""),
    ]


@pytest.mark.parametrize(
    ("text", "ratings"),
    [("Ada Moss 1650\nBen Vale", [1650, None]), ("Ada,0078\nBen,0203", [None, None]), ("Ada 07700 900123", [None])],
)
def test_without_a_heading_only_plain_ratings_are_taken(text, ratings):
    assert [listed.rating for listed in read_members(text)] == ratings
