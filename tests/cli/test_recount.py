"""`scorekeeper recount`, as people and scripts use it."""

import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from scorekeeper.cli import main
from scorekeeper.cli.recount import open_game
from scorekeeper.core.errors import FileError
from scorekeeper.formats.game_file import SUFFIX, write_game_file
from scorekeeper.formats.games import MAX_GAME_FILE
from scorekeeper.game.game import GameRecord
from tests.formats.gcg.samples import FARM, HORN, PLAYED_OUT, gcg
from tests.helpers.games import FIVE_TURNS, record
from tests.helpers.paths import ROOT


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "right.gcg").write_bytes(gcg(*PLAYED_OUT, ">Ben: (EQ) +22 697"))
    (tmp_path / "wrong.gcg").write_bytes(gcg(HORN, ">Ben: FAM H6 FA.M +19 19", ">Ann: E (E) -1", ">Ben: A (A) -1"))
    (tmp_path / "broken.gcg").write_bytes(gcg(HORN, FARM, ">Ann: PASTE 2B PASTE +25 39"))
    (tmp_path / "empty.gcg").touch()
    (tmp_path / "folder").mkdir()
    (tmp_path / f"three{SUFFIX}").write_bytes(
        write_game_file(GameRecord(record(*FIVE_TURNS, seats=["Zoë", "Борис", "Cy"])))
    )


def run(*arguments, charset="utf-8"):
    return CliRunner(charset=charset).invoke(main, ["recount", *arguments], catch_exceptions=False)


def test_the_report_shows_each_wrong_score_and_whether_the_winner_changes():
    result = run("right.gcg", "wrong.gcg")
    assert result.exit_code == 0
    assert result.stdout.splitlines() == [
        "right.gcg: Ann Example 810, Ben Sample 697 (14 plays, English tiles)",
        "  Every play is scored correctly.",
        "wrong.gcg: Ann Example 13, Ben Sample 8 (2 plays, English tiles)",
        "  Line 4: Ben Sample's H6 FARM is recorded as 19, and is worth 9.",
        "  As recorded: Ann Example 13, Ben Sample 18. The winner changes.",
        "  The English tile set was taken: 3 of the 4 recorded scores agree with it, and no set does better.",
    ]


def test_json_has_one_line_for_each_file_in_order():
    result = run("wrong.gcg", "broken.gcg", "empty.gcg", f"three{SUFFIX}", "--json")
    wrong, broken, empty, three = map(json.loads, result.stdout.splitlines())
    assert (result.exit_code, result.stderr) == (1, "")
    assert {"file": "wrong.gcg", "plays": 2, "scores": [13, 8], "misscored_lines": [4]}.items() <= wrong.items()
    assert (broken["file"], broken["line"], broken["error"][:28]) == ("broken.gcg", 5, "broken.gcg, line 5: The word")
    assert empty == {"file": "empty.gcg", "error": "empty.gcg: The file is empty.", "line": None}
    assert (three["scores"], three["plays"], three["finished"]) == ([30, 25, 25], 5, False)


def test_a_file_that_cannot_be_read_gets_one_line_and_the_rest_go_on():
    result = run("missing.gcg", "folder", "x" * 300, "right.gcg")
    missing, folder, too_long = result.stderr.splitlines()
    assert (result.exit_code, result.stdout[:10]) == (1, "right.gcg:")
    assert missing.startswith("missing.gcg: The file cannot be opened: ")
    assert folder == "folder: This is a folder. Name a file in it."
    assert "The file cannot be opened" in too_long


def test_the_tile_set_can_be_named():
    assert json.loads(run("wrong.gcg", "--tiles", "Dutch", "--json").stdout)["scores"] == [15, 9]
    assert "'english', 'french'" in run("wrong.gcg", "--tiles", "klingon").stderr


def test_a_name_that_the_terminal_cannot_show_does_not_stop_the_report():
    assert "Zoë 30, ????? 25" in run(f"three{SUFFIX}", charset="cp1252").stdout


def test_a_huge_file_is_refused(tmp_path):
    with (tmp_path / "huge.gcg").open("wb") as file:
        file.truncate(MAX_GAME_FILE + 1)
    with pytest.raises(FileError, match="larger than 8 MB"):
        open_game(tmp_path / "huge.gcg")


def test_recounting_loads_no_server_database_or_pdf_library():
    script = "import sys, scorekeeper.cli.recount; print({'flask', 'sqlalchemy', 'reportlab'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).strip() == "set()"
