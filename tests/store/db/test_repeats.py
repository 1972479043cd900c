"""A request that is sent again is recognised, and an id that is used for something else is refused."""

from types import SimpleNamespace

import pytest

from scorekeeper.core.errors import ConflictError
from scorekeeper.store.db.database import reading
from scorekeeper.store.db.repeats import find_repeat, find_repeat_among
from scorekeeper.store.schema.games import entry, game
from tests.helpers.storage import ADJUST


def test_a_request_is_found_only_within_its_own_game(api, store):
    first, second = api.new_game(), api.new_game()
    api.send(first, ADJUST, "turn")
    with reading() as connection:
        assert find_repeat(connection, entry, "turn", entry.c.game_id == first["id"]).seq == 1
        assert find_repeat(connection, entry, "turn", entry.c.game_id == second["id"]) is None


def test_a_request_without_an_id_repeats_no_other_without_one(api, store):
    api.new_game()
    with reading() as connection:
        assert find_repeat(connection, game, None) is None
    assert find_repeat_among([SimpleNamespace(request_id=None)], None) is None


def test_an_id_that_now_asks_for_something_else_is_refused():
    stored = SimpleNamespace(request_id="turn", points=1)
    assert find_repeat_among([stored], "turn", is_same=lambda earlier: earlier.points == 1) is stored
    with pytest.raises(ConflictError) as refusal:
        find_repeat_among([stored], "turn", is_same=lambda earlier: earlier.points == 2)
    assert refusal.value.code == "request-reused"
