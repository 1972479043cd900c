"""Chromium on a real server, under a name that is not loopback, so that the origin is as insecure as a club's."""

import os
import threading

import pytest
from playwright.sync_api import sync_playwright
from waitress.server import create_server

from tests.browser.driving import HOST, LANDSCAPE, Table, find_chromium, launch
from tests.browser.measuring import describe_screen
from tests.helpers.clients import KEY


@pytest.fixture
def open_windows():
    """The pages that a test has opened, in either browser."""
    return []


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    """Add to the report of a failed test what each of its pages showed."""
    report = yield
    if report.failed and report.when == "call":
        for number, window in enumerate(item.funcargs.get("open_windows", []), start=1):
            try:
                shown = describe_screen(window.evaluate)
            except Exception as error:  # A browser that has crashed must not hide the test's own failure.
                shown = f"The page could not be read: {error}"
            report.sections.append((f"Screen {number}", shown))
    return report


@pytest.fixture(scope="session")
def browser():
    if not find_chromium():
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("Chromium is not on PATH. Install it: `sudo apt install chromium`, or from chromium.org.")
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def site(app):
    """The address of the app, served by waitress."""
    sockets = {}
    server = create_server(app, map=sockets, host="127.0.0.1", port=0, threads=4)
    thread = threading.Thread(target=server.run, daemon=True)
    thread.start()
    yield f"http://{HOST}:{server.effective_port}"
    server.task_dispatcher.shutdown()
    server.trigger.pull_trigger(lambda: server.asyncore.close_all(sockets))
    thread.join()


@pytest.fixture
def device(browser, site, open_windows):
    """Opens a page on a new tablet. A script error, or a request to any other host, fails the test."""
    contexts, faults = [], []

    def open_page(path="/", *, key=KEY, size=LANDSCAPE, **options):
        viewport = {"width": size[0], "height": size[1]}
        context = browser.new_context(base_url=site, viewport=viewport, has_touch=True, **options)
        context.set_default_timeout(20_000)
        contexts.append(context)
        page = context.new_page()
        open_windows.append(page)
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page.on("request", lambda sent: sent.url.startswith((site, "data:")) or faults.append(sent.url))
        page.goto(path + (f"{'&' if '?' in path else '?'}key={key}" if key else ""))
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def table_at(api, device):
    """Opens the scoring screen of a new game that has had these actions. Its `game()` is the game as stored."""

    def open_table(*actions, **set_up):
        options = set_up.pop("device", {})
        game = api.new_game(*actions, **set_up)
        table = Table(device(f"/games/{game['id']}", **options))
        # The board takes its size in the first frame, which can come after the page has loaded.
        table.page.wait_for_selector(".board[style]", state="attached")
        table.game = lambda: api.game(game)
        return table

    return open_table
