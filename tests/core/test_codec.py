"""The one codec: what it accepts, and how it words a refusal."""

from dataclasses import dataclass
from typing import Annotated, Literal

import pytest

from scorekeeper.core.codec import from_json, from_stored_json, optional, required, to_json
from scorekeeper.core.errors import MalformedError
from scorekeeper.core.fields import Day, Flag, Name, Note, Score, max_items


@dataclass(frozen=True)
class Player:
    name: Name
    present: Flag = True


@dataclass(frozen=True)
class Slip:
    players: Annotated[tuple[Player, ...], max_items(2)]
    scores: tuple[Score, Score] = (0, 0)
    kind: Literal["game", "bye", "forfeit"] = "game"
    day: Day | None = None
    note: Note = ""


ADA = {"players": [{"name": "Ada"}]}


def test_a_value_is_read_tidied_and_written_back():
    slip = from_json(Slip, {"players": [{"name": " Zoe\u0308  Moss"}], "day": "20260314", "note": "a\nb"}, "slip")
    assert slip == Slip((Player("Zoë Moss"),), day="2026-03-14", note="a\nb")
    assert to_json(slip)["players"] == [{"name": "Zoë Moss", "present": True}]


@pytest.mark.parametrize(
    ("value", "message"),
    [
        ([], "'slip' must be an object."),
        ({}, "'players' is missing."),
        ({"players": None}, "'players' is missing."),
        ({"players": "Ada"}, "'players' must be a list."),
        ({"players": [None]}, "'players' must be an object."),
        ({"players": [{"name": "A"}] * 3}, "'players' must be a list of at most 2."),
        ({"players": [{"name": 7}]}, "'name' must be text."),
        ({"players": [{"name": " "}]}, "'name' must be filled in."),
        ({"players": [{"name": "A" * 101}]}, "'name' must be at most 100 characters long."),
        ({"players": [{"name": "A\nB"}]}, "'name' must be plain text, without control characters."),
        ({"players": [{"name": "\ud800"}]}, "'name' must be plain text, without control characters."),
        ({"players": [{"name": "A", "present": 1}]}, "'present' must be true or false."),
        ({"players": [{"name": "A", "age": 1}]}, "'players' has no field 'age'."),
        (ADA | {"scores": ["1", 2]}, "'scores' must be a whole number."),
        (ADA | {"scores": [True, 2]}, "'scores' must be a whole number."),
        (ADA | {"scores": [1.0, 2]}, "'scores' must be a whole number."),
        (ADA | {"scores": [10**30, 2]}, "'scores' must be from -10,000 to 10,000."),
        (ADA | {"scores": [1]}, "'scores' must be a longer list."),
        (ADA | {"scores": [1, 2, 3]}, "'scores' must be a list of 2."),
        (ADA | {"kind": "draw"}, "'kind' must be one of game, bye, forfeit."),
        (ADA | {"day": "2026-02-30"}, "'day' must be a date such as 2026-03-14."),
    ],
)
def test_a_refusal_names_the_innermost_field_and_what_it_must_be(value, message):
    with pytest.raises(MalformedError) as refusal:
        from_json(Slip, value, "slip")
    assert (refusal.value.message, refusal.value.field) == (message, message.split("'")[1])


@pytest.mark.parametrize("value", [ADA | {"\ud800": 1}, ADA | {"kind": "\ud800"}, ADA | {1: 1}])
def test_a_broken_character_in_a_key_or_a_choice_is_refused_too(value):
    with pytest.raises(MalformedError):
        from_json(Slip, value, "slip")


def test_unknown_fields_can_be_ignored():
    assert from_json(Slip, ADA | {"age": 1}, "slip", ignore_unknown=True) == Slip((Player("Ada"),))


def test_stored_data_opens_whatever_its_limits():
    stored = {"players": [{"name": "A  B"}] * 3, "scores": [99_999, 0]}
    assert from_stored_json(Slip, stored, "slip") == Slip((Player("A  B"),) * 3, (99_999, 0))


def test_one_field_of_an_object_is_required_or_optional():
    assert (required({"points": 7}, "points", Score), optional({"points": None}, "points", Score)) == (7, None)
    with pytest.raises(MalformedError, match="'points' is missing"):
        required({}, "points", Score)
