"""Importing and managing word lists in the pages, and the word judge."""

import errno
import io
import time
import zipfile

import pytest
from sqlalchemy import func, select

from scorekeeper.game import Challenge, Correct, Finish, Play, Undo
from scorekeeper.store.db.database import reading
from scorekeeper.store.schema.words import source, word
from scorekeeper.store.words import imports
from scorekeeper.store.words.lists import find_list
from scorekeeper.store.words.tidying import tidy_word_lists
from tests.helpers.games import FIVE_TURNS
from tests.helpers.paths import ROOT

HORN, FARM, *_ = FIVE_TURNS
SAMPLES = sorted(path for path in (ROOT / "tests/words/samples").iterdir() if path.suffix not in ("", ".md"))


def settled(pages):
    while pages.html.select_one("progress"):
        time.sleep(0.05)
        pages.open(pages.url)
    return pages


def upload(pages, content, file_name="words.txt", name="Club", **more):
    return settled(
        pages.open("/word-lists").press("Read the file", file=(io.BytesIO(content), file_name), name=name, **more)
    )


def save(pages, content, **more):
    return upload(pages, content, **more).press("Save as Club")


def good(api, *words, **more):
    return api.post("/api/judge", {"words": words, **more}).json["acceptable"]


def stored_words():
    with reading() as connection:
        return connection.scalar(select(func.count()).select_from(word).join(source).where(source.c.name == "Club"))


def test_the_about_page_shows_the_lists_notices_to_anyone(app):
    page = app.test_client().get("/about").text
    assert all(name in page for name in ("J Ross Beresford", "Kevin Atkinson", "Alan Beale", "not a tournament list"))


def test_every_sample_imports_as_the_same_list_or_is_refused_with_its_cause(pages, store):
    checksums = set()
    for path in SAMPLES:
        upload(pages, path.read_bytes(), path.name)
        if path.name.startswith("refuse-"):
            assert f"{path.name}" in pages.html.select_one("[role=alert]").get_text()
        else:
            assert "30 words" in pages.text, path.name
            pages.press("Save as Club")
            checksums.add(find_list("Club").checksum)
    assert (len(SAMPLES), len(checksums)) == (17, 1)


def test_nothing_is_offered_until_it_is_saved_and_a_discarded_list_leaves_nothing(pages, api, store):
    upload(pages, b"horn\nfarm\nit's\nhorn\n")
    assert all(said in pages.text for said in ("2 words", "FARM, HORN", "line 3: it's", "listed again"))
    assert api.post("/api/judge", {"words": ["HORN"], "word_list": "Club"}).status_code == 404
    pages.press("Discard")
    assert stored_words() == 0


def test_a_list_imported_again_serves_new_games_at_once_and_old_games_keep_theirs(pages, api):
    save(pages, "HORN\nFARM\n".encode("utf-16"))
    old = api.new_game(HORN, FARM, Challenge(0), word_list="Club")
    upload(pages, b"HORN\n").press("Save as Club", default="on")
    assert api.post("/api/judge", {"words": ["farm"]}).json == {"acceptable": False, "word_list": "Club"}
    assert api.new_game(HORN, FARM, Challenge(0))["scores"] == [14, 0]
    assert api.game(old)["scores"] == api.record(old, Undo(), Challenge(0))["scores"] == [14, 9]


def test_a_removed_list_is_kept_only_while_a_game_uses_it(pages, api, store):
    save(pages, b"HORN\nFARM\n")
    game = api.new_game(HORN, word_list="Club")
    save(pages, b"AT\nIT\nOX\n")
    pages.follow("Remove").press("Remove it")
    tidy_word_lists()
    assert stored_words() == 2
    assert api.record(game, Challenge(1))["scores"] == [14, 0]


def test_added_and_banned_words_hold_for_new_games_only_and_outlast_a_replacement(pages, api):
    save(pages, b"HORN\nFARM\n")
    old = api.new_game(HORN, word_list="Club")
    pages.open("/word-lists/own-words?name=Club").press("Save", added="app, éco", banned="horn")
    assert "3 words, English, 2 added, 1 banned" in pages.text
    save(pages, b"HORN\nOX\n")
    assert [good(api, each, word_list="Club") for each in ("APP", "ECO", "OX", "HORN")] == [True, True, True, False]
    assert api.record(old, Challenge(1))["scores"] == [14, 0]


def test_a_word_that_cannot_be_added_is_named_and_the_rest_is_kept(pages):
    pages.open("/word-lists").follow("Add or ban").press("Save", added="app r2d2")
    assert pages.status == 422
    assert "cannot spell 'r2d2'" in pages.text
    assert "app r2d2" in pages.text


def test_a_zip_of_several_lists_asks_which_and_names_can_be_left_out(pages):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("a.txt", "ox\n")
        archive.writestr("b.txt", "London\ncat\ndog\nfarm\nhorn\n")
    assert "5 words" in settled(upload(pages, packed.getvalue(), "two.zip").press("b.txt")).text
    assert "4 words" in settled(pages.press("Leave them out")).text


def test_a_spanish_list_judges_tiles_of_two_letters(pages, api):
    save(pages, "chorro\nniño\n".encode(), tiles="spanish")
    game = api.new_game(Play("8G", "[CH]O[RR]O"), Challenge(1), word_list="Club", options={"tiles": "spanish"})
    assert game["scores"] == [30, 0]
    assert [good(api, each, word_list="Club") for each in ("chorro", "NIÑO", "nino")] == [True, True, False]


def test_definitions_show_once_a_play_has_been_ruled_on(pages, api):
    save(pages, b"HORN\ta hard growth on a head\nFARM\tland that is worked\n")
    game = api.new_game(HORN, word_list="Club")

    def page():
        return pages.open(f"/games/{game['id']}").text

    assert "hard growth" not in page()
    game = api.record(game, Challenge(1), FARM)
    assert ("hard growth" in page(), "land that" in page()) == (True, False)
    api.record(game, Finish(confirmed=True))
    assert "land that" in page()


def test_correcting_a_challenged_word_does_not_make_a_dictionary_of_its_definition(pages, api):
    save(pages, b"HORN\ta hard growth on a head\nCORN\ta kind of grain\nFARM\tland that is worked\n")
    game = api.new_game(HORN, Challenge(1), Correct(0, 1, (Play("8F", "CORN"),)), FARM, Challenge(1), word_list="Club")
    page = pages.open(f"/games/{game['id']}").text
    assert ("of grain" in page, "land that" in page) == (False, True)


def test_the_station_gives_one_verdict_and_logs_it(pages, api):
    pages.open("/judge").press("The opponent presses here to judge", words="horn, hron")
    assert pages.text == "Not acceptable HORN · HRON Word list: built-in Next challenge"
    assert good(api.link("judge", label="Corner"), "horn", "qi")
    log = pages.open("/judge/log").text
    assert "HORN HRON Not acceptable" in log
    assert "HORN QI Acceptable built-in Corner" in log


def test_a_page_checks_words(pages):
    assert "Acceptable: CAFÉ" in pages.open("/words").press("Check", words="café").text


@pytest.mark.slow
@pytest.mark.parametrize("words", [[], [""], [7], "HORN", ["A"] * 51, None])
def test_the_judge_refuses_what_is_no_list_of_words(api, words):
    assert api.post("/api/judge", {"words": words}).status_code == 400


def test_a_doubtful_column_draws_a_question_that_keeps_the_chosen_file_of_a_zip(pages, api):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("a.csv", "ox\n")
        archive.writestr("b.csv", "boom,baum\nfiets,fahrrad\nhuis,haus\n")
    settled(upload(pages, packed.getvalue(), "two.zip").press("b.csv"))
    assert "Several columns could hold the words" in pages.text
    settled(pages.press("Column 2: baum, fahrrad, haus")).press("Save as Club")
    assert [good(api, each, word_list="Club") for each in ("HAUS", "HUIS")] == [True, False]


def test_a_mostly_unreadable_list_is_refused_and_its_name_and_language_are_kept(pages, store):
    upload(pages, "horn\nслово\nдом\nкот\nмир\nлес\n".encode(), tiles="spanish")
    assert "Nothing was imported" in pages.text
    assert stored_words() == 0
    pages.follow("Choose another file")
    form = pages.html.select_one("#import")
    assert [form.select_one(each)["value"] for each in ("[name=name]", "[name=tiles] [selected]")] == [
        "Club",
        "spanish",
    ]


def test_a_full_disk_during_an_import_is_reported_on_its_page(pages, monkeypatch):
    def fail(*_, **options):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(imports, "read_list", fail)
    upload(pages, b"horn\n")
    assert "The list could not be stored" in pages.text
    assert "No space left on device" in pages.text
