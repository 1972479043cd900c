"""Our own game file: it holds everything, and nothing in it is taken on trust."""

import json
from dataclasses import replace

import pytest
from hypothesis import given

from scorekeeper.core.errors import FileError
from scorekeeper.formats.game_file import write_game_file
from scorekeeper.formats.games import MAX_GAME_FILE, read_game
from scorekeeper.formats.recounts import MisscoredPlay
from scorekeeper.game import Adjust, Challenge, Correct, Finish, Game, Pass, Play, Undo
from scorekeeper.game.game import GameDetails, GameRecord, Stamp
from tests.formats.gcg.samples import HORN, read
from tests.helpers.games import FIVE_TURNS, record
from tests.helpers.random_games import games

# The first version, as files in people's hands have it. It must always open.
VERSION_1 = b"""{
  "format": "scorekeeper-game", "version": 1, "id": "k3Xq9", "details": {"date": "2026-03-04"},
  "setup": {
    "preset": "Our rules", "seats": [{"names": ["Ann", "Cy"]}, {"names": ["Ben"]}],
    "rules": {
      "rack_size": 2, "bingo_tiles": 2, "bingo_bonus": 5,
      "tiles": {"name": "tiny", "letters": [["A", 5, 1], ["CH", 5, 4]], "blanks": 1},
      "board": {"name": "tiny", "rows": ["...", ".Dt", "..."]}
    }
  },
  "journal": [{"seq": 1, "action": {"type": "play", "at": "2B", "word": "A[CH]", "laid": ["B2 A", "C2 [CH]"]}}]
}"""


def stored(game):
    stamps = tuple(Stamp(f"r{seq}", "2026-03-04T19:30:00Z", "table", "link-1") for seq in range(game.seq))
    return GameRecord(game, GameDetails("2026-03-04", 'Zoë\'s "seq": Open', "3", "12"), "k3Xq9", stamps, "ab12" * 16)


SAMPLE = stored(record(*FIVE_TURNS[:2], Challenge(by=0, ruling="valid"), Correct(2, 3, ())))


def changed(path, value):
    """The sample, with one value replaced."""
    whole = place = json.loads(write_game_file(SAMPLE))
    *keys, last = (int(key) if key.isdigit() else key for key in path.split("."))
    for key in keys:
        place = place[key]
    place[last] = value
    return json.dumps(whole).encode()


@given(games())
def test_any_game_survives_its_file(game):
    for original in (GameRecord(game), stored(game)):
        data = write_game_file(original)
        imported = read_game(data)
        assert (imported.record, write_game_file(imported.record)) == (original, data)


def test_the_first_version_opens_with_its_own_tiles_and_board():
    imported = read_game(VERSION_1)
    assert (imported.scores, imported.names, imported.record.id) == ((31, 0), ("Ann & Cy", "Ben"), "k3Xq9")


def test_an_imported_gcg_has_the_same_recount_as_a_game_file():
    gcg = read(HORN, ">Ben: FAM H6 FA.M +19", ">Ben: Q (Q) -10", tiles="english")
    again = read_game(write_game_file(gcg.record))
    assert (again.record, again.scores, again.written_scores) == (gcg.record, (14, -1), (14, 9))


def test_the_longest_journal_fits_the_limit():
    game = Game.load(record().setup, [Adjust(0, 1, "🀄" * 500)] * 2000)
    stamps = tuple(Stamp(f"{seq:🀄>128}", "2026-03-04T19:30:00Z", "table", "l" * 64) for seq in range(2000))
    data = write_game_file(GameRecord(game, stamps=stamps))
    assert (len(data) < MAX_GAME_FILE, read_game(data).scores) == (True, (2000, 0))


def test_no_rule_is_checked_so_a_game_once_accepted_opens():
    assert read_game(changed("journal.0.action.laid", ["A1 Q", "B1 I"])).scores == (33, 5)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_that_an_editor_saved_again(encoding):
    text = json.dumps(json.loads(write_game_file(SAMPLE)), indent=4, sort_keys=True, ensure_ascii=False)
    assert read_game(("\n" + text).replace("\n", "\r\n").encode(encoding)).record == SAMPLE


@pytest.mark.parametrize("time", ["2026-03-04 19:30:00+00:00", "2026-03-05T01:00:00+05:30", "2026-03-04T14:30-0500"])
def test_a_time_in_another_zone_is_put_into_utc(time):
    assert read_game(changed("journal.0.stamp.time", time)).record.stamps[0].time == "2026-03-04T19:30:00+00:00"


def test_the_recount_finds_announced_scores_on_the_lines_that_brought_them():
    turns = Play("8F", "HORN"), Pass(), Undo(), Play("H6", "FARM", announced=19), Finish(confirmed=True)
    game = record(*turns, Correct(0, 1, (Play("8F", "HORN", announced=13),)), rules="naspa")
    data = write_game_file(stored(game))
    imported, lines = read_game(data), data.decode().split("\n")
    assert (imported.scores, imported.written_scores, imported.winner_changes) == ((14, 9), (13, 19), True)
    assert imported.misscored == (MisscoredPlay(15, 0, "8F HORN", 13, 14), MisscoredPlay(13, 1, "H6 FARM", 19, 9))
    assert ('"announced": 13' in lines[14], '"announced": 19' in lines[12]) == (True, True)
    assert (imported.record.game.scores, "announced scores stand" in imported.warnings[0]) == ((13, 19), True)


def test_scores_that_the_journal_does_not_give_are_warned_of():
    assert (
        "saved with the scores 15 and 9, but its journal now gives 14 and 9"
        in read_game(changed("scores.0", 15)).warnings[1]
    )


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        ("format", "other", "not a Scorekeeper game file"),
        ("version", 3, "version 3, and this Scorekeeper reads up to 2"),
        ("version", "1", "'version' must be a whole number"),
        ("id", "../x", "'id' must be"),
        ("word_list_checksum", "a" * 200, "'word_list_checksum' must be"),
        ("details.date", "2026-02-30", "'date' must be a date"),
        ("details.date", "20260304", "'date' must be a date"),
        ("details.event", "x" * 101, "at most 100"),
        ("details.table", "1\n2", "control characters"),
        ("details.round", "\ud800", "control characters"),
        ("details.venue", "Hall", "'venue' is not known"),
        ("setup", None, "'setup' is missing"),
        ("setup.rules.challenge", "triple", "In its 'setup', 'challenge' cannot be"),
        ("setup.seats.0.names", [" "], "must have a name"),
        ("journal", None, "'journal' is missing"),
        ("journal", [{}] * 2101, "at most 2,100"),
        ("journal.1.seq", 3, "Entry 2 of the journal: 'seq' must be 2"),
        ("journal.1.action", None, "Entry 2 of the journal: 'action' must be an object"),
        ("journal.1.action.anounced", 9, "'anounced' is not known"),
        ("journal.1.action.laid", None, "Entry 2 of the journal: A stored play must lay tiles"),
        ("journal.1.action.laid", ["Z9 A"], "on squares of its board"),
        ("journal.1.action.laid", ["A1 A"] * 16, "more tiles than fit"),
        ("journal.2.action.verdict", None, "Entry 3 of the journal: A stored challenge must have its verdict"),
        ("journal.2.action.by", 2, "must be a seat"),
        ("journal.3.action.to", 9, "Entry 4 of the journal: 'from' and 'to'"),
        ("journal.1.stamp", None, "every entry has a 'stamp', or none"),
        ("journal.0.stamp", None, "every entry has a 'stamp', or none"),
        ("journal.1.stamp.request_id", "r0", "same 'request_id'"),
        ("journal.1.stamp.request_id", "", "filled in"),
        ("journal.1.stamp.request_id", "r" * 129, "at most 128"),
        ("journal.1.stamp.time", "2026-03-04T25:00:00Z", "a time such as"),
        ("journal.1.stamp.time", "0001-01-01T00:00:00+02:00", "a time such as"),
        ("journal.1.stamp.role", "<b>", "'role' must be"),
        ("journal.1.stamp.link", 7, "'link' must be"),
    ],
)
def test_every_field_is_checked(path, value, cause):
    with pytest.raises(FileError) as refusal:
        read_game(changed(path, value))
    assert cause in refusal.value.cause


def test_a_faulty_entry_is_named_by_its_line():
    with pytest.raises(FileError) as refusal:
        read_game(write_game_file(SAMPLE).replace(b'"by": 0', b'"by": 5'))
    assert refusal.value.line == 12


@pytest.mark.parametrize(
    ("data", "line"),
    [
        (write_game_file(replace(SAMPLE, stamps=()))[:-30], 13),
        (b'{"a":' * 100_000, None),
        (b'{"version": ' + b"9" * 5000 + b"}", None),
    ],
    ids=["cut short", "nested", "long number"],
)
def test_json_that_cannot_be_read(data, line):
    with pytest.raises(FileError) as refusal:
        read_game(data)
    assert refusal.value.line == line
