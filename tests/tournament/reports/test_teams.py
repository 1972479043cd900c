"""Team standings, their reasons and their prizes."""

from scorekeeper.formats.spreadsheet.standings import standings_rows
from scorekeeper.tournament.commands.results import CorrectResult, Forfeit
from scorekeeper.tournament.commands.roster import EditEntrant
from scorekeeper.tournament.commands.rulings import GivePenalty
from scorekeeper.tournament.commands.setup import ChangeDivision
from scorekeeper.tournament.reports.aftermath import StalePrintout, aftermath_of
from scorekeeper.tournament.reports.teams import team_standings
from scorekeeper.tournament.settings import Prize
from scorekeeper.wording.tournament.places import team_reasons
from scorekeeper.wording.tournament.prizes import division_awards
from tests.tournament.desk import Desk


def in_teams(players, settings=(), **teams):
    desk = Desk(players, **dict(settings))
    for team, names in teams.items():
        for entrant in desk.ids(names):
            desk.do(EditEntrant(entrant, {"team": team}))
    return desk


def table(desk, after=None):
    rows = team_standings(desk.event, desk.id, after)
    return [(row.rank, row.name, row.wins, row.losses, row.spread) for row in rows]


def reasons(desk):
    return team_reasons(team_standings(desk.event, desk.id))


def test_there_are_no_team_standings_without_two_teams_and_capitals_make_no_second():
    assert table(in_teams(4, Red="Ada Ben", RED="Cy")) == []


def test_only_games_between_two_teams_count():
    desk = in_teams(7, Red="Ada Ben Cy Hal", Blue="Dee Fay")
    desk.paper("Ada 400 Ben 300", "Cy 350 Dee 380", "Fay 500 Gus 300", byes="Hal")
    assert table(desk) == [(1, "Blue", 1, 0, 30), (2, "Red", 0, 1, -30)]
    assert table(desk, after=0) == [(1, "Blue", 0, 0, 0), (1, "Red", 0, 0, 0)]


def test_a_small_team_with_a_better_share_is_ahead_of_one_with_more_wins():
    desk = in_teams(8, Red="Ada Ben Cy", Blue="Dee", Green="Fay Gus Hal Ivy")
    desk.paper("Ada 500 Fay 300", "Ben 500 Gus 300", "Cy 300 Hal 310", "Dee 301 Ivy 300")
    assert table(desk) == [(1, "Blue", 1, 0, 1), (2, "Red", 2, 1, 390), (3, "Green", 1, 3, -391)]
    assert reasons(desk)["Blue"] == "Ahead on share of wins, 100% to 66.67%"


def test_teams_with_one_share_go_by_wins_and_then_by_spread_for_each_game():
    desk = in_teams(8, Red="Ada Ben", Blue="Cy", Gold="Dee", Green="Fay Gus Hal Ivy")
    desk.paper("Ada 301 Fay 300", "Ben 301 Gus 300", "Cy 350 Hal 300", "Dee 400 Ivy 300")
    assert reasons(desk) == {
        "Red": "Ahead on wins, 2 to 1",
        "Gold": "Ahead on spread for each game, +100 to +50",
        "Blue": "Behind on spread for each game, +50 to +100",
        "Green": "Behind on share of wins, 0% to 100%",
    }


def test_a_forfeit_a_tie_and_a_penalty_count_for_the_team():
    desk = in_teams(4, Red="Ada Ben", Blue="Cy Dee")
    desk.paper("Ada 350 Cy 350", "Ben 400 Dee 300")
    desk.do(Forfeit(desk.match("Ben").id, desk.ids("Ben"), "Left"))
    desk.do(GivePenalty(desk["Cy"], 1, -10, "Late"))
    assert table(desk) == [(1, "Blue", 1.5, 0.5, 40), (2, "Red", 0.5, 1.5, -50)]
    heading, *rows = standings_rows(desk.event)
    cy = dict(zip(heading, next(row for row in rows if "Cy" in row), strict=True))
    assert [cy[name] for name in ("Penalties", "Team rank", "Team wins", "Team spread")] == [-10, 1, 1.5, 40]


def test_a_teams_prize_is_none_of_its_members_own_and_level_teams_share():
    desk = in_teams(4, {"one_prize_each": True}, Red="Ada Ben", Blue="Cy Dee")
    desk.do(ChangeDivision(desk.id, prizes=(Prize("team", 1, 100), Prize("team", 2, 50), Prize(value=10))))
    assert division_awards(desk.event, desk.id) == []
    desk.paper("Ada 450 Cy 350", "Ben 300 Dee 350")
    awards = division_awards(desk.event, desk.id)
    assert [(each.title, each.winner, each.detail) for each in awards] == [
        ("1st team", "Red", "1-1 +50"),
        ("2nd team", "Blue", "1-1 -50"),
        ("1st place", "Ada", "1-0 +100"),
    ]
    assert (awards[0].entrant, awards[0].reason) == (None, "Ahead on spread for each game, +25 to −25")
    before = desk.event
    desk.do(CorrectResult(desk.match("Ada").id, (400, 350), reason="Recount"))
    assert [each.value for each in division_awards(desk.event, desk.id)[:2]] == [75, 75]
    assert StalePrintout("teams", desk.id, 1) in aftermath_of(before, desk.event).stale


def test_a_team_is_eligible_only_if_all_its_members_are():
    desk = in_teams(4, Red="Ada Dee", Blue="Ben Cy")
    desk.do(ChangeDivision(desk.id, prizes=(Prize("team", below=1900),)))
    desk.paper("Ada 450 Cy 350", "Dee 400 Ben 350")
    assert [each.winner for each in division_awards(desk.event, desk.id)] == ["Blue"]
