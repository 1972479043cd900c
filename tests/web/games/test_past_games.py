"""The one history: what Past games, the home page and the export say of each kind of game."""

import csv
import io
from importlib import import_module

import openpyxl
import pytest
from alembic.migration import MigrationContext
from alembic.operations import Operations
from sqlalchemy import update

from scorekeeper.club.ratings.systems import CLUB_SYSTEMS
from scorekeeper.core.progress import watched_by
from scorekeeper.game import Finish, Points, Resign
from scorekeeper.store.club import members, nights, recorded_games, typed_results
from scorekeeper.store.club.closing import close_night
from scorekeeper.store.club.ratings import options
from scorekeeper.store.db.database import today, writing
from scorekeeper.store.games import past_games
from scorekeeper.store.games.search import GameSearch
from scorekeeper.store.schema.games import game as game_table
from tests.helpers.clients import Api
from tests.helpers.club import DIRECTOR, enter, hand_in, id_of, standings, start
from tests.helpers.desk import recount
from tests.helpers.games import FIVE_TURNS
from tests.helpers.histories import send_result, varied_history
from tests.web.games.test_game_files import GCG, pdf_pages, upload

END = Finish(confirmed=True)


def rows_of(pages, path):
    return [" ".join(row.get_text().split()) for row in pages.open(path).html.select("main .rows a.grow")]


def exported(api, query=""):
    return list(csv.DictReader(io.StringIO(api.get(f"/games.csv?{query}").data.decode("utf-8-sig"))))


def found(**search):
    games = past_games.find_past_games(GameSearch(**search), most=100)
    return [tuple(seat.score for seat in game.seats) for game in games]


def test_each_game_is_listed_and_exported_once_and_says_whether_it_counts(app, api, pages):
    varied_history(app)
    rows = exported(api)
    assert sorted((row["Ladder"], row["Source"]) for row in rows) == [
        *[("counts", "tablet")] * 3,
        *[("counts", "typed")] * 6,
        ("friendly", "tablet"),
        ("friendly", "typed"),
        ("no: from outside the club", "imported"),
        ("no: taken back", "typed"),
        ("no: team game", "tablet"),
        ("no: tournament", "tablet"),
        ("no: unfinished", "tablet"),
    ]
    listed = rows_of(pages, "/games")
    for row, line in zip(rows, listed, strict=True):
        said = "Counts on" if row["Ladder"] == "counts" else "Not on the ladder: " + row["Ladder"].removeprefix("no: ")
        assert said in line
        assert f"{row['Player 2']} {row['Score 2']}" in line
    assert "Bne" not in pages.text


def test_the_export_keeps_its_old_columns_first_and_gives_places_and_details(app, api):
    send_result(api, ("=Ann", 420, {"handicap": 40, "bingos": 0}), ("Ben", 400, {"best_word": "quiz", "bingos": 2}))
    with app.app_context():
        enter(start("Cy", "Dee"), Points(90), Points(10), Resign(0))
    resigned, typed = exported(api)
    old = ["Date", *(f"{name} {seat}" for seat in "1234" for name in ("Player", "Score")), "Winner", "Status"]
    assert list(typed)[:17] == [*old, "Rules", "Word list", "Event", "Game", "Ladder", "Source"]
    assert [resigned[name] for name in ("Score 1", "Place 1", "Place 2", "Winner")] == ["90", "2", "1", "Dee"]
    assert [typed[name] for name in ("Player 1", "Handicap 1", "Bingos 1", "Handicap 2")] == ["'=Ann", "40", "0", ""]
    assert [typed[name] for name in ("Bingos 2", "Best word 2", "Best word points 2")] == ["2", "QUIZ", ""]
    sheet = openpyxl.load_workbook(io.BytesIO(api.get("/games.xlsx").data)).active
    assert (sheet["B3"].value, sheet["B3"].data_type, sheet["C3"].value) == ("=Ann", "s", 420)


@pytest.mark.usefixtures("store")
@pytest.mark.parametrize("few", [0, 5_000])
def test_a_name_is_found_without_its_accents_in_every_kind_of_game(monkeypatch, few):
    monkeypatch.setattr(past_games, "FEW_RESULTS", few)
    hand_in("2020-01-01", Łukasz=401, Zoë=300)
    typed_results.change_result(hand_in("2020-01-02", Ben=1, Cy=2, Dee=3, Łukasz=402).id, DIRECTOR, "friendly")
    hand_in("2020-01-03", Zoë=403, Ben=300)
    enter(start("Ben", "Łukasz"), Points(30), END)
    assert found(player="lukasz") == found(player="ŁUK") == [(30, 0), (1, 2, 3, 402), (401, 300)]
    assert found(player="zoe", last_day="2020-01-02") == [(401, 300)]
    assert found(player="%") == found(player="nobody") == []


@pytest.mark.usefixtures("store")
def test_one_persons_games_follow_a_merge_and_leave_out_longer_names():
    hand_in("2020-01-01", Ann=401, Ben=300)
    hand_in("2020-01-02", Joanna=402, Ben=300)
    hand_in("2020-01-03", Nan=403, Ben=300)
    members.merge_players(id_of("Nan"), id_of("Ann"))
    assert found(person_id=id_of("Ann")) == [(403, 300), (401, 300)]
    assert len(found(player="ann")) == 3


def test_a_word_is_found_whether_it_was_played_or_typed_as_a_best_word(api, pages):
    api.new_game(*FIVE_TURNS)
    send_result(api, ("Cy", 400), ("Dee", 350, {"best_word": "horn"}))
    send_result(api, ("HORN", 401, {"best_word": "thorny"}), ("Dee", 350, {"best_word": "żółw"}))
    assert {row["Player 1"] for row in exported(api, "word=Horn")} == {"Ann", "Cy"}
    assert [row["Score 1"] for row in exported(api, "word=żółw")] == ["401"]


@pytest.mark.usefixtures("store")
def test_pages_and_the_export_have_one_order(monkeypatch):
    monkeypatch.setattr(past_games, "_BATCH", 2)
    hand_in(Ann=1, Ben=0)
    game = start("Ann", "Ben")
    hand_in("2020-01-01", Ann=2, Ben=0)
    hand_in(Ann=3, Ben=0)
    enter(game, Points(4), END)
    hand_in(Ann=5, Ben=0)
    paged = [game for skip in (0, 2, 4) for game in past_games.find_past_games(GameSearch(), 2, skip)]
    assert [game.seats[0].score for game in paged] == [5, 4, 3, 1, 2]
    assert paged == list(past_games.every_past_game(GameSearch()))


def test_the_pdf_has_only_the_games_with_a_sheet_and_the_page_says_so(api, pages):
    send_result(api, ("Cy", 400), ("Dee", 350))
    assert "Sheets in one PDF" not in pages.open("/games").text
    assert "only a game recorded turn by turn" in pages.open("/games.pdf").text
    api.new_game(*FIVE_TURNS)
    assert "the PDF leaves out typed and imported results" in pages.open("/games").text
    assert len(pdf_pages(api.get("/games.pdf"))) == 1


@pytest.fixture
def table_game(app):
    """A game on a tablet at tonight's only table."""
    with app.app_context():
        nights.open_night()
        return enter(start("Ann", "Ben"), *FIVE_TURNS)


def hand_in_at_the_table(app, **scores):
    with app.app_context():
        return hand_in(table=nights.tonight().playing[0].id, **scores)


def test_scores_handed_in_stand_in_every_list_until_they_are_taken_back(app, api, pages, table_game):
    result = hand_in_at_the_table(app, Ann=300, Ben=400)
    api.record(api.game(table_game), END)
    for path in ("/", "/games", "/games?word=horn"):
        [row] = rows_of(pages, path)
        assert "Ann 300, Ben 400 Ben won" in row
        assert "in place of those on its sheet: Ann 55, Ben 25" in row
    assert rows_of(pages, "/watch") == []
    assert [(row["Winner"], row["Ladder"]) for row in exported(api)] == [("Ben", "counts")]
    api.post(f"/api/results/{result.id}/take-back")
    assert [(row["Winner"], row["Ladder"]) for row in exported(api)] == [("Ann", "counts"), ("Ben", "no: taken back")]


def test_a_tablet_that_polls_is_told_of_scores_handed_in_and_of_their_taking_back(app, api, table_game):
    def poll(view):
        return api.get(f"/api/games/{table_game}/screen", **{"If-None-Match": f'"{view["tag"]}"'})

    view = poll({"tag": ""}).json
    assert poll(view).status_code == 304
    result = hand_in_at_the_table(app, Ann=300, Ben=400)
    view = poll(view).json
    assert "in place of this game: Ben 400, Ann 300" in view["html"]["news"]
    assert poll(view).status_code == 304
    api.record(api.game(table_game), END)
    view = poll(view).json
    assert "in place of this game: Ben 400, Ann 300" in view["html"]["result"]
    api.post(f"/api/results/{result.id}/take-back")
    assert "in place of" not in poll(view).json["html"]["result"]


def test_a_finished_game_leads_back_to_tonight_only_from_a_nights_table(app, api, pages, table_game):
    api.record(api.game(table_game), END)
    assert "Ann" in pages.open(f"/games/{table_game}").follow("Back to Tonight").text
    assert pages.url == "/club/tonight"
    with app.app_context():
        close_night({}, {}, DIRECTOR)
    assert "Back to Tonight" not in pages.open(f"/games/{table_game}").text


def test_a_recount_is_listed_with_its_result_which_keeps_its_bingos_and_best_word(api, pages):
    send_result(api, ("Ann", 65, {"bingos": 0, "best_word": "paste"}), ("Ben", 25))
    recount(pages)
    recount_page = pages.press("Save the recount").url
    assert [row["Ladder"] for row in exported(api)] == ["no: recount without a club result", "counts"]
    pages.open(recount_page).press("Attach").press("Change the result to the recount's")
    [row] = exported(api, "word=horn")
    assert (row["Score 1"], row["Bingos 1"], row["Best word 1"], row["Ladder"]) == ("55", "0", "PASTE", "counts")


def test_an_imported_game_is_not_being_played_until_someone_goes_on_with_it(api, pages):
    upload(pages, ("a.gcg", GCG))
    assert rows_of(pages, "/") == rows_of(pages, "/watch") == []
    assert "New here?" not in pages.open("/").text
    [row] = exported(api, "unfinished=y")
    api.record(api.game(row["Game"]), Points(10))
    assert len(rows_of(pages, "/")) == len(rows_of(pages, "/watch")) == 1


def test_an_undated_game_has_no_date_until_it_is_given_one_to_count_on(app, api, pages):
    upload(pages, ("a.gcg", GCG))
    [row] = exported(api)
    api.record(api.game(row["Game"]), END)
    send_result(api, ("Cy", 400), ("Dee", 350), date="1999-01-01")
    assert (row["Date"], "No date" in rows_of(pages, "/games")[-1]) == ("", True)
    assert exported(api, f"first_day={today()}") == []
    assert len(exported(api, f"last_day={today()}")) == 1

    pages.open(f"/club/games/{row['Game']}")
    assert "Give the day on which it was played" in pages.press("Make it count").text
    assert "in the future" in pages.press("Make it count", date="2999-01-01").text
    assert "counts on the ladder" in pages.press("Make it count", date="2011-05-06").text
    pages.press("Change the day", date="2011-05-07")
    with app.app_context():
        assert set(standings(first_day="2011-05-07", last_day="2011-05-07")) == {"Ann Example", "Bob Sample"}
        recorded_games.mark_game(row["Game"], DIRECTOR, friendly=True)
    assert [(each["Date"], each["Ladder"]) for each in exported(api, "player=bob")] == [("2011-05-07", "friendly")]


def test_misscored_files_come_first_and_a_long_list_is_folded(pages):
    files = [(f"{number}.gcg", GCG + b"#note %d\n" % number) for number in range(12)]
    sound = [(name, data.replace(b"+36 45", b"+16 25")) for name, data in files]
    upload(pages, *sound, files[0])
    assert [each.get_text() for each in pages.html.select("main h2")][:2] == ["1 misscored game", "Scored correctly"]
    assert len(pages.html.select("main details:not([open]) li")) == 12


def test_an_upgrade_takes_away_the_day_that_an_undated_file_was_given(app, api, pages):
    upload(pages, ("a.gcg", GCG), ("b.gcg", GCG.replace(b"Example", b"Counted")))
    api.new_game()
    upgrade = import_module("scorekeeper.store.migrations.versions.0009_undated_games").upgrade
    counted = exported(api, "player=counted")[0]["Game"]
    with app.app_context(), writing() as connection, Operations.context(MigrationContext.configure(connection)):
        connection.execute(update(game_table).values(date="2026-03-04"))
        connection.execute(update(game_table).filter_by(id=counted).values(club_use="counts"))
        upgrade()
    dates = {row["Player 1"]: row["Date"] for row in exported(api)}
    assert dates == {"Ann": "2026-03-04", "Ann Counted": "2026-03-04", "Ann Example": ""}


def test_an_export_imports_into_an_empty_installation_to_the_same_ladder(app, api, new_home, open_app, database):
    varied_history(app)
    for form in ("csv", "xlsx"):
        saved, other = api.get(f"/games.{form}").data, Api(open_app(new_home(database)))

        def send(to, saved=saved, form=form):
            return to.post("/api/results/import", data={"file": (io.BytesIO(saved), f"Games.{form}")})

        for each in (app, other.app):
            with each.app_context():
                options.save_options(options.RatingOptions(CLUB_SYSTEMS["points"], handicaps=False))
        reply = send(other)
        assert reply.status_code == 201, reply.json
        assert other.get("/api/ladder").json == api.get("/api/ladder").json
        assert results_in(exported(other)) == results_in(exported(api))
        assert (send(other).status_code, send(api).status_code) == (200, 200)


def results_in(rows):
    """The export's cells for each game that has a result, but for those that say how it came in."""
    how = ("Status", "Rules", "Word list", "Event", "Game", "Source")
    kept = (row for row in rows if not row["Ladder"].startswith("no"))
    return [{name: cell for name, cell in row.items() if name not in how} for row in kept]


def test_the_latest_few_are_the_start_of_the_whole_history_however_games_and_results_mix(store):
    for day in ("01", "03", "03", "05", "07"):
        game_id = enter(start("Ann", "Ben"), Points(int(day)), END)
        with writing() as connection:
            connection.execute(update(game_table).filter_by(id=game_id).values(date=f"2026-01-{day}"))
    for day in ("01", "02", "03", "06"):
        hand_in(f"2026-01-{day}", Ann=400, Ben=int(day))
    whole = list(past_games.every_past_game(GameSearch()))
    assert len(whole) == 9
    for count in range(1, 11):
        assert past_games.recent_games(count) == whole[:count]
        assert past_games.find_past_games(GameSearch(), 2, skip=count) == whole[count : count + 2]


def test_an_export_says_how_far_it_is(store, api, monkeypatch):
    monkeypatch.setattr(past_games, "_BATCH", 1)
    for score in range(4):
        hand_in(Ann=400, Ben=score)
    shares = []
    with watched_by(shares.append):
        assert len(exported(api)) == 4
    assert shares == [0, 0.25, 0.5, 0.75]
