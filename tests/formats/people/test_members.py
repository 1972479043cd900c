"""Lists of members as organisers keep them."""

import pytest

from scorekeeper.core.errors import FileError
from scorekeeper.formats.people.reading import read_members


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
def test_only_the_names_are_read(data):
    assert read_members(data) == ["Ada Moss", "Zoë Day"]


def test_a_name_is_otherwise_left_as_written():
    names = ["Al Roy, Jr.", "Player 2", "o'neill"]
    assert read_members("Name,Paid\n" + "\n".join(f'"{name}",yes' for name in names)) == names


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
        read_members(data)
    assert refusal.value.line == line
