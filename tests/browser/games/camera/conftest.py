"""A reader that sees what a test tells it to."""

import pytest

from tests.helpers.seen_boards import StandInReader


@pytest.fixture
def reader(monkeypatch):
    stand_in = StandInReader()
    monkeypatch.setattr("scorekeeper.web.games.camera.looking_at_upload", stand_in)
    return stand_in
