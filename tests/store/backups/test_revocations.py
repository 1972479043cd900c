"""A restore lets nobody in again who is known to have been shut out, and says when that cannot be known."""

import io

import pytest

from scorekeeper.store.access.short_codes import code_for, redeem
from scorekeeper.store.db.folder import DATABASE_FILE, KEY_FILE, read_key_file
from scorekeeper.store.opening import close_store
from tests.helpers.clients import Api, Pages
from tests.helpers.storage import as_another_installation, backup_of, run, sql, with_few_words

KEPT = "Kept 1 link revoked that the backup had in use: Lost tablet (scorer)."
KEY_KEPT = "The director's key in the backup has been replaced since, and stays replaced."
NOT_KNOWN = "cannot know what was revoked after the backup was made"


@pytest.fixture
def links(app, api, tmp_path):
    """A backup in which two links work, and those links. The first has been revoked since."""
    lost, good = api.link("scorer", label="Lost tablet"), api.link("viewer")
    (tmp_path / "out").write_bytes(backup_of(with_few_words(app)))
    api.post(f"/api/links/{lost.link_id}/revoke")
    return lost, good


def opens(app, *keys):
    return [Api(app, key).get("/").status_code != 401 for key in keys]


def upload(pages, backup):
    return pages.open("/backups/restore").press("Restore", file=(io.BytesIO(backup), "my.skbackup"))


def test_on_the_page_a_link_and_its_short_code_stay_revoked(app, api, pages):
    lost, good = api.link("scorer", label="Lost tablet"), api.link("viewer")
    with app.app_context():
        code = code_for(lost.link_id).code
    tablet, backup = Pages(app, lost.key), backup_of(with_few_words(app))
    sql(app, f"UPDATE link SET revoked_at = '2026' WHERE id = '{lost.link_id}'")  # As an earlier release did it.
    said = upload(pages, backup).text
    assert (KEPT in said, NOT_KNOWN in said) == (True, False)
    assert (opens(app, lost.key, good.key), tablet.open("/").status) == ([False, True], 401)
    with app.app_context():
        assert redeem(code, "the tablet") is None


@pytest.mark.parametrize("is_damaged", [False, True])
def test_by_the_command_a_link_stays_revoked_even_over_a_damaged_database(
    app, home, links, open_app, tmp_path, is_damaged
):
    if is_damaged and home.url:
        sql(app, "DROP TABLE link CASCADE")
    close_store(app)
    if is_damaged and not home.url:
        (home.folder / DATABASE_FILE).write_bytes(b"garbage" * 999)
    said = run(home, "restore", tmp_path / "out").stdout
    assert (KEPT in said, NOT_KNOWN in said) == (True, False)
    assert opens(open_app(home), *(link.key for link in links)) == [False, True]


def test_a_link_stays_revoked_though_other_data_was_restored_in_between(
    app, pages, links, new_home, open_app, tmp_path
):
    other = as_another_installation(with_few_words(open_app(new_home("sqlite"))))
    assert NOT_KNOWN in upload(pages, backup_of(other)).text
    assert KEPT in upload(pages, (tmp_path / "out").read_bytes()).text
    assert opens(app, *(link.key for link in links)) == [False, True]


def test_another_computer_says_that_it_cannot_know(links, new_home, database, open_app, tmp_path):
    there = new_home(database, started=False)
    assert NOT_KNOWN in run(there, "restore", tmp_path / "out").stdout
    assert opens(open_app(there), *(link.key for link in links)) == [True, True]


@pytest.mark.parametrize("since", ["a start", "no start", "an earlier release"])
def test_the_directors_replaced_key_stays_replaced(home, open_app, tmp_path, monkeypatch, since):
    monkeypatch.delenv("SCOREKEEPER_KEY")
    app = with_few_words(open_app(home))
    leaked = app.config["DIRECTOR_KEY"]
    (tmp_path / "out").write_bytes(backup_of(app))
    close_store(app)
    (home.folder / KEY_FILE).unlink()
    if since == "a start":
        close_store(open_app(home))
    elif since == "an earlier release":
        (home.folder / "backups" / "key.txt").unlink()
        (home.folder / KEY_FILE).write_text("another")
    before = read_key_file(home.folder)

    said = run(home, "restore", tmp_path / "out").stdout
    key = read_key_file(home.folder)
    assert KEY_KEPT in said
    assert key == before if before else key in said
    assert opens(open_app(home), leaked, key) == [False, True]
