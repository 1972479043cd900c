"""The racks in a written GCG: those entered, those that the end of the game shows, and those that stand in."""

from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.formats.games import read_game
from scorekeeper.formats.gcg.writing import gcg_losses, write_gcg
from scorekeeper.game import Challenge, Exchange, Finish, Game, Pass, Play, Resign, TilesLeft
from scorekeeper.game.engine.lines import PlayLine
from scorekeeper.game.equipment.tiles import read_rack, spell
from scorekeeper.game.game import GameRecord
from tests.formats.gcg.other_readers import out_on_woogles, racks_refused, turns
from tests.formats.gcg.samples import EE, NE, OUT, endgame, events, text
from tests.helpers.games import record
from tests.helpers.paths import SHARED, needs_shared
from tests.helpers.random_games import games

PHONY = Challenge(by=1, ruling="invalid")
LEFT_OUT = "A rack that could not have been held as entered is left out."


def racks(game):
    """The racks of the events after the pouch is empty."""
    return [line.split()[1] for line in events(game)[13:]]


def with_racks(game, rack_of):
    """The game with each turn's rack replaced by `rack_of(turn)`."""
    turn = Play | Exchange | Pass
    actions = [replace(each, rack=rack_of(each)) if isinstance(each, turn) else each for each in game.actions]
    return Game.load(game.setup, actions)


def test_once_the_pouch_is_empty_a_rack_is_the_later_plays_and_the_unplayed_tiles():
    game = endgame(NE, EE, OUT, Finish(("Q", "")), rules="naspa")
    assert racks(game) == ["NEIUYEU", "EQ", "IUYEU", "(Q)"]
    assert "#note" not in text(game)


def test_a_pass_a_lost_turn_and_a_withdrawn_play_leave_the_rack_as_it_was():
    game = endgame(NE, Challenge(by=0, ruling="valid"), Pass(), EE, PHONY, OUT, Finish(("EQ", "")), rules="naspa")
    assert racks(game) == ["NEIUYEU", "EQ", "IUYEU", "EQ", "EQ", "IUYEU", "(EQ)"]


def test_a_bonus_has_the_rack_after_its_play():
    game = endgame(NE, Challenge(by=0, ruling="valid"), EE, OUT, Finish(("Q", "")), challenge="per-play")
    assert events(game)[14].startswith(">Ben: IUYEU (challenge) +5")


def test_a_blank_is_a_question_mark_on_the_rack():
    plays = Play("8F", "HORN"), Pass(), Play("H6", "Fa.M")
    assert events(record(TilesLeft(0, (7, 2)), *plays, Finish(("", "Q?"))))[:2] == [
        ">Ann: HORNF?M 8F HORN +14 14",
        ">Ben: Q? - +0 0",
    ]


def test_a_seat_that_drew_or_exchanged_has_no_known_rack_before_that():
    start = Pass(), Pass(), Play("8F", "HORN"), Exchange(1)
    game = record(*start, *[Pass()] * 5, Finish(("AEIOUQZ", "DDGLNST")), rules="naspa")
    assert [line.split()[1] for line in events(game)[:6]] == ["A", "A", "HORN", "A", "AEIOUQZ", "DDGLNST"]


def test_when_someone_went_out_and_nothing_was_counted_the_board_shows_what_was_left():
    assert racks(endgame(NE, EE, OUT, Finish())) == ["NEIUYEU", "EQ", "IUYEU"]


def test_counted_tiles_that_the_set_does_not_have_left_are_not_trusted():
    game = endgame(NE, EE, OUT, Finish(("Z", ""), confirmed=True), rules="naspa")
    assert racks(game) == ["NEIUYEU", "EQ", "IUYEU", "(Z)"]


@pytest.mark.parametrize("then", [[], [Resign(0)], [Finish(confirmed=True)], [OUT]])
def test_where_the_tiles_kept_are_not_known_or_the_game_is_not_finished_one_stands_in(then):
    game = endgame(NE, EE, *then)
    assert racks(game)[:2] == ["NEE", "EE"]
    assert text(game).count("#note The tiles kept are not known") == 2
    assert len(out_on_woogles(write_gcg(GameRecord(game)), game.setup.rules.tiles)) == (then == [OUT])


@pytest.mark.parametrize(
    ("entered", "written", "left_out"),
    [("eeinuuy", "EEINUUY", False), ("NEU", "NEIUYEU", False), ("NEQ", "NEIUYEU", True), ("UY", "NEIUYEU", True)],
)
def test_the_true_rack_completes_or_replaces_the_one_entered(entered, written, left_out):
    game = endgame(replace(NE, rack=entered), EE, OUT, Finish(("Q", "")))
    assert (racks(game)[0], LEFT_OUT in gcg_losses(GameRecord(game))) == (written, left_out)


def test_a_rack_of_more_tiles_than_the_seat_has_cannot_hide_that_it_went_out():
    assert racks(endgame(NE, EE, replace(OUT, rack="IUYEUQ")))[2] == "IUYEU"


@pytest.mark.parametrize(
    ("tiles", "turn", "line"),
    [
        ("english", Play("8F", "HORN", rack="horn, s"), "HORNS 8F HORN +14 14"),
        ("english", Play("8F", "HORN", rack="HOR"), "HORN 8F HORN +14 14"),
        ("english", Play("8F", "HOrN", rack="HORNETS"), "HO?N 8F HOrN +12 12"),
        ("english", Play("8F", "HORN", rack=""), "HORN 8F HORN +14 14"),
        ("english", Pass("(time)"), "A - +0 0"),
        ("english", Exchange(3, rack="QV"), "AAA -3 +0 0"),
        ("english", Exchange(2, "QV", "AEIOU"), "QV -QV +0 0"),
        ("german", Exchange(2, rack="ÄÖBE"), "BEÄÖ -2 +0 0"),
        ("german", Exchange(2, rack="ÄÖB"), "BÄÖ -BÄ +0 0"),
        ("spanish", Exchange(1, rack="[ch]A"), "A[CH] -1 +0 0"),
        ("catalan", Exchange(1, rack="[QU]"), "QU -QU +0 0"),
    ],
)
def test_a_partial_or_mistaken_rack_is_written_so_that_it_loads(tiles, turn, line):
    game = record(turn, tiles=tiles)
    assert events(game) == [f">Ann: {line}"]
    assert racks_refused(write_gcg(GameRecord(game)), game.setup.rules.tiles) == []


def test_the_model_of_macondo_refuses_what_macondo_does():
    bad = [">Ann: HOR 8F HORN +14 14", ">Ben: QQ - +0 0", ">Ann: ÄB -1 +0 14", ">Ben: AB -3 +0 0"]
    data = "\n".join(["#player1 Ann A", "#player2 Ben B", *bad]).encode()
    assert racks_refused(data, record(tiles="german").setup.rules.tiles) == [3, 4, 5, 6]


@pytest.mark.slow
@settings(max_examples=150)
@given(games(seats=2, power_tiles=False, by_points=False), st.randoms(use_true_random=True))
def test_whatever_racks_are_entered_each_one_written_could_have_been_held(game, random):
    tiles = game.setup.rules.tiles

    def some_rack(turn):
        laid = [tile.face for _, tile in getattr(turn, "laid", ())]
        others = random.choices([*tiles.counts, "!"], k=random.randint(0, 4))
        return random.choice([None, spell(others), spell(laid[1:] + others), spell(laid + others).lower()])

    data = write_gcg(GameRecord(with_racks(game, some_rack)))
    assert racks_refused(data, tiles) == []
    assert read_game(data).scores == game.scores


@pytest.mark.slow
@given(games(seats=2, power_tiles=False, by_points=False))
def test_with_no_rack_entered_a_play_that_draws_has_only_its_own_tiles(game):
    written = [rack for event, rack, *_ in turns(write_gcg(GameRecord(game)), game.setup.rules.tiles) if event.at]
    for line, rack in zip((line for line in game.lines if isinstance(line, PlayLine)), written, strict=True):
        if game.state_after(line.index).pouch and not line.withdrawn:
            assert rack == Counter(tile.face for _, tile in line.action.laid)


@pytest.mark.slow
@needs_shared
def test_real_games_stripped_of_their_racks_get_the_true_ones_back_and_go_out_once():
    compared, differing = 0, []
    for path in sorted((SHARED / "games" / "tournament").iterdir()):
        game = read_game(path.read_bytes()).record.game
        tiles, data = game.setup.rules.tiles, write_gcg(GameRecord(with_racks(game, lambda turn: None)))
        written = [(event, rack) for event, rack, *_ in turns(data, tiles) if event.kind in ("play", "pass")]
        last_play = max(event.line for event, _ in written if event.kind == "play")
        assert out_on_woogles(data, tiles) == ([] if game.state.out is None else [last_play]), path.name
        assert racks_refused(data, tiles) == [], path.name
        lines = [line for line in game.lines if isinstance(line.action, Play | Pass)]
        for line, (_, rack) in list(zip(lines, written, strict=True))[-8:]:
            before, true = game.state_after(line.index), Counter(read_rack(line.action.rack or ""))
            if game.outcome and game.outcome.racks_counted and not before.pouch:
                whole = true.total() == before.racks[line.seat]
                compared += whole
                differing += [path.name] if whole and rack != true else []
    # Each of these four has a slip: a rack that lacks a tile played from it, or that differs from the seat's next.
    assert (compared, differing) == (1656, ["0190.gcg", "0543.gcg", "0566.gcg", "0582.gcg"])
