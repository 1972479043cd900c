"""Renaming, merging and parting people, with every game staying where it belongs."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from scorekeeper.game import Finish, Points, RuleError
from scorekeeper.store.club import members, recorded_games, typed_results
from scorekeeper.store.club.members import edit_player, merge_players, take_merge_back
from scorekeeper.store.club.players import person_id, profile_named
from scorekeeper.store.db.database import writing
from scorekeeper.store.games import loading, search
from scorekeeper.store.games.creating import add_sample_game, start_rematch
from scorekeeper.store.games.search import GameSearch, search_games
from scorekeeper.store.tournament.events import get_event
from scorekeeper.store.tournament.sample import add_sample_event
from tests.helpers.club import DIRECTOR, enter, hand_in, id_of, listed, slip, standings, start

pytestmark = pytest.mark.usefixtures("store")


def named(name):
    with writing() as connection:
        return person_id(connection, profile_named(connection, name))


def test_names_match_whatever_their_case_or_spacing():
    assert named("Ann  O’Neill") == named(" ann o'neill ") == named("AnnO'Neill")
    assert listed() == {"Ann O’Neill": "guest"}


def test_samples_and_imported_names_stay_off_the_list_until_they_play_in_the_club():
    with writing() as connection:
        ann = profile_named(connection, "Ann", listed=False)
    named("Ben (sample)")
    assert listed() == {}
    assert (named("ann"), listed()) == (ann, {"Ann": "guest"})


def test_no_sample_player_joins_the_list_by_playing_but_a_name_that_only_ends_like_theirs_does():
    event = get_event(add_sample_event(DIRECTOR)).event
    game = loading.get_game(add_sample_game(DIRECTOR)).game
    for name in [each.name for each in (*event.entrants, *game.setup.seats)]:
        start(name, "Joe (sample)")
    assert listed() == {"Joe (sample)": "guest"}


def test_a_guest_is_made_a_member_and_retired_with_their_games():
    hand_in(Ann=400, Ben=300)
    assert members.add_members(["ANN", "Cy", "Benn"]) == 3
    assert [(row.person.name, row.same_as.name) for row in members.member_list() if row.same_as] == [("Ben", "Benn")]
    assert members.add_members(["Ann", "Cy"]) == 0
    edit_player(id_of("Ben"), "Ben", "retired")
    assert listed() == {"Ann": "member", "Ben": "retired", "Benn": "member", "Cy": "member"}
    assert list(standings()) == ["Ann", "Ben"]


def test_a_former_name_finds_its_person_until_it_is_forgotten():
    game, ann = enter(start("Ann", "Ben"), Points(30), Finish(confirmed=True)), id_of("Ann")
    edit_player(ann, "Annabel Lee", "member")
    hand_in(ann=400, Ben=300)
    assert (named("Ann"), standings()["Annabel Lee"]) == (ann, (2, 2, 130))
    assert [each.names for each in search_games(GameSearch("lee"))] == [("Annabel Lee", "Ben")]
    members.forget_name(ann, "Ann")
    assert named("Ann") != ann
    assert standings()["Annabel Lee"] == (2, 2, 130)
    assert loading.get_game(start_rematch(game, "again")).game.setup.name(1) == "Annabel Lee"


def test_renaming_back_and_forth_but_never_to_a_name_in_use():
    hand_in(Ann=400, Ben=300)
    merge_players(named("Nan"), ann := id_of("Ann"))
    for name in ("Anne", "Ann", "ANN", "Anne"):
        edit_player(ann, name, "guest")
    for player, name in ((ann, "ben"), (ann, "Nan"), (id_of("Ben"), "Ann")):
        with pytest.raises(RuleError) as refusal:
            edit_player(player, name, "guest")
        assert refusal.value.code == "name-taken"
    assert list(standings()) == ["Anne", "Ben"]


def test_a_merge_taken_back_returns_every_game_under_that_name_even_later_ones():
    members.add_members(["Jon"])
    hand_in(Jon=400, Ben=300)
    hand_in(John=350, Ben=300)
    jon, john = id_of("Jon"), id_of("John")
    for _ in range(2):
        merge_players(jon, john)
    enter(start("Jon", "Ben"), Points(7), Finish(confirmed=True))
    assert (named("jon"), listed()["John"], standings()["John"]) == (john, "member", (3, 3, 157))
    assert len(search_games(GameSearch("john"))) == 1
    take_merge_back(jon)
    assert standings() == {"Jon": (2, 2, 107), "John": (1, 1, 50), "Ben": (3, 0, -157)}
    assert (listed()["Jon"], listed()["John"], search_games(GameSearch("john"))) == ("member", "guest", [])


def test_merges_in_a_chain_come_apart_in_any_order_and_never_loop():
    for name in "ABC":
        hand_in(**{name: 400, "Ben": 300})
    a, b, c = map(id_of, "ABC")
    for pair in ((a, b), (b, c), (c, a)):
        merge_players(*pair)
    assert (named("A"), standings()["C"][0]) == (c, 3)
    take_merge_back(b)
    assert (named("A"), standings()["B"][0], standings()["C"][0]) == (b, 2, 1)


def test_two_who_played_each_other_are_not_merged_until_that_stops_counting():
    result, game = hand_in("2026-03-04", Jon=400, John=300).id, start("Jon", "John")
    pair = id_of("Jon"), id_of("John")
    with pytest.raises(RuleError, match="played each other on 4 March 2026"):
        merge_players(*pair)
    typed_results.change_result(result, DIRECTOR, "taken-back")
    with pytest.raises(RuleError, match="played each other"):
        merge_players(*pair)
    recorded_games.mark_game(game, DIRECTOR, friendly=True)
    merge_players(*pair)
    with pytest.raises(RuleError, match="merged into one person"):
        typed_results.change_result(result, DIRECTOR, "counts")
    with pytest.raises(RuleError, match="Jon and John are the same person"):
        hand_in(Jon=1, John=2)


def test_the_list_points_out_a_newcomer_who_may_be_a_misspelt_member():
    members.add_members(["Margaret", "Joanna", "Johanna"])
    hand_in(Margret=400, Ben=300)
    hand_in(Margaret=400, Joanna=300)
    rows = {row.person.name: (row.games, row.same_as and row.same_as.name) for row in members.member_list()}
    assert rows == {
        "Ben": (1, None),
        "Margaret": (1, None),
        "Margret": (1, "Margaret"),
        "Joanna": (1, None),
        "Johanna": (0, "Joanna"),
    }


def test_a_search_by_player_is_the_same_for_few_games_and_for_many(monkeypatch):
    ids = [start("Ann", "Ben"), start("Cy", "Ben"), start("Cy", "Ann")]
    few = search_games(GameSearch("ann"))
    monkeypatch.setattr(search, "FEW_GAMES", 1)
    assert search_games(GameSearch("ann")) == few
    assert {each.id for each in few} == {ids[0], ids[2]}


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_workers_that_add_the_same_names_and_result_at_once_store_them_once(app):
    together = Barrier(4)

    def work(number):
        with app.app_context():
            together.wait()
            with writing() as connection:
                ids = {
                    name: profile_named(connection, name) for name in ["Ann", "Ben", "Cy"][:: 1 if number % 2 else -1]
                }
            together.wait()
            return ids, typed_results.add_result(slip(Dee=400, Eli=300), "one request", DIRECTOR)[1]

    with ThreadPoolExecutor(4) as pool:
        ids, new = zip(*pool.map(work, range(4)), strict=True)
    assert (ids.count(ids[0]), sum(new), len(listed()), standings()["Dee"]) == (4, 1, 5, (1, 1, 100))
