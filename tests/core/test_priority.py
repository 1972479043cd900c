"""Work stands aside for what is more urgent, but never for long, and never while it holds what others need."""

import math
import threading
from contextlib import nullcontext

import pytest

from scorekeeper.core import priority
from scorekeeper.core.priority import Priority, at_priority, let_others_run, without_pauses

TABLE, PAGE, HEAVY = Priority


@pytest.mark.parametrize(
    ("own", "other", "longest_pause", "holding", "stands_aside"),
    [
        (HEAVY, TABLE, 60, nullcontext, True),
        (HEAVY, PAGE, 60, nullcontext, True),
        (PAGE, TABLE, 60, nullcontext, True),
        (PAGE, PAGE, 60, nullcontext, False),
        (PAGE, HEAVY, 60, nullcontext, False),
        (TABLE, TABLE, 60, nullcontext, False),
        (None, TABLE, 60, nullcontext, False),
        (HEAVY, TABLE, 0.001, nullcontext, False),
        (HEAVY, TABLE, 60, without_pauses, False),
    ],
)
def test_who_stands_aside_for_whom(monkeypatch, own, other, longest_pause, holding, stands_aside):
    monkeypatch.setattr(priority, "_LONGEST_PAUSE_SECONDS", longest_pause)
    monkeypatch.setattr(priority, "_SLICE_SECONDS", 1e-9)
    monkeypatch.setattr(priority, "_REST_FACTOR", math.inf)
    other_began, went_on, done = threading.Event(), threading.Event(), []

    def other_work():
        with at_priority(other):
            other_began.set()
            went_on.wait(0.1 if stands_aside else 60)
            done.append("other")

    thread = threading.Thread(target=other_work)
    thread.start()
    other_began.wait(60)
    with nullcontext() if own is None else at_priority(own), holding():
        let_others_run()
        done.append("own")
    went_on.set()
    thread.join()
    assert done == (["other", "own"] if stands_aside else ["own", "other"])


def test_nobody_stands_aside_for_a_thread_that_is_only_waiting(monkeypatch):
    monkeypatch.setattr(priority, "_LONGEST_PAUSE_SECONDS", 60)
    monkeypatch.setattr(priority, "_REST_FACTOR", math.inf)

    def work():
        with at_priority(HEAVY):
            let_others_run()

    thread = threading.Thread(target=work)
    with at_priority(TABLE):
        with priority.without_needing_the_processor():
            thread.start()
            thread.join(30)
        assert (thread.is_alive(), priority.current_priority()) == (False, TABLE)
