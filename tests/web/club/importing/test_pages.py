import os
import time
from dataclasses import replace

import pytest

from scorekeeper.store.club import members, players, result_rows
from scorekeeper.store.club.imports import drafts, last_read, planning
from scorekeeper.store.club.imports.draft_files import draft_path
from scorekeeper.store.db.database import data_folder, reading, today
from scorekeeper.store.opening import close_store, open_store
from tests.helpers.result_files import HEADINGS, as_upload, send_results, workbook

FILE = HEADINGS + "2024-03-05,Margaret Okafor,412,Ben,377\n2024-03-12,Ben,405,Margaret Okafor,399\n"
AGAIN = "Read it again with my changes"


@pytest.fixture(autouse=True)
def _work_is_done_before_the_reply(app, store):
    app.extensions["edition"] = replace(app.extensions["edition"], run_long_work=lambda work: work())


def upload(pages, data):
    return pages.open("/club/imports").press("Look at the file", file=as_upload(data))


def results():
    with reading() as connection:
        return result_rows.read_results(connection)


def kept_uploads():
    return list(data_folder().glob("uploads/*.upload"))


def test_nothing_is_saved_until_the_preview_is_accepted(pages):
    upload(pages, FILE + "2024-03-12,Cy,50,Bye,0")
    for words in ("2 new results", "5 March 2024 Margaret Okafor 412, Ben 377", "2 new people", "Byes: 1", "Line 4:"):
        assert words in pages.text
    assert (results(), players.get_directory().everyone) == ([], [])
    sent = pages.filled("Import 2 results")
    assert "Imported 2 results from results.csv, with 2 new people. Left out 1 row." in pages.send(*sent).text
    assert "Imported 2 results" in pages.send(*sent).text
    assert (len(results()), kept_uploads()) == (2, [])
    assert "nothing new, and 2 results that the club has already" in upload(pages, FILE).text


def test_an_imported_result_has_an_ordinary_page(pages, api):
    send_results(api, FILE)
    assert "Imported by" in pages.open("/games").follow("Margaret Okafor").text
    assert pages.status == 200


def test_changed_columns_are_shown_before_they_are_saved(pages):
    upload(pages, "Date,Player,Score,Opponent,Score,Adjusted\n2024-03-05,Ann,412,Ben,377,380")
    menus = [menu["name"] for menu in pages.html.select(".file-columns select")]
    assert "Two columns are both “Score 2”." in pages.press(AGAIN, **{menus[5]: "score2"}).text
    pages.press(AGAIN, **{menus[4]: ""}).press("Import 1 result", **{menus[4]: "handicap2"})
    assert ("Ann 412, Ben 380" in pages.text, results()) == (True, [])
    pages.press("Import 1 result")
    assert [(each.score, each.handicap) for each in results()[0].scores] == [(412, 0), (380, 377)]


def test_a_sheet_can_be_passed_over(pages):
    upload(pages, workbook({"Club": FILE, "Away": "Date,Home,Away,Score\n2024-03-05,Cy,Di,400-300"}))
    box = pages.html.select("[name^=skip-]")[1]["name"]
    assert "Away: 1 row, passed over" in pages.press(AGAIN, **{box: "on"}).text
    assert "2 new results" in pages.text


def test_the_order_of_dates_is_asked_first(pages):
    assert "Which day is 01/02/2024, on line 2?" in upload(pages, HEADINGS + "01/02/2024,Ann,412,Ben,377").text
    assert not pages.html.select("[name=save]")
    pages.press("Continue", dates="mdy").press("Import 1 result")
    assert results()[0].date == "2024-01-02"


def test_doubtful_rows_are_left_out_only_knowingly(pages):
    assert "Line 4: Di has no score." in upload(pages, FILE + "2024-03-12,Cy,400,Di,").text
    assert "Nothing was imported yet" in pages.press("Import 2 results").text
    assert results() == []
    pages.press("Import 2 results", leave_out="on")
    assert len(results()) == 2


def test_a_misspelling_is_merged_so_that_it_is_remembered_and_can_be_parted(pages, api):
    members.add_members(["Łukasz Nowak"])
    misspelt = FILE + "2024-03-19,Margret Okafor,350,Lukasz Nowak,340\n"
    answers = {"same-Margret Okafor": "Margaret Okafor", "same-Lukasz Nowak": "Łukasz Nowak"}
    assert "2 new people" in upload(pages, misspelt).press(AGAIN, **answers).text
    pages.press("Import 3 results")
    directory = players.get_directory()
    assert [person.name for person in directory.everyone] == ["Ben", "Margaret Okafor", "Łukasz Nowak"]
    assert send_results(api, misspelt + "2024-03-26,Margret Okafor,1,Ben,2").json["new_players"] == []
    parted = members.take_merge_back(directory.find("Margaret Okafor").merged[0].id)
    assert results()[2].scores[0].player == parted.id


def test_two_who_played_each_other_are_not_offered_as_one(pages):
    assert "nearly match" not in upload(pages, HEADINGS + "2024-03-05,Joan Lee,412,John Lee,377").text


def test_everyone_may_be_a_guest(pages):
    upload(pages, HEADINGS + f"{today()},Ann,412,Ben,377").press("Import 1 result", members="nobody")
    assert {person.status for person in players.get_directory().everyone} == {"guest"}


def test_a_previewed_file_is_saved_without_a_second_reading_unless_who_is_who_has_changed(pages, monkeypatch):
    readings = []
    read = planning.read_results_file

    def counted_read(*given, **more):
        readings.append(given)
        return read(*given, **more)

    monkeypatch.setattr(planning, "read_results_file", counted_read)
    for number, meanwhile in enumerate(([], ["Someone New"])):
        readings.clear()
        upload(pages, f"{HEADINGS}2024-03-05,Ann,41{number},Ben,377")
        members.add_members(meanwhile)
        assert "Imported 1 result" in pages.press("Import 1 result").text
        assert len(readings) == 1 + len(meanwhile)


def test_a_preview_left_unanswered_frees_its_memory_and_can_still_be_saved(pages, api, monkeypatch):
    upload(pages, FILE)
    api.get("/api/health")
    assert last_read._kept
    monkeypatch.setattr(last_read, "KEPT_SECONDS", 0)
    api.get("/api/health")
    assert not last_read._kept
    assert "Imported 2 results" in pages.press("Import 2 results").text


def test_an_import_is_taken_back_after_a_confirmation(pages, api):
    send_results(api, FILE)
    assert "removes the 2 results that results.csv brought" in pages.open("/club/imports").follow("Take back").text
    assert "Took back 2 results, and removed 2 people." in pages.press("Take it back").text
    assert results() == []


def test_no_upload_is_left_by_a_refusal_a_discard_or_a_restart(pages, app):
    assert "results.csv: This is an old Excel file" in upload(pages, b"\xd0\xcf\x11\xe0").text
    upload(pages, FILE).press("Discard")
    assert kept_uploads() == []
    address = upload(pages, FILE).url
    close_store(app)
    open_store(app)
    assert list(data_folder().glob("uploads/*")) == []
    assert "That file is no longer here." in pages.open(address).text


def test_progress_is_shown_until_the_work_has_been_silent_too_long(pages):
    draft = drafts.begin_draft("old.csv", FILE.encode())
    drafts.update_draft(replace(draft, progress=0.4))
    assert "Reading old.csv: 40%" in pages.open(f"/club/imports/files/{draft.id}").text
    os.utime(draft_path(draft.id, ".json"), (time.time() - 600,) * 2)
    assert "stopped before it was done" in pages.open(pages.url).text
    assert kept_uploads() == []
