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


def field(players, extra=lambda number: ""):
    return "".join(f"P{chr(96 + number)} {2000 - number}; {extra(number)}\n" for number in range(1, players + 1))


def met(result):
    return sorted(sorted(two) for two in drawn(result)[0])


def played_on(run, system, rounds, *options, players=8, extra=lambda number: ""):
    """Each round's pairs, when each is written back into the file and the lower number always wins."""
    opponents = {number: [] for number in range(1, players + 1)}
    for _ in range(rounds):
        lines = [
            f"P{chr(96 + number)} {2000 - number} {' '.join(map(str, theirs))}; "
            + " ".join("50" if not other else "400" if number < other else "300" for other in theirs)
            + f"; {extra(number)}\n"
            for number, theirs in opponents.items()
        ]
        pairs = met(run("".join(lines), "--json", *options, system=system))
        for number, theirs in opponents.items():
            theirs.append(next((sum(two) - number for two in pairs if number in two), 0))
        yield pairs


def test_quads_go_on_from_the_rounds_in_the_file(run):
    assert list(played_on(run, "quads", 3)) == [
        [[1, 8], [2, 7], [3, 6], [4, 5]],
        [[1, 5], [2, 6], [3, 7], [4, 8]],
        [[1, 4], [2, 3], [5, 8], [6, 7]],
    ]
    assert met(run(field(8), "--json", "--by-rank", system="quads")) == [[1, 4], [2, 3], [5, 8], [6, 7]]


def test_teams_meet_by_the_files_team_field_and_can_be_kept_apart(run):
    def team(number):
        return f"; team {'Red' if number % 2 else 'Blue'}"

    rounds = played_on(run, "team-round-robin", 3, players=6, extra=team)
    games = sorted(two for pairs in rounds for two in pairs)
    assert games == [[one, other] for one in range(1, 7) for other in range(one + 1, 7, 2)]
    assert met(run(field(4, team), "--json")) == [[1, 3], [2, 4]]
    assert met(run(field(4, team), "--json", "--keep-apart")) == [[1, 2], [3, 4]]
    assert "needs everyone in a team" in run(field(4), system="team-round-robin").stderr


def test_the_australian_draw_forgives_and_says_so(run):
    assert run(ALL_MET, system="australian").stdout.endswith("its oldest rounds were forgiven.\n")
    assert run(ALL_MET, "--since", "2", system="australian").stdout.endswith("Only meetings since round 2 count.\n")


def test_chew_asks_for_the_number_of_rounds(run):
    assert "Give --rounds" in run(AFTER_ONE, system="chew").stderr
    result = run(AFTER_ONE, "--json", "--rounds", "2", system="chew")
    assert (met(result), json.loads(result.stdout)["warnings"]) == ([[1, 2], [4, 5]], [])
    assert "Round 2 is next" in run(AFTER_ONE, "--rounds", "1", system="chew").stderr


def test_of_several_divisions_one_must_be_chosen(run):
    both = "#division A\nAl 1500;\nBo 1400;\n#division B\nCy 1300;\nDi 1200;\n"
    assert "The file has A and B" in run(both).stderr
    assert "Cy (#1)" in run(both, "--division", "b").stdout
