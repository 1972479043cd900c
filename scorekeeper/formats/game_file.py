"""Our own game file: versioned JSON that holds a whole record, with one line for each entry of its journal."""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
from datetime import UTC, date, datetime

from scorekeeper.core import fields as read
from scorekeeper.core.errors import FileError, MalformedError, RuleError
from scorekeeper.core.fields import Json, Reader
from scorekeeper.core.text import text_lines
from scorekeeper.formats.recounts import RecountedGame, recount_journal
from scorekeeper.game.actions import Entry
from scorekeeper.game.game import Game
from scorekeeper.game.record import GameDetails, GameRecord, Stamp
from scorekeeper.game.serialization import entry_from_json, entry_to_json, setup_from_json, setup_to_json
from scorekeeper.game.setup import Setup

SUFFIX = ".scorekeeper.json"
FORMAT = "scorekeeper-game"
VERSION = 1

_SEQ_KEY = re.compile(r'"seq"\s*:')


def write_game_file(record: GameRecord) -> bytes:
    head = _to_json(record)
    journal = ",".join(f"\n    {json.dumps(entry, ensure_ascii=False)}" for entry in head.pop("journal"))
    fields = "".join(f'  "{name}": {json.dumps(value, ensure_ascii=False)},\n' for name, value in head.items())
    return f'{{\n{fields}  "journal": [{journal}\n  ]\n}}\n'.encode()


def read_game_file(data: bytes) -> RecountedGame:
    """The record in a game file. Every field is checked and no rule is, so a game once accepted always opens."""
    text = "\n".join(text_lines(data))
    try:
        found = _parsed(text)
        rows = read.required(found, "journal", read.listing(read.mapping, read.MAX_ENTRIES))
        lines = _entry_lines(text, len(rows))
        record = _record(found, rows, lines)
        saved = read.optional(found, "scores", read.listing(read.integer, 4))
        check_known(found, _to_json(record))
    except MalformedError as error:
        raise FileError(f"The game file cannot be used: {error.message}") from None
    return recount_journal(record, lines, saved)


def _to_json(record: GameRecord) -> Json:
    game = record.game
    journal = [
        {"seq": seq, "action": entry_to_json(entry, facts=True)} for seq, entry in enumerate(game.journal.entries, 1)
    ]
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


def _record(found: Json, rows: tuple[Json, ...], lines: list[int]) -> GameRecord:
    setup = read.required(found, "setup", _read_setup)
    entries: list[Entry] = []
    stamps: dict[str, Stamp] = {}
    for seq, (row, line) in enumerate(zip(rows, lines, strict=True), 1):
        try:
            if read.required(row, "seq", read.integer) != seq:
                raise MalformedError(f"'seq' must be {seq}. An entry is missing, repeated or out of order.")
            entries.append(entry_from_json(row.get("action"), facts=True))
            stamp = read.optional(row, "stamp", _read_stamp)
            if (stamp is None) != (rows[0].get("stamp") is None):
                raise MalformedError("Either every entry has a 'stamp', or none has.")
            if stamp and stamps.setdefault(stamp.request_id, stamp) is not stamp:
                raise MalformedError("An earlier entry has the same 'request_id'.")
        except MalformedError as error:
            raise FileError(f"Entry {seq} of the journal: {error.message}", line) from None
    return GameRecord(
        _loaded(setup, entries, lines),
        read.optional(found, "details", _read_details) or GameDetails(),
        read.optional(found, "id", opaque_id),
        tuple(stamps.values()),
        read.optional(found, "word_list_checksum", checksum),
    )


def _loaded(setup: Setup, entries: list[Entry], lines: list[int]) -> Game:
    unread = iter(entries)
    try:
        return Game.load(setup, unread)
    except MalformedError as error:
        seq = len(entries) - len(list(unread))  # Loading stops at the entry that is at fault.
        raise FileError(f"Entry {seq} of the journal: {error.message}", lines[seq - 1]) from None


_DAY = "[0-9]{4}-[0-9]{2}-[0-9]{2}"


def _written(pattern: str, wanted: str, convert: Callable[[str], str] = str) -> Reader[str]:
    def reader(value: object, name: str) -> str:
        if isinstance(value, str) and re.fullmatch(pattern, value):
            with suppress(ValueError, OverflowError):
                return convert(value)
        raise MalformedError(f"'{name}' must be {wanted}.", field=name)

    return reader


def _in_utc(text: str) -> str:
    time = datetime.fromisoformat(text)
    return time.astimezone(UTC).isoformat() if time.utcoffset() else text.replace(" ", "T")


opaque_id = _written("[A-Za-z0-9_-]{1,64}", "1 to 64 letters, digits, hyphens or underscores")
checksum = _written("[A-Za-z0-9:_-]{1,128}", "a checksum of at most 128 letters and digits")
_role = _written("[a-z-]{1,20}", "a role, such as director")
_day = _written(_DAY, "a date such as 2026-03-04", lambda text: date.fromisoformat(text).isoformat())
_time = _written(f"{_DAY}[T ][0-9:.Z+-]{{5,24}}", "a time such as 2026-03-04T19:30:00Z", _in_utc)


def _read_setup(value: object, name: str) -> Setup:
    try:
        return setup_from_json(value)
    except (MalformedError, RuleError) as error:
        raise MalformedError(f"In its '{name}', {error.message[0].lower()}{error.message[1:]}", field=name) from None


def _read_details(value: object, name: str) -> GameDetails:
    data = read.mapping(value, name)
    texts = (read.optional(data, key, read.short_text) for key in ("event", "round", "table"))
    return GameDetails(read.optional(data, "date", _day), *texts)


def _read_stamp(value: object, name: str) -> Stamp:
    data = read.mapping(value, name)
    request_id = read.required(data, "request_id", read.text(128))
    if not request_id:
        raise MalformedError("'request_id' must be filled in.", field="request_id")
    time, role = read.required(data, "time", _time), read.required(data, "role", _role)
    return Stamp(request_id, time, role, read.optional(data, "link", opaque_id))


def check_known(found: object, understood: object) -> None:
    """Refuse a field that says something and was not read: to skip it could change the game without a word."""
    if isinstance(found, dict) and isinstance(understood, dict):
        for name, value in found.items():
            if name not in understood and value not in (None, []):
                raise MalformedError(f"The field {name[:40]!r} is not known.")
            check_known(value, understood.get(name))
    elif isinstance(found, list) and isinstance(understood, list):
        for item, known in zip(found, understood, strict=False):
            check_known(item, known)
