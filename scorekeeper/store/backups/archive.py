"""The backup file, format 1: lines of JSON under gzip.

The first line is the header. Each table is a line that names it and its columns, then lines that are lists of its
rows. The last line counts those before it. Each of these is a gzip member, so a table that has not changed can be
copied into the next backup as it is.
"""

import gzip
import io
import json
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from datetime import datetime
from typing import IO, Any

from scorekeeper.core.errors import FileError, StorageError, cause_of

FORMAT = 1
SUFFIX = ".skbackup"
# A backup unpacks to at most the larger of these: so many bytes, and so many times its own size.
MAX_UNPACKED, MAX_RATIO = 1_000_000_000, 20
MAX_LINE = 32_000_000

Rows = Sequence[Sequence[Any]]

_MARK = "scorekeeper_backup"
_CHUNK = 1 << 20
_NEWER = "This backup is from a newer Scorekeeper. Upgrade to restore it."


@dataclass(frozen=True)
class BackupHeader:
    """`revision` is the schema's, and `key` the director's."""

    revision: str
    made_at: str
    key: str | None


@dataclass(frozen=True)
class PackedTable:
    """A table as a backup holds it, with its unpacked lines and bytes."""

    data: bytes
    lines: int
    size: int


def _line(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode() + b"\n"


def _row_lines(rows: Rows) -> Iterator[bytes]:
    line = _line(rows)
    if len(line) > _CHUNK and len(rows) > 1:
        for half in rows[: len(rows) // 2], rows[len(rows) // 2 :]:
            yield from _row_lines(half)
    elif len(line) > MAX_LINE:
        raise StorageError(f"The data has a row of over {MAX_LINE // 1_000_000} MB, which a backup cannot hold.")
    else:
        yield line


def _limit(packed_size: int) -> int:
    return max(MAX_UNPACKED, MAX_RATIO * packed_size)


class BackupWriter:
    def __init__(self, file: IO[bytes]) -> None:
        self._file, self._lines, self._size = file, 0, 0

    def _member(self, first: object, batches: Iterable[Rows] = ()) -> None:
        with gzip.GzipFile("", "wb", 4, self._file, mtime=0) as member:
            self._put(member, _line(first))
            for rows in batches:
                for line in _row_lines(rows):
                    self._put(member, line)

    def _put(self, member: gzip.GzipFile, line: bytes) -> None:
        self._size += member.write(line)
        self._lines += 1

    def begin(self, header: BackupHeader) -> None:
        self._member({_MARK: FORMAT, **asdict(header)})

    def table(self, name: str, columns: Sequence[str], batches: Iterable[Rows]) -> None:
        self._member({"table": name, "columns": columns}, batches)

    @classmethod
    def pack(cls, name: str, columns: Sequence[str], batches: Iterable[Rows]) -> PackedTable:
        writer = cls(file := io.BytesIO())
        writer.table(name, columns, batches)
        return PackedTable(file.getvalue(), writer._lines, writer._size)

    def copy(self, packed: PackedTable) -> None:
        self._file.write(packed.data)
        self._lines += packed.lines
        self._size += packed.size

    def end(self) -> None:
        self._member({"end": self._lines})
        if self._size > _limit(self._file.tell()):
            raise StorageError("The data is too large for a backup. Remove the word lists that are not needed.")


def damaged(cause: str) -> FileError:
    return FileError(f"This backup is damaged or incomplete ({cause}). Try another.")


@contextmanager
def _unpacked(file: IO[bytes]) -> Iterator[gzip.GzipFile]:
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


def check(file: IO[bytes], revisions: Sequence[str]) -> BackupHeader:
    """Read a backup through, keeping only its header. One that is not whole, or not of `revisions`, is refused."""
    limit = _limit(file.seek(0, io.SEEK_END))
    file.seek(0)
    is_gzip = file.read(2) == b"\x1f\x8b"
    with _unpacked(file) as stream:
        header = _header(stream.readline(_CHUNK) if is_gzip else b"", revisions)
        lines, tail = 0, b""
        while chunk := stream.read(_CHUNK):
            lines, tail = lines + chunk.count(b"\n"), (tail + chunk[-100:])[-100:]
            if stream.tell() > limit:
                raise FileError(f"This backup unpacks to more than {limit // 1_000_000:,} MB, which is the limit.")
    if not tail.endswith(_line({"end": lines})):
        raise damaged("a part is missing")
    return header


def _header(line: bytes, revisions: Sequence[str]) -> BackupHeader:
    try:
        found = json.loads(line)
        newer = found[_MARK] > FORMAT
    except (ValueError, LookupError, TypeError, RecursionError):
        raise FileError("This is not a Scorekeeper backup.") from None
    if newer or found.get("revision") not in revisions:
        raise FileError(_NEWER)
    try:
        header = BackupHeader(found["revision"], found["made_at"], found["key"])
        datetime.fromisoformat(header.made_at).astimezone()
        if found[_MARK] == FORMAT and isinstance(header.key, str | None):
            return header
    except (ValueError, LookupError, TypeError, OverflowError):
        pass
    raise damaged("its header is wrong")


def contents(file: IO[bytes]) -> Iterator[tuple[str, list[str], Rows]]:
    """A checked backup's rows, some at a time, with their table and columns. A table begins with no rows."""
    name = ""
    columns: list[str] = []
    with _unpacked(file) as stream:
        stream.readline(_CHUNK)
        while line := stream.readline(MAX_LINE):
            match json.loads(line):
                case {"table": str(name), "columns": list(columns)}:
                    yield name, columns, []
                case [[*_], *_] as rows:
                    yield name, columns, rows
                case {"end": _}:
                    return
                case _:
                    raise damaged("a line is neither a table nor its rows")
