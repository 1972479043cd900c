"""Real games, against the scores that an independent scorer gave them."""

import csv

import pytest

from scorekeeper.core.errors import FileError
from scorekeeper.formats.games import read_game
from scorekeeper.formats.gcg.writing import write_gcg
from tests.helpers.paths import SHARED, needs_shared

GAMES = SHARED / "games"
pytestmark = needs_shared


def table(name):
    return list(csv.DictReader((GAMES / name).read_text().splitlines(), delimiter="\t"))


def recount(row):
    try:
        imported = read_game((GAMES / row["file"]).read_bytes())
    except FileError as error:
        return row | dict.fromkeys(("plays", "final1", "final2"), "") | {"error_line": str(error.line or 0)}
    return {
        "file": row["file"],
        "tiles": imported.record.game.setup.rules.tiles.name,
        "plays": str(imported.plays),
        "final1": str(imported.scores[0]),
        "final2": str(imported.scores[1]),
        "misscored_lines": ",".join(str(play.line) for play in imported.misscored),
        "error_line": "",
    }


@pytest.mark.slow
@pytest.mark.parametrize(("folder", "count"), [("tournament", 600), ("quirks", 35), ("misscored", 9), ("broken", 14)])
def test_every_file_recounts_as_expected(folder, count):
    rows = [row for row in table("expected.tsv") if row["file"].startswith(f"{folder}/")]
    assert len(rows) == count
    assert [recount(row) for row in rows] == rows


def test_each_wrong_score_is_given_beside_the_right_one():
    for row in table("misscored/corrections.tsv"):
        (play,) = read_game((GAMES / row["file"]).read_bytes()).misscored
        assert (play.line, play.recorded, play.correct) == (int(row["line"]), int(row["recorded"]), int(row["correct"]))


def test_every_quirk_survives_being_written_again():
    for path in sorted((GAMES / "quirks").iterdir()):
        record = read_game(path.read_bytes()).record
        again = read_game(write_gcg(record)).record.game
        assert (again.scores, again.status) == (record.game.scores, record.game.status), path.name
