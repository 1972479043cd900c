"""The names in the API's JSON and in stored data never change, whatever the Python classes are called."""

import dataclasses
import json
import typing

import pytest

from scorekeeper.game.rules import Rules
from scorekeeper.game.serialization import entry_from_json, entry_to_json
from scorekeeper.tournament.commands.dispatch import COMMANDS
from scorekeeper.tournament.event import Event
from scorekeeper.tournament.serialization import event_from_json, event_to_json_text
from tests.helpers.paths import ROOT
from tests.store.test_kept_formats import as_then

FIRST_RELEASE = ROOT / "tests" / "kept" / "format-1"
ACTIONS_WITH_EVERY_FIELD = [
    {"type": "play", "at": "8H", "word": "Ax", "announced": 2, "rack": "A?", "confirmed": True, "ruling": "valid"},
    {"type": "play", "at": "8H", "word": "Ax", "seat": 0, "laid": ["H8 A", "I8 x"]},
    {"type": "points", "points": 21, "word": "AXE", "power_blank": True, "ruling": "valid", "seat": 1},
    {"type": "exchange", "count": 2, "tiles": "QZ", "rack": "QZA", "seat": 0},
    {"type": "pass", "rack": "QZ", "seat": 0},
    {"type": "challenge", "by": 1, "words": ["AX"], "ruling": "invalid", "verdict": "invalid"},
    {"type": "finish", "racks": ["", "Q"], "confirmed": True},
    {"type": "adjust", "seat": 0, "points": -10, "note": "Late", "kind": "rack", "tiles": "Q"},
    {"type": "overtime", "seat": 0, "seconds": 61},
    {"type": "tiles-left", "pouch": 3, "racks": [7, 6]},
    {"type": "star", "seat": 0, "note": "Again", "points": 10, "extra_turn": True},
    {"type": "resign", "seat": 0, "note": "Unwell"},
    {"type": "correct", "from": 0, "to": 1, "with": [{"type": "pass"}], "confirmed": True, "confirms": [2]},
    {"type": "undo"},
    {"type": "redo"},
    {"type": "sign"},
    {"type": "reopen", "note": "A slip"},
]


def wire_names(hint, path):
    """Yield the path of every field under a type, as `event.settings.name`, and of every choice, as `path=value`."""
    if dataclasses.is_dataclass(hint):
        hints = typing.get_type_hints(hint)
        for field in dataclasses.fields(hint):
            yield f"{path}.{field.name}"
            yield from wire_names(hints[field.name], f"{path}.{field.name}")
    for part in typing.get_args(hint):
        yield from [f"{path}={part}"] if isinstance(part, str) else wire_names(part, path)


@pytest.mark.parametrize("action", ACTIONS_WITH_EVERY_FIELD, ids=lambda action: action["type"])
def test_an_action_keeps_its_type_and_its_fields(action):
    assert entry_to_json(entry_from_json(action, facts=True), facts=True) == action


def test_events_and_commands_keep_their_types_fields_and_choices():
    today = {name for path, kind in {"event": Event, **COMMANDS}.items() for name in wire_names(kind, path)}
    released = set((FIRST_RELEASE / "event-wire-names.txt").read_text("utf-8").split())
    assert released - today == set()


def test_a_stored_event_is_written_back_as_it_was_beside_the_fields_added_since():
    stored = json.loads((FIRST_RELEASE / "event-with-house-rules.json").read_bytes())
    written = json.loads(event_to_json_text(event_from_json(stored)))
    assert as_then(written["event"], stored["event"]) == stored["event"]
    assert event_from_json(written) == event_from_json(stored)


def test_a_stored_event_keeps_its_house_rules_when_the_game_gains_an_option(monkeypatch):
    options_today = Rules.options.fget
    monkeypatch.setattr(Rules, "options", property(lambda rules: options_today(rules) | {"new_option": False}))
    settings = event_from_json(json.loads((FIRST_RELEASE / "event-with-house-rules.json").read_bytes())).settings
    assert (settings.rules, settings.game_rules) == ("Tuesdays", Rules(bingo_bonus=35, challenge="single"))
