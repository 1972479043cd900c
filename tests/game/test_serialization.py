"""Entries and set-ups as JSON: what is refused as malformed, and what a stored game keeps."""

import pytest

from scorekeeper.game import (
    Challenge,
    Game,
    MalformedError,
    Undo,
)
from scorekeeper.game.serialization import setup_from_json, setup_to_json
from tests.helpers.games import FIVE_TURNS, record

HORN = FIVE_TURNS[0]


def test_facts_sent_by_a_client_are_ignored():
    game = record(HORN)
    forged = {"type": "challenge", "by": 1, "verdict": "invalid"}
    assert game.enter(forged, {"HORN"}).scores == (14, 0)
    assert game.enter(Challenge(1, verdict="invalid"), {"HORN"}).scores == (14, 0)


def test_a_stored_game_loads_though_todays_checks_would_refuse_it():
    entries = [*record(HORN).journal.entries * 2, Challenge(1, verdict="valid"), Challenge(0, verdict="invalid")]
    assert Game.load(record().setup, [Undo(), *entries]).seq == 5


def test_a_stored_game_keeps_its_own_tile_values_and_defaults_newer_options():
    stored = setup_to_json(record().setup)
    stored["rules"]["tiles"]["letters"][7] = ["H", 2, 9]
    del stored["rules"]["overtime_points"]
    assert Game.load(setup_from_json(stored)).enter(HORN).scores == (24, 0)


@pytest.mark.parametrize(
    "action",
    [
        {"type": "dance"},
        {"type": "play", "at": "8F"},
        {"type": "play", "at": "88", "word": "HORN"},
        {"type": "play", "at": "8F", "word": " "},
        {"type": "play", "at": "8F", "word": "[HORN"},
        {"type": "play", "at": "8F", "word": "HORN*"},
        {"type": "play", "at": "8F", "word": "HORN", "confirmed": "yes"},
        {"type": "pass", "seat": 2},
        {"type": "pass", "seat": True},
        {"type": "exchange", "count": 0},
        {"type": "points", "points": 10_001},
        {"type": "points", "points": 1.5},
        {"type": "adjust", "seat": 0, "points": 1, "note": "x" * 501},
        {"type": "adjust", "seat": 0, "points": 1, "note": "\ud800"},
        {"type": "challenge", "by": -1},
        {"type": "finish", "racks": ["A"]},
        {"type": "tiles-left", "pouch": -1, "racks": [7, 7]},
        {"type": "correct", "from": 0, "to": 1, "with": []},
        {"type": "correct", "from": 0, "to": 0, "with": [{"type": "undo"}]},
        {"type": "correct", "from": 0, "to": 0, "with": [{"type": "pass"}] * 2001},
    ],
)
def test_malformed_is_kept_apart_from_forbidden(action):
    with pytest.raises(MalformedError):
        record().enter(action)
