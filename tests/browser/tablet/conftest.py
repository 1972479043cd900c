"""The tablet edition, built as `make tablet` builds it, on a host of its own."""

import os
import shutil
from contextlib import suppress

import pytest
from playwright.sync_api import Error

from building.tablet.publishing import publish
from building.tablet.staging import stage
from tests.browser.tablet.device import Tablet
from tests.browser.tablet.hosting import Host
from tests.helpers.once import built_once


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """A folder with the staged files in `staged`, and the site in `site`."""
    if not shutil.which("npm"):
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("Building the tablet edition needs npm. Install Node.js.")

    def build(folder):
        stage(folder / "staged")
        publish(folder / "staged", folder / "site")

    return built_once(tmp_path_factory, "tablet-edition", build)


@pytest.fixture
def host(built):
    serving = Host(built / "site")
    yield serving
    serving.stop()


@pytest.fixture
def tablet(browser, host, tmp_path):
    """A tablet that has never seen the site. A script error, or a request to any other host, fails the test."""
    device = Tablet(browser.browser_type, tmp_path / "profile", host.address).switch_on()
    yield device
    with suppress(Error):  # pytest shows this if the test has failed.
        for frame in device.page.frames:
            print(frame.url, *frame.inner_text("body", timeout=5000).split())
    device.switch_off()
    shutil.rmtree(device.profile, ignore_errors=True)
    assert device.faults == []
