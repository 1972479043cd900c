"""A crowded server keeps to one core, and takes them all again when the hall has emptied."""

import os
import sys

import pytest

from scorekeeper.laptop.one_core import CROWD, CoreKeeper


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux lets Python choose a core")
def test_the_threads_keep_to_one_core_only_while_there_is_a_crowd():
    usual, keeper, seen = os.sched_getaffinity(0), CoreKeeper(), []
    for connections in (CROWD - 1, CROWD, CROWD - 1, 0):
        keeper.follow(connections)
        seen.append(len(os.sched_getaffinity(0)))
    assert seen == [len(usual), 1, 1, len(usual)]
