"""Groups are seated apart, and nobody waits for ever. A capital letter is a person, whose group the test gives."""

import pytest

from scorekeeper.club.group_seating import suggest_in_groups
from scorekeeper.club.night import Night, Sitting
from scorekeeper.club.people import PlayerDirectory, Profile
from scorekeeper.club.seating import SeatingHistory, suggest_tables


def night_of(groups, playing="", leaving="", resting=""):
    directory = PlayerDirectory(Profile(name, name, group_name=group) for group in groups for name in groups[group])
    away = dict.fromkeys(leaving, "leaving") | dict.fromkeys(resting, "resting")
    presence = {person: away.get(person.name, "here") for person in directory.everyone}
    tables = (Sitting("1", 1, tuple(directory[name] for name in playing)),) if playing else ()
    return Night("2026-03-04", False, presence, tables, directory)


def spelled(people):
    return "".join(sorted(person.name for person in people))


@pytest.mark.parametrize(
    ("night", "tables_with_visitors"),
    [
        (night_of({"Open": "ACE", "Juniors": "BD"}), {"ACE": "", "BD": ""}),
        (night_of({"": "AC", "Juniors": "BD"}), {"AC": "", "BD": ""}),
        (night_of({"Open": "AB", "": "G"}), {"ABG": "G"}),
        (night_of({"Open": "A", "Juniors": "J"}), {"AJ": "A"}),
        (night_of({"Open": "ABC", "Juniors": "JKL"}, playing="AB"), {"JKL": ""}),
        (night_of({"Open": "ABC", "Juniors": "JK"}, playing="AB", leaving="AB"), {"CJK": "C"}),
        (night_of({"Open": "AB", "Juniors": "JK"}, resting="K"), {"ABJ": "J"}),
        (night_of({"Open": "ABC", "": "G"}, playing="AB"), {"CG": "G"}),
        (night_of({"Open": "AB", "": "G"}, playing="AB"), {}),
    ],
)
def test_only_someone_with_nobody_to_wait_for_sits_with_another_group(night, tables_with_visitors):
    suggested = suggest_in_groups(night, SeatingHistory())
    assert {spelled(table.people): spelled(table.visitors) for table in suggested} == tables_with_visitors


@pytest.mark.parametrize("ratings", [(250, 120, 123, 121, 124, 50), (2000, 1200, 1230, 1210, 1240, 500)])
def test_neighbours_in_rating_meet_on_either_scale_and_still_not_twice(ratings):
    people, history = night_of({"": "ABCDEF"}).free, SeatingHistory()
    history.use_ratings(dict(zip(people, ratings, strict=True)))
    tables = suggest_tables(people, history)
    assert list(map(spelled, tables)) == ["AE", "CD", "BF"]
    history.meet(tables[0], nights_ago=6)
    assert "AE" not in map(spelled, suggest_tables(people, history))
