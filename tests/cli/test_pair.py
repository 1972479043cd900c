"""`scorekeeper pair`."""

import json

import pytest
from click.testing import CliRunner

from scorekeeper.cli.pair import pair
from tests.helpers.paths import SHARED, needs_shared

AFTER_ONE = """\
Al 1800 3; 500; p12 1
Bo 1700 4; 450; p12 2
Di 1600 1; 300; p12 2
Ed 1500 2; 400; p12 1
Flo 1400 0; 10; p12 0
Gil 1300 0; -50; off -50
"""
ALL_MET = "Al 1500 2; 400; p12 1\nBo 1400 1; 300; p12 2\n"


@pytest.fixture
def run(tmp_path):
    def run(text, *options, system="swiss"):
        (tmp_path / "a.t").write_text(text)
        return CliRunner().invoke(pair, [str(tmp_path / "a.t"), "--system", system, *options])

    return run


def drawn(result):
    found = json.loads(result.stdout)
    return found["pairs"], found["bye"]


def test_round_one_is_by_rating_and_by_the_files_numbers(run):
    assert drawn(run("Al 1200;\nBo 1800;\nDi 1400;\nEd 1600;\n", "--json")) == ([[2, 3], [4, 1]], None)


def test_the_starter_is_first_and_the_withdrawn_are_not_paired(run):
    assert drawn(run(AFTER_ONE, "--json", system="koth")) == ([[2, 1], [5, 4]], 3)
    assert run(AFTER_ONE, system="koth").stdout.splitlines() == [
        "Round 2",
        "Table 1: Bo (#2) starts against Al (#1)",
        "Table 2: Flo (#5) starts against Ed (#4)",
        "Bye: Di (#3)",
    ]


def test_with_no_legal_pairing_it_exits_1_and_offers_a_repeat(run):
    result = run(ALL_MET, "--json")
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert "Allow 1 repeat" in result.stderr
    assert drawn(run(ALL_MET, "--json", "--repeats", "1")) == ([[2, 1]], None)


def test_results_still_missing_draw_a_warning_with_their_tables(run):
    result = run("Al 1500 2; ; board 7\nBo 1400 1;\n", "--repeats", "1")
    assert (result.exit_code, result.stderr) == (0, "Round 1 has no result yet from table 7.\n")


@pytest.mark.parametrize("text", ["", "*M02.05.2026 May Day\n", "Al 1500;", "Al 1500 2;\nBo 1400 2;"])
def test_a_file_that_cannot_be_paired_gives_one_line(run, text):
    result = run(text)
    assert (result.exit_code, type(result.exception), result.stderr.count("\n")) == (1, SystemExit, 1)


@needs_shared
@pytest.mark.parametrize("system", ["swiss", "koth"])
@pytest.mark.parametrize("file", ["01.t", "02.t", "03.t", "04.t"])
def test_a_real_event_is_paired_on(run, file, system):
    text = (SHARED / "events/tsh" / file).read_text()
    pairs, bye = drawn(run(text, "--json", "--repeats", "1", system=system))
    lines = dict(enumerate(text.splitlines(), 1))
    placed = [each for two in pairs for each in two] + [bye] * bool(bye)
    assert sorted(placed) == [number for number, line in lines.items() if "; off" not in line]
    assert max(lines[one].split(";")[0].split().count(str(other)) for one, other in pairs) <= 1
