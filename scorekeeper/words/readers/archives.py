"""Finding the word list inside a gzip or a zip file."""

import re
from typing import NamedTuple

from scorekeeper.core.archives import gunzip, is_gzip, is_zip, unzip, zip_names
from scorekeeper.core.errors import FileError
from scorekeeper.words import limits
from scorekeeper.words.readers.refusals import refuse_office_document

_NOT_A_LIST = re.compile(
    r"""
    /$                                                                # a folder
    | (^|/)(__MACOSX/|\.[^./])                                        # hidden
    | (^|/)(thumbs\.db|desktop\.ini)$                                 # left by Windows
    | (?<![a-z])(read[ _-]?me|licen[cs]es?|copying)(?![a-z])[^/]*$    # about the list
    """,
    re.IGNORECASE | re.VERBOSE,
)


class ChooseMemberError(FileError):
    """A zip in which the list must be chosen from among `members`."""

    def __init__(self, cause: str, members: list[str]) -> None:
        super().__init__(cause)
        self.members = members


class UnpackedFile(NamedTuple):
    """A file's content and name. `archive` is "gzip" or "zip", or None for a file that was not packed."""

    data: bytes
    name: str
    archive: str | None


def unpack(data: bytes, file_name: str, member: str | None) -> UnpackedFile:
    """Return the list inside an archive, or the file itself if it is none. `member` chooses among a zip's files."""
    if is_gzip(data):
        return UnpackedFile(gunzip(data, limits.MAX_UNPACKED), re.sub(r"(?i)\.gz(ip)?$", "", file_name), "gzip")
    if is_zip(data):
        names = zip_names(data)
        refuse_office_document(names)
        name = _choose([name for name in names if not _NOT_A_LIST.search(name)], member)
        return UnpackedFile(unzip(data, [name], limits.MAX_UNPACKED)[name], name, "zip")
    return UnpackedFile(data, file_name, None)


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
