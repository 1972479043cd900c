"""Taking a list out of a gzip or a zip, in memory and within the limits."""

import gzip
import io
import re
import zipfile
import zlib
from collections.abc import Callable
from typing import IO, NamedTuple

from scorekeeper.core.errors import FileError
from scorekeeper.words import limits
from scorekeeper.words.readers.wrong_files import refuse_document

_CHUNK = 1 << 20
_DAMAGE = (EOFError, NotImplementedError, OSError, OverflowError, ValueError, zipfile.BadZipFile, zlib.error)
_NOT_A_LIST = re.compile(
    r"""/$ | (^|/)(__MACOSX/|\.[^./]) | (^|/)(thumbs\.db|desktop\.ini)$
    | (?<![a-z])(read[ _-]?me|licen[cs]es?|copying)(?![a-z])[^/]*$""",
    re.IGNORECASE | re.VERBOSE,
)


class ChooseMemberError(FileError):
    """A zip in which the list must be chosen from among `members`."""

    def __init__(self, cause: str, members: list[str]) -> None:
        super().__init__(cause)
        self.members = members


class Unpacked(NamedTuple):
    """A file's content and name. `wrapping` is "gzip" or "zip", or None for a file that came as it is."""

    data: bytes
    name: str
    wrapping: str | None


def unpack(data: bytes, file_name: str, member: str | None) -> Unpacked:
    try:
        if data.startswith(b"\x1f\x8b"):
            content = _bounded(lambda: gzip.GzipFile(fileobj=io.BytesIO(data)))
            return Unpacked(content, re.sub(r"(?i)\.gz(ip)?$", "", file_name), "gzip")
        if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
            return _unzip(data, member)
    except _DAMAGE as error:
        raise FileError("The archive is damaged or incomplete. Download or pack it again.") from error
    return Unpacked(data, file_name, None)


def _unzip(data: bytes, member: str | None) -> Unpacked:
    if data.count(b"PK\x01\x02") > limits.MAX_MEMBERS:
        raise FileError(f"The zip holds more than {limits.MAX_MEMBERS:,} files. Unpack it, and import the list alone.")
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        files = {info.filename.replace("\\", "/"): info for info in archive.infolist()}
        refuse_document(files)
        name = _choose([name for name in files if not _NOT_A_LIST.search(name)], member)
        info = files[name]
        if info.flag_bits & 1:
            raise FileError("The zip is encrypted. Unpack it with its password, and import the list inside.")
        # zipfile cannot unpack the other methods a bounded piece at a time.
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise FileError("The zip uses an unusual compression method. Unpack it, and import the list inside.")
        return Unpacked(_bounded(lambda: archive.open(info)), name, "zip")


def _choose(names: list[str], member: str | None) -> str:
    if not names:
        raise FileError("The zip holds no word list. Folders, hidden files, readmes and licences are ignored.")
    if member is None and len(names) == 1:
        return names[0]
    if member is None:
        raise ChooseMemberError("The zip holds several files. Choose the one that is the word list.", names)
    if member not in names:
        raise ChooseMemberError(f"The zip holds no list named {member}. Choose one of its files.", names)
    return member


def _bounded(open_stream: Callable[[], IO[bytes] | gzip.GzipFile]) -> bytes:
    """The whole stream. It is measured first, keeping nothing, since an archive can lie about its size."""
    size = 0
    with open_stream() as stream:
        while chunk := stream.read(_CHUNK):
            size += len(chunk)
            if size > limits.MAX_UNPACKED:
                raise FileError(f"The archive unpacks to more than the limit of {limits.MAX_UNPACKED // 10**6} MB.")
    content = io.BytesIO()
    with open_stream() as stream:
        while chunk := stream.read(_CHUNK):
            content.write(chunk)
    return content.getvalue()
