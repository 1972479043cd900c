"""The games in tests/cases, each step through the JSON routes."""

import json

import pytest

from tests.helpers.paths import ROOT

FILES = sorted((ROOT / "tests" / "cases").glob("*.json"))


def check(api, case):
    reply = api.post("/api/games", case["game"])
    if "refused" in case:
        assert (reply.status_code, reply.json["error"]["code"]) == (422, case["refused"])
        return
    game = reply.json
    for step in case["steps"]:
        reply = api.send(game, step["action"])
        if "refused" in step:
            assert (reply.status_code, reply.json["error"]["code"]) == (422, step["refused"]), step
            assert api.game(game) == game
        else:
            assert reply.status_code == 201, (step, reply.json)
            game = reply.json
            assert {field: game[field] for field in step.get("expect", {})} == step.get("expect", {}), step
    for page in ("", "?plain=1", "/watch", "/replay?step=2", "/history", "/recount", "/export"):
        assert api.get(f"/games/{game['id']}{page}").status_code == 200
    assert api.get(f"/api/games/{game['id']}/screen").json["seq"] == game["seq"]


@pytest.mark.slow
@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_every_case_holds_and_every_page_of_its_game_opens(api, file, subtests):
    cases = json.loads(file.read_text("utf-8"))
    assert cases
    for case in cases:
        with subtests.test(case["name"]):
            check(api, case)
