"""`scorekeeper standings`."""

import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from scorekeeper.cli.standings import standings
from tests.helpers.paths import ROOT

TSH = "Reed, Al 1500 2 0; 430 50\nLind, Zoë 1500 1 3; 400 390\nDi Shaw 0 0 2; -50 390; off -50\n"
TOU = "*M02.05.2026 May Day\n*Open\n0\nAl 2430 2 2400 9\nBo 400 1\n*** END OF FILE ***\n"


@pytest.fixture
def run(tmp_path):
    def run(text, *options):
        (tmp_path / "event").write_text(text, encoding="utf-8")
        return CliRunner().invoke(standings, [str(tmp_path / "event"), *options])

    return run


def rows(result, *keys):
    return [tuple(player[key] for key in keys) for player in json.loads(result.stdout)["divisions"][0]["players"]]


def test_json_has_names_as_in_the_file_and_counts_byes_unless_told_not_to(run):
    assert rows(run(TSH, "--json"), "name", "rank", "wins", "losses", "spread") == [
        ("Reed, Al", 1, 2, 0, 80),
        ("Lind, Zoë", 2, 0.5, 1.5, -30),
        ("Di Shaw", 3, 0.5, 1.5, -50),
    ]
    assert rows(run(TSH, "--json", "--no-byes"), "wins", "spread") == [(1, 30), (0.5, 0), (0.5, -30)]


def test_ratings_are_added_on_request(run):
    assert rows(run(TSH, "--json", "--ratings", "naspa"), "new_rating") == [(1515,), (1490,), (None,)]


def test_the_table_for_people(run):
    assert run(TSH, "--ratings", "naspa").stdout.splitlines() == [
        "Rank  Name                 Won-lost  Spread  Rating (estimate)",
        "   1  Reed, Al                  2-0     +80  1500 to 1515",
        "   2  Lind, Zoë                ½-1½     -30  1500 to 1490",
        "   3  Di Shaw (withdrawn)      ½-1½     -50  unrated",
    ]


def test_a_tou_file_is_known_by_its_contents_and_its_warnings_are_kept_apart(run):
    result = run(TOU)
    assert (result.exit_code, result.stdout.splitlines()[0]) == (0, "Division Open")
    assert result.stderr.startswith("Line 4: Al has a result against player 9")


@pytest.mark.parametrize("text", ["", "Dear director,\nthank you", TSH.replace("430", "four"), "\0\1\2\3"])
def test_a_bad_file_gives_one_line(run, text):
    result = run(text, "--json")
    assert (result.exit_code, type(result.exception), result.stdout) == (1, SystemExit, "")
    assert [line.count("event") > 0 for line in result.stderr.splitlines()] == [True]


def test_a_missing_file_gives_one_line(tmp_path):
    result = CliRunner().invoke(standings, [str(tmp_path / "none.t")])
    assert (result.exit_code, result.stderr.count("\n"), "cannot be opened" in result.stderr) == (1, 1, True)


def test_the_commands_load_neither_flask_nor_sql():
    code = "import sys, scorekeeper.cli.standings, scorekeeper.cli.pair; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True, check=True).stdout
    assert {"flask", "sqlalchemy", "sqlite3", "openpyxl"}.isdisjoint(loaded.split())


def test_a_configuration_brings_the_files_beside_it(tmp_path):
    (tmp_path / "A.T").write_text(TSH, encoding="utf-8")
    (tmp_path / "config.tsh").write_text("division Open a.t\nconfig spread_cap = 10\n", encoding="utf-8")
    for files in (["config.tsh"], ["A.T", "config.tsh"]):
        result = CliRunner().invoke(standings, [*(str(tmp_path / each) for each in files), "--json"])
        assert (json.loads(result.stdout)["divisions"][0]["name"], rows(result, "spread")[0]) == ("Open", (20,))
    (tmp_path / "A.T").unlink()
    result = CliRunner().invoke(standings, [str(tmp_path / "config.tsh")])
    assert (result.exit_code, "a.t, which is missing" in result.stderr) == (1, True)
