import pytest

from scorekeeper.core.phrases import half_points
from scorekeeper.core.ranking import criterion_by, ranked, table_records, total_record
from scorekeeper.tournament.commands.results import Forfeit
from scorekeeper.tournament.reports.scorecards import division_scorecards, running_records
from scorekeeper.tournament.reports.standings import division_standings
from scorekeeper.tournament.reports.statistics import division_statistics
from tests.tournament.desk import Desk


def ranks(desk):
    return [(name, row.rank, row.decided_by) for name, row in desk.table().items()]


def test_wins_then_fewer_losses_then_spread_and_level_players_share_a_rank():
    desk = Desk(7)
    desk.paper("Ada 450 Ben 350", "Cy 400 Dee 390", "Fay 400 Gus 390", absences="Hal")
    assert ranks(desk) == [
        ("Ada", 1, "spread"), ("Cy", 2, None), ("Fay", 2, None), ("Hal", 4, "losses"),
        ("Dee", 5, None), ("Gus", 5, None), ("Ben", 7, "spread"),
    ]  # fmt: skip


def test_a_tie_is_half_a_win_and_half_a_loss():
    desk = Desk(2)
    desk.paper("Ada 400 Ben 400")
    assert desk.record("Ada") == desk.record("Ben") == (0.5, 0.5, 0)


def test_standings_after_an_earlier_round_show_the_last_result_and_the_next_opponent():
    desk = Desk(4)
    desk.paper("Ada 400 Ben 300", "Cy 400 Dee 390")
    desk.paper("Cy 500 Ada 300", "Ben 400 Dee 390")
    ada = desk.table(after=1)["Ada"]
    assert (ada.rank, ada.spread, ada.last.score, ada.next.opponent, ada.next.started) == (
        1,
        100,
        400,
        desk["Cy"],
        False,
    )
    card = division_scorecards(desk.event, desk.id)[desk["Ada"]]
    assert [(each.wins, each.losses, each.spread) for each in running_records(card)] == [(1, 0, 100), (1, 1, -100)]


def test_byes_and_forfeits_take_the_events_spreads_and_are_not_games():
    desk = Desk(5, bye_spread=75, forfeit_spread=-100)
    desk.pair()
    desk.do(Forfeit(desk.match("Ada").id, desk.ids("Ada Cy")))
    desk.do(Forfeit(desk.match("Ben").id, desk.ids("Ben")))
    assert [desk.record(name) for name in ("Ada", "Cy", "Ben")] == [(0, 1, -100)] * 3
    assert [desk.record(name) for name in ("Dee", "Fay")] == [(1, 0, 75)] * 2
    assert {(row.wins, row.spread) for row in division_standings(desk.event, desk.id, byes=False)} == {(0, 0)}
    assert {(each.firsts, each.rating_change) for each in division_statistics(desk.event, desk.id).players} == {(0, 0)}


def test_head_to_head_is_skipped_unless_all_have_met_equally_often():
    desk = Desk(6, tiebreaks=["head-to-head", "total-points"])
    desk.paper("Ada 410 Ben 400", "Cy 510 Dee 500", "Fay 500 Gus 300")
    desk.paper("Ada 300 Fay 310", "Ben 410 Gus 400", "Cy 490 Dee 500")
    level = [("Cy", 2, None), ("Dee", 2, None), ("Ben", 4, "total-points"), ("Ada", 5, "total-points")]
    assert ranks(desk)[1:5] == level
    assert desk.table()["Ada"].head_to_head is None


def test_a_tiebreak_can_come_before_spread():
    desk = Desk(4, tiebreaks=["buchholz", "spread"])
    desk.paper("Ada 401 Ben 400", "Cy 600 Dee 300")
    desk.paper("Ben 400 Dee 300", absences="Ada Cy")
    assert ranks(desk)[:2] == [("Ada", 1, "buchholz"), ("Cy", 2, "buchholz")]
    assert (desk.table()["Ada"].buchholz, desk.table()["Dee"].buchholz) == (1, 2)


@pytest.mark.parametrize(
    ("scores", "places", "expected"),
    [
        ([400, 350], [1, 2], [(1, 50), (0, -50)]),
        ([300, 300], [1, 1], [(0.5, 0), (0.5, 0)]),
        ([300, 300], [2, 1], [(0, 0), (1, 0)]),
        ([300, 251, 251], [1, 2, 2], [(1, 49), (0.25, -24.5), (0.25, -24.5)]),
        ([200, 190, 190, 100], [1, 2, 2, 4], [(1, 40), (0.5, 80 / 3), (0.5, 80 / 3), (0, -280 / 3)]),
    ],
)
def test_a_table_shares_out_wins_and_spread(scores, places, expected):
    assert [(each.wins, each.spread) for each in table_records(scores, places)] == expected


def test_thirds_of_a_win_add_up_exactly():
    third = table_records([4, 3, 2, 1], [1, 2, 3, 4])[2]
    players = {"Ada": total_record([third] * 3), "Ben": table_records([1, 0], [1, 2])[0], "Cy": total_record([])}
    placed = ranked(players, [criterion_by("wins", lambda name: players[name].wins)])
    assert [(each.item, each.rank) for each in placed] == [("Ada", 1), ("Ben", 1), ("Cy", 3)]


def test_halves_are_written_as_players_write_them():
    assert [half_points(each) for each in (0, 0.5, 10, 10.5, 4 / 3)] == ["0", "½", "10", "10½", "1.33"]
