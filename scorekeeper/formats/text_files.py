"""What the readers of tables and of result files share: a file's lines, and a name as it is kept."""

import unicodedata

from scorekeeper.core.errors import FileError
from scorekeeper.core.fields import MAX_NAME
from scorekeeper.core.text import text_lines

MAX_BYTES = 5_000_000
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u2060\xad\x1a"))


def check_size(data: bytes) -> None:
    if len(data) > MAX_BYTES:
        raise FileError(f"The file is larger than {MAX_BYTES // 1_000_000} MB, the most that can be read.")


def plain_lines(data: bytes) -> list[str]:
    """A text file's lines, without the invisible marks that editors leave."""
    check_size(data)
    try:
        lines = [line.translate(_INVISIBLE) for line in text_lines(data)]
    except UnicodeError:
        raise FileError("The file's encoding is damaged. Save it again as UTF-8.") from None
    if any("\0" in line for line in lines):
        raise FileError("This is not a text file.")
    return lines


def numbered_lines(data: bytes) -> list[tuple[int, str]]:
    """The lines that are not blank, each with its number."""
    lines = [(number, line.replace("−", "-")) for number, line in enumerate(plain_lines(data), 1) if line.strip()]
    if not lines:
        raise FileError("The file is empty.")
    return lines


def checked_name(text: str, line: int | None, what: str = "name") -> str:
    """A name or a label with single spaces, within the limits that every name has."""
    text = " ".join(unicodedata.normalize("NFC", text).split())
    if len(text) > MAX_NAME:
        raise FileError(f"The {what} that starts {text[:30]!r} is longer than {MAX_NAME} characters.", line)
    if any(unicodedata.category(each) in ("Cc", "Cs") or each in "\ufffd\ufffe\uffff" for each in text):
        raise FileError(f"The {what} {text!r} has a character that cannot be read. Type it again.", line)
    return text
