"""The backup file, format 1: lines of JSON under gzip.

The first line is the header. Each table is a line that names it and its columns, then lines that are lists of its
rows. The last line counts those before it. The header, each table and the last line are separate gzip members, so a
table that has not changed can be copied into the next backup as it is.
"""

import gzip
import io
import json
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import datetime
from itertools import chain
from typing import IO, Any, NamedTuple

from scorekeeper.core.errors import FileError, StorageError, cause_of

FORMAT = 1
SUFFIX = ".skbackup"
MAX_UNPACKED = 1_000_000_000  # A backup may unpack to this, or to MAX_RATIO times its own size if that is more.
MAX_RATIO = 20
MAX_LINE = 32_000_000

Rows = Sequence[Sequence[Any]]

_FORMAT_FIELD = "scorekeeper_backup"
_CHUNK = 1 << 20


class BackupHeader(NamedTuple):
    schema_version: str
    made_at: str
    director_key: str | None


class GzipMember(NamedTuple):
    """One part of a backup, with the number of lines and bytes that it unpacks to."""

    data: bytes
    lines: int
    size: int


class RowBatch(NamedTuple):
    table: str
    columns: list[str]
    rows: Rows


def write(file: IO[bytes], header: BackupHeader, tables: Iterable[GzipMember]) -> None:
    """Write a backup of these tables, each as `pack_table` returns it."""
    about = {"revision": header.schema_version, "made_at": header.made_at, "key": header.director_key}
    lines = size = 0
    for member in chain([_pack({_FORMAT_FIELD: FORMAT, **about})], tables):
        file.write(member.data)
        lines += member.lines
        size += member.size
    end = _pack({"end": lines})
    file.write(end.data)
    if size + end.size > _unpacked_limit(file.tell()):
        raise StorageError("The data is too large for a backup. Remove the word lists that are not needed.")


def pack_table(name: str, columns: Sequence[str], batches: Iterable[Rows]) -> GzipMember:
    return _pack({"table": name, "columns": columns}, batches)


def _pack(first_line: object, batches: Iterable[Rows] = ()) -> GzipMember:
    packed = io.BytesIO()
    with gzip.GzipFile(filename="", mode="wb", compresslevel=4, fileobj=packed, mtime=0) as stream:
        sizes = [stream.write(_json_line(first_line))]
        sizes += [stream.write(line) for rows in batches for line in _row_lines(rows)]
    return GzipMember(packed.getvalue(), len(sizes), sum(sizes))


def _json_line(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode() + b"\n"


def _row_lines(rows: Rows) -> Iterator[bytes]:
    """Yield the rows as one line, or as several if one would be long."""
    line = _json_line(rows)
    if len(line) > _CHUNK and len(rows) > 1:
        middle = len(rows) // 2
        yield from _row_lines(rows[:middle])
        yield from _row_lines(rows[middle:])
    elif len(line) > MAX_LINE:
        raise StorageError(f"The data has a row of over {MAX_LINE // 1_000_000} MB, which a backup cannot hold.")
    else:
        yield line


def _unpacked_limit(packed_size: int) -> int:
    return max(MAX_UNPACKED, MAX_RATIO * packed_size)


def damaged(cause: str) -> FileError:
    return FileError(f"This backup is damaged or incomplete ({cause}). Try another.")


def check(file: IO[bytes], schema_versions: Sequence[str]) -> BackupHeader:
    """Read a backup through and return its header. Refuse it unless it is whole, and at one of these versions."""
    limit = _unpacked_limit(file.seek(0, io.SEEK_END))
    file.seek(0)
    is_gzip = file.read(2) == b"\x1f\x8b"
    with _unpacking(file) as stream:
        header = _read_header(stream.readline(_CHUNK) if is_gzip else b"", schema_versions)
        lines = 0
        tail = b""
        while chunk := stream.read(_CHUNK):
            lines += chunk.count(b"\n")
            tail = (tail + chunk[-100:])[-100:]
            if stream.tell() > limit:
                raise FileError(f"This backup unpacks to more than {limit // 1_000_000:,} MB, which is the limit.")
    if not tail.endswith(_json_line({"end": lines})):
        raise damaged("a part is missing")
    return header


def row_batches(file: IO[bytes]) -> Iterator[RowBatch]:
    """Yield the rows of a backup that has passed `check`. Each table begins with an empty batch."""
    table = ""
    columns: list[str] = []
    with _unpacking(file) as stream:
        stream.readline(_CHUNK)  # The header.
        while line := stream.readline(MAX_LINE):
            match json.loads(line):
                case {"table": str(table), "columns": list(columns)}:
                    yield RowBatch(table, columns, [])
                case [[*_], *_] as rows:
                    yield RowBatch(table, columns, rows)
                case {"end": _}:
                    return
                case _:
                    raise damaged("a line is neither a table nor its rows")


@contextmanager
def _unpacking(file: IO[bytes]) -> Iterator[gzip.GzipFile]:
    file.seek(0)
    try:
        with gzip.GzipFile(fileobj=file, mode="rb") as stream:
            yield stream
    except EOFError:
        raise damaged("it ends too soon") from None
    except (gzip.BadGzipFile, zlib.error):
        raise damaged("it fails its checksum") from None
    except OSError as error:
        raise FileError(f"The file cannot be read: {cause_of(error)}.") from None


def _read_header(line: bytes, schema_versions: Sequence[str]) -> BackupHeader:
    try:
        found = json.loads(line)
        is_newer = found[_FORMAT_FIELD] > FORMAT
    except (ValueError, LookupError, TypeError, RecursionError):
        raise FileError("This is not a Scorekeeper backup.") from None
    if is_newer or found.get("revision") not in schema_versions:
        raise FileError("This backup is from a newer Scorekeeper. Upgrade to restore it.")
    match found:
        case {"made_at": str(made_at), "key": str() | None as key} if found[_FORMAT_FIELD] == FORMAT:
            with suppress(ValueError, OverflowError):
                datetime.fromisoformat(made_at).astimezone()  # Pages will show it as a local time.
                return BackupHeader(found["revision"], made_at, key)
    raise damaged("its header is wrong")
