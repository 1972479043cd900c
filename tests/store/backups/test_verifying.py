"""What `scorekeeper verify` finds in data that was harmed."""

import pytest

from scorekeeper.store.db.database import db
from scorekeeper.store.db.folder import DATABASE_FILE
from scorekeeper.store.opening import close_store
from tests.helpers.games import FIVE_TURNS
from tests.helpers.storage import FINISH, damage_table, database_bytes, refusal, run, sql


def test_sound_data_passes(api, home):
    api.post("/api/events/sample")
    api.new_game()
    api.new_game(*FIVE_TURNS, {"type": "undo"}, {"type": "correct", "from": 3, "to": 4, "with": [{"type": "pass"}]})
    api.new_game(*FINISH, {"type": "sign"})
    result = run(home, "verify")
    assert (result.exit_code, result.stdout) == (0, "All is well: the database is sound, with 3 games replayed.\n")


def test_each_game_that_was_harmed_gets_its_own_line(app, api, home):
    harms = {
        "DELETE FROM entry WHERE seq = 1 AND game_id": "gap in its journal: entry 1 is missing",
        "DELETE FROM entry WHERE seq IN (2, 3) AND game_id": "gap in its journal: entries 2 to 3 are missing",
        "DELETE FROM entry WHERE seq = 6 AND game_id": "gap in its journal: its last entry is missing",
        "DELETE FROM entry WHERE game_id": "replays as 0 to 0, unfinished",
        "UPDATE game SET scores = '[56, 25]' WHERE id": "(Ann v Ben) is stored as 56 to 25, won by seat 1, but its",
        "UPDATE game SET winners = '[1]' WHERE id": "won by seat 2, but its journal replays as 55 to 25, won by seat 1",
        "UPDATE game SET status = 'playing' WHERE id": "is stored at another turn",
        "UPDATE entry SET action = '[]' WHERE seq = 2 AND game_id": "cannot be replayed",
    }
    api.new_game(*FIVE_TURNS)
    expected = {}
    for harm, said in harms.items():
        game = api.new_game(*FIVE_TURNS, FINISH[1])
        sql(app, f"{harm} = '{game['id']}'")
        expected[game["id"]] = said
    result = run(home, "verify")
    found = [(line.split()[1], line) for line in result.stderr.splitlines()]
    assert (result.exit_code, dict(found).keys()) == (1, expected.keys())
    for game_id, said in expected.items():
        assert any(said in line for about, line in found if about == game_id)


def test_a_result_that_the_club_or_an_event_counts_differently_is_found(app, api, home):
    casual, event = api.new_game(FINISH[0] | {"points": 7654}, FINISH[1]), api.post("/api/events/sample").json
    matches = (match for division in event["divisions"] for match in division["rounds"][-1]["matches"])
    match = next(each for each in matches if not each["slip"] and each["starter"] != each["entrants"][1])
    path = f"/api/events/{event['id']}/matches/{match['id']}/game"
    rated = api.record(api.post(path, {"starter": match["entrants"][0]}).json, *casual["actions"])
    assert run(home, "verify").exit_code == 0
    for table, column in (("club_result", "scores"), ("event", "state")):
        changed = f"replace(CAST({column} AS TEXT), '7654,', '1,')"
        sql(app, f"UPDATE {table} SET {column} = {changed}{'::json' if home.url else ''}")
    assert run(home, "verify").stderr.splitlines() == [
        f"Game {rated['id']} is stored as 7654 to -50, but as 1 to -50 in the event 'Sample tournament'.",
        f"Game {casual['id']} is stored as 7654 to 0, but as 1 to 0 in the club's results.",
    ]


@pytest.mark.parametrize(
    ("harm", "said"),
    [
        ("DELETE FROM event_log WHERE revision = (SELECT min(revision) FROM event_log)", "its first entry is missing"),
        ("DELETE FROM event_log WHERE revision = 9", "has a gap in its log: entry 9 is missing"),
        ("DELETE FROM event_log WHERE revision = (SELECT max(revision) FROM event_log)", "its last entry is missing"),
        ("UPDATE event SET state = '[]'", "cannot be read"),
    ],
)
def test_an_event_that_was_harmed_is_found(app, api, home, harm, said):
    assert api.post("/api/events/sample").status_code == 201
    sql(app, harm)
    assert said in refusal(run(home, "verify"))


def test_a_word_list_that_changed_is_found(app, home):
    sql(app, "UPDATE word SET spelling = 'HORNN' WHERE spelling = 'HORN'")
    assert "The word list 'built-in' no longer holds" in refusal(run(home, "verify"))


def test_a_row_whose_parent_has_gone_is_found(app, api, home):
    api.new_game()
    unchecked = "SET LOCAL session_replication_role = replica" if home.url else "PRAGMA foreign_keys = OFF"
    with app.app_context(), db.engine.begin() as connection:
        connection.exec_driver_sql(unchecked)
        connection.exec_driver_sql("DELETE FROM player")
    assert "a row of 'seat' refers to one that 'player' lacks" in refusal(run(home, "verify"))


@pytest.mark.parametrize("database", ["sqlite"])
@pytest.mark.parametrize("harm", ["header", "page", "cut", "emptied"])
def test_a_damaged_file_is_found_and_left_alone_and_is_not_backed_up(app, home, harm, tmp_path):
    close_store(app)
    file = home.folder / DATABASE_FILE
    if harm in ("header", "page"):
        damage_table(home.folder, 1 if harm == "header" else 700)
    else:
        file.write_bytes(file.read_bytes()[: 1_000_000 if harm == "cut" else 0])
    before = database_bytes(home.folder)
    for command in (["verify"], ["backup", tmp_path / "out"]):
        assert "is damaged" in refusal(run(home, *command))
    assert database_bytes(home.folder) == before
    assert not (tmp_path / "out").exists()
