import csv
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.core.errors import FileError
from scorekeeper.formats.tou.reading import read_tou
from scorekeeper.formats.tou.writing import write_tou
from scorekeeper.tournament.commands.dispatch import apply_command
from scorekeeper.tournament.commands.setup import AddRound
from scorekeeper.tournament.pairing.next_round import pair_next_round
from scorekeeper.tournament.reports.standings import division_standings
from scorekeeper.tournament.settings import RoundPlan
from scorekeeper.wording.tournament.guidance import next_step_notice
from tests.helpers.paths import SHARED, needs_shared
from tests.tournament.desk import Desk, damaged, eventful, records

SAMPLE = """\
*M02.05.2026 May Day
*A
Bo Lind             QUIXOTIC        131
Al Reed              2430  +2 1390   3 2001   1
Bo Lind               400   1 1350   2 2460  +3
Di Shaw                 0   3 1390  +1  310   2
*** END OF FILE ***
"""
RIGHT = {("A", "Al Reed"): (1.5, 0.5, 30), ("A", "Bo Lind"): (1, 1, 120), ("A", "Di Shaw"): (0.5, 1.5, -150)}


def division(*lines):
    return read_tou("\n".join(["*M02.05.2026 May Day", "*A", "0", *lines, "*** END OF FILE ***"]).encode())


def by_name(imported):
    return {name: record for (_, name), record in records(imported.event).items()}


def test_a_file_is_read_with_its_date_starts_and_high_word_and_a_bye_counts_for_nothing():
    imported = read_tou(SAMPLE.encode())
    event, group = imported.event, imported.event.divisions[0]
    assert (records(event), imported.warnings) == (RIGHT, ())
    assert (event.settings.name, event.settings.date, event.settings.word_list) == ("May Day", "2026-05-02", None)
    assert [event.name(each.matches[0].starter) for each in group.rounds] == ["Al Reed", "Di Shaw", "Bo Lind"]
    assert (event.name(group.high_word.entrant), group.high_word.points) == ("Bo Lind", 131)
    assert write_tou(event) == SAMPLE.encode()


@pytest.mark.parametrize(
    "saved",
    [
        SAMPLE.replace("\n", "\r\n").encode("utf-8-sig"),
        SAMPLE.encode("utf-16"),
        SAMPLE.replace("\n", " \n\n").encode(),
        SAMPLE.rstrip().encode() + b"\x1a",
        SAMPLE.replace("Reed              ", "Reed\t").replace("  +", " +").encode(),
        SAMPLE.replace("Bo Lind             QUIXOTIC", "Bo LindQUIXOTIC").encode(),
        SAMPLE.replace("Bo Lind             QUIXOTIC        131", "      0       0").encode(),
    ],
)
def test_however_it_was_saved_it_reads_the_same(saved):
    imported = read_tou(saved)
    assert (records(imported.event), imported.warnings) == (RIGHT, ())


@pytest.mark.parametrize(
    "name", ["Al Reed @40", "Al Reed@40", "Alexandrina Featherstone-Reed", "Al", "Al Byers", "Al O’Reed", "Guest 2"]
)
def test_a_name_is_whatever_precedes_the_numbers(name):
    assert records(read_tou(SAMPLE.replace("Al Reed", name).encode("cp1252")).event)["A", name] == (1.5, 0.5, 30)


def test_players_are_numbered_afresh_in_each_division():
    assert records(division("Al 2400 2", "Bo 300 1", "*B", "000", "Di 310 2", "Ed 2320 1").event) == {
        ("A", "Al"): (1, 0, 100), ("A", "Bo"): (0, 1, -100), ("B", "Di"): (0, 1, -10), ("B", "Ed"): (1, 0, 10),
    }  # fmt: skip


def test_short_lines_unplayed_rounds_and_negative_scores():
    imported = division("Al 2-10 2 0 0 -48 3", "Bo -30 1", "Di 0 0 0 0 2100 1")
    assert (by_name(imported), imported.warnings) == ({"Al": (1, 1, -128), "Bo": (0, 1, -20), "Di": (1, 0, 148)}, ())


def test_with_missed_rounds_left_out_the_nth_mentions_are_matched():
    imported = division("Al 2400 2 2410 3 320 3", "Bo 300 1", "Di 310 1 2420 1")
    assert by_name(imported)["Di"] == (1, 1, 0)
    assert [each.matches[0].result.scores for each in imported.event.divisions[0].rounds][1:] == [
        (410, 310),
        (320, 420),
    ]
    assert "round numbers are uncertain" in imported.warnings[0]


def test_lines_that_disagree_on_the_order_of_games_still_count_them_all():
    imported = division("Al 2400 2 2400 3", "Bo 2400 3 300 1", "Di 300 1 300 2")
    assert by_name(imported) == {"Al": (2, 0, 200), "Bo": (1, 1, 0), "Di": (0, 2, -200)}


def test_an_entry_without_a_counterpart_is_named_and_not_counted():
    imported = division("Al 2500 2 2400 2 2400 9", "Bo 2001 2 390 1")
    assert by_name(imported)["Al"] == (1, 0, 10)
    assert [each[:52] for each in imported.warnings] == [
        "Line 4: Al has a result against Bo in round 1, with ",
        "Line 4: Al has a result against player 9 in round 3,",
    ]


def test_a_made_up_player_is_nobody():
    imported = division("Zz BYE 300 2", "Al 2350 1 2400 3", "Bo 0 0 300 2")
    assert by_name(imported) == {"Al": (1, 0, 100), "Bo": (0, 1, -100)}


def test_a_prefix_that_contradicts_the_scores_is_a_dispute_for_the_director():
    imported = division("Al 2300 2", "Bo 400 1")
    assert (by_name(imported)["Bo"], len(imported.warnings)) == ((1, 0, 100), 1)
    assert next_step_notice(imported.event).code == "settle-dispute"


def test_under_a_header_of_n_only_wins_decide():
    imported = read_tou(b"*N02.05.2026 X\n*A\n0\nAl 2400 2\nBo 300 1\nDi 2350 4\nEd 300 3\n*** END OF FILE ***")
    assert [row.rank for row in division_standings(imported.event, imported.event.divisions[0].id)] == [1, 1, 3, 3]
    assert write_tou(imported.event).startswith(b"*N")


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("", None, "empty"),
        ("Name,Rating", 1, "starts with"),
        (SAMPLE.replace("*A\n", ""), 2, "division must start"),
        (SAMPLE.replace("2460  +3", "2460"), 5, "Bo Lind does not have"),
        (SAMPLE.replace("+1  310   2", "1 310"), 6, "Di Shaw does not have"),
        (SAMPLE.replace("1350", "13S0"), 5, "'13S0' is not a result"),
        (SAMPLE.replace("2430", "243O"), 4, "Al Reed 243O|'243O'"),
        (SAMPLE[: SAMPLE.index("Di Shaw")], 5, "stops before its end"),
    ],
)
def test_a_doubtful_line_is_named(text, line, words):
    with pytest.raises(FileError, match=words) as refusal:
        read_tou(text.encode())
    assert refusal.value.line == line


def test_exported_and_read_back_an_event_has_the_same_games():
    event = eventful().event
    imported = read_tou(write_tou(event))
    assert (records(imported.event), imported.warnings) == (records(event, byes=False), ())


@pytest.mark.parametrize(
    "name", ["Anna Bye", "*Star", "Team 1 2", "Agent 007", "7", "Guest 2", "A + 1", "Al 3rd", "2 Al"]
)
def test_no_name_is_written_so_that_its_games_are_lost(name):
    desk = Desk([name, "Ben"])
    desk.play()
    assert list(records(read_tou(write_tou(desk.event)).event).values()) == [(1, 0, 50), (0, 1, -50)]


def test_what_the_format_cannot_hold_is_refused():
    desk = Desk(2)
    desk.paper("Ada 1200 Ben 1100")
    with pytest.raises(FileError, match="1100 that Ben has in round 1"):
        write_tou(desk.event)
    with pytest.raises(FileError, match="date"):
        write_tou(Desk(2, date=None).event)


def test_an_event_is_taken_over_and_played_on():
    event = read_tou(SAMPLE.encode()).event
    group = event.divisions[0].id
    event = apply_command(event, AddRound(group, RoundPlan("koth", None)))
    assert next_step_notice(event).code == "choose-word-list"
    assert [event.name(each) for each in pair_next_round(event, group).byes] == ["Di Shaw"]


@settings(max_examples=500)
@given(st.one_of(damaged(SAMPLE.encode()), st.binary()))
def test_damaged_bytes_give_an_event_or_a_file_error(data):
    with suppress(FileError):
        assert sum(spread for _, _, spread in records(read_tou(data).event).values()) == 0


@pytest.mark.slow
@needs_shared
@pytest.mark.parametrize("number", range(1, 46))
def test_real_events_agree_with_their_published_standings(number):
    file = f"tou/{number:02}.tou"
    with (SHARED / "events/expected.tsv").open(encoding="utf-8") as table:
        rows = [row for row in csv.DictReader(table, delimiter="\t") if row["file"] == file]
    event = read_tou((SHARED / "events" / file).read_bytes()).event
    found = {who: (wins, spread) for who, (wins, losses, spread) in records(event).items() if wins or losses}
    assert found == {(row["division"], row["player"]): (float(row["wins"]), int(row["spread"])) for row in rows}
    assert records(read_tou(write_tou(event)).event) == records(event)


@needs_shared
@pytest.mark.parametrize(
    ("number", "expected"),
    [
        (46, ["nobody"] + ["in round 24, with no counterpart"] * 7),
        (47, ["margins are not to be trusted"]),
        (48, ["in round 14 the result contradicts the scores"] * 9),
        (49, ["round numbers are uncertain"]),
        (50, ["round numbers are uncertain"]),
        (51, ["round numbers are uncertain"]),
        (52, []),
    ],
)
def test_awkward_real_events_open_with_the_right_warnings(number, expected):
    imported = read_tou((SHARED / f"events/tou/{number}.tou").read_bytes())
    assert all(words in warning for words, warning in zip(expected, imported.warnings, strict=True))
    assert records(read_tou(write_tou(imported.event)).event) == records(imported.event)


@pytest.mark.parametrize("first", ["Al Reed", "Guest 2"])
def test_without_a_line_for_the_high_word_the_first_player_is_kept(first):
    text = SAMPLE.replace("Bo Lind             QUIXOTIC        131\n", "").replace("Al Reed", first)
    imported = read_tou(text.encode())
    assert (records(imported.event)["A", first], len(imported.event.entrants)) == (RIGHT["A", "Al Reed"], 3)
    assert imported.warnings == ()


@pytest.mark.parametrize("line", ["Al", "Al 0 0"])
def test_a_first_player_who_has_had_no_game_is_not_taken_for_the_high_word(line):
    imported = read_tou(f"*M02.05.2026 X\n*A\n{line}\nBo 2400 3\nDi 300 2\n*** END OF FILE ***".encode())
    assert by_name(imported) == {"Al": (0, 0, 0), "Bo": (1, 0, 100), "Di": (0, 1, -100)}


@pytest.mark.parametrize("between", ["*M02.05.2026 May Day", "*** END OF FILE ***\n*M02.05.2026 May Day"])
def test_a_header_that_is_repeated_is_no_division(between):
    imported = division("Al 2400 2", "Bo 300 1", between, "*Masters", "0", "Di 310 2", "Ed 2320 1")
    assert ([each.name for each in imported.event.divisions], imported.warnings) == (["A", "Masters"], ())


def test_a_header_of_another_event_draws_a_warning():
    imported = division("Al 2400 2", "Bo 300 1", "*M09.05.2026 Other", "*B", "0", "Di 310 2", "Ed 2320 1")
    assert imported.warnings == ("Line 6: this header differs from the first. All is read as one event.",)


@pytest.mark.parametrize(
    ("al", "bo", "record"),
    [
        ("Al      2 95  +2 2210   2", "Bo   71   1  180  +1", (2, 0, 54)),
        ("Al 2 95 2 2 80 2", "Bo 71 1 70 1", (2, 0, 34)),
        ("Al      1 88   2 2  5   2", "Bo   1 88   1   -3   1", (1.5, 0.5, 8)),
        ("Al      2 -5   2    2   1", "Bo    -30   1    2   2", (1, 0, 25)),
    ],
)
def test_a_low_score_may_stand_apart_from_its_win_or_tie(al, bo, record):
    imported = division(al, bo)
    assert (by_name(imported)["Al"], imported.warnings) == (record, ())
