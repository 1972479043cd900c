"""On macOS the application hands over to a copy of itself, so that the next double-click starts it again."""

import os
import subprocess
import sys
from types import SimpleNamespace

import pytest

from building.desktop import start


@pytest.fixture
def started(monkeypatch):
    """Says whether a start with these circumstances would hand over."""

    def hands_over(*arguments, platform="darwin", parent=1):
        argv = ["Scorekeeper", *arguments]
        monkeypatch.setattr(start, "sys", SimpleNamespace(platform=platform, argv=argv, executable=sys.executable))
        monkeypatch.setattr(os, "getppid", lambda: parent)
        return start.is_opened_by_the_finder()

    return hands_over


def test_only_a_double_click_on_a_mac_hands_over(started):
    assert (started(), started("-psn_0_12345")) == (True, True)
    assert (started("verify"), started(parent=4321), started(platform="linux")) == (False, False, False)


def test_the_copy_has_a_session_of_its_own_and_does_not_hand_over_again(started, monkeypatch):
    asked = {}
    monkeypatch.setattr(subprocess, "Popen", lambda command, **options: asked.update(options, command=command))
    start.start_a_copy()
    assert (asked["command"], asked["start_new_session"]) == ([sys.executable], True)
    monkeypatch.setattr(os, "environ", asked["env"])
    assert not started()
