"""A handicap in a game file, in GCG and at the command line."""

import json

import pytest
from click.testing import CliRunner

from scorekeeper.cli.recount import recount
from scorekeeper.formats.game_file import write_game_file
from scorekeeper.formats.games import read_game
from scorekeeper.formats.gcg.writing import gcg_losses, write_gcg
from scorekeeper.game import Finish
from scorekeeper.game.game import GameRecord
from tests.helpers.games import FIVE_TURNS
from tests.helpers.handicaps import with_starts

END = Finish(("A", "E"), confirmed=True)


def file_of(handicaps):
    return write_game_file(GameRecord(with_starts(handicaps, *FIVE_TURNS, END)))


def test_only_a_file_with_a_handicap_is_version_2():
    assert [json.loads(file_of(each))["version"] for each in [(0, 0), (0, 40)]] == [1, 2]
    assert b"handicap" not in file_of((0, 0))


def test_a_game_file_keeps_the_handicap():
    found = read_game(file_of((0, 40)))
    assert (found.record.game.setup.handicaps, found.scores, found.warnings) == ((0, 40), (54, 64), ())


def test_a_handicap_that_was_edited_to_0_is_read_and_the_change_is_noticed():
    found = read_game(file_of((0, 40)).replace(b'"handicap": 40', b'"handicap": 0'))
    assert found.warnings == ("The file was saved with the scores 54 and 64, but its journal now gives 54 and 24.",)


@pytest.mark.parametrize("actions", [[], FIVE_TURNS, [*FIVE_TURNS, END]])
def test_gcg_reads_back_to_the_same_scores_and_says_what_is_lost(actions):
    record = GameRecord(with_starts((0, 40), *actions))
    found = read_game(gcg := write_gcg(record))
    assert found.scores == found.written_scores == record.game.scores
    assert b"#note Adjustment: Handicap" in gcg
    assert not any("total is written" in warning for warning in found.warnings)
    assert any("GCG has no handicaps" in loss for loss in gcg_losses(record))


def test_the_recount_command_gives_the_result_both_ways(tmp_path):
    (path := tmp_path / "game.json").write_bytes(file_of((0, 40)))
    lines = CliRunner().invoke(recount, [str(path)]).output.splitlines()
    assert "Ann 54, Ben 64" in lines[0]
    assert lines[1].strip() == "Handicap: 40 points for Ben. Without the handicap, Ann wins 54-24 (+30)."
    assert json.loads(CliRunner().invoke(recount, ["--json", str(path)]).output)["handicaps"] == [0, 40]
