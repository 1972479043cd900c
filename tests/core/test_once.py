"""What many ask for at once is made once."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from scorekeeper.core.once import OncePerVersion, forget_everything


def test_a_crowd_waits_for_the_first_who_asked():
    cache, all_here, made = OncePerVersion(room=5), threading.Barrier(20), []

    def make():
        made.append(1)
        threading.Event().wait(0.05)
        return object()

    def ask(_):
        all_here.wait(60)
        return cache.get("page", 1, make)

    with ThreadPoolExecutor(20) as pool:
        assert len(set(pool.map(ask, range(20)))) == len(made) == 1


def test_a_new_version_takes_the_place_of_the_old():
    cache = OncePerVersion(room=5)
    asked = [(1, "first"), (1, "unused"), (2, "second"), (1, "first again")]
    got = [cache.get("page", version, lambda value=value: value) for version, value in asked]
    assert got == ["first", "first", "second", "first again"]


def test_what_was_asked_for_longest_ago_makes_room():
    cache = OncePerVersion(room=10, size_of=len)
    for key in ("a", "b", "a", "c"):
        cache.get(key, 1, lambda: "four")
    assert [cache.get(key, 1, lambda: "") for key in "acb"] == ["four", "four", ""]


def test_a_failure_is_not_kept_and_takes_no_room():
    cache = OncePerVersion(room=2)
    cache.keep("good", 1, "kept")
    for key in range(10):
        with pytest.raises(ZeroDivisionError):
            cache.get(key, 1, lambda: 1 / 0)
    assert [cache.get(key, 1, lambda: "made") for key in (9, "good")] == ["made", "kept"]


def test_everything_can_be_forgotten():
    cache = OncePerVersion(room=2)
    cache.keep("event", 1, "damaged")
    forget_everything()
    assert cache.get("event", 1, lambda: "restored") == "restored"
