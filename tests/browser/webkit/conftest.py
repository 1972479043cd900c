"""WebKit, the engine of every iPad and iPhone, on the same kind of server as the Chromium tests use."""

import os

import pytest

from tests.browser.webkit.running import find_browser, running_webkit
from tests.browser.webkit.script_errors import take_script_errors, watching_for_errors
from tests.helpers.clients import KEY


@pytest.fixture
def webkit(app, site, tmp_path, open_windows):
    """A new browser's window, signed in as the director. A script error fails the test."""
    if not find_browser():
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("WebKit's driver is not installed. Install it: `sudo apt install webkit2gtk-driver xvfb`.")
    app.wsgi_app = watching_for_errors(app.wsgi_app)
    with running_webkit(site, tmp_path / "webkit") as window:
        open_windows.append(window)
        window.open(f"/?key={KEY}")
        yield window
        assert take_script_errors(window) == []
