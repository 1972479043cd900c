import csv
import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.core.errors import FileError
from scorekeeper.formats.tsh.writing import write_tsh
from scorekeeper.tournament.commands.dispatch import apply_command
from scorekeeper.tournament.commands.results import EnterResult
from scorekeeper.tournament.commands.setup import AddRound, ChangeDivision
from scorekeeper.tournament.pairing.next_round import pair_next_round
from scorekeeper.tournament.reports.ratings import estimated_ratings
from scorekeeper.tournament.reports.ratings import estimated_ratings as t_ratings
from scorekeeper.tournament.reports.standings import division_standings
from scorekeeper.tournament.settings import RoundPlan
from scorekeeper.wording.tournament.guidance import next_step_notice
from tests.helpers.paths import SHARED, needs_shared
from tests.helpers.tsh_files import read_tsh
from tests.tournament.desk import Desk, damaged, eventful, records

SAMPLE = """\
Reed, Al   1650 2 3 0; 430 390 50; p12 1 2 0; board 4 1; class B; lifeg 58; team Red Hats; photo al.jpg; newr 1 2 3

Lind, Bo   1502 1 0 3; 400 -50 460; ; p12 2 0 3; board 4
Di Shaw       0 0 1 2; 0 390 310; p12 0 1 3; off -75
"""


def opened(text):
    imported = read_tsh(text.encode())
    return imported.event, imported.event.divisions[0], imported.warnings


def test_a_byes_score_is_its_spread_and_its_sign_says_who_won():
    event, _, warnings = opened(SAMPLE)
    assert (list(records(event).values()), warnings) == ([(2.5, 0.5, 80), (1, 2, 70), (0.5, 1.5, -150)], ())
    assert records(event, byes=False)["A", "Reed, Al"] == (1.5, 0.5, 30)


def test_keywords_are_read_and_unknown_ones_written_back():
    event, group, _ = opened(SAMPLE)
    al, _, di = group.entrants
    assert (al.rating, al.prize_class, al.games, al.team) == (1650, "B", 58, "Red Hats")
    assert (di.status, event.settings.forfeit_spread) == ("withdrawn", -75)
    assert [(each.matches[0].table, each.matches[0].starter) for each in group.rounds] == [
        (4, al.id),
        (1, di.id),
        (1, None),
    ]
    assert write_tsh(event, group.id).decode().splitlines()[0] == (
        "Reed, Al                1650 2 3 0; 430 390 50; board 4 1 0; class B; lifeg 58; p12 1 2 0; team Red Hats; "
        "photo al.jpg"
    )


def test_before_play_both_lists_are_empty():
    event, group, warnings = opened("Al 1500 ; \nBo 0;\nDi 1200\n")
    assert ([each.rating for each in event.entrants], group.rounds, warnings) == ([1500, 0, 1200], (), ())


def test_a_round_paired_and_unplayed_is_taken_over_with_its_bye():
    event, group, _ = opened("Al 1500 2; \nBo 1400 1; \nDi 1200 0; \n")
    assert (next_step_notice(event).code, records(event)["A", "Di"]) == ("enter-results", (0, 0, 0))
    event = apply_command(event, EnterResult(group.rounds[0].matches[0].id, (400, 300)))
    assert records(event)["A", "Di"] == (1, 0, 50)


def test_a_round_partly_paired_is_a_draft_that_keeps_its_pairs():
    event, group, _ = opened("Al 1500 2; \nBo 1400 1; \nDi 1200; \nEd 1100;")
    event = apply_command(event, pair_next_round(event, group.id))
    assert [[event.name(each) for each in match.entrants] for match in event.divisions[0].draft.matches] == [
        ["Al", "Bo"],
        ["Di", "Ed"],
    ]


def test_inconsistent_starts_and_a_lone_score_draw_warnings():
    _, group, warnings = opened("Al 1500 2 2; 400 410; p12 1 2\nBo 1400 1 1; 300; p12 1 3")
    assert [each.matches[0].starter for each in group.rounds] == [None, group.entrants[1].id]
    assert ["both are said to go first" in warnings[0], "only one has a score" in warnings[1]] == [True, True]


def test_several_files_make_one_event_whose_tables_do_not_clash():
    event = read_tsh(SAMPLE.encode(), "B", into=opened(SAMPLE)[0]).event
    assert len({each.id for each in event.entrants}) == 6
    assert len({(each.round.number, each.match.table) for each in event.fixtures()}) == 6
    with pytest.raises(FileError, match="already a division called B"):
        read_tsh(SAMPLE.encode(), "B", into=event)


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("1502 1 0 3", "1502 1 0 1", 3, "meets Reed, Al, but line 1 says otherwise"),
        ("1650 2", "1650 9", 1, "player 9"),
        ("1650 2", "1650 1", 1, "player 1"),
        ("430", "43O", 1, "'43O' for a score"),
        ("1650 2 3", "1650 2 x", 1, "'x' is not a rating or an opponent"),
        ("460;", "460 300;", 3, "more scores than opponents"),
        ("Di Shaw       0 0 1 2", "Di Shaw", 4, "a name, a rating"),
    ],
)
def test_a_doubtful_line_is_named(old, new, line, words):
    with pytest.raises(FileError, match=words) as refusal:
        opened(SAMPLE.replace(old, new))
    assert refusal.value.line == line


def test_exported_and_read_back_an_event_has_the_same_records_and_pairs_the_same():
    desk = eventful()
    event, group, warnings = opened(write_tsh(desk.event, desk.id).decode())
    assert (records(event), warnings) == (records(desk.event), ())
    event = apply_command(event, AddRound(group.id))
    seated = [
        [[each.name(entrant) for entrant in two.entrants] for two in pair_next_round(each, group.id).pairs]
        for each in (event, desk.event)
    ]
    assert seated[0] == seated[1] != []
    assert [each.status for each in event.entrants] == [each.status for each in desk.event.entrants]


@pytest.mark.parametrize("name", ["Guest 2", "A; B", "#1 fan", "7"])
def test_no_name_is_written_so_that_its_games_are_lost(name):
    desk = Desk([name, "Ben"])
    desk.play()
    assert list(records(read_tsh(write_tsh(desk.event, desk.id)).event).values()) == [(1, 0, 50), (0, 1, -50)]


def test_a_result_after_a_missing_one_cannot_be_written():
    desk = Desk(2, repeats=1)
    desk.pair()
    desk.play(confirmed=True)
    with pytest.raises(FileError, match="Enter round 1 for Ada first"):
        write_tsh(desk.event, desk.id)


@settings(max_examples=500)
@given(st.one_of(damaged(SAMPLE.encode()), st.binary()))
def test_damaged_bytes_give_an_event_or_a_file_error(data):
    with suppress(FileError):
        assert sum(spread for _, _, spread in records(read_tsh(data).event, byes=False).values()) == 0


def expected(table, file):
    with (SHARED / "events" / table).open(encoding="utf-8") as rows:
        return {row["player"]: row for row in csv.DictReader(rows, delimiter="\t") if row["file"] == file}


@needs_shared
@pytest.mark.parametrize("file", ["tsh/01.t", "tsh/02.t", "tsh/03.t", "tsh/04.t"])
def test_real_events_agree_with_tsh(file):
    event, group, _ = opened((SHARED / "events" / file).read_text())
    played = {
        row.entrant.name: (row.wins, row.spread) for row in division_standings(event, group.id, byes=False) if row.games
    }
    assert played == {
        name: (float(row["wins"]), int(row["spread"])) for name, row in expected("expected.tsv", file).items()
    }
    assert records(read_tsh(write_tsh(event, group.id)).event) == records(event)
    rows = expected("expected-tsh.tsv", file)
    if any(row["capped_spread"] for row in rows.values()):
        plan = (RoundPlan(cap=200), *[RoundPlan(cap=700)] * (len(group.plan) - 1))
        event = apply_command(event, ChangeDivision(group.id, plan=plan, confirmed=True))
    ratings = t_ratings(event, group.id)
    for found in division_standings(event, group.id):
        row = rows.pop(found.entrant.name)
        assert (found.wins, found.losses) == (float(row["wins"]), float(row["losses"]))
        assert (found.true_spread, found.spread) == (int(row["spread"]), int(row["capped_spread"] or row["spread"]))
        assert row["rank"] in ("", str(found.rank))
        assert row["rating_system"] != "naspa" or ratings[found.entrant.id] == int(row["new_rating"])
    assert rows == {}


@needs_shared
@pytest.mark.parametrize("file", ["01.t", "02.t"])
def test_ratings_after_every_round_agree_with_tsh(file):
    text = (SHARED / "events/tsh" / file).read_text()
    event, group, _ = opened(text)
    by_round = [estimated_ratings(event, group.id, each.number).values() for each in group.rounds]
    written = [tuple(map(int, values.split())) for values in re.findall("newr ([^;]*)", text)]
    assert list(zip(*by_round, strict=True)) == written
