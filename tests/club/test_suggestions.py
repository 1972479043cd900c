"""Suggested tables, and "Did you mean"."""

import random
from itertools import combinations, permutations

import pytest

from scorekeeper.club.people import NameMatcher, PlayerDirectory, Profile
from scorekeeper.club.seating import SeatingHistory, suggest_tables
from scorekeeper.core.ranking import TWELFTHS, WinLoss


def people(*names):
    return PlayerDirectory(Profile(name, name) for name in names).everyone


def crowd(count):
    return people(*(f"Player {number:02}" for number in range(count)))


def rated(everyone):
    """The first is the strongest."""
    history = SeatingHistory()
    for losses, person in enumerate(everyone):
        history.rate(person, WinLoss(len(everyone), (len(everyone) - losses) * TWELFTHS))
    return history


def spelled(tables):
    return ["".join(person.name for person in table) for table in tables]


def test_not_met_tonight_comes_before_not_met_lately_and_that_before_strength():
    a, b, c, d = everyone = people(*"ABCD")
    history = rated(everyone)
    assert spelled(suggest_tables(everyone, history)) == ["AB", "CD"]
    history.meet([a, b], nights_ago=6)
    history.meet([a, c], nights_ago=1)
    assert spelled(suggest_tables(everyone, history)) == ["AD", "BC"]
    history.meet([a, d])
    assert spelled(suggest_tables(everyone, history)) == ["AB", "CD"]
    history.meet([c, d])
    assert spelled(suggest_tables(everyone, history)) == ["AC", "BD"]


@pytest.mark.parametrize(
    ("count", "size", "sizes"),
    [
        (0, 2, []),
        (1, 2, []),
        (2, 4, [2]),
        (3, 2, [3]),
        (7, 2, [2, 2, 3]),
        (41, 2, [2] * 19 + [3]),
        (4, 3, [2, 2]),
        (8, 3, [2, 3, 3]),
        (5, 4, [2, 3]),
        (14, 4, [3, 3, 4, 4]),
    ],
)
def test_everyone_is_seated_once_and_nobody_gets_a_bye(count, size, sizes):
    everyone = crowd(count)
    tables = suggest_tables(everyone, rated(everyone), size)
    assert sorted(map(len, tables)) == sizes
    assert len({person for table in tables for person in table}) == sum(sizes)


@pytest.mark.parametrize(("count", "size"), [(13, 2), (14, 2), (15, 2), (12, 3)])
def test_nobody_meets_twice_in_three_games(count, size):
    everyone, history = crowd(count), SeatingHistory()
    for _ in range(3):
        tables = suggest_tables(everyone, history, size)
        assert tables == suggest_tables(everyone, history, size)
        assert not any(map(history.met_tonight, tables))
        for table in tables:
            history.meet(table)


@pytest.mark.parametrize("seed", range(12))
def test_seven_are_seated_with_as_few_repeats_as_can_be(seed):
    everyone = crowd(7)
    met, history = set(random.Random(seed).sample(list(combinations(range(7), 2)), 11)), rated(everyone)
    for pair in met:
        history.meet(everyone[each] for each in pair)

    def repeats(tables):
        return sum(pair in met for table in tables for pair in combinations(sorted(table), 2))

    fewest = min(repeats([order[:2], order[2:4], order[4:]]) for order in permutations(range(7)))
    assert repeats(map(everyone.index, table) for table in suggest_tables(everyone, history)) == fewest


CLUB = NameMatcher(people("Margaret Okafor", "Siobhán O'Neill", "Ann", "Tom Reilly", "Tom Wilson", "Mary", "Player 1"))


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Margret Okafor", ["Margaret Okafor"]),
        ("margaret", ["Margaret Okafor"]),
        ("M. Okafor", ["Margaret Okafor"]),
        ("Okafor, Margaret", ["Margaret Okafor"]),
        ("Siobhan ONeill", ["Siobhán O'Neill"]),
        ("Anne", ["Ann"]),
        ("Mray", ["Mary"]),
        ("Tom", ["Tom Reilly", "Tom Wilson"]),
        ("Tom W", ["Tom Wilson"]),
        ("Ada Wilson", []),
        ("Ben", []),
        ("Player 2", []),
        ("?!", []),
        ("", []),
    ],
)
def test_did_you_mean(typed, meant):
    assert [person.name for person in CLUB.near(typed)] == meant
