"""The files that are written for each federation."""

import random
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.formats.event_files import read_event_files
from scorekeeper.formats.federations.names import filed_names, surname_first
from scorekeeper.formats.federations.results import write_results
from scorekeeper.tournament.commands.attendance import ArriveLate, CheckIn, Withdraw
from scorekeeper.tournament.commands.dispatch import command_from_json
from scorekeeper.tournament.commands.pairings import SetSitOut
from scorekeeper.tournament.commands.results import EnterResult, Forfeit
from scorekeeper.tournament.commands.roster import AddEntrants, EditEntrant, RosterEntry
from scorekeeper.tournament.commands.setup import AddDivision
from scorekeeper.tournament.event import PlayerDetails
from scorekeeper.tournament.rating_lists import ListedPlayer, RatingList
from scorekeeper.tournament.reports.scorecards import division_scorecards
from scorekeeper.tournament.reports.standings import division_standings
from scorekeeper.tournament.reports.teams import team_standings
from scorekeeper.tournament.settings import RoundPlan
from tests.tournament.desk import Desk

FOUR = ["Ada Moss", "Ben Vale", "Cy North", "Di Shaw"]


def read_back(event, federation):
    file = write_results(event, federation)
    return read_event_files([(f"results{file.suffix}", file.data)])


def penalise(desk, entrant, number, spread):
    penalty = {"type": "penalty", "entrant": entrant, "round": number, "spread": spread, "reason": "Late"}
    desk.do(command_from_json(penalty, trusted=True))


def test_naspa_gets_one_archive():
    desk = Desk(FOUR, [RoundPlan(cap=100)], director_id="AA000123", tournament_id="9876", club_rated=True)
    desk.play()
    penalise(desk, desk["Ada Moss"], 1, -25)
    assert write_results(desk.event, "naspa-csw").data.decode().splitlines() == [
        "division A a.t",
        'config event_name = "Spring Open"',
        'config event_date = "2026-03-14"',
        'config director_id = "AA000123"',
        'config tournament_id = "9876"',
        'config rating_system = "naspa-csw lct"',
        "config bye_spread = 50",
        "config max_rounds = 1",
        "config spread_cap = 100",
        "#begin_file name=a.t",
        "Moss, Ada               1900 3; 400; board 1; p12 3; penalty -25",
        "Vale, Ben               1897 4; 400; board 2; p12 3",
        "North, Cy               1894 1; 350; board 1; p12 3",
        "Shaw, Di                1891 2; 350; board 2; p12 3",
        "#end_file name=a.t",
    ]


def test_tsh_would_run_nothing_of_a_name():
    name = '@{[ die ]} "$x" \\'
    event = Desk(FOUR, name=name).event
    assert r'config event_name = "\@{[ die ]} \"\$x\" \\"' in write_results(event, "naspa").data.decode()
    assert read_back(event, "naspa").event.settings.name == name


def test_wespa_gets_names_cut_to_20_characters_and_only_those_who_played():
    desk = Desk(["Idle Ivy", "Moss, Ada", "Alexandrina Featherstone"], 1)
    desk.do(CheckIn((desk["Idle Ivy"],), present=False))
    desk.play()
    assert write_results(desk.event, "wespa").data.decode().split("\r\n") == [
        "*M14.03.2026 Spring Open",
        "*A",
        f"{0:39}",
        "Ada Moss             2400   2",
        "Alexandrina Feathers  350   1",
        "*** END OF FILE ***",
        "",
    ]


def test_the_absp_gets_a_zip_of_the_configuration_and_each_division():
    desk = Desk(FOUR, tournament_id="16972")
    desk.play()
    found = read_back(desk.event, "absp").event
    assert (found.settings.tournament_id, found.settings.rated_by) == ("16972", "absp")
    assert [each.name for each in found.entrants] == ["Moss, Ada", "Vale, Ben", "North, Cy", "Shaw, Di"]


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("Mary Ann Moss", "Moss, Mary Ann"),
        ("Jo van der Pelt", "van der Pelt, Jo"),
        ("Al Roy, Jr.", "Roy Jr., Al"),
        ("Garcia Lopez, Ana", "Garcia Lopez, Ana"),
        ("Roy, Al, Jr.", "Roy Jr., Al"),
        ("Di Shaw", "Shaw, Di"),
        ("Winter", "Winter"),
    ],
)
def test_the_surname_goes_first(name, written):
    assert surname_first(name) == written


def test_only_a_namesake_in_the_event_or_on_the_list_adds_a_member_number():
    desk = Desk(["Ada Moss", "Ada Moss (Leeds)", "Ben Vale", "Cy North"])
    for number, entrant in enumerate(desk.event.entrants, 1):
        desk.do(EditEntrant(entrant.id, {"member_number": f"AA00000{number}"}))
    listed = RatingList([ListedPlayer("Ben Vale", 1500), ListedPlayer("Ben Vale", 900), ListedPlayer("Cy North", 900)])
    assert list(filed_names(desk.event, "naspa", listed).values()) == [
        "Moss, Ada:AA000001",
        "Moss, Ada:AA000002",
        "Vale, Ben:AA000003",
        "North, Cy",
    ]


def knockout(games):
    """Ten players, two Swiss rounds and a knockout of four. The lower seed wins every game of it."""
    plan = [RoundPlan()] * 2 + [RoundPlan("knockout", None, cut=4, games=games, third_place=True)] * 2 * games
    desk = Desk(10, plan)
    desk.play(2)
    for _ in range(2 * games):
        desk.pair()
        for match in desk.round.matches:
            first_is_higher = desk.round.stage.seeds.index(match.entrants[0]) < desk.round.stage.seeds.index(
                match.entrants[1]
            )
            desk.do(EnterResult(match.id, (390, 400) if first_is_higher else (400, 390)))
    return desk


@pytest.mark.parametrize("games", [1, 2])
def test_the_places_that_a_knockout_decided_read_back(games):
    event = knockout(games).event
    imported = read_back(event, "naspa")
    assert (outcome(imported.event), imported.warnings) == (outcome(event), ())
    rows = division_standings(imported.event, imported.event.divisions[0].id)
    assert [row.finish.place for row in rows[:4]] == [1, 2, 3, 4]


@pytest.mark.parametrize("stage", ["game 1 of 1 seeds 1 2 ties 1 99", "game 2 of 1 seeds 1 2 ties 1 2", "final"])
def test_a_knockout_that_does_not_fit_is_left_out(stage):
    text = write_results(knockout(1).event, "naspa").data.decode()
    imported = read_event_files([("all.tsh", f"{text}#scorekeeper knockout_round_4{{'A'}} = '{stage}'".encode())])
    assert ["the knockout does not fit round 4" in each for each in imported.warnings] == [True]
    assert [each.stage for each in imported.event.divisions[0].rounds] == [None] * 4


def random_event(chance):
    """Divisions with their own caps, and byes, forfeits, absences, latecomers, leavers and penalties at any spread."""

    def plan():
        return tuple(RoundPlan("koth", None, chance.choice([None, None, 30, 200])) for _ in range(chance.randint(1, 4)))

    spreads = {"bye_spread": [0, 50, 100], "forfeit_spread": [0, -50, -75], "absence_spread": [0, -20, 10]}
    ranking = {"tiebreaks": [[], ["total-points", "spread"]], "wins_only": [False, False, True]}
    desk = Desk(
        chance.randint(4, 7), plan(), **{name: chance.choice(each) for name, each in (spreads | ranking).items()}
    )
    if chance.random() < 0.5:
        desk.do(AddDivision(chance.choice(["B", "Under 1,200 “B”"]), chance.choice([None, plan()])))
        entries = tuple(RosterEntry(f"Bo Number{each}", 0) for each in "abcde")
        desk.do(AddEntrants(entries, desk.event.divisions[1].id, present=True))
    for division in desk.event.divisions:
        desk.id = division.id
        for number in range(1, chance.randint(1, len(division.plan)) + 1):
            play_at_random(desk, number, chance)
    return desk.event


def play_at_random(desk, number, chance):
    if chance.random() < 0.3:
        late = PlayerDetails(f"Late Comer{len(desk.event.entrants)}")
        desk.do(ArriveLate(desk.id, late, chance.choice(["forfeit", "absence"])))
    if chance.random() < 0.3 and len(desk.division.active) > 3:
        desk.do(Withdraw(chance.choice(desk.division.active).id, chance.choice(["forfeit", "absence"])))
    desk.pair()
    for match in desk.round.matches:
        scores = chance.randrange(250, 500, 50), chance.randrange(250, 500, 50)
        forfeit = Forfeit(match.id, match.entrants[: chance.randint(1, 2)])
        desk.do(forfeit if chance.random() < 0.15 else EnterResult(match.id, scores, confirmed=True))
    for sit_out in desk.round.sit_outs:
        if chance.random() < 0.3:
            kind, spread = chance.choice([("bye", 0), ("bye", 300), ("forfeit", 0), ("absence", -5), ("out", None)])
            desk.do(SetSitOut(desk.id, number, sit_out.entrant, kind, spread))
    for _ in range(chance.randint(0, 2)):
        penalise(desk, chance.choice(desk.division.entrants).id, number, chance.choice([-100, -10, 25]))


def outcome(event):
    """Each division's name, caps, standings and scorecards, with players known by their numbers."""
    return [
        (
            division.name,
            [each.cap for each in division.plan],
            [
                (row.number, row.rank, row.wins, row.losses, row.spread)
                for row in division_standings(event, division.id)
            ],
            [
                [(line.record, line.margin, line.penalty) for line in card]
                for card in division_scorecards(event, division.id).values()
            ],
        )
        for division in event.divisions
    ]


@settings(max_examples=60)
@given(st.integers(0, 2**32), st.sampled_from(["naspa", "absp"]))
def test_an_event_reads_back_with_the_same_standings_penalties_byes_and_caps(seed, federation):
    event = random_event(random.Random(seed))
    imported = read_back(event, federation)
    assert (outcome(imported.event), imported.warnings) == (outcome(event), ())
    elsewhere = {"word_list": "club", "rating_system": None, "rules": "naspa"}
    assert replace(imported.event.settings, **elsewhere) == event.settings


@pytest.mark.parametrize("absent", ["Cy", "Ada Cy"])
def test_teams_read_back_with_their_forfeits_unless_tsh_has_changed_them(absent):
    def teams(event):
        return [(row.name, row.wins, row.losses, row.spread) for row in team_standings(event, event.divisions[0].id)]

    desk = Desk(4, bye_spread=75)
    desk.give_teams("Red Blue Blue Red")
    desk.pair()
    desk.do(Forfeit(desk.match("Cy").id, desk.ids(absent)))
    desk.finish()
    assert teams(read_back(desk.event, "naspa").event) == teams(desk.event)
    changed = write_results(desk.event, "naspa").data.replace(b"; -50;", b"; -20;")
    assert teams(read_event_files([("a.tsh", changed)]).event) == [("Blue", 1, 0, 50), ("Red", 0, 1, -50)]
