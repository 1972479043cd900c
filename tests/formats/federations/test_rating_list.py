import pytest

from scorekeeper.core.errors import FileError
from scorekeeper.formats.federations.rating_list import read_rating_list
from scorekeeper.formats.spreadsheet.writing import to_xlsx
from scorekeeper.tournament.rating_lists import ListedPlayer

WESPA = """\
NICKstateNAME                   2026/gbr/may.tou 20260502
AMOS GBR Ada Moss              312 1650 20260502  75
LLI  --- Lim Li Wei              6  980 20011012
AFEA NGA Alexandrina Feathers 1421 2114 20110117
"""
ROWS = [
    ["Member #", "Surname", "First name", "Rating", "Country", "Games"],
    ["AA001041", "Moss", "Ada", 1650, "GBR", 312],
]


@pytest.mark.parametrize("space", [" ", "\xa0"])
def test_wespas_columns_are_read(space):
    assert read_rating_list(WESPA.replace(" ", space).encode()) == [
        ListedPlayer("Ada Moss", 1650, "", "GBR", 312),
        ListedPlayer("Lim Li Wei", 980, "", "", 6),
        ListedPlayer("Alexandrina Feathers", 2114, "", "NGA", 1421),
    ]


@pytest.mark.parametrize("heading", ["", "Ratings, May 2026\n", "name\trating\trank\texpiry\tgames\n"])
def test_tshs_list_has_the_surname_first(heading):
    text = "MOSS ADA:AA001041\t1650\t1\t2027-01-01\t312\nVAN PELT JO(GM)\t1502\t2\t\t58\nShaw, Di\t980\n"
    assert read_rating_list((heading + text).encode()) == [
        ListedPlayer("ADA MOSS", 1650, "AA001041", "", 312),
        ListedPlayer("JO VAN PELT", 1502, "", "", 58),
        ListedPlayer("Di Shaw", 980),
    ]


@pytest.mark.parametrize("data", [to_xlsx(ROWS, "List"), "\n".join(";".join(map(str, row)) for row in ROWS).encode()])
def test_a_spreadsheet_is_read_by_its_headings(data):
    assert read_rating_list(data) == [ListedPlayer("Ada Moss", 1650, "AA001041", "GBR", 312)]


@pytest.mark.slow
def test_a_list_may_be_longer_than_a_roster():
    text = "Name,Rating\n" + "".join(f"Player N{number},1500\n" for number in range(25_000))
    assert len(read_rating_list(text.encode())) == 25_000


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Dear director,\nthank you", "no rating list that Scorekeeper knows"),
        ("Name,Club\nAda Moss,Leeds", "Nobody on this list has a rating"),
        ("Name,Rating\nAda Moss,16S0", "line 2: Ada Moss has '16S0' for a rating"),
        (WESPA[:-12], "line 4: This line lacks"),
        ("MOSS ADA\t1650\nVALE BEN\tsoon", "line 2: This line is not a name and a rating"),
    ],
)
def test_a_refusal_says_why(text, words):
    with pytest.raises(FileError, match=words):
        read_rating_list(text.encode())
