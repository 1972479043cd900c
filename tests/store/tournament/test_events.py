from concurrent.futures import ThreadPoolExecutor
from functools import reduce

import pytest
from sqlalchemy import select

from scorekeeper.core.errors import ConflictError, RuleError
from scorekeeper.game.rules import Rules
from scorekeeper.store.access.links import Link
from scorekeeper.store.club.players import get_directory
from scorekeeper.store.db.database import reading
from scorekeeper.store.games import house_rules
from scorekeeper.store.schema.games import player
from scorekeeper.store.tournament import events
from scorekeeper.store.tournament.changes import change_event, create_event, draft_round, put_away, slip_at_table
from scorekeeper.store.tournament.importing import import_event
from scorekeeper.store.tournament.sample import add_sample_event
from scorekeeper.tournament.commands.attendance import ArriveLate
from scorekeeper.tournament.commands.dispatch import apply_command, command_from_json
from scorekeeper.tournament.commands.pairings import Publish
from scorekeeper.tournament.commands.results import EnterResult
from scorekeeper.tournament.commands.roster import AddEntrants, EditEntrant, RosterEntry, with_players
from scorekeeper.tournament.commands.setup import AddDivision, ChangeSettings, new_event
from scorekeeper.tournament.event import PlayerDetails
from scorekeeper.tournament.settings import RoundPlan
from scorekeeper.wording.tournament.guidance import next_step_notice

DIRECTOR = Link(None, "key", "director")
SETTINGS = {"name": "Spring Open", "word_list": "built-in"}


@pytest.fixture
def event_id(store):
    entries = tuple(RosterEntry(f"Player {number}", 2000 - number) for number in range(40))
    steps = [
        AddDivision("A", (RoundPlan(),) * 3),
        AddEntrants(entries, present=True),
        draft_round(1),
        Publish(1, 1),
    ]
    return create_event(SETTINGS, DIRECTOR, steps)[0]


def race(app, *jobs):
    def run(job):
        with app.app_context():
            try:
                return job()[1]
            except (ConflictError, RuleError) as error:
                return error.code

    with ThreadPoolExecutor(len(jobs)) as pool:
        return list(pool.map(run, jobs))


def results(event_id):
    return [each.match.result.scores for each in events.get_event(event_id).event.fixtures() if each.match.result]


def slip(event_id, table, score, request_id):
    return lambda: change_event(
        event_id, slip_at_table(table, None, EnterResult(0, (score, 300))), DIRECTOR, request_id
    )


def test_twenty_clients_sending_one_request_store_one_result(app, event_id):
    assert sorted(race(app, *[slip(event_id, 1, 400, "same")] * 20)) == [False] * 19 + [True]
    assert (results(event_id), len(events.log_of(event_id, after=4))) == ([(400, 300)], 1)


def test_twenty_clients_racing_on_one_slip_store_one_result_and_the_rest_are_asked(app, event_id):
    outcomes = race(app, *(slip(event_id, 1, 400 + each, f"r{each}") for each in range(20)))
    assert outcomes.count("second-result") == 19
    assert results(event_id) == [(400 + outcomes.index(True), 300)]


def test_twenty_clients_with_a_slip_each_lose_none(app, event_id):
    assert race(app, *(slip(event_id, table, 400 + table, None) for table in range(1, 21))) == [True] * 20
    assert results(event_id) == [(400 + table, 300) for table in range(1, 21)]


def test_of_two_directors_changing_one_thing_the_second_is_told(app, event_id):
    seen = events.get_event(event_id).event.revision
    jobs = (
        lambda name=name: change_event(event_id, ChangeSettings({"name": name}, revision=seen), DIRECTOR)
        for name in "XY"
    )
    outcomes = race(app, *jobs)
    assert set(outcomes) == {True, "conflict"}
    assert events.get_event(event_id).event.settings.name == "XY"[outcomes.index(True)]


def test_a_request_is_stored_whole_or_not_at_all(event_id):
    before = events.get_event(event_id)
    with pytest.raises(RuleError, match="already entered"):
        change_event(event_id, [ArriveLate(1, PlayerDetails("Zed")), ArriveLate(1, PlayerDetails("zed"))], DIRECTOR)
    assert (events.get_event(event_id), events.log_of(event_id, after=4)) == (before, [])
    with reading() as connection:
        assert "Zed" not in connection.scalars(select(player.c.name)).all()


def test_the_log_replays_to_the_event(event_id):
    slip(event_id, 3, 400, None)()
    stored = events.get_event(event_id).event
    commands = [command_from_json(each.command, trusted=True) for each in events.log_of(event_id, after=0)[::-1]]
    assert reduce(apply_command, commands, new_event(stored.settings)) == with_players(stored, lambda _: None)


def test_the_sample_is_half_run_and_adds_nobody_to_the_club(store):
    event_id = add_sample_event(DIRECTOR, "once")
    assert add_sample_event(DIRECTOR, "once") == event_id
    sample = events.get_event(event_id).event
    assert (len(sample.entrants), next_step_notice(sample).code, next_step_notice(sample).round) == (
        15,
        "enter-results",
        3,
    )
    assert list(get_directory().listed) == []


def test_an_entrant_is_the_same_player_in_every_event_and_follows_a_new_name(event_id):
    first = events.get_event(event_id).event.entrants
    other, _ = create_event(SETTINGS, DIRECTOR, [AddEntrants((RosterEntry("PLAYER 0", player="forged"),))])
    entrant = events.get_event(other).event.entrants[0]
    assert entrant.player == first[0].player is not None
    renamed, _ = change_event(other, EditEntrant(entrant.id, {"name": "Player 1"}), DIRECTOR)
    assert renamed.event.entrants[0].player == first[1].player


def test_two_entrants_whom_a_file_gave_one_name_can_still_be_edited(store):
    event_id, _ = import_event([("a.t", b"Al 1500 2; 400\nAl 1400 1; 300\n")], DIRECTOR)
    second = events.get_event(event_id).event.entrants[1]
    assert (
        change_event(event_id, EditEntrant(second.id, {"rating": 1450}), DIRECTOR)[0].event.entrants[1].rating == 1450
    )


def test_an_event_keeps_its_copy_of_house_rules(store):
    house_rules.save_rules("Ours", Rules(bingo_bonus=35))
    event_id, _ = create_event(SETTINGS | {"rules": "Ours"}, DIRECTOR)
    house_rules.remove_rules("Ours")
    assert (
        change_event(event_id, ChangeSettings({"name": "X"}), DIRECTOR)[0].event.settings.game_rules.bingo_bonus == 35
    )
    assert change_event(event_id, ChangeSettings({"rules": "naspa"}), DIRECTOR)[0].event.settings.options == {}


@pytest.mark.parametrize("settings", [{"word_list": "Nobody's"}, {"options": {"tiles": "french"}}])
def test_a_word_list_must_exist_and_suit_the_tiles(store, settings):
    with pytest.raises(RuleError) as refusal:
        create_event(SETTINGS | settings, DIRECTOR)
    assert (refusal.value.field, events.list_events()) == ("word_list", [])


def test_an_event_that_is_put_away_is_not_running(event_id):
    assert [each.step for each in events.running_events()] == ["Enter the results of round 1: 20 tables still out."]
    put_away(event_id)
    assert (events.running_events(), events.events_to_watch(), len(events.list_events())) == ([], [], 1)
