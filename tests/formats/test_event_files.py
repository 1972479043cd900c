"""tsh's files together: `#division` lines, `config.tsh`, archives and zips."""

import io
import zipfile
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.core.errors import MalformedError
from scorekeeper.formats.event_files import read_event_files
from scorekeeper.tournament.reports.standings import division_standings
from tests.tournament.desk import damaged, records

A = "Moss, Ada 1650 2; 412\nVale, Ben 1502 1; 377\n"
B = "North, Cy 1210 2; 420\nShaw, Di 980 1; 300\n"
CONFIG = 'division a a.t\ndivision B ./B.T\nconfig event_name = "May Day"\n'
ARCHIVE = f"{CONFIG}#begin_file name=a.t\n{A}#end_file name=a.t\n#begin_file name='b.t'\n{B}#end_file name='b.t'\n"
RIGHT = {
    ("A", "Moss, Ada"): (1, 0, 35), ("A", "Vale, Ben"): (0, 1, -35),
    ("B", "North, Cy"): (1, 0, 120), ("B", "Shaw, Di"): (0, 1, -120),
}  # fmt: skip


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return packed.getvalue()


def read(files):
    return read_event_files([(name, each.encode() if isinstance(each, str) else each) for name, each in files.items()])


def configured(*lines, division=A):
    return read({"config.tsh": "\n".join(["division a a.t", *lines]), "a.t": division})


@pytest.mark.parametrize(
    "files",
    [
        {"a.t": A, "b.t": B},
        {"all.t": f"#division A\n#ratingcheck off\n{A}\n#DIVISION b\n{B}"},
        {"a.t": f"# division of the strongest\n{A}#division B\n{B}"},
        {"all.tsh": ARCHIVE},
        {"all.txt": ARCHIVE.replace("\n", "\r\n").encode("utf-16")},
        {"all.tsh": ARCHIVE.removeprefix(CONFIG)},
        {"b.t": B, "a.t": A, "config.tsh": CONFIG},
        {"config.tsh": ARCHIVE, "a.t": A, "b.t": B},
        {"x.zip": zipped({"e/config.tsh": CONFIG, "e/a.t": A, "e/b.t": B, "e/all.tsh": ARCHIVE, "e/old/a.t": B})},
        {"x.zip": zipped({"a.t": A, "b.t": B, "._a.t": "\0", "notes.txt": "x"})},
    ],
)
def test_each_form_of_an_event_has_the_same_standings(files):
    imported = read(files)
    assert (records(imported.event), imported.warnings) == (RIGHT, ())
    assert [each.name for each in imported.event.divisions] == ["A", "B"]


def test_the_configuration_gives_the_settings_and_the_plan():
    event = configured(
        "config event_name = 'Ann\\'s \"Open\"'; # The tenth",
        'config event_date = "May 2-3, 2026"',
        "config bye_spread=100",
        "config max_rounds = 4",
        "config spread_cap = [20, 700]",
        "config director_id = 'AA000123'",
        "config tournament_id = 9876",
        "config rating_system = 'nsa2008 lct'",
        "config director_password = 'secret'",
        "prize rank 1 A $100",
    ).event
    found = event.settings
    assert (found.name, found.date, found.bye_spread) == ('Ann\'s "Open"', "2026-05-02", 100)
    assert (found.director_id, found.tournament_id, found.rated_by, found.club_rated) == (
        "AA000123",
        "9876",
        "naspa",
        True,
    )
    assert [each.cap for each in event.divisions[0].plan] == [20, 700, 700, 700]
    assert [row.spread for row in division_standings(event, event.divisions[0].id)] == [20, -20]
    assert "secret" not in repr(event)


def test_a_realm_brings_its_federations_defaults():
    found = configured("config realm = 'absp'").event.settings
    assert (found.bye_spread, found.rated_by) == (100, "absp")
    assert configured("config realm = 'wespa'", "config bye_spread = 75").event.settings.bye_spread == 75


def test_a_division_may_have_its_own_rounds_and_label():
    more = "config max_rounds = 7\nconfig max_div_rounds = {'B' => 5}\nconfig division_label{'b'} = 'Under 1300'\n"
    event = read({"all.tsh": more + ARCHIVE}).event
    assert [(each.name, len(each.plan)) for each in event.divisions] == [("A", 7), ("Under 1300", 5)]


@pytest.mark.parametrize(
    ("written", "day"),
    [
        ("2026-05-02", "2026-05-02"),
        ("Saturday 2nd & 3rd May 2026", "2026-05-02"),
        ("Apr. 30 - May 2, 2026", "2026-04-30"),
        ("25/05/2026", "2026-05-25"),
        ("02/05/2026", None),
        ("Spring", None),
    ],
)
def test_the_first_day_is_read_unless_it_is_in_doubt(written, day):
    imported = configured(f'config event_date = "{written}"')
    assert (imported.event.settings.date, len(imported.warnings)) == (day, 0 if day else 1)


@pytest.mark.parametrize(
    "line", ["spread_cap = [(200) x 3]", "bye_spread = 2*25", "bye_spread = -5", "max_rounds = 999"]
)
def test_a_value_that_is_not_plain_is_named_and_left_out(line):
    imported = configured(f"config {line}")
    assert imported.warnings[0].startswith(f"config.tsh: Line 2: {line.split()[0]} cannot be read")
    assert (imported.event.settings.bye_spread, [each.cap for each in imported.event.divisions[0].plan]) == (50, [None])


def test_a_penalty_is_a_ruling_that_changes_one_spread_after_the_cap():
    imported = configured("config spread_cap = 30", division=A.replace("412", "412; penalty -50 -10"))
    division = imported.event.divisions[0]
    assert [(each.kind, each.round, each.spread) for each in division.rulings] == [("penalty", 1, -50)]
    assert [row.spread for row in division_standings(imported.event, division.id)] == [-20, -30]
    assert "penalty in round 2, but no place in it" in imported.warnings[0]


def test_namesakes_keep_their_names_and_gain_member_numbers():
    imported = read(
        {"a.t": "Moss, Ada:AA004823 1650 2; 412\nMoss, Ada:AA000007 1502 1; 377\nVale, Ben:XT000001 0 0; 50"}
    )
    found = [(each.name, each.member_number) for each in imported.event.entrants]
    assert found == [("Moss, Ada:AA004823", "AA004823"), ("Moss, Ada:AA000007", "AA000007"), ("Vale, Ben:XT000001", "")]
    assert imported.warnings == ()


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"config.tsh": CONFIG, "a.t": A}, r"config.tsh, line 2: Division B is in ./B.T, which is missing"),
        ({"config.tsh": "config bye_spread = 50"}, "config.tsh: This file names no division"),
        ({"all.tsh": ARCHIVE[:-25]}, "all.tsh, line 8: The file 'b.t' begins here and has no #end_file"),
        ({"all.tsh": ARCHIVE.replace("420", "42O")}, "all.tsh, line 9: North, Cy has '42O' for a score"),
        ({"all.tsh": ARCHIVE, "config.tsh": CONFIG}, "each describe a whole event"),
        ({"all.t": f"#division A\n{A}#division A\n{B}"}, "already a division called A"),
        ({"x.zip": zipped({"a.txt": A})}, "holds no TOU or tsh file"),
        ({"x.zip": zipped({"a.t": A})[:-30]}, "damaged"),
        ({"x.zip": zipped({"a.t": A}), "b.t": B}, "Choose it alone"),
    ],
)
def test_a_refusal_names_the_file_and_the_cause(files, words):
    with pytest.raises(MalformedError, match=words):
        read(files)


@settings(max_examples=300)
@given(st.one_of(damaged(f"config spread_cap = [9, 8]\nconfig event_date = '2 May 2026'\n{ARCHIVE}".encode())))
def test_damaged_bytes_give_an_event_or_a_refusal(data):
    with suppress(MalformedError):
        assert sum(spread for _, _, spread in records(read({"all.tsh": data}).event, byes=False).values()) == 0
