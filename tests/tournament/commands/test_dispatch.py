"""What holds for all commands: conflicts, JSON, the log, and the way from a new event to a finished one."""

import doctest
import json

import pytest

from scorekeeper import tournament
from scorekeeper.core.errors import ConflictError, MalformedError
from scorekeeper.tournament.commands.attendance import CheckIn
from scorekeeper.tournament.commands.dispatch import COMMANDS, apply_command, command_from_json
from scorekeeper.tournament.commands.pairings import Publish, Swap
from scorekeeper.tournament.commands.results import (
    CorrectResult,
    Dispute,
    EnterResult,
    SendSlip,
)
from scorekeeper.tournament.commands.roster import (
    AddEntrants,
    EditEntrant,
    RosterEntry,
)
from scorekeeper.tournament.commands.setup import (
    AddRound,
    ChangeSettings,
    new_event,
)
from scorekeeper.tournament.pairing.next_round import pair_next_round
from scorekeeper.tournament.serialization import event_from_json, event_to_json_text
from scorekeeper.tournament.tables import fixture_at_table
from scorekeeper.wording.tournament import log
from scorekeeper.wording.tournament.guidance import next_step_notice
from tests.tournament.desk import Desk, eventful


def test_the_packages_example_runs():
    assert doctest.testmod(tournament) == (0, 15)


def test_every_command_has_a_sentence_for_the_log():
    assert set(COMMANDS.values()) == log._WORDS.keys()


def test_the_next_step_leads_from_nothing_to_the_final_report():
    event = new_event({"name": "Spring Open"})
    division, steps = event.next_id, []
    for command in (
        AddEntrants((RosterEntry("Ada"), RosterEntry("Ben"))),
        AddRound(division),
        ChangeSettings({"word_list": "club"}),
        CheckIn(),
        lambda event: pair_next_round(event, division),
        Publish(division, 1),
        lambda event: EnterResult(fixture_at_table(event, 1).match.id, (400, 300)),
    ):
        steps.append(next_step_notice(event).code)
        event = apply_command(event, command(event) if callable(command) else command)
    assert steps == ["add-players", "plan-rounds", "choose-word-list", "check-in", "pair", "publish", "enter-results"]
    assert next_step_notice(event).code == "finished"
    assert (
        next_step_notice(apply_command(event, Dispute(fixture_at_table(event, 1).match.id, "Recount"))).code
        == "settle-dispute"
    )


def test_two_people_conflict_only_when_they_change_the_same_thing(desk):
    one, two = (match.id for match in desk.round.matches)
    seen = desk.event.revision
    desk.do(EnterResult(one, (400, 300), revision=seen))
    desk.do(EnterResult(two, (400, 300), revision=seen))
    seen = desk.event.revision
    commands = [
        CorrectResult(one, (410, 300), reason="Recount", revision=seen),
        CorrectResult(two, (410, 300), reason="Recount", revision=seen),
        EditEntrant(desk["Ada"], {"team": "Red"}, revision=seen),
        EditEntrant(desk["Ben"], {"team": "Red"}, revision=seen),
        ChangeSettings({"name": "Summer Open"}, revision=seen),
        AddRound(desk.id, revision=seen),
        pair_next_round(desk.event, desk.id),
    ]
    for command in commands:
        desk.do(command)
    for command in [*commands, EnterResult(one, (1, 2), confirmed=True, reason="Slip", revision=seen)]:
        assert isinstance(desk.refused(command), ConflictError)


def test_a_slip_for_a_match_that_was_paired_away_is_a_conflict(desk):
    old = desk.match("Ada").id
    desk.do(Swap(desk.id, 1, desk.ids("Ada Ben")))
    assert desk.refused(SendSlip(old, (400, 300))).code == "conflict"


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ([], "command"),
        ({"type": "dance"}, "type"),
        ({"type": "enter-result", "scores": [1, 2]}, "match"),
        ({"type": "enter-result", "match": 6, "scores": [400]}, "scores"),
        ({"type": "enter-result", "match": 6, "scores": [400, True]}, "scores"),
        ({"type": "enter-result", "match": 6, "scores": [400, 10_001]}, "scores"),
        ({"type": "enter-result", "match": 999, "scores": [400, 300]}, "match"),
        ({"type": "enter-result", "match": 6, "scores": [400, 300], "starter": 1}, "starter"),
        ({"type": "enter-result", "match": 6, "scores": [400, 300], "confirmed": True}, "revision"),
        ({"type": "enter-result", "match": 6, "scores": [400, 300], "confirm": True}, "enter-result"),
        ({"type": "publish", "division": 1, "round": 1}, "revision"),
        ({"type": "add-entrants", "entries": [{"name": " "}]}, "name"),
        ({"type": "add-entrants", "entries": [{"name": "A\x00"}]}, "name"),
        ({"type": "add-division", "name": "B", "plan": [{"system": "ladder"}]}, "system"),
        ({"type": "change-settings", "revision": 4, "changes": {"date": "14/3/2026"}}, "date"),
        ({"type": "edit-entrant", "revision": 4, "entrant": 2, "changes": {"status": "withdrawn"}}, "changes"),
    ],
)
def test_a_malformed_command_names_its_field(desk, body, field):
    with pytest.raises(MalformedError) as refusal:
        desk.do(command_from_json(body))
    assert refusal.value.field == field


def test_an_event_goes_to_json_and_back_and_a_newer_or_damaged_one_is_refused():
    event = eventful().event
    stored = json.loads(event_to_json_text(event))
    assert event_from_json(stored) == event
    with pytest.raises(MalformedError, match="newer"):
        event_from_json(stored | {"version": stored["version"] + 1})
    with pytest.raises(MalformedError, match="damaged"):
        event_from_json(stored | {"event": {"divisions": [7]}})


def test_a_stored_event_opens_even_if_it_is_past_todays_limits():
    stored = json.loads(event_to_json_text(Desk(2).event))
    stored["event"]["divisions"][0]["entrants"][0] |= {"name": "A" * 500, "rating": 99_999}
    assert event_from_json(stored).entrants[0].rating == 99_999
