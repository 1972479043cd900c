"""A night from the first tick to the report."""

import pytest

from scorekeeper.club.seating import suggest_tables
from scorekeeper.game import Finish, Points, RuleError, Undo
from scorekeeper.store.access import links
from scorekeeper.store.club import closing, nights, recorded_games, reports, typed_results
from scorekeeper.store.club.night_rows import game_request_id
from scorekeeper.store.club.nights import tonight
from scorekeeper.store.db.database import today
from scorekeeper.store.games.creating import start_rematch
from scorekeeper.store.games.search import unfinished_games
from tests.helpers.club import DIRECTOR, enter, hand_in, id_of, movable_clock, note_contact, standings, start

END = Finish(confirmed=True)


@pytest.fixture(autouse=True)
def move(store, monkeypatch):
    move = movable_clock(monkeypatch)
    nights.open_night()
    nights.mark_attendance(names="ABCDEF")
    return move


def seat(*tables):
    nights.seat_tables([[id_of(name) for name in table] for table in tables])
    return tonight().playing


def spelled(people):
    return "".join(person.name for person in people)


def playing():
    return {table.number: spelled(table.people) for table in tonight().playing}


def suggested():
    night, _, history, _ = nights.state_of_play()
    return {frozenset(spelled(table)) for table in suggest_tables(night.free, history)}


def close(**ways):
    """Each table is named by its players."""
    tables = [table for table in tonight().playing if spelled(table.people) in ways]
    settled = {table.id: ways[spelled(table.people)] for table in tables}
    return closing.close_night(settled, {table.id: table.last_entry_id for table in tables}, DIRECTOR)


def test_tables_are_seated_once_and_all_or_none():
    seat("AB", "CD")
    seat("AB", "CD")
    for tables, message in ((["EF", "AC"], "A is already at table 1"), (["E"], "two, three"), (["EEF"], "different")):
        with pytest.raises(RuleError, match=message):
            seat(*tables)
    assert (playing(), spelled(tonight().free)) == ({1: "AB", 2: "CD"}, "EF")


def test_a_result_frees_its_table_and_its_number_however_it_is_entered():
    _, second = seat("AB", "CD")
    hand_in(B=300, A=400)
    for _ in range(2):
        hand_in(table=second.id, C=300, D=400)
    with pytest.raises(RuleError, match="Table 2 already has a result"):
        hand_in(table=second.id, C=301, D=400)
    seat("EF")
    assert (playing(), standings()["D"]) == ({1: "EF"}, (1, 1, 100))


def test_suggestions_avoid_tonights_opponents_and_then_last_weeks(move):
    for one, other in ("AB", "CD"):
        hand_in(**{one: 400, other: 400})
    close()
    move(days=7)
    nights.open_night()
    nights.mark_attendance(names="ABCD")
    hand_in(A=400, C=400)
    assert suggested() == {frozenset("AD"), frozenset("BC")}


def test_someone_leaving_after_this_game_is_not_seated_again():
    seat("AB")
    nights.set_presence(id_of("A"), "leaving")
    nights.set_presence(id_of("C"), "resting")
    assert spelled(tonight().in_the_room) == "ABCDEF"
    hand_in(A=400, B=300)
    assert spelled(tonight().in_the_room) == "BCDEF"
    assert set().union(*suggested()) == set("BDEF")
    with pytest.raises(RuleError, match="A has gone home"):
        seat("AB")


def test_unticking_forgets_only_those_who_never_sat_down():
    seat("AB")
    nights.mark_attendance(unticked=[id_of("A"), id_of("F")])
    assert spelled(reports.report_of(today()).people) == "ABCDE"


def test_a_latecomer_joins_a_table_and_a_table_is_cleared():
    first, second = seat("AB", "CD")
    nights.reseat_table(first.id, [id_of(name) for name in "ABE"])
    for _ in range(2):
        nights.clear_table(second.id)
    assert (playing(), spelled(tonight().free)) == ({1: "ABE"}, "CDF")


def test_a_game_started_in_any_way_takes_a_table_and_frees_it_when_it_ends():
    _, second = seat("AB", "CD")
    game = start("B", "A")
    assert len({start("C", "D", "E", request_id=game_request_id(second.id)) for _ in range(2)}) == 1
    start("F", "Guest")
    assert playing() == {1: "BA", 2: "CDE", 3: "FGuest"}
    enter(game, Points(30), END)
    assert spelled(tonight().free) == "AB"
    start_rematch(game, "again")
    assert playing()[1] == "AB"


def test_a_game_begun_before_the_night_is_among_its_tables():
    close()
    start("A", "B")
    nights.open_night()
    assert playing() == {1: "AB"}


def test_scores_handed_in_stand_in_place_of_a_tablets_game_so_it_never_counts_twice():
    game = enter(start("A", "B"), Points(30))
    result = hand_in(table=tonight().playing[0].id, A=300, B=400)
    assert unfinished_games(5) == []
    enter(game, END)
    with pytest.raises(RuleError, match="stand in place"):
        recorded_games.mark_game(game, DIRECTOR, friendly=False)
    assert standings()["A"] == (1, 0, -100)
    typed_results.change_result(result.id, DIRECTOR, "taken-back")
    assert standings()["A"] == (1, 1, 30)


def test_closing_settles_every_table_and_each_choice_can_be_taken_back(move):
    ended, dropped = enter(start("A", "B"), Points(30)), enter(start("C", "D"), Points(9))
    seat("EF")
    with pytest.raises(RuleError, match="Choose what becomes of table 3"):
        close(AB="end", CD="drop")
    assert standings() == {}
    date = close(AB="end", CD="drop", EF="later")
    report = reports.report_of(date)
    assert (tonight(), unfinished_games(5), list(standings())) == (None, [], ["A", "B"])
    assert ([spelled(table.people) for table in report.night.playing], spelled(report.onlookers)) == (["EF"], "CDEF")
    move(days=3)
    hand_in(date, E=400, F=300)
    enter(ended, Undo())
    recorded_games.mark_game(enter(dropped, END), DIRECTOR, friendly=False)
    assert spelled(row.person for row in reports.report_of(date).standings) == "ECDF"


def test_a_game_that_has_played_on_is_not_ended_unseen():
    game = enter(start("A", "B"), Points(30))
    [table] = tonight().playing
    enter(game, Points(40))
    with pytest.raises(RuleError, match="Table 1 has played on"):
        closing.close_night({table.id: "end"}, {table.id: table.last_entry_id}, DIRECTOR)
    assert playing() == {1: "AB"}


def test_closing_names_the_scoring_tablets_that_went_silent_tonight(move):
    game = start("A", "B")
    blue, red, old, gone = (links.create_link("scorer", label=label) for label in ("Blue", "Red", "Old", "Gone"))
    move(days=-7)
    note_contact(old.id, "device", "10.0.0.9")
    move(days=7)
    for link in (blue, red, gone, links.create_link("viewer"), links.create_link("judge")):
        note_contact(link.id, "device", "10.0.0.5")
    links.revoke_link(gone.id)
    enter(game, Points(30), by=blue)
    assert closing.silent_tablets(tonight()) == []
    move(minutes=4)
    note_contact(red.id, "device", "10.0.0.6")
    silent = reports.report_of(close(AB="end")).silent
    assert [(tablet.name, tablet.table) for tablet in silent] == [("Blue at 10.0.0.5", 1)]


def test_a_night_goes_on_past_midnight_and_must_close_before_the_next(move):
    date = today()
    seat("AB")
    move(hours=13)
    enter(start("A", "B"), Points(30), END)
    start("X", "Y")
    assert (playing(), len(reports.report_of(date).results)) == ({}, 1)
    assert standings(first_day=today())["A"] == (1, 1, 30)
    with pytest.raises(RuleError, match="still open"):
        nights.open_night()


def test_a_report_has_the_ladder_as_it_stood_that_night(move):
    hand_in(A=400, B=300)
    date = close()
    move(days=7)
    hand_in(A=100, B=300)
    assert [(row.person.name, row.record.games) for row in reports.report_of(date).ladder.rows] == [
        ("A", 1),
        ("B", 1),
    ]
    assert list(reports.past_days(5).items()) == [(today(), 1), (date, 1)]


def test_a_tablet_asleep_between_games_is_not_silent_unless_a_game_has_sent_nothing(move):
    blue = links.create_link("scorer", label="Blue")
    note_contact(blue.id, "device", "10.0.0.5")
    enter(start("A", "B"), Points(30), END, by=blue)
    enter(start("C", "D"), Points(30))
    move(minutes=4)
    assert closing.silent_tablets(tonight()) == []
    start("E", "F")
    assert [(each.name, each.table) for each in closing.silent_tablets(tonight())] == [("Blue at 10.0.0.5", None)]


@pytest.mark.parametrize(("since", "tables"), [("CD", {1: "CD", 2: "AB"}), ("AC", {1: "AC"})])
def test_a_result_taken_back_puts_nobody_at_two_tables_and_no_number_on_two(since, tables):
    seat("AB")
    result = hand_in(A=400, B=300)
    seat(since)
    typed_results.change_result(result.id, DIRECTOR, "taken-back")
    assert (playing(), len(tonight().playing)) == (tables, len(tables))


def test_a_result_taken_back_after_the_close_is_not_still_to_come():
    seat("AB")
    result = hand_in(A=400, B=300)
    date = close()
    typed_results.change_result(result.id, DIRECTOR, "taken-back")
    assert reports.report_of(date).night.playing == []


def test_a_game_whose_ending_is_undone_takes_a_free_number():
    game = enter(start("A", "B"), Points(30), END)
    seat("CD")
    enter(game, Undo())
    assert playing() == {1: "CD", 2: "AB"}
