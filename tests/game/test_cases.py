"""The games in tests/cases, each step through the pure engine, with no server or database."""

import json

import pytest

from scorekeeper.game import RuleError, Seat, new_game
from scorekeeper.words.built_in import FULL_EDITION
from tests.helpers.paths import ROOT

FILES = sorted((ROOT / "tests" / "cases").glob("*.json"))
CASES = [case for file in FILES for case in json.loads(file.read_bytes())]


@pytest.fixture(scope="module")
def built_in():
    return frozenset(FULL_EDITION.words())


def start(request):
    """Return the game that a request to `POST /api/games` describes."""
    seats = [Seat(**seat) for seat in request["seats"]]
    return new_game(request["rules"], seats, request.get("options"), request.get("word_list", "built-in"))


def as_json(value):
    return list(value) if isinstance(value, tuple) else value


@pytest.mark.parametrize("case", [case for case in CASES if "refused" in case], ids=lambda case: case["name"])
def test_a_set_up_that_cannot_be_played_is_refused(case):
    with pytest.raises(RuleError) as refusal:
        start(case["game"])
    assert refusal.value.code == case["refused"]


@pytest.mark.parametrize("case", [case for case in CASES if "refused" not in case], ids=lambda case: case["name"])
def test_every_step_gives_what_the_case_expects(case, built_in):
    game = start(case["game"])
    words = built_in if game.setup.word_list else None
    for step in case["steps"]:
        if "refused" in step:
            with pytest.raises(RuleError) as refusal:
                game.enter(step["action"], words)
            assert refusal.value.code == step["refused"], step
        else:
            game = game.enter(step["action"], words)
            expected = step.get("expect", {})
            assert {field: as_json(getattr(game, field)) for field in expected} == expected, step
