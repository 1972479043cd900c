"""Games written as GCG: the exact lines, what other programs need of them, and what is lost."""

import re
from dataclasses import replace

import pytest
from hypothesis import given, settings

from scorekeeper.formats.games import read_game
from scorekeeper.formats.gcg.parsing import parse_gcg
from scorekeeper.formats.gcg.writing import gcg_losses, write_gcg
from scorekeeper.game import (
    Adjust,
    Challenge,
    Exchange,
    Finish,
    Game,
    Overtime,
    Pass,
    Play,
    Points,
    Resign,
    RuleError,
    Seat,
    TilesLeft,
    Undo,
)
from scorekeeper.game.game import GameRecord
from tests.formats.gcg.samples import FARM, HORN, PLAYED_OUT, events, read, text
from tests.helpers.games import FIVE_TURNS, record
from tests.helpers.random_games import games

# The lines that a strict reader takes: every field is there, and a total is below 0 only once play is over.
STRICT_LINE = re.compile(
    r"""\#(character-encoding\ UTF-8|player[12]\ \S+\ .+)
    |\#(title|description|lexicon|board-layout|tile-distribution|note)\ .+
    |>\S+:\ (\S+\ (\w+\ \S+\ \+\d+|--\ -\d+|-\S*\ \+0|\(challenge\)\ \+\d+)\ \d+
            |(\(\S+\)\ \+\d+|\S+\ \(time\)\ -\d+|(?P<rack>\S+)\ \((?P=rack)\)\ -\d+)\ -?\d+)""",
    re.VERBOSE,
)
TWO_TURNS = FIVE_TURNS[:2]
GOOD = Challenge(by=1, ruling="valid")


def recounted(game):
    return read_game(write_gcg(GameRecord(game)))


def test_a_whole_file():
    game = record(Play("8F", "HORN", rack="ahnoprt"), Play("H6", "FARM"), Exchange(2, "QV", "AEIQRSV"), Pass("DOG"))
    assert text(game, event="Spring Open", round="3", date="2026-03-04") == (
        "#character-encoding UTF-8\n"
        "#player1 Ann Ann\n"
        "#player2 Ben Ben\n"
        "#title Spring Open, round 3, 2026-03-04\n"
        "#tile-distribution english\n"
        ">Ann: AHNOPRT 8F HORN +14 14\n"
        ">Ben: FAM H6 FA.M +9 9\n"
        ">Ann: AEIQRSV -QV +0 14\n"
        ">Ben: DOG - +0 9\n"
    )


def test_a_pass_without_a_rack_gets_unplayed_tiles_and_a_note():
    game = record(Play("8F", "HORN"), Pass(), Exchange(3))
    assert events(game) == [">Ann: HORN 8F HORN +14 14", ">Ben: A - +0 0", ">Ann: AAA -3 +0 14"]
    assert text(game).count("#note The rack was not recorded") == 2
    assert recounted(game).scores == (14, 0)


def test_six_passes_show_both_penalties():
    game = record(*TWO_TURNS, *[Pass()] * 6, Finish(("AEIOUQZ", "DDGLNST")), rules="naspa")
    assert events(game)[-2:] == [">Ann: AEIOUQZ (AEIOUQZ) -25 -11", ">Ben: DDGLNST (DDGLNST) -10 -1"]
    assert recounted(game).scores == game.scores == (-11, -1)


def test_deduct_and_transfer_is_never_turned_into_doubled():
    game = record(*TWO_TURNS, Adjust(0, 286), Adjust(1, 281), TilesLeft(0, (1, 0)), Finish(("Q", "")))
    assert events(game)[-2:] == [">Ben: (Q) +10 300", ">Ann: Q (Q) -10 290"]
    assert recounted(game).scores == game.scores == (290, 300)


def test_a_doubled_ending_then_overtime():
    game = record(*TWO_TURNS, Overtime(0, 61), TilesLeft(0, (2, 0)), Finish(("Q?", "")), rules="wespa")
    assert events(game)[-2:] == [">Ben: (Q?) +20 29", ">Ann: Q? (time) -20 -6"]


@pytest.mark.parametrize(
    ("rule", "last"),
    [
        ("double", ">Ben: A - +0 9"),
        ("single", ">Ann: PASTE 10F PASTE +25 39"),
        ("per-word", ">Ann: A (challenge) +10 49"),
        ("per-play", ">Ann: A (challenge) +5 44"),
        ("challenger-pays", ">Ben: A (time) -5 4"),
    ],
)
def test_a_challenge_of_a_good_play_under_each_rule(rule, last):
    game = record(*FIVE_TURNS[:3], GOOD, challenge=rule)
    assert (events(game)[-1], recounted(game).scores) == (last, game.scores)
    assert "Ben challenged PASTE and FARMS: acceptable" in text(game)


def test_a_withdrawn_play():
    game = record(Play("8F", "HOrN", announced=99), Challenge(by=1, ruling="invalid"), rules="naspa")
    assert events(game) == [">Ann: HO?N 8F HOrN +12 12", ">Ann: HO?N -- -12 0"]


def test_a_play_is_written_as_its_whole_main_word():
    game = record(Play("8F", "HORN"), Play("J8", "S"))
    assert events(game)[-1] == ">Ben: S 8F ....S +8 8"


@pytest.mark.parametrize(("announced", "line"), [(16, ">Ann: A (challenge) +2 16"), (11, ">Ann: A (time) -3 11")])
def test_an_announced_score_that_stands_is_the_worth_and_an_adjustment(announced, line):
    game = record(Play("8F", "HORN", announced=announced), Play("H6", "FARM"), rules="naspa")
    assert events(game) == [">Ann: HORN 8F HORN +14 14", ">Ben: FAM H6 FA.M +9 9", line]
    back = recounted(game)
    note = f"8F HORN was announced as {announced}, which stands, and is worth 14."
    assert (back.scores, back.record.game.actions[-1]) == ((announced, 9), Adjust(0, announced - 14, note))
    assert any("announced" in loss for loss in gcg_losses(GameRecord(game)))


@pytest.mark.parametrize(
    ("rules", "actions", "scores"),
    [
        ("naspa", [Overtime(0, 601)], (-86, 9)),
        ("wespa", [Overtime(0, 600)], (9, 109)),
        ("naspa", [Resign(0)], (14, 64)),
        ("naspa", [Adjust(0, 10_000), Adjust(0, 10_000), Resign(0)], (20_014, 20_064)),
        ("classic", [Resign(0)], (14, 9)),
        ("classic", [Overtime(0, 61)], (14, 9)),
        ("classic", [Finish(("", ""), confirmed=True)], (14, 9)),
        ("classic", [Finish(("?", ""), confirmed=True)], (14, 9)),
        ("classic", [Finish(("UNKNOWN", "E"), confirmed=True)], (0, 8)),
        ("finish-line", [Adjust(1, 200), Finish(("Q", ""))], (14, 209)),
    ],
)
def test_other_endings_keep_their_scores(rules, actions, scores):
    game = record(*TWO_TURNS, *actions, rules=rules)
    assert recounted(game).scores == game.scores == scores


def test_house_rules_that_change_a_score_go_in_the_description():
    game = record(Play("8A", "STRAINERS"), rules="nine-tile", bingo_bonus=35)
    assert "#description Scorekeeper options: rack_size=9 bingo_bonus=35\n" in text(game)
    assert recounted(game).scores == game.scores == (95, 0)


@pytest.mark.parametrize(
    ("tiles", "word", "line"),
    [
        ("spanish", "[CH]A[rr]O", ">Ann: [CH]A?O 8H [CH]A[rr]O +14 14"),
        ("catalan", "[QU]A[ny]", ">Ann: QUA? 8H QUAny +18 18"),
    ],
)
def test_tiles_of_several_letters_are_spelled_as_macondo_spells_them(tiles, word, line):
    assert events(record(Play("8H", word), tiles=tiles)) == [line]


@pytest.mark.parametrize("rack", ["XYZ", "HORNQQ", "HORNSTUV", "HÖRN"])
def test_a_rack_that_could_not_have_been_held_gives_way_to_the_tiles_played(rack):
    game = record(Play("8F", "HORN", rack=rack))
    assert events(game) == [">Ann: HORN 8F HORN +14 14"]
    assert "A rack that could not have been held as entered is left out." in gcg_losses(GameRecord(game))


def test_what_people_typed_cannot_become_an_event_or_a_pragma():
    trick = "x\n>Ben: Z 8H ZA +99 99\r#player1 a b"
    game = record(FIVE_TURNS[0], Adjust(0, 1, trick), seats=["Zoë <b>Łuk", ">Ann: #title"])
    written = text(game, event="Table #3 #player2 c d")
    assert (
        "#player1 Zoë_b_Łuk Zoë <b>Łuk\n#player2 Ann_title > Ann: # title\n#title Table #3 # player2 c d\n" in written
    )
    assert "#note Adjustment: x > Ben: Z 8H ZA +99 99 # player1 a b\n" in written
    assert recounted(game).scores == (15, 0)


@pytest.mark.parametrize(("seats", "nicknames"), [(["Ann", "ann"], "Ann_1 ann_2"), (["?!", "Ben"], "Player Ben")])
def test_nicknames_are_one_word_and_differ(seats, nicknames):
    assert " ".join(re.findall(r"#player. (\S+)", text(record(seats=seats)))) == nicknames


@pytest.mark.parametrize(
    "lines",
    [
        [*PLAYED_OUT, ">Ben: (EQ) +22 697", ">Ann: EQ (time) -10 800"],
        [HORN, ">Ann: A (challenge) +5 19", FARM, ">Ben: DG (DG) -4 5"],
    ],
)
def test_an_imported_game_is_written_as_it_came(lines):
    assert events(read(*lines).record.game) == [
        re.sub("^>Ann", ">Ann_Example", line).replace(">Ben", ">Ben_Sample") for line in lines
    ]


def own_tiles():
    setup = record().setup
    return Game.load(replace(setup, rules=replace(setup.rules, tiles=replace(setup.rules.tiles, blanks=3))))


@pytest.mark.parametrize(
    ("game", "reason"),
    [
        (record(seats=3), "two seats"),
        (record(rules="power-tiles"), "Power Tiles"),
        (record(Points(25)), "only by its points"),
        (own_tiles(), "of its own"),
    ],
)
def test_games_that_gcg_cannot_hold(game, reason):
    with pytest.raises(RuleError, match=reason) as refusal:
        write_gcg(GameRecord(game))
    assert refusal.value.code == "not-expressible"
    assert [reason in loss for loss in gcg_losses(GameRecord(game))] == [True]


def test_a_game_that_would_not_be_read_back_is_not_written():
    game = record(Overtime(0, 86_400), Overtime(1, 86_400), Resign(0), overtime_points=10_000)
    with pytest.raises(RuleError, match="would not be read back"):
        write_gcg(GameRecord(game))


@pytest.mark.parametrize(
    ("game", "loss"),
    [
        (record(Pass(), Undo()), "Corrections, undone entries"),
        (record(words=set()), "word list is not named"),
        (record(seats=[Seat(("Ann", "Cy")), "Ben"]), "team"),
        (record(rules="nine-tile"), "rack_size=9"),
        (record(FIVE_TURNS[0], GOOD), "challenge of a good play"),
        (record(Adjust(0, -5)), "Adjustments"),
        (record(Pass()), "stand in"),
        (record(TilesLeft(3, (7, 7))), "Tile counts"),
        (record(Overtime(0, 5)), "Overtime"),
        (record(*TWO_TURNS, Resign(1)), "read as unfinished"),
        (record(*TWO_TURNS, Resign(0)), "do not show who won"),
    ],
)
def test_a_loss_is_named_only_for_a_game_that_has_it(game, loss):
    assert loss in " ".join(gcg_losses(GameRecord(game)))
    assert loss not in " ".join(gcg_losses(GameRecord(record(*FIVE_TURNS))))


@pytest.mark.slow
@settings(max_examples=200)
@given(games(seats=2, power_tiles=False, by_points=False))
def test_any_game_that_gcg_can_hold_survives_it(game):
    data = write_gcg(GameRecord(game))
    back = read_game(data)
    assert (back.scores, back.written_scores, back.misscored) == (game.scores, game.scores, ())
    assert back.record.game.state.board == game.state.board
    assert not [warning for warning in back.warnings if "as written" in warning or "total" in warning]
    assert not [line for line in data.decode().splitlines() if not STRICT_LINE.fullmatch(line)]
    kinds = "".join(event.kind[0] if event.kind != "penalty" else "o" for event in parse_gcg(data.decode()).events)
    assert re.fullmatch("[pewc]*o*t*", kinds), "other readers stop at the first rack line or time penalty"
