"""What the readers of spreadsheets and of result files share: a file's lines, its refusals, and the check on a name."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager

from scorekeeper.core.errors import FileError, MalformedError, check_file_size
from scorekeeper.core.fields import MAX_NAME
from scorekeeper.core.names import clean_name
from scorekeeper.core.text import INVISIBLE_MARKS, MISREAD_UTF8, decode

MAX_BYTES = 5_000_000

NumberedLines = list[tuple[int, str]]

_DROP_INVISIBLE = str.maketrans("", "", INVISIBLE_MARKS)
# Control characters, what stands for a byte that could not be decoded, and an accent in UTF-8 read as a code page.
_UNREADABLE = re.compile(f"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffd-\uffff]|{MISREAD_UTF8.pattern}")


def plain_lines(data: bytes, max_bytes: int = MAX_BYTES) -> list[str]:
    """Return a text file's lines, without the invisible marks that editors leave. Only LF, CRLF and CR end one."""
    check_file_size(len(data), max_bytes)
    lines = [line.removesuffix("\n").translate(_DROP_INVISIBLE) for line in io.StringIO(decode(data), newline=None)]
    if any("\0" in line for line in lines):
        raise FileError("This is not a text file, or its encoding cannot be read. If it is text, save it as UTF-8.")
    return lines


def numbered_lines(data: bytes) -> NumberedLines:
    """Return the number and the text of each line that is not blank. A typeset minus sign becomes a hyphen."""
    lines = [(number, line.replace("−", "-")) for number, line in enumerate(plain_lines(data), 1) if line.strip()]
    if not lines:
        raise FileError("The file is empty.")
    return lines


@contextmanager
def refusals_about(file: str, field: str = "files") -> Iterator[None]:
    """Name the file in any refusal of it, where several may have been sent in one field."""
    try:
        yield
    except FileError as error:
        raise MalformedError(error.about(file), field=field) from None


def checked_name(text: str, line: int | None, what: str = "name") -> str:
    """Return a name or a label as it will be stored, or refuse one that is too long or cannot be read."""
    text = clean_name(text)
    if len(text) > MAX_NAME:
        raise FileError(f"The {what} that starts {text[:30]!r} is longer than {MAX_NAME} characters.", line)
    if _UNREADABLE.search(text):
        raise FileError(f"The {what} {text!r} has a character that cannot be read. Type it again.", line)
    return text
