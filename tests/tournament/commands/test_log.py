"""The log tells changes in a director's words."""

from dataclasses import fields

import pytest

from scorekeeper.tournament.commands.roster import EditEntrant
from scorekeeper.tournament.commands.setup import AddRound, ChangeSettings
from scorekeeper.tournament.event import PlayerDetails
from scorekeeper.tournament.settings import Settings, new_plan
from tests.tournament.desk import Desk

SETTINGS = [
    ("name", "Summer Open", "name from Spring Open to Summer Open"),
    ("date", "2026-03-15", "first day from 14 March 2026 to 15 March 2026"),
    ("rules", "wespa", "rules from Tournament (NASPA) to Tournament (WESPA)"),
    ("options", {"bingo_bonus": 35}, "house rules changed in “Bingo bonus”"),
    ("word_list", None, "word list removed (was club)"),
    ("dictionary", "Chambers", "paper dictionary set to Chambers"),
    (
        "tiebreaks",
        ["total-points", "buchholz"],
        "tiebreaks are now spread, then total points, then Buchholz (were spread)",
    ),
    ("wins_only", True, "spread is left out of the ranking"),
    ("bye_spread", 75, "spread for a bye from 50 to 75"),
    ("forfeit_spread", -75, "spread for a forfeit from -50 to -75"),
    ("absence_spread", -10, "spread for an absence from 0 to -10"),
    ("gibson", {}, "the Gibson rule is on for first place, and a chaser can close 1000 in each round"),
    ("draw_starts", True, "the program draws for the start"),
    ("club_rated", True, "it is rated as a local club tournament"),
    ("one_prize_each", True, "a player wins one prize at most"),
    ("keep_apart", True, "team-mates are kept apart"),
    ("rating_system", "none", "rating system set to “No estimates”"),
    ("director_id", "AA000001", "director’s number set to AA000001"),
    ("tournament_id", "123", "tournament’s number set to 123"),
]
DETAILS = [
    ("name", "Ada Moss", "name from Ada to Ada Moss"),
    ("rating", 0, "rating from 1900 to unrated"),
    ("prize_class", "B", "class set to B"),
    ("team", "Red", "team set to Red"),
    ("games", 0, "earlier rated games set to 0"),
    ("table", 4, "fixed table set to 4"),
    ("player", "someone", "linked to another of the club’s players"),
    ("member_number", "AA004823", "member number set to AA004823"),
    ("country", "Kenya", "country set to Kenya"),
]


def test_every_setting_and_detail_is_tried_here():
    assert [name for name, *_ in SETTINGS] == [each.name for each in fields(Settings)]
    assert [name for name, *_ in DETAILS] == [each.name for each in fields(PlayerDetails)]


@pytest.mark.parametrize(("name", "value", "words"), SETTINGS)
def test_a_change_of_settings(name, value, words):
    desk = Desk(2)
    desk.do(ChangeSettings({name: value}))
    assert desk.log[-1] == f"Changed the settings: {words}."


@pytest.mark.parametrize(("name", "value", "words"), DETAILS)
def test_a_change_to_an_entry(name, value, words):
    desk = Desk(2)
    desk.do(EditEntrant(desk["Ada"], {name: value}))
    assert desk.log[-1] == f"Changed the entry of Ada: {words}."


def test_the_gibson_rule_is_changed_and_turned_off():
    desk = Desk(2, gibson={})
    desk.do(ChangeSettings({"gibson": {"places": 2, "spreads": [250, 800], "per_round": 300}}))
    desk.do(ChangeSettings({"gibson": None, "bye_spread": 50}))
    assert desk.log[-2:] == [
        "Changed the settings: the Gibson rule is now for the first 2 places, and a chaser can close 250 in 1 round, "
        "800 in 2 rounds and 300 in each further round.",
        "Changed the settings: the Gibson rule is off.",
    ]


@pytest.mark.parametrize(
    ("closes", "words"),
    [
        (False, "Added round 4 to division A."),
        (True, "Added round 3 to division A, before the closing king of the hill."),
    ],
)
def test_a_new_round_is_logged_where_it_went(closes, words):
    desk = Desk(8, new_plan("swiss", 3, king_of_the_hill_last=closes))
    desk.do(AddRound(desk.id))
    assert desk.log[-1] == words


def test_a_draft_names_the_system_that_paired_it():
    desk = Desk(5)
    desk.draft()
    assert desk.log[-1] == "Round 1: drafted 2 pairs and a bye for Fay (Swiss)."
