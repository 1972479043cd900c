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
from typing import IO, Any, NamedTuple

from scorekeeper.core.errors import FileError, StorageError, cause_of
from scorekeeper.core.phrases import file_size
from scorekeeper.core.progress import OnProgress, ignore_progress

FORMAT = 1
SUFFIX = ".skbackup"
MAX_UNPACKED = 1_000_000_000  # A backup may unpack to this, or to MAX_RATIO times its own size if that is more.
MAX_RATIO = 20
MAX_LINE = 32_000_000

Rows = Sequence[Sequence[Any]]

_FORMAT_FIELD = "scorekeeper_backup"
_CHUNK = 1 << 20  # Only a single row makes a longer line than this.
_MAX_OUTSIDE_TEXTS = 1_000  # How many characters of a row are not inside its texts.


class BackupHeader(NamedTuple):
    schema_version: str
    made_at: str
    director_key: str | None


class Unpacked(NamedTuple):
    """How many lines and bytes one gzip member unpacks to."""

    lines: int
    size: int


class PackedTable(NamedTuple):
    """A table's gzip member, in memory."""

    data: bytes
    unpacked: Unpacked


class RowBatch(NamedTuple):
    table: str
    columns: list[str]
    rows: Rows


class BackupWriter:
    """Writes a backup straight into a file: the header at once, then each table, and the last line at `finish`."""

    def __init__(self, file: IO[bytes], header: BackupHeader) -> None:
        self._file = file
        about = {"revision": header.schema_version, "made_at": header.made_at, "key": header.director_key}
        self._members = [_write_member(file, {_FORMAT_FIELD: FORMAT, **about})]

    def add_table(self, name: str, columns: Sequence[str], batches: Iterable[Rows]) -> None:
        self._members.append(_write_member(self._file, {"table": name, "columns": columns}, batches))

    def add_packed(self, table: PackedTable) -> None:
        self._file.write(table.data)
        self._members.append(table.unpacked)

    def finish(self) -> None:
        self._members.append(_write_member(self._file, {"end": sum(member.lines for member in self._members)}))
        if sum(member.size for member in self._members) > _unpacked_limit(self._file.tell()):
            raise StorageError("The data is too large for a backup. Remove the word lists that are not needed.")


def pack_table(name: str, columns: Sequence[str], batches: Iterable[Rows]) -> PackedTable:
    packed = io.BytesIO()
    unpacked = _write_member(packed, {"table": name, "columns": columns}, batches)
    return PackedTable(packed.getvalue(), unpacked)


def _write_member(file: IO[bytes], first_line: object, batches: Iterable[Rows] = ()) -> Unpacked:
    with gzip.GzipFile(filename="", mode="wb", compresslevel=4, fileobj=file, mtime=0) as stream:
        sizes = [stream.write(_json_line(first_line))]
        sizes += [stream.write(line) for rows in batches for line in _row_lines(rows)]
    return Unpacked(len(sizes), sum(sizes))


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
        raise StorageError(f"The data has a row of over {file_size(MAX_LINE)}, which a backup cannot hold.")
    else:
        yield line


def _unpacked_limit(packed_size: int) -> int:
    return max(MAX_UNPACKED, MAX_RATIO * packed_size)


def damaged(cause: str) -> FileError:
    return FileError(f"This backup is damaged or incomplete ({cause}). Try another.")


def check(file: IO[bytes], schema_versions: Sequence[str], on_progress: OnProgress = ignore_progress) -> BackupHeader:
    """Read a backup through and return its header. Refuse it unless it is whole, and at one of these versions."""
    size = file.seek(0, io.SEEK_END)
    limit = _unpacked_limit(size)
    file.seek(0)
    is_gzip = file.read(2) == b"\x1f\x8b"
    with _unpacking(file) as stream:
        header = _read_header(stream.readline(_CHUNK) if is_gzip else b"", schema_versions)
        lines = 0
        tail = b""
        while chunk := stream.read(_CHUNK):
            on_progress(file.tell() / size)
            lines += chunk.count(b"\n")
            tail = (tail + chunk[-100:])[-100:]
            if stream.tell() > limit:
                raise FileError(f"This backup unpacks to more than {file_size(limit)}, which is the limit.")
    if not tail.endswith(_json_line({"end": lines})):
        raise damaged("a part is missing")
    return header


def row_batches(file: IO[bytes], on_progress: OnProgress) -> Iterator[RowBatch]:
    """Yield the rows of a backup that has passed `check`. Each table begins with an empty batch."""
    size = file.seek(0, io.SEEK_END)
    table = ""
    columns: list[str] = []
    with _unpacking(file) as stream:
        stream.readline(_CHUNK)  # The header.
        while line := stream.readline(MAX_LINE):
            on_progress(file.tell() / size)
            if len(line) > _CHUNK:
                _check_long_line(line)
            match json.loads(line):
                case {"table": str(table), "columns": list(columns)}:
                    yield RowBatch(table, columns, [])
                case [[*_], *_] as rows:
                    yield RowBatch(table, columns, rows)
                case {"end": _}:
                    return
                case _:
                    raise damaged("a line is neither a table nor its rows")


def _check_long_line(line: bytes) -> None:
    """Refuse a line that is past the limit or is more than one row. Millions of tiny rows would fill the memory."""
    if not line.endswith(b"\n"):
        raise FileError(f"This backup has a row of over {file_size(MAX_LINE)}, which is the limit.")
    parts = line.replace(b"\\\\", b"").replace(b'\\"', b"").split(b'"', _MAX_OUTSIDE_TEXTS)
    if sum(map(len, parts[::2])) > _MAX_OUTSIDE_TEXTS:
        raise damaged("a line holds too many rows")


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
