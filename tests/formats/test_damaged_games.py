"""Whatever is done to a file, reading it gives a usable game or a `FileError`."""

import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.core.errors import FileError
from scorekeeper.formats.game_file import write_game_file
from scorekeeper.formats.games import read_game
from scorekeeper.formats.gcg.writing import gcg_losses, write_gcg
from scorekeeper.game import Correct, Game, RuleError
from scorekeeper.game.game import GameRecord
from scorekeeper.wording.game.narration import correction_notes, label, remarks
from scorekeeper.wording.game.results import explanation, headline
from tests.formats.gcg.samples import FARM, HORN, PLAYED_OUT, gcg, read
from tests.helpers.random_games import games

GCG = gcg(
    "#lexicon CSW21", HORN, "#note Zoë", ">Ann: A (challenge) +5", FARM, ">Ben: A -- -9", ">Ann: A -3", ">Ann: (Q) +20"
)
SAMPLES = [GCG, write_game_file(read_game(GCG).record)]
PIECES = st.binary(max_size=3) | st.sampled_from(
    [piece.encode() for piece in [*'>#:+-()[]?.*"\n\r 09AzßŉÉ', "", "null"]]
)
VALUES = st.sampled_from(
    [None, True, -1, 0, 1, 2, 99, 10**30, 0.5, "", "A", "a", "H8 A", "\0", "invalid", "undo", [], [0], {}]
)


def check(data):
    """If the file is taken, its game can be told in words, saved, and written as GCG or refused as a rule."""
    try:
        record = read_game(data).record
    except FileError as error:
        cause = error.cause
    else:
        game = record.game
        told = [
            headline(game),
            *explanation(game),
            *map(label, game.lines),
            *gcg_losses(record),
            *correction_notes(game),
        ]
        assert all(told + [remark for line in game.lines for remark in remarks(game.setup, line)])
        assert read_game(write_game_file(record)).record == record
        with suppress(RuleError):
            assert read_game(write_gcg(record)).scores == game.scores
        return
    assert cause.encode().splitlines() == [cause.encode()]


@pytest.mark.slow
@settings(max_examples=500)
@given(st.sampled_from(SAMPLES), st.lists(st.tuples(st.randoms(use_true_random=True), PIECES), min_size=1, max_size=3))
def test_damaged_bytes(data, changes):
    for random, piece in changes:
        start = random.randrange(len(data))
        data = data[:start] + piece + data[start + random.randint(0, 3) :]
    check(data)


def test_a_file_cut_short_anywhere():
    for end in range(len(GCG)):
        check(GCG[:end])


def places(value):
    keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    for key in keys:
        yield value, key
        if key not in ("letters", "rows"):
            yield from places(value[key])


@pytest.mark.slow
@settings(max_examples=200)
@given(games(), st.randoms(use_true_random=True), VALUES)
def test_any_value_in_any_place_of_a_game_file(game, random, value):
    whole = json.loads(write_game_file(GameRecord(game)))
    place, key = random.choice(list(places(whole)))
    place[key] = value
    check(json.dumps(whole).encode())


# Events that lay no tile, with what each adds to its player's score when the other has no rack penalty.
ODD_EVENTS = {
    "Q -": 0, "QV -QV": 0, "-7 +0": 0, "(challenge) +5": 5, "Q (time) -10": -10,
    "(EQ) +22": 22, "(A) +9": 2, "EQ (EQ) -11": -11, "A (A) +-1": -1,
}  # fmt: skip
ODD = st.tuples(st.integers(0, 14), st.integers(0, 1), st.sampled_from(list(ODD_EVENTS)))


@pytest.mark.slow
@settings(max_examples=200)
@given(st.lists(ODD | ODD.map(lambda odd: (14, *odd[1:])), max_size=6))
def test_no_order_of_events_is_refused_and_the_finals_are_the_sums_of_the_lines(odd_events):
    lines, expected = list(PLAYED_OUT), [810, 675]
    for place, player, event in sorted(odd_events, key=lambda odd: -odd[0]):
        lines.insert(place, f">{('Ann', 'Ben')[player]}: {event}")
        transferred = any(other != player and text.endswith(("-11", "-1")) for _, other, text in odd_events)
        expected[player] += ODD_EVENTS[event] // (2 if transferred and event.startswith(("(EQ)", "(A)")) else 1)
    imported = read(*lines, tiles="english")
    game = imported.record.game
    assert (imported.scores, sorted(game.scores)) == (tuple(expected), sorted(expected))
    assert Game.load(game.setup, game.journal.entries) == game
    assert game.enter(Correct(0, 0, ())).scores == game.scores, "a correction checks every later action again"
    assert read_game(write_gcg(imported.record)).scores == game.scores
