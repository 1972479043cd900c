"""Setting a game up: the options, the draw for who starts, and what cannot be played."""

import pytest

from scorekeeper.game import (
    MalformedError,
    RuleError,
)
from scorekeeper.game.equipment.catalogue import TILE_SETS
from scorekeeper.game.rules import CHOICES, OPTIONAL_NUMBERS, PRESETS, RANGES, SWITCHES, Rules
from scorekeeper.game.setup import check_list_language, check_playable, seat_that_starts, starting_with
from tests.helpers.games import record


def test_every_option_is_of_exactly_one_kind():
    assert sorted([*CHOICES, *SWITCHES, *RANGES]) == sorted(Rules().options)


@pytest.mark.parametrize("name", RANGES)
def test_a_number_option_takes_its_limits_and_nothing_beyond(name):
    low, high = RANGES[name]
    for value in (low, high):
        assert Rules().with_options({name: value}).options[name] == value
    for value in (low - 1, high + 1):
        with pytest.raises(RuleError) as refusal:
            Rules().with_options({name: value})
        assert (refusal.value.code, refusal.value.field) == ("bad-setup", name)


def test_only_an_optional_number_can_be_switched_off():
    assert "rack_size" not in OPTIONAL_NUMBERS
    assert PRESETS["naspa"].with_options({"clock_minutes": None}).clock_minutes is None
    with pytest.raises(MalformedError):
        Rules().with_options({"rack_size": None})


def test_rules_say_how_they_differ_from_others():
    assert PRESETS["wespa"].changes_from(PRESETS["naspa"]) == {"challenge": "per-word", "forfeit": "wespa"}


def test_rules_must_leave_tiles_for_two_racks():
    check_playable(Rules(rack_size=50))
    with pytest.raises(RuleError, match="100 tiles cannot fill two racks of 51"):
        check_playable(Rules(rack_size=51))


def test_a_word_list_must_be_in_the_language_of_the_tiles():
    check_list_language(TILE_SETS["english"], TILE_SETS["english-super"])
    with pytest.raises(MalformedError, match="That list is English and the tiles are French"):
        check_list_language(TILE_SETS["english"], TILE_SETS["french"])


@pytest.mark.parametrize(
    ("draws", "starter"), [(["M", "B", "T"], 1), (["A", "?"], 1), (["EZ", "EC", "TA"], 1), (["??", "?A"], 0)]
)
def test_the_draw_goes_to_a_blank_then_the_letter_nearest_a_and_only_ties_draw_again(draws, starter):
    assert seat_that_starts(record(seats=len(draws)).setup, draws) == starter


def test_the_draw_follows_the_sets_own_alphabet():
    setup = record(tiles="spanish").setup
    assert seat_that_starts(setup, ["D", "[CH]"]) == 1
    with pytest.raises(RuleError, match="no tile K"):
        seat_that_starts(setup, ["K", "A"])


def test_the_winner_of_the_draw_starts_and_the_order_round_the_table_is_kept():
    setup = record(seats=3).setup
    started = starting_with(setup, seat_that_starts(setup, ["m", "b", "t"]))
    assert [seat.name for seat in started.seats] == ["Ben", "Cy", "Ann"]


@pytest.mark.parametrize(
    ("draws", "message"),
    [(["E", "T", "E"], "Ann and Cy tie"), (["EA", "E", "T"], "Ann and Ben tie"), (["A", "", "B"], "Type the tile")],
)
def test_a_draw_that_is_not_decided_is_refused(draws, message):
    with pytest.raises(MalformedError, match=message) as refusal:
        seat_that_starts(record(seats=3).setup, draws)
    assert refusal.value.field == "starter"
