import pytest

from scorekeeper.club.slips import ClubSlip
from scorekeeper.store.club import members, nights, players, result_rows, typed_results
from scorekeeper.store.club.groups import put_in_group
from scorekeeper.store.club.imports import saving
from scorekeeper.store.club.ratings.giving import give_rating
from scorekeeper.store.db.database import reading, today
from tests.helpers.clients import Api
from tests.helpers.club import DIRECTOR
from tests.helpers.result_files import HEADINGS, send_results, workbook

ROWS = ["2024-03-05,Ann,412,Ben,377\n", "2024-03-05,Cy,390,Di,301\n", "2024-03-12,Ben,405,Cy,399\n"]
FILE = HEADINGS + "".join(ROWS)

pytestmark = pytest.mark.usefixtures("store")


def results():
    with reading() as connection:
        return result_rows.read_results(connection)


def people():
    return {person.name: person.status for person in players.get_directory().everyone}


def person_id(name):
    return players.get_directory().find(name).id


def counts(reply):
    return reply.status_code, reply.json["imported"], reply.json["already_known"]


def type_result(api, date, **scores):
    seats = [{"name": name, "score": score} for name, score in scores.items()]
    return api.post("/api/results", {"request_id": f"{date}{scores}", "date": date, "players": seats}).json


def test_an_import_gives_its_counts_and_fills_the_ladder(api):
    reply = send_results(api, FILE + "2024-03-12,Ann,50,BYE,0")
    assert counts(reply) == (201, 3, 0)
    assert (reply.json["skipped"], sorted(reply.json["new_players"])) == (1, ["Ann", "Ben", "Cy", "Di"])
    row = {"sheet": None, "line": 5, "text": "2024-03-12, Ann, 50, BYE, 0"}
    assert reply.json["skipped_rows"] == [{"reason": "bye", "count": 1, "rows": [row]}]
    assert [[each.name for each in result.scores] for result in results()] == [
        ["Ann", "Ben"],
        ["Cy", "Di"],
        ["Ben", "Cy"],
    ]
    assert ladder(api) == [("Ann", 1, 35), ("Cy", 1, 83), ("Ben", 1, -29), ("Di", 0, -89)]


def ladder(api):
    (rows,) = (value for value in api.get("/api/ladder?season=all").json.values() if isinstance(value, list))
    return [(row["name"], row["wins"], row["spread"]) for row in rows]


def test_the_same_games_add_nothing_however_they_are_saved(api):
    send_results(api, FILE)
    assert counts(send_results(api, FILE)) == (200, 0, 3)
    assert counts(send_results(api, workbook({"All": HEADINGS + "".join(reversed(ROWS)).upper()}))) == (200, 0, 3)
    assert counts(send_results(api, FILE + ROWS[0] + "2024-03-19,Di,300,Ann,299")) == (201, 2, 3)
    assert len(api.get("/api/results/imports").json["imports"]) == 2


def test_a_rename_or_a_merge_does_not_make_a_game_new(api):
    send_results(api, FILE)
    members.edit_player(person_id("Ben"), "Benjamin", "member")
    members.merge_players(person_id("Di"), person_id("Ann"))
    assert counts(send_results(api, FILE)) == (200, 0, 3)
    assert counts(send_results(api, FILE.replace("Di", "Ann").replace("Ben", "Benjamin"))) == (200, 0, 3)


def test_a_typed_game_is_not_doubled(api):
    type_result(api, "2024-03-05", Ben=377, Ann=412)
    assert counts(send_results(api, FILE)) == (201, 2, 1)


def test_a_recorded_game_is_not_doubled_and_keeps_its_winner_in_an_export(api, open_app, new_home, database):
    api.new_game({"type": "points", "points": 30}, {"type": "points", "points": 20}, {"type": "resign", "seat": 0})
    assert counts(send_results(api, HEADINGS + f"{today()},Ben,20,Ann,30")) == (200, 0, 1)
    other = Api(open_app(new_home(database)))
    send_results(other, api.get("/games.csv").data)
    assert ladder(other) == ladder(api)
    assert ladder(other)[0][:2] == ("Ben", 1)


def test_a_correction_or_a_single_take_back_outlasts_the_next_import(api):
    send_results(api, FILE)
    first, second, _ = results()
    typed_results.change_result(first.id, DIRECTOR, "counts", ClubSlip("2023-03-05", ("Ann", "Ben"), (421, 377)))
    assert api.post(f"/api/results/{second.id}/take-back").status_code == 200
    assert counts(send_results(api, FILE)) == (200, 0, 3)
    assert counts(send_results(api, FILE.replace("2024-03-05,Ann,412", "2023-03-05,Ann,421"))) == (200, 0, 3)


def test_only_those_who_played_in_the_last_year_become_members(api):
    send_results(api, FILE + f"{today()},Ann,400,Eve,300")
    assert people() == {"Ann": "member", "Ben": "guest", "Cy": "guest", "Di": "guest", "Eve": "member"}


def test_taking_an_import_back_removes_its_results_and_the_people_whom_only_it_brought(api):
    members.add_members(["Di"])
    import_id = send_results(api, FILE + "2024-03-12,Anne,400,Di,300").json["id"]
    members.merge_players(person_id("Anne"), person_id("Ann"))
    type_result(api, "2024-04-02", Ben=400, Eve=300)
    assert api.post(f"/api/results/imports/{import_id}/take-back").json == {"id": import_id, "results": 4, "players": 2}
    assert (len(results()), list(people())) == (1, ["Ben", "Di", "Eve"])
    assert api.post(f"/api/results/imports/{import_id}/take-back").status_code == 404
    assert counts(send_results(api, FILE)) == (201, 3, 0)


def test_taking_an_import_back_keeps_those_whom_the_organiser_has_worked_on(api):
    rows = "2024-03-05,Rated,400,Grouped,300\n2024-03-05,Renamed,400,Ticked,300\n2024-03-05,Rated,400,Untouched,300"
    import_id = send_results(api, HEADINGS + rows).json["id"]
    give_rating("opening", person_id("Rated"), 1500, None, "", opening=True)
    put_in_group([person_id("Grouped")], "Seniors")
    members.edit_player(person_id("Renamed"), "Renamed Fully", "member")
    nights.open_night()
    nights.mark_attendance([person_id("Ticked")])
    assert api.post(f"/api/results/imports/{import_id}/take-back").json["players"] == 1
    assert sorted(people()) == ["Grouped", "Rated", "Renamed Fully", "Ticked"]


def test_people_go_with_the_last_import_that_has_them(api):
    ids = [send_results(api, HEADINGS + row).json["id"] for row in ROWS]
    for import_id in ids:
        api.post(f"/api/results/imports/{import_id}/take-back")
    assert people() == {}


@pytest.mark.parametrize(
    ("data", "fields", "field", "words"),
    [
        (HEADINGS + "01/02/2024,Ann,412,Ben,377", {}, "dates", "line 2: 01/02/2024 could be 1 February 2024 or 2 Jan"),
        (FILE, {"dates": "ymd"}, "dates", "'dates' must be one of dmy, mdy."),
        (FILE + "2024-03-12,Ann,lots,Ben,377", {}, None, "line 5: The score of Ann, “lots”, is not a whole number."),
        ("Name,Rating\nAnn,1500\nBen,1400", {}, None, "No games were found."),
        (HEADINGS, {}, None, "No games were found."),
        ("", {}, None, "There is nothing in it."),
        (FILE, {"file": ""}, "file", "Choose the CSV or xlsx file"),
    ],
)
def test_a_refused_file_stores_nothing(api, data, fields, field, words):
    reply = send_results(api, data, **fields)
    assert (reply.status_code, reply.json["error"].get("field")) == (400, field)
    assert words in reply.json["error"]["message"]
    assert (results(), people()) == ([], {})


def test_the_order_of_dates_can_be_sent(api):
    assert send_results(api, HEADINGS + "01/02/2024,Ann,412,Ben,377", dates="mdy").status_code == 201
    assert results()[0].date == "2024-01-02"


def test_only_the_director_imports(api):
    assert send_results(api.link("scorer"), FILE).status_code == 403


def test_a_failure_at_the_last_moment_leaves_nothing(api, monkeypatch):
    def fail(*_):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patched:
        patched.setattr(saving, "outdate_figures", fail)
        assert send_results(api, FILE).status_code == 503
    assert (results(), people()) == ([], {})
    assert counts(send_results(api, FILE)) == (201, 3, 0)


def test_a_result_typed_while_the_file_is_read_is_not_doubled(api, monkeypatch):
    plan_import = saving.plan_import

    def plan_and_type(*arguments):
        plan = plan_import(*arguments)
        typed_results.add_result(ClubSlip("2024-03-05", ("Ann", "Ben"), (412, 377)), "slip", DIRECTOR)
        return plan

    monkeypatch.setattr(saving, "plan_import", plan_and_type)
    assert counts(send_results(api, FILE)) == (201, 2, 1)


@pytest.mark.parametrize("extension", ["csv", "xlsx"])
def test_the_export_imports_to_the_same_results(api, open_app, new_home, database, extension):
    send_results(
        api,
        "Date,Player,Score,Bingos,Best word,Handicap,Opponent,Opp score,Friendly\n"
        "2024-03-05,'=Ann,412,2,QUIZ 62,6,Bye,377,\n2024-03-05,Bye,390,,,,Di,301,yes\n2024-03-05,Di,1,,,,Bye,200,",
    )
    api.post(f"/api/results/{type_result(api, '2024-03-05', Cy=400, Di=300)['id']}/take-back")
    type_result(api, "2024-03-05", Cy=4100, Di=300, Eve=300)
    api.new_game()
    export = api.get(f"/games.{extension}").data
    assert counts(send_results(api, export)) == (200, 0, 4)

    other = Api(open_app(new_home(database)))
    assert counts(send_results(other, export)) == (201, 4, 0)
    assert ladder(other) == ladder(api)
    with other.app.app_context():
        copies = results()
    originals = [result for result in results() if result.state != "taken-back"]
    assert [[each[1:] for each in result.scores] for result in copies] == [
        [each[1:] for each in result.scores] for result in originals
    ]
    assert [result.state for result in copies] == [result.state for result in originals]
