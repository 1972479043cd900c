"""Our own game file: versioned JSON that holds a whole game record, with one line for each entry of its journal."""

import json
import re
from contextlib import suppress
from datetime import UTC, datetime
from itertools import accumulate
from typing import Annotated

from scorekeeper.core import fields
from scorekeeper.core.codec import optional, required, to_json
from scorekeeper.core.errors import FileError, MalformedError, RuleError
from scorekeeper.core.fields import Integer, Json, String, matching
from scorekeeper.core.pausing import with_pauses
from scorekeeper.core.priority import let_others_run
from scorekeeper.formats.recounts import RecountedGame, recount_journal
from scorekeeper.game.actions import Entry
from scorekeeper.game.checks import room
from scorekeeper.game.game import Game, GameDetails, GameRecord, Stamp
from scorekeeper.game.serialization import entry_from_json, entry_to_json, setup_from_json, setup_to_json
from scorekeeper.game.setup import Setup

SUFFIX = ".scorekeeper.json"
FORMAT = "scorekeeper-game"
VERSION = 2  # It added handicaps. A game without any is still written as version 1, which older releases read.


def _in_utc(text: str) -> str:
    """Return an ISO 8601 time in UTC. A time without a zone is in UTC already."""
    with suppress(ValueError, OverflowError):
        if re.fullmatch("[0-9]{4}-[0-9]{2}-[0-9]{2}[T ][0-9:.Z+-]{5,24}", text):
            time = datetime.fromisoformat(text)
            return time.astimezone(UTC).isoformat() if time.utcoffset() else text.replace(" ", "T")
    raise ValueError("a time such as 2026-03-04T19:30:00Z")


_Id = Annotated[String, matching("[A-Za-z0-9_-]{1,64}", "1 to 64 letters, digits, hyphens or underscores")]
_Checksum = Annotated[String, matching("[A-Za-z0-9:_-]{1,128}", "a checksum of at most 128 letters and digits")]
_Role = Annotated[String, matching("[a-z-]{1,20}", "a role, such as director")]
_RequestId = Annotated[String, fields.max_characters(128), fields.ONE_LINE, fields.must_be("filled in", len)]
_Time = Annotated[String, fields.checked_by(_in_utc)]
_Version = Annotated[Integer, fields.between(1, 1_000_000)]
_Scores = Annotated[tuple[Integer, ...], fields.max_items(4)]
_Journal = Annotated[list[Json], fields.max_items(room.MAX_WITH_ENDING)]


def write_game_file(record: GameRecord) -> bytes:
    head = _record_to_json(record)
    entries = with_pauses(head.pop("journal"), let_others_run)
    journal = ",".join(f"\n    {json.dumps(entry, ensure_ascii=False)}" for entry in entries)
    lines = "".join(f'  "{name}": {json.dumps(value, ensure_ascii=False)},\n' for name, value in head.items())
    return f'{{\n{lines}  "journal": [{journal}\n  ]\n}}\n'.encode()


def read_game_file(text: str) -> RecountedGame:
    """Return the game in a file. Every field is checked and no rule is, so a game once accepted always opens."""
    text = re.sub("\r\n?", "\n", text)
    try:
        data = _parse(text)
        rows = required(data, "journal", _Journal)
        line_numbers = _entry_line_numbers(text, len(rows))
        record = _read_record(data, rows, line_numbers)
        room.check_room_to_close(record.game.journal, record.game.state)
        saved_scores = optional(data, "scores", _Scores)
        understood = _record_to_json(record)
        understood["setup"]["seats"] = to_json(record.game.setup.seats)  # With the handicaps of 0, which go unwritten.
        _refuse_unknown_fields(data, understood)
    except MalformedError as error:
        raise FileError(f"The game file cannot be used: {error.message}") from None
    return recount_journal(record, line_numbers, saved_scores)


def _record_to_json(record: GameRecord) -> Json:
    entries = with_pauses(record.game.journal.entries, let_others_run)
    journal = [{"seq": seq, "action": entry_to_json(entry, facts=True)} for seq, entry in enumerate(entries, 1)]
    for row, stamp in zip(journal, record.stamps, strict=False):
        row["stamp"] = to_json(stamp)
    return {
        "format": FORMAT,
        "version": VERSION if record.game.setup.has_handicaps else 1,
        "id": record.id,
        "details": to_json(record.details),
        "setup": setup_to_json(record.game.setup),
        "word_list_checksum": record.word_list_checksum,
        "scores": record.game.scores,
        "journal": journal,
    }


def _parse(text: str) -> Json:
    """Return the file's JSON object, if it is a game file of a version that this release reads."""
    try:
        data: Json = json.loads(text)
    except json.JSONDecodeError as error:
        cause = f"This is not a whole game file: its JSON breaks off here ({error.msg})."
        raise FileError(cause, error.lineno) from None
    except (ValueError, RecursionError):
        raise FileError("The file is not a game: it is nested too deeply, or holds too long a number.") from None
    if data.get("format") != FORMAT:
        raise FileError(f"This JSON is not a Scorekeeper game file: its 'format' is not '{FORMAT}'.")
    if (version := required(data, "version", _Version)) > VERSION:
        raise FileError(f"This game file is version {version}, and this Scorekeeper reads up to {VERSION}. Upgrade it.")
    return data


def _entry_line_numbers(text: str, entries: int) -> list[int]:
    """Return the number of the line that holds each entry's `seq`, even if an editor has laid the file out anew."""
    pieces = re.split(r'"seq"\s*:', text, maxsplit=entries + 1)[:-1]
    numbers = list(accumulate((piece.count("\n") for piece in pieces), initial=1))
    return (numbers[1:] + [numbers[-1]] * entries)[:entries]


def _read_record(data: Json, rows: list[Json], line_numbers: list[int]) -> GameRecord:
    setup_json = required(data, "setup", Json)
    try:
        setup = setup_from_json(setup_json)
    except (MalformedError, RuleError) as error:
        raise MalformedError(f"In its 'setup', {error.message[0].lower()}{error.message[1:]}") from None
    entries: list[Entry] = []
    stamps: dict[str, Stamp] = {}  # By request id.
    for seq, (row, line) in enumerate(zip(rows, line_numbers, strict=True), 1):
        let_others_run()
        try:
            if required(row, "seq", Integer) != seq:
                raise MalformedError(f"'seq' must be {seq}. An entry is missing, repeated or out of order.")
            entries.append(entry_from_json(row.get("action"), facts=True))
            stamp = _read_stamp(row)
            if (stamp is None) != (rows[0].get("stamp") is None):
                raise MalformedError("Either every entry has a 'stamp', or none has.")
            if stamp and stamps.setdefault(stamp.request_id, stamp) is not stamp:
                raise MalformedError("An earlier entry has the same 'request_id'.")
        except MalformedError as error:
            raise FileError(f"Entry {seq} of the journal: {error.message}", line) from None
    details = optional(data, "details", Json) or {}
    place = [optional(details, name, fields.ShortText) for name in ("event", "round", "table")]
    return GameRecord(
        game=_load_game(setup, entries, line_numbers),
        details=GameDetails(optional(details, "date", fields.ExactDay), *place),
        id=optional(data, "id", _Id),
        stamps=tuple(stamps.values()),
        word_list_checksum=optional(data, "word_list_checksum", _Checksum),
    )


def _read_stamp(row: Json) -> Stamp | None:
    if (stamp := optional(row, "stamp", Json)) is None:
        return None
    request_id = required(stamp, "request_id", _RequestId)
    time = required(stamp, "time", _Time)
    return Stamp(request_id, time, required(stamp, "role", _Role), optional(stamp, "link", _Id))


def _load_game(setup: Setup, entries: list[Entry], line_numbers: list[int]) -> Game:
    unread = iter(entries)
    try:
        return Game.load(setup, unread, let_others_run)
    except MalformedError as error:
        seq = len(entries) - len(list(unread))  # Loading stops at the entry that is at fault.
        raise FileError(f"Entry {seq} of the journal: {error.message}", line_numbers[seq - 1]) from None


def _refuse_unknown_fields(found: object, understood: object) -> None:
    """Refuse a field that says something and was not read: to skip it could change the game without a word."""
    if isinstance(found, dict) and isinstance(understood, dict):
        for name, value in found.items():
            if name not in understood and value not in (None, []):
                raise MalformedError(f"The field {name[:40]!r} is not known.")
            _refuse_unknown_fields(value, understood.get(name))
    elif isinstance(found, list) and isinstance(understood, list):
        for item, known in zip(found, understood, strict=False):
            let_others_run()
            _refuse_unknown_fields(item, known)
