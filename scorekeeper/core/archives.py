"""Unpacking zip and gzip files in memory, with a guard against a small file that unpacks to a huge one."""

import gzip
import io
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import IO

from scorekeeper.core.errors import FileError
from scorekeeper.core.phrases import file_size

MAX_ZIP_MEMBERS = 1_000
_CHUNK = 16_384


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def is_gzip(data: bytes) -> bool:
    return data.startswith(b"\x1f\x8b")


def zip_names(data: bytes) -> list[str]:
    """Return the names of a zip's files and folders, with / between the parts of a path."""
    with _refusing_damage(), _open_zip(data) as archive:
        return list(_members(archive))


def unzip(data: bytes, names: Iterable[str], max_bytes: int) -> dict[str, bytes]:
    """Return the content of the named files of a zip, which may come to `max_bytes` in all."""
    with _refusing_damage(), _open_zip(data) as archive:
        members = _members(archive)
        wanted = {name: members[name] for name in names}
        _check_size(sum(member.file_size for member in wanted.values()), max_bytes)
        return {name: _read_member(archive, member) for name, member in wanted.items()}


def unzipped_size(data: bytes, names: Iterable[str], max_bytes: int) -> int:
    """Return how many bytes the named files of a zip unpack to, or refuse more than `max_bytes`."""
    with _refusing_damage(), _open_zip(data) as archive:
        members = _members(archive)
    size = sum(members[name].file_size for name in names)
    _check_size(size, max_bytes)
    return size


def unzip_in_chunks(data: bytes, name: str) -> Iterator[bytes]:
    """Yield the content of one file of a zip, a little at a time. It is never longer than `unzipped_size` says."""
    with _refusing_damage(), _open_zip(data) as archive, _open_member(archive, _members(archive)[name]) as stream:
        while chunk := stream.read(_CHUNK):
            yield chunk


def gunzip(data: bytes, max_bytes: int) -> bytes:
    with _refusing_damage(), gzip.GzipFile(fileobj=io.BytesIO(data)) as stream:
        size = stream.seek(max_bytes + 1)  # Seeking measures the content without keeping it.
        _check_size(size, max_bytes)
        stream.seek(0)
        return stream.read(size)


def _open_zip(data: bytes) -> zipfile.ZipFile:
    # The directory's entries are counted first, by their mark, because opening a zip builds an object for each.
    if data.count(b"PK\x01\x02") > MAX_ZIP_MEMBERS:
        raise FileError(f"The zip holds more than {MAX_ZIP_MEMBERS:,} files. Unpack it, and use the file inside.")
    return zipfile.ZipFile(io.BytesIO(data))


def _members(archive: zipfile.ZipFile) -> dict[str, zipfile.ZipInfo]:
    return {member.filename.replace("\\", "/"): member for member in archive.infolist()}


def _read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    with _open_member(archive, member) as stream:
        return stream.read(member.file_size)  # If the stated size is false, reading stops there and the checksum fails.


def _open_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    if member.flag_bits & 1:  # The flag for encryption.
        raise FileError("The zip is encrypted. Unpack it with its password, and use the file inside.")
    # zipfile cannot stop part of the way through a file that is compressed by any other method.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise FileError("The zip uses an unusual compression method. Unpack it, and use the file inside.")
    return archive.open(member)


def _check_size(size: int, max_bytes: int) -> None:
    if size > max_bytes:
        raise FileError(f"The file unpacks to more than the limit of {file_size(max_bytes)}.")


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except (EOFError, NotImplementedError, OSError, OverflowError, ValueError, zipfile.BadZipFile, zlib.error) as error:
        raise FileError("The file is damaged or incomplete. Download or save it again.") from error
