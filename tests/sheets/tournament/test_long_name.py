"""One long name gives way, and nothing else on the sheet does."""

import pytest
from reportlab.lib.units import mm

from scorekeeper.sheets.tournament.printouts import PRINTOUTS
from scorekeeper.tournament.commands.roster import EditEntrant
from tests.helpers.pdf import tidy
from tests.sheets.tournament.samples import FOR_EVERY_EVENT, people, played, printout, schools

SURNAME = "Wolfeschlegelsteinhausenbergerdorff"
ON_THE_WALL = ("roster", "pairings", "pairings-by-name", "standings", "wall-chart")


def words_of(kind, event):
    return [word for page in tidy(printout(kind, event)).words for word in page]


@pytest.fixture(scope="module")
def events():
    """The same event of 20 players twice, the second time with one long name."""
    desk = played(20, 5, 8, tiebreaks=["total-points"])
    desk.pair()
    ordinary = desk.event
    desk.do(EditEntrant(desk[people(1)[0]], {"name": f"Hubert {SURNAME}"}))
    return ordinary, desk.event


def pieces_of_the_surname(kind, event):
    return {word["text"].strip(",.") for word in words_of(kind, event) if "Wolfe" in word["text"]}


@pytest.mark.slow
@pytest.mark.parametrize("kind", [kind for kind in FOR_EVERY_EVENT if kind != "round-pack"])
def test_a_surname_of_35_letters_is_never_cut(events, kind):
    assert pieces_of_the_surname(kind, events[1]) == {SURNAME}


@pytest.mark.slow
@pytest.mark.parametrize("kind", [kind for kind in PRINTOUTS if kind != "round-pack"])
def test_nor_is_it_cut_in_a_pair(kind):
    pupils = people(14)
    names = [f"Hubert {SURNAME} & Ada Moss", *map(" & ".join, zip(pupils[::2], pupils[1::2], strict=True))]
    assert pieces_of_the_surname(kind, schools(2, names).event) == {SURNAME}


@pytest.mark.slow
@pytest.mark.parametrize("kind", ON_THE_WALL)
def test_the_other_names_keep_their_size(events, kind):
    sizes = [
        {round(word["chars"][0]["size"]) for word in words_of(kind, event) if word["text"] == "Fitzgerald"}
        for event in events
    ]
    assert sizes[0] == sizes[1] != set()


@pytest.mark.parametrize("kind", ["roster", "pairings-by-name", "standings"])
def test_the_surname_does_not_touch_the_next_column(events, kind):
    words = words_of(kind, events[1])
    gaps = []
    for surname in (word for word in words if word["text"] == SURNAME):
        beside = [each for each in words if abs(each["top"] - surname["top"]) < 12 and each["x0"] > surname["x1"]]
        gaps += [each["x0"] - surname["x1"] for each in beside]
    assert min(gaps) > 3 * mm
