"""A long game's slow work is bounded, and stands aside for other tables."""

import io

import pytest

from scorekeeper.core import priority
from scorekeeper.formats.gcg import replay
from scorekeeper.game import Adjust, Correct
from scorekeeper.game.serialization import entry_to_json
from scorekeeper.web.games import long_games
from tests.helpers.games import FIVE_TURNS

GCG = b"#player1 Ann Ann\n#player2 Ben Ben\n>Ann: HORN 8F HORN +14 14\n>Ben: FAM H6 FA.M +9 9\n"


def priorities_at_pauses(monkeypatch, module):
    seen = []
    monkeypatch.setattr(module, "let_others_run", lambda: seen.append(priority.current_priority()))
    return seen


def preview_steps(api, game, count):
    steps = [entry_to_json(Correct(at, at + 1, (Adjust(1, 2),))) for at in range(count)]
    return api.post(f"/api/games/{game['id']}/preview", {"action": steps[-1], "earlier": steps[:-1]})


def game_of(api, actions):
    return api.new_game(Correct(0, 0, (Adjust(0, 1),) * actions))


def test_only_a_long_plan_is_heavy_work(api, monkeypatch):
    seen = priorities_at_pauses(monkeypatch, long_games)
    assert preview_steps(api, api.new_game(*FIVE_TURNS), 1).status_code == 200
    assert seen
    assert priority.Priority.HEAVY not in seen
    seen.clear()
    assert preview_steps(api, game_of(api, 100), 10).json["scores"] == [90, 20]
    assert (set(seen), len(seen) > 100) == ({priority.Priority.HEAVY}, True)


@pytest.mark.parametrize(("actions", "most"), [(200, 100), (1000, 20)])
def test_a_longer_game_takes_fewer_steps_in_one_correction(api, actions, most):
    game = game_of(api, actions)
    assert preview_steps(api, game, most).json["scores"] == [actions - most, 2 * most]
    refused = preview_steps(api, game, most + 1)
    assert (refused.status_code, f"at most {most} turns" in refused.json["error"]["message"]) == (400, True)


def test_an_import_is_heavy_work_that_pauses_at_each_turn(api, monkeypatch):
    seen = priorities_at_pauses(monkeypatch, replay)
    assert "1 game imported" in api.post("/games/import", data={"files": (io.BytesIO(GCG), "a.gcg")}).text
    assert seen == [priority.Priority.HEAVY] * 2
