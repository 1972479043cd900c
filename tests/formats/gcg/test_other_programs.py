"""The warnings about Quackle, Macondo and Woogles, and the form of a file that is made for Quackle."""

import pytest
from hypothesis import given, settings

from scorekeeper.formats.games import read_game
from scorekeeper.formats.gcg.other_programs import gcg_warnings
from scorekeeper.formats.gcg.parsing import parse_gcg
from scorekeeper.formats.gcg.writing import write_gcg
from scorekeeper.game import Adjust, Challenge, Exchange, Finish, Overtime, Pass, Play
from scorekeeper.game.equipment.catalogue import TILE_SETS
from scorekeeper.game.game import GameRecord
from tests.formats.gcg.other_readers import racks_refused
from tests.formats.gcg.samples import EE, NE, OUT, endgame, events, read, text
from tests.helpers.games import FIVE_TURNS, record
from tests.helpers.random_games import games

HORN, FARM, *_ = FIVE_TURNS
RACKS = Finish(("AEIOUQZ", "DDGLNST"), confirmed=True)
PHONY = Challenge(by=0, ruling="invalid")


def for_quackle(game):
    return write_gcg(GameRecord(game), for_quackle=True).decode()


def quackle_events(game):
    return [line for line in for_quackle(game).split("\n") if line.startswith(">")]


def test_deduct_and_transfer_is_warned_of_and_the_form_for_quackle_doubles_it():
    game = endgame(NE, EE, OUT, Finish(("Q", "")))
    assert events(game)[-2:] == [">Ben: (Q) +10 639", ">Ann: Q (Q) -10 804"]
    assert quackle_events(game) == [*events(game)[:-2], ">Ben: (Q) +20 649"]
    assert "#note The ending is doubled here. As it was counted at the table: Ann wins 804" in for_quackle(game)
    warnings = gcg_warnings(game)
    assert warnings.misread == [
        "Quackle mistakes the unplayed tiles taken from Ann for a play, and shows a wrong result.",
        "Woogles doubles the gain for going out and still takes the tiles from Ann: its spread is wrong.",
    ]
    assert "keeps the spread: Ann 814, Ben 649." in warnings.quackle_form


@pytest.mark.parametrize(
    "game",
    [
        record(*FIVE_TURNS),
        record(HORN, Challenge(by=1, ruling="valid"), FARM, PHONY, challenge="per-play"),
        endgame(NE, EE, OUT, Finish(("Q", "")), ending="doubled"),
    ],
)
def test_a_game_that_all_read_rightly_has_no_warning_and_one_form(game):
    warnings = gcg_warnings(game)
    assert (warnings.misread, warnings.quackle_form, for_quackle(game)) == ([], None, text(game))


@pytest.mark.parametrize(("before", "added"), [([], 6), ([Pass()] * 4, 2), ([Exchange(2)] * 4 + [Pass()] * 2, 0)])
def test_with_nobody_out_the_form_ends_in_six_scoreless_turns_on_the_unplayed_tiles(before, added):
    game = record(HORN, FARM, *before, RACKS, rules="naspa")
    written = quackle_events(game)
    assert (len(written), written[-2:]) == (8, [">Ann: AEIOUQZ - +0 14", ">Ben: DDGLNST - +0 9"])
    assert for_quackle(game).count("#note This pass was added") == added
    assert "left out: AEIOUQZ -25, DDGLNST -10." in for_quackle(game)
    warnings = gcg_warnings(game)
    assert warnings.misread == [
        "Quackle mistakes the unplayed tiles taken from Ann and Ben for a play, and shows a wrong result."
    ]
    assert "takes off the same unplayed tiles" in warnings.quackle_form


def test_a_withdrawn_play_is_a_scoreless_turn_and_overtime_stays_last():
    game = record(HORN, FARM, PHONY, Overtime(1, 5), RACKS, rules="naspa")
    assert for_quackle(game).count("#note This pass was added") == 5
    assert quackle_events(game)[-2:] == [">Ann: AEIOUQZ - +0 14", ">Ben: DDGLNST (time) -10 -10"]


@pytest.mark.parametrize(
    "game",
    [
        record(HORN, FARM, *[Exchange(1)] * 6, RACKS, rules="naspa"),
        record(HORN, FARM, *[Pass()] * 8, RACKS, stall="none"),
        record(HORN, FARM, Finish(("Q", "Z"), confirmed=True)),
        record(*[Pass()] * 6, RACKS, rules="naspa"),
        record(RACKS),
        read(">Ann: HORN 8F HORN +14 14", ">Ben: DG (DG) -4 -4").record.game,
    ],
    ids=["exchanges", "eight passes", "short racks", "empty board", "no turn", "one penalty"],
)
def test_the_page_says_when_quackle_cannot_be_brought_to_count_the_racks(game):
    assert "will not count the ending as it was counted here" in gcg_warnings(game).quackle_form
    assert not [line for line in quackle_events(game) if "(" in line]


@pytest.mark.parametrize(
    ("game", "warning"),
    [
        (record(HORN, FARM, Adjust(0, 7)), "whoever moved last, so Ben gets 7 points of Ann's."),
        (record(Play("8F", "HORN", announced=15), FARM, rules="naspa"), "so Ben gets 1 point of Ann's."),
        (record(HORN, Adjust(0, 7), Adjust(0, 2)), "one bonus for a turn, so Ann loses 7 points."),
        (record(HORN, FARM, PHONY, Adjust(1, 3)), "so Ben loses 3 points."),
        (record(HORN, Adjust(1, -5), Adjust(1, -1)), "other deductions, so Ben has 6 points too many."),
        (record(HORN, Overtime(0, 61), Finish(confirmed=True), rules="wespa"), "so Ann has 20 points too many."),
        (record(HORN, *[Exchange(1)] * 6, FARM), "misreads the turns that follow them"),
        (record(HORN, *[Exchange(1)] * 6), "unplayed tiles that it guesses"),
        (endgame(NE, EE, OUT, Finish()), "adds twice the unplayed tiles"),
        (record(tiles="french"), "Choose them in its settings"),
        (record(board="super"), "Choose them in its settings"),
    ],
)
def test_each_thing_that_quackle_misreads_is_named_with_its_points(game, warning):
    (only,) = gcg_warnings(game).misread
    assert only.startswith("Quackle")
    assert warning in only


def test_the_tile_sets_that_macondo_lacks():
    lacking = [name for name in TILE_SETS if "Macondo" in " ".join(gcg_warnings(record(tiles=name)).misread)]
    assert lacking == ["italian", "swedish", "portuguese"]


@pytest.mark.slow
@settings(max_examples=150)
@given(games(seats=2, power_tiles=False, by_points=False))
def test_the_form_for_quackle_never_has_a_penalty_and_keeps_the_spread_of_going_out(game):
    data = for_quackle(game).encode()
    assert "penalty" not in [event.kind for event in parse_gcg(data.decode()).events]
    assert racks_refused(data, game.setup.rules.tiles) == []
    assert (gcg_warnings(game).quackle_form is None) == (data.decode() == text(game))
    if not (game.outcome and game.outcome.racks_counted and game.outcome.seat is None):
        first, second = read_game(data).scores
        assert first - second == game.scores[0] - game.scores[1]
