"""What `scorekeeper verify` finds in data that was harmed."""

import re

import pytest

from scorekeeper.club.ratings.systems import CLUB_SYSTEMS
from scorekeeper.store.backups.checks.changed_rows import NAMES
from scorekeeper.store.club.catching_up import catch_up
from scorekeeper.store.club.ratings.options import RatingOptions, save_options
from scorekeeper.store.db import checksums
from scorekeeper.store.db.database import db, metadata
from scorekeeper.store.db.folder import DATABASE_FILE
from scorekeeper.store.opening import close_store
from scorekeeper.store.tournament.changes import change_event
from scorekeeper.store.tournament.events import get_event
from scorekeeper.store.tournament.importing import import_event
from scorekeeper.store.tournament.sample import add_sample_event
from scorekeeper.tournament.commands.results import EnterResult
from scorekeeper.tournament.commands.rulings import AddNote
from scorekeeper.tournament.tables import unfinished_fixtures
from tests.helpers.full_installation import DIRECTOR, TOU, fill
from tests.helpers.games import FIVE_TURNS
from tests.helpers.histories import send_result
from tests.helpers.storage import FINISH, damage_table, database_bytes, refusal, run, sql

CHANGED = "The event 'Sample tournament' is not as it was saved: it fails its checksum."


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
        CHANGED,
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
    assert said in run(home, "verify").stderr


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


def flip(app, home, table, column, old, new, where="true"):
    """Change some stored text, as a bit that flips on the disk would."""
    text, as_json = f"CAST({column} AS TEXT)", "::json" if home.url else ""
    found = f"{where} AND {text} LIKE '%%{old}%%'"
    assert sql(app, f"SELECT 1 FROM {table} WHERE {found}")
    sql(app, f"UPDATE {table} SET {column} = replace({text}, '{old}', '{new}'){as_json} WHERE {found}")


def change(home, event_id, command):
    """Change an event from a newly started server, which has to read it from the disk."""
    app = home.open()
    with app.app_context():
        change_event(event_id, command, DIRECTOR)
    close_store(app)


@pytest.fixture
def event_with_a_slip(app):
    """The sample event's id, and a match of it whose slip says 777 to 333."""
    with app.app_context():
        event_id = add_sample_event(DIRECTOR)
        match = next(iter(unfinished_fixtures(get_event(event_id).event))).match
        change_event(event_id, EnterResult(match.id, (777, 333)), DIRECTOR)
    return event_id, match


def test_a_flipped_score_names_its_event_and_its_table_even_after_later_changes(app, api, home, event_with_a_slip):
    event_id, match = event_with_a_slip
    assert run(home, "verify").exit_code == 0
    flip(app, home, "event", "state", "[777, 333]", "[677, 333]")
    sql(app, "UPDATE event SET tag = 'unread'")
    for note in ("One", "Two"):
        slip, checksum = run(home, "verify").stderr.splitlines()
        assert re.fullmatch(rf"The event 'Sample.* 677, .* at table {match.table} .* its log has 777 to 333\.", slip)
        assert checksum == CHANGED
        change(home, event_id, AddNote(match.id, note))
    assert api.get(f"/events/{event_id}").status_code == 200


def test_a_flipped_score_from_before_checksums_is_found_by_the_log(app, home, event_with_a_slip):
    flip(app, home, "event", "state", "[777, 333]", "[677, 333]")
    sql(app, "UPDATE event SET row_checksum = NULL")
    assert "but its log has 777 to 333" in refusal(run(home, "verify"))


def test_a_flipped_score_in_an_imported_event_is_found(app, home):
    with app.app_context():
        import_event([("spring.tou", TOU)], DIRECTOR)
    assert run(home, "verify").exit_code == 0
    flip(app, home, "event", "state", "400", "500")
    assert "The event 'Spring' is not as it was saved" in refusal(run(home, "verify"))


def test_a_flipped_figure_anywhere_else_is_found(app, home):
    fill(app)
    flips = [
        ("club_result", "scores", "412", "512", "of 2024-03-05 (Ann 512, Ivy 377) was entered as 412 to 377."),
        ("club_result", "scores", "131", "130", "of 2025-03-18 (Ivy 420, Ben 400) was entered with other details."),
        ("club_result", "history", "390", "290", "(Ivy 390, Ben 301) was entered as 290 to 301."),
        ("club_month", "summary", "412", "413", "records for 2024-03 are not what its results give."),
        ("entry", "action", "said so", "said no", "an entry, number 14, that is not as it was saved"),
        ("game", "setup", '"bingo_bonus": 35', '"bingo_bonus": 34', "a set-up that is not as it was saved"),
        ("event_log", "command", "-50", "-40", "in the log of the event 'Schools' is not as it was saved"),
        ("event", "state", "-50", "-40", "The event 'Schools' is not as it was saved"),
        ("rating_list", "players", "1650", "1750", "The rating list of naspa is not as it was saved"),
        ("house_rules", "options", "35", "34", "house rules 'Tuesdays' is not as it was saved"),
        ("word_list", "added", "LL", "RR", "to the word list 'Español', or banned from it, is not as it was saved"),
    ]
    updates = {
        "UPDATE club_outing SET won = 4 WHERE score = 53": "(Fay 53, Gus 25) is counted otherwise on the ladder.",
        "UPDATE club_given_rating SET games = 41": "The rating of 160 that was given to Ann is not as it was saved",
    }
    assert run(home, "verify").exit_code == 0
    for *where, _ in flips:
        flip(app, home, *where)
    for statement in updates:
        sql(app, statement)
    said = run(home, "verify").stderr
    assert [words for words in (*(each[-1] for each in flips), *updates.values()) if words not in said] == []


def test_a_flipped_rating_that_was_worked_out_is_found(app, api, home):
    send_result(api, ("Ivy", 420), ("Ben", 400), date="2025-03-18")
    with app.app_context():
        save_options(RatingOptions(CLUB_SYSTEMS["absp"]))
        catch_up()
    assert run(home, "verify").exit_code == 0
    sql(app, "UPDATE club_rating SET after = after + 1")
    assert "The club's ratings from 2025-03-18 on are not what its results give" in refusal(run(home, "verify"))


def test_every_table_with_checksums_is_checked():
    assert {table for table in metadata.sorted_tables if checksums.COLUMN in table.c} == NAMES.keys()
