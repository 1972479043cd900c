"""A program waits for a long download. A browser is shown its progress, and then the file."""

import threading
from dataclasses import dataclass, field

import pytest

from scorekeeper.core.errors import RuleError
from scorekeeper.core.progress import report_progress
from scorekeeper.web.common import edition, long_downloads
from scorekeeper.web.common.access import allow, current_link
from scorekeeper.web.common.long_downloads import MAX_KEPT, long_download
from scorekeeper.web.common.replies import download
from tests.helpers.clients import Pages
from tests.helpers.storage import eventually

pytestmark = pytest.mark.slow


@dataclass
class SlowFile:
    may_finish: threading.Event = field(default_factory=threading.Event)
    times_made: int = 0


@pytest.fixture
def slow(app, monkeypatch):
    """Adds the route /slow.pdf, or with another suffix, which stops at 40% until it `may_finish`."""
    monkeypatch.setattr(edition, "_WAIT_SECONDS", 0.01)
    file = SlowFile()

    @app.get("/slow.<suffix>")
    @allow("viewer")
    @long_download
    def slow_file(suffix):
        file.times_made += 1
        report_progress(0.4)
        file.may_finish.wait(60)
        if suffix == "bad":
            raise RuleError("no-games", "There is nothing to print.")
        return download(f"for the {current_link().role}".encode(), "Round 9", f".{suffix}")

    yield file
    file.may_finish.set()


def browser(app, *key):
    pages = Pages(app, *key)
    pages.client.environ_base["HTTP_ACCEPT"] = "text/html,*/*;q=0.8"
    return pages


def wait_for(pages, is_there):
    """Reload the page, as it does by itself, until it is as wanted."""
    eventually(lambda: is_there(pages.open(pages.url)))
    return pages


def test_a_pdf_shows_its_progress_and_then_itself(app, api, slow):
    pages = browser(app, api.link("viewer").key).open("/slow.pdf")
    wait_for(pages, lambda shown: "Working on it: 40%" in shown.text)
    assert pages.html.select_one("meta[http-equiv=refresh]")["content"] == "1"
    slow.may_finish.set()
    assert wait_for(pages, lambda shown: shown.reply.mimetype == "application/pdf").reply.data == b"for the viewer"


def test_a_file_to_save_leaves_a_page_that_says_so_and_can_give_it_again(app, slow):
    pages = browser(app).open("/slow.csv")
    slow.may_finish.set()
    wait_for(pages, lambda shown: "Your file is ready" in shown.text)
    address = pages.html.select_one("meta[http-equiv=refresh]")["content"].removeprefix("0; url=")
    assert (pages.open(address).reply.data, slow.times_made) == (b"for the director", 1)
    pages.open(address)
    eventually(lambda: slow.times_made == 2)


def test_a_second_tap_joins_the_first_and_another_file_waits_its_turn(app, slow):
    pages = browser(app)
    first, second = (pages.open("/slow.pdf").url for _ in range(2))
    eventually(lambda: slow.times_made)
    assert "Waiting for another file" in pages.open("/slow.csv").text
    assert (first, slow.times_made) == (second, 1)


def test_a_refusal_is_shown_in_place_of_the_file(app, slow):
    pages = browser(app).open("/slow.bad")
    slow.may_finish.set()
    assert "There is nothing to print." in wait_for(pages, lambda shown: shown.status == 422).text


def test_only_the_device_that_asked_can_fetch_it(app, api, slow):
    address = browser(app).open("/slow.pdf").url
    other = browser(app, api.link("viewer").key)
    assert [other.open(path).status for path in (address, f"{address}/file")] == [404, 404]


def test_a_program_and_a_server_of_several_workers_just_wait(app, api, slow):
    threading.Timer(0.1, slow.may_finish.set).start()
    assert api.get("/slow.pdf", Accept="text/html").data == b"for the director"
    slow.may_finish.clear()
    threading.Timer(0.1, slow.may_finish.set).start()
    reply = browser(app).client.get("/slow.pdf", environ_overrides={"wsgi.multiprocess": True})
    assert reply.data == b"for the director"


def test_files_that_nobody_fetches_do_not_pile_up(app, slow):
    pages = browser(app)
    slow.may_finish.set()
    for number in range(2 * MAX_KEPT):
        pages.client.get(f"/slow.csv?number={number}")
        eventually(lambda: all(each.finished_at for each in long_downloads._downloads.values()))
    assert len(long_downloads._downloads) == MAX_KEPT + 1


def test_after_a_double_click_the_file_is_not_spent_on_the_request_that_was_given_up(app, slow, monkeypatch):
    monkeypatch.setattr(edition, "_WAIT_SECONDS", 60)
    pages = browser(app)
    first_click = threading.Thread(target=pages.client.get, args=["/slow.pdf"])
    first_click.start()
    eventually(lambda: slow.times_made)
    pages.open("/slow.pdf")
    slow.may_finish.set()
    first_click.join()
    assert (pages.open(pages.url).reply.data, slow.times_made) == (b"for the director", 1)
