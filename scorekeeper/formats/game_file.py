"""Our own game file: versioned JSON that holds a whole record, with one line for each entry of its journal."""

import json
import re
from dataclasses import asdict

from scorekeeper.files import FileError, text_lines
from scorekeeper.formats import record_json
from scorekeeper.formats.imported import Imported
from scorekeeper.formats.journal_recount import recount_journal
from scorekeeper.game import fields as read
from scorekeeper.game.action_json import from_json, to_json
from scorekeeper.game.actions import Entry
from scorekeeper.game.errors import MalformedError
from scorekeeper.game.fields import Json
from scorekeeper.game.journal import Game
from scorekeeper.game.record import Details, Record, Stamp
from scorekeeper.game.setup import Setup
from scorekeeper.game.setup_json import setup_to_json

SUFFIX = ".scorekeeper.json"
FORMAT = "scorekeeper-game"
VERSION = 1

_SEQ_KEY = re.compile(r'"seq"\s*:')


def write_game_file(record: Record) -> bytes:
    head = _to_json(record)
    journal = ",".join(f"\n    {json.dumps(entry, ensure_ascii=False)}" for entry in head.pop("journal"))
    fields = "".join(f'  "{name}": {json.dumps(value, ensure_ascii=False)},\n' for name, value in head.items())
    return f'{{\n{fields}  "journal": [{journal}\n  ]\n}}\n'.encode()


def read_game_file(data: bytes) -> Imported:
    """The record in a game file. Every field is checked and no rule is, so a game once accepted always opens."""
    text = "\n".join(text_lines(data))
    try:
        found = _parsed(text)
        rows = read.required(found, "journal", read.listing(read.mapping, read.MAX_ENTRIES))
        lines = _entry_lines(text, len(rows))
        record = _record(found, rows, lines)
        saved = read.optional(found, "scores", read.listing(read.integer, 4))
        record_json.check_known(found, _to_json(record))
    except MalformedError as error:
        raise FileError(f"The game file cannot be used: {error.message}") from None
    return recount_journal(record, lines, saved)


def _to_json(record: Record) -> Json:
    game = record.game
    journal = [{"seq": seq, "action": to_json(entry, facts=True)} for seq, entry in enumerate(game.journal.entries, 1)]
    for row, stamp in zip(journal, record.stamps, strict=False):
        row["stamp"] = asdict(stamp)
    return {
        "format": FORMAT,
        "version": VERSION,
        "id": record.id,
        "details": asdict(record.details),
        "setup": setup_to_json(game.setup),
        "word_list_checksum": record.word_list_checksum,
        "scores": game.scores,
        "journal": journal,
    }


def _parsed(text: str) -> Json:
    try:
        found = read.mapping(json.loads(text), "game")
    except json.JSONDecodeError as error:
        raise FileError(
            f"This is not a whole game file: its JSON breaks off here ({error.msg}).", error.lineno
        ) from None
    except (ValueError, RecursionError):
        raise FileError("The file is not a game: it is nested too deeply, or holds too long a number.") from None
    if found.get("format") != FORMAT:
        raise FileError(f"This JSON is not a Scorekeeper game file: its 'format' is not '{FORMAT}'.")
    if (version := read.required(found, "version", read.number(1, 1_000_000))) > VERSION:
        raise FileError(f"This game file is version {version}, and this Scorekeeper reads up to {VERSION}. Upgrade it.")
    return found


def _entry_lines(text: str, entries: int) -> list[int]:
    """The line of each entry's `seq`, however the file has been laid out since it was written."""
    lines, line = [], 1
    for before in _SEQ_KEY.split(text, entries + 1)[:-1]:
        line += before.count("\n")
        lines.append(line)
    return (lines + [line] * entries)[:entries]


def _record(found: Json, rows: tuple[Json, ...], lines: list[int]) -> Record:
    setup = read.required(found, "setup", record_json.setup)
    entries: list[Entry] = []
    stamps: dict[str, Stamp] = {}
    for seq, (row, line) in enumerate(zip(rows, lines, strict=True), 1):
        try:
            if read.required(row, "seq", read.integer) != seq:
                raise MalformedError(f"'seq' must be {seq}. An entry is missing, repeated or out of order.")
            entries.append(from_json(row.get("action"), facts=True))
            stamp = read.optional(row, "stamp", record_json.stamp)
            if (stamp is None) != (rows[0].get("stamp") is None):
                raise MalformedError("Either every entry has a 'stamp', or none has.")
            if stamp and stamps.setdefault(stamp.request_id, stamp) is not stamp:
                raise MalformedError("An earlier entry has the same 'request_id'.")
        except MalformedError as error:
            raise FileError(f"Entry {seq} of the journal: {error.message}", line) from None
    return Record(
        _loaded(setup, entries, lines),
        read.optional(found, "details", record_json.details) or Details(),
        read.optional(found, "id", record_json.opaque_id),
        tuple(stamps.values()),
        read.optional(found, "word_list_checksum", record_json.checksum),
    )


def _loaded(setup: Setup, entries: list[Entry], lines: list[int]) -> Game:
    unread = iter(entries)
    try:
        return Game.load(setup, unread)
    except MalformedError as error:
        seq = len(entries) - len(list(unread))  # Loading stops at the entry that is at fault.
        raise FileError(f"Entry {seq} of the journal: {error.message}", lines[seq - 1]) from None
