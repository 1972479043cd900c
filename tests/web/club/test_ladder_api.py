"""The ladder as a program outside sees it, against sums worked out here."""

import random
from collections import defaultdict
from datetime import date, timedelta

import pytest

from scorekeeper.store.db.database import today

FINISH = {"type": "finish", "confirmed": True}


def points(*scores):
    return [{"type": "points", "points": score} for score in scores]


def slip(request_id="a", day="2026-03-04", **scores):
    players = [{"name": name, "score": score} for name, score in (scores or {"Ann": 400, "Ben": 300}).items()]
    return {"request_id": request_id, "date": day, "players": players}


def ladder(api, query=""):
    rows = api.get(f"/api/ladder{query}").json["players"]
    return {row["name"]: (row["games"], row["wins"], row["spread"]) for row in rows}


def test_any_results_add_up_between_two_days_that_both_count(api):
    chance, names, wanted = random.Random(7), ["Ann Lee", "Ben", "Zoë", "Dee", "Eli"], defaultdict(list)
    api.post("/api/results", slip("spelling", "2026-01-01", **dict.fromkeys(names[:3], 0)))
    api.post("/api/results", slip("spelling too", "2026-01-01", **dict.fromkeys(names[3:], 0)))
    for number in range(60):
        day = chance.randint(1, 5)
        scores = {name: chance.choice([-5, 200, 200, 333]) for name in chance.sample(names, chance.randint(2, 4))}
        typed = {chance.choice([name.upper(), f" {name.replace(' ', '  ')} "]): own for name, own in scores.items()}
        sent = slip(str(number), f"2026-03-0{day}", **typed)
        assert [api.post("/api/results", sent).status_code for _ in range(2)] == [201, 200]
        for name, own in scores.items() if 2 <= day <= 4 else ():
            rest = [score for other, score in scores.items() if other != name]
            won = sum((own > score) + (own == score) / 2 for score in rest)
            wanted[name].append((1, won / len(rest), own - sum(rest) / len(rest)))
    sums = {name: pytest.approx(tuple(map(sum, zip(*games, strict=True)))) for name, games in wanted.items()}
    assert ladder(api, "?from=2026-03-02&to=2026-03-04") == sums


def test_a_recorded_game_is_followed_through_corrections_and_undo(api):
    game = api.new_game(*points(30, 20, 10), seats=("Ann", "Ben", "Cy"))
    assert ladder(api) == {}
    game, first = api.record(game, FINISH), {"Ann": (1, 1, 15), "Ben": (1, 0.5, 0), "Cy": (1, 0, -15)}
    assert ladder(api, f"?from={today()}&to={today()}") == first
    game = api.record(game, {"type": "correct", "from": 2, "to": 3, "with": points(20)})
    assert ladder(api) == {"Ann": (1, 1, 10), "Ben": (1, 0.25, -5), "Cy": (1, 0.25, -5)}
    for kind, wanted in (("undo", first), ("undo", {}), ("redo", first)):
        game = api.record(game, {"type": kind})
        assert ladder(api) == wanted


def test_places_follow_winners_and_teams_do_not_count(api):
    api.new_game(*points(50, 10), {"type": "resign", "seat": 0})
    teams = api.post("/api/games", {"rules": "classic", "seats": [{"names": ["Ann", "Cy"]}, {"names": ["Ben"]}]})
    api.record(teams.json, *points(9), FINISH)
    assert ladder(api) == {"Ben": (1, 1, -40), "Ann": (1, 0, 40)}


def test_each_refusal_has_its_status_and_changes_nothing(api):
    api.post("/api/results", slip())
    refusals = [
        (409, slip(Ann=1, Ben=2)),
        (400, slip("")),
        (400, slip("b", "2026-02-30")),
        (400, slip("b", Cy=True, Dee=1)),
        (400, slip("b", Cy=10_001, Dee=1)),
        (413, slip("b") | {"more": "x" * 70_000}),
        (422, slip("b", str(date.fromisoformat(today()) + timedelta(1)))),
        (422, slip("b", Cy=1, cy=2)),
        (422, slip("b", Cy=1)),
    ]
    assert [api.post("/api/results", body).status_code for _, body in refusals] == [status for status, _ in refusals]
    for role, statuses in {"scorer": (200, 200), "viewer": (403, 200), "judge": (403, 403)}.items():
        holder = api.link(role)
        assert (holder.post("/api/results", slip()).status_code, holder.get("/api/ladder").status_code) == statuses
        api.post(f"/api/links/{holder.link_id}/revoke")
        assert holder.get("/api/ladder").status_code == 401
    assert ladder(api) == {"Ann": (1, 1, 100), "Ben": (1, 0, -100)}
