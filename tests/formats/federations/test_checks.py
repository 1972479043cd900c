"""What is found in an event before it goes to a federation."""

import pytest

from scorekeeper.formats.federations.checks import check_event
from scorekeeper.tournament.commands.results import Dispute, EnterResult
from scorekeeper.tournament.commands.roster import EditEntrant
from scorekeeper.tournament.rating_lists import ListedPlayer, RatingList
from tests.helpers.tsh_files import read_tsh
from tests.tournament.desk import Desk

FOUR = ["Ada Moss", "Ben Vale", "Cy North", "Di Shaw"]
LISTED = RatingList([ListedPlayer(name, 1500) for name in FOUR])
IDS = {"director_id": "AA000123", "tournament_id": "9876"}


def played(names=FOUR, rounds=1, **settings):
    desk = Desk(names, rounds, **IDS | settings)
    desk.play()
    return desk


def codes(desk, federation, listed=None):
    return [each.code for each in check_event(desk.event, federation, listed) if each.code != "no-list"]


@pytest.mark.parametrize("federation", ["naspa", "naspa-csw", "wespa", "absp"])
def test_nothing_is_found_in_a_sound_event(federation):
    assert check_event(played().event, federation, LISTED) == []


def test_each_federation_needs_its_own_details():
    desk = played(director_id="123", tournament_id="", date=None)
    assert codes(desk, "naspa") == ["no-tournament-id", "no-director-id"]
    assert codes(desk, "absp") == ["no-tournament-id"]
    assert codes(desk, "wespa") == ["not-expressible"]
    assert codes(played(word_list="CSW24"), "naspa") == ["other-word-list"]


def test_open_games_are_named_with_their_tables():
    desk = Desk(FOUR, 2, **IDS)
    desk.pair()
    first, second = desk.round.matches
    desk.do(EnterResult(first.id, (400, -5), confirmed=True))
    desk.do(Dispute(first.id, "Recount"))
    found = [(each.code, each.match) for each in check_event(desk.event, "wespa", LISTED) if each.level != "note"]
    assert found == [
        ("dispute", first.id),
        ("result-missing", second.id),
        ("rounds-left", None),
        ("negative-score", first.id),
    ]


def test_naspa_needs_four_players_in_a_division():
    desk = played(FOUR[:2])
    assert (codes(desk, "naspa"), codes(desk, "wespa")) == (["small-division"], [])


@pytest.mark.parametrize(
    ("name", "for_naspa", "for_wespa"),
    [
        ("José Núñez", ["not-a-to-z"], ["not-a-to-z"]),
        ("Иван Петров", ["no-latin-letter"], ["no-latin-letter"]),
        ("Al Roy 2", ["digit"], ["digit"]),
        ("Anna Bye", [], ["bye-name"]),
        ("Winter", ["one-name"], []),
        ("Alexandrina Featherstone", [], ["long-name"]),
        ("Mary Ann Lee", ["surname"], []),
        ("Al Roy & Bo Lind", ["two-names"], ["two-names"]),
        ("Al O'Neil-Roy", [], []),
    ],
)
def test_a_name_that_would_be_misread_is_named(name, for_naspa, for_wespa):
    desk = played([name, *FOUR[1:]])
    assert (codes(desk, "naspa"), codes(desk, "wespa")) == (for_naspa, for_wespa)


@pytest.mark.parametrize(
    "names", [("Alexandrina Featherstone", "Alexandrina Feathersby"), ("Jo O'Neil", "Jo ONeil"), ("Zoé Roy", "Zoë Roy")]
)
def test_names_that_are_one_to_wespa_are_refused(names):
    assert codes(played([*names, *FOUR[2:]]), "wespa")[:2] == ["namesake", "namesake"]


def test_namesakes_need_member_numbers_of_their_own_for_naspa():
    desk = played(["Ada Moss (Leeds)", *FOUR[:3]])
    one, other = desk.event.entrants[:2]
    assert codes(desk, "naspa") == ["namesake", "namesake"]
    desk.do(EditEntrant(one.id, {"member_number": "AA000001"}))
    assert codes(desk, "naspa") == ["namesake"]
    desk.do(EditEntrant(other.id, {"member_number": "AA000002"}))
    assert codes(desk, "naspa") == []


def test_a_file_may_give_two_players_one_member_number():
    event = read_tsh(b"Moss, Ada 1650 2; 400; member 17\nVale, Ben 1502 1; 350; member 17").event
    assert [each.code for each in check_event(event, "absp") if each.entrant] == ["same-number", "same-number"]


def test_the_list_shows_who_is_misspelt_and_who_is_new():
    desk = played(["Ada Mos", "Zed Quill", *FOUR[2:]])
    assert [each.message for each in check_event(desk.event, "wespa", LISTED)][:2] == [
        "Zed Quill is new, and WESPA needs a new player's country.",
        "Ada Mos is not on the rating list as entered, and may be rated as new. Did you mean Ada Moss?",
    ]
    desk.do(EditEntrant(desk["Zed Quill"], {"country": "NZL"}))
    assert codes(desk, "wespa", LISTED) == ["near-name", "no-country", "new-player"]


def test_without_a_list_the_unrated_are_new():
    desk = played()
    desk.do(EditEntrant(desk["Di Shaw"], {"rating": 0}))
    assert (codes(desk, "wespa"), codes(desk, "naspa")) == (["no-country"], ["new-player"])
