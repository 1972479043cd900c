"""The tablet edition's Python, under ordinary Python. tests/browser/tablet has it in a browser."""

import pytest

from scorekeeper.tablet.device import Device


@pytest.fixture
def device(new_home):
    opened = Device(str(new_home("sqlite").folder))
    assert opened.open() == ""
    yield opened
    opened.close()


@pytest.fixture
def app(device):
    return device.app
