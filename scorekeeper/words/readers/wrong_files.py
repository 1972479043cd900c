"""Files that people bring in place of a word list, and what to tell them."""

import re
from collections.abc import Collection
from pathlib import PurePosixPath

from scorekeeper.core.errors import FileError

SAVE_AS_TEXT = "Save the words as plain text, one on each line."
_SAVE_AS_CSV = "Save the sheet as CSV, and import that."
_UNPACK = "Unpack it, and import the list inside."

# How each kind of file starts, and what to say of it.
_SIGNATURES = {
    rb"%PDF-": f"This is a PDF. {SAVE_AS_TEXT}",
    rb"\{\\rtf": f"This is a rich text (RTF) document. {SAVE_AS_TEXT}",
    rb"\xd0\xcf\x11\xe0": "This is an old or password-protected Word or Excel file. Save it as plain text or CSV.",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*|BM....\0\0\0\0|\0\0\0.ftyp": (
        f"This is an image or a video. {SAVE_AS_TEXT}"
    ),
    rb"7z\xbc\xaf|Rar!\x1a|\xfd7zXZ|BZh\d1AY|\x28\xb5\x2f\xfd|.{257}ustar(\0|  \0)": (
        f"This is an archive of a kind that cannot be opened here (7z, RAR, xz, bzip2, zstd or tar). {_UNPACK}"
    ),
    rb"\x1f\x8b|PK\x03\x04": f"This archive holds another archive. {_UNPACK}",
    rb"SQLite format 3\0": f"This is a database. {SAVE_AS_TEXT}",
    rb"cdwg\0|cgdg\0": "This is a word graph in macondo's old form. Import the list's .kwg file, or plain text.",
    rb"version https://git-lfs": "This is a Git LFS pointer to a file. Download the file itself.",
}

_OTHER_GRAPHS = {
    ".kad": "holds each word's letters in alphabetical order, and not the words",
    ".kbwg": "is a word graph with another layout than KWG",
    ".klv": "holds the values of racks, and not words",
    ".klv2": "holds the values of racks, and not words",
    ".gaddag": "holds reversed pieces of words",
    ".dwg": "is a word graph in Zyzzyva's own form",
}

_DOCUMENT_PARTS = {
    "word/document.xml": f"This is a Word document. {SAVE_AS_TEXT}",
    "xl/workbook.xml": f"This is an Excel workbook. {_SAVE_AS_CSV}",
    "xl/workbook.bin": f"This is an Excel workbook. {_SAVE_AS_CSV}",
    "ppt/presentation.xml": f"This is a PowerPoint presentation. {SAVE_AS_TEXT}",
    "content.xml": "This is an OpenDocument file. Save it as plain text or CSV.",
    "Index/Document.iwa": "This is a Pages or Numbers file. Export it as plain text or CSV.",
}

_CONTROL_CHARACTER = re.compile(r"[\0-\x08\x0e-\x19\x1b-\x1f]")
_FIRST_FIELD = re.compile(r"^[\W\d]{0,20}[^\s,;|=]*", re.MULTILINE)
# What an accent looks like inside a word that was saved in a Mac, DOS or ISO encoding, or in damaged UTF-8.
_GARBLED_ACCENT = re.compile(
    r"(?<=[a-z])[ŠŒŽŸĽ]|(?<=[^\W\d])[‚ƒ„†‡ˆ‰‹›˜ˇ±¶¦¬¤¥³¹](?=[^\W\d]|$)|[ÃĂ][¡-¶¸-¿]", re.MULTILINE
)


def refuse_wrong_file(data: bytes, file_name: str) -> None:
    """Refuse what is known by its first bytes, and the graphs that only their names tell from those we read."""
    for signature, cause in _SIGNATURES.items():
        if re.match(signature, data, re.DOTALL):
            raise FileError(cause)
    if (suffix := PurePosixPath(file_name.lower()).suffix) in _OTHER_GRAPHS:
        raise FileError(
            f"A {suffix} file {_OTHER_GRAPHS[suffix]}. Import the list's .kwg or .dawg file, or plain text."
        )


def refuse_office_document(members: Collection[str]) -> None:
    """Refuse the office documents that are zips underneath."""
    for part, cause in _DOCUMENT_PARTS.items():
        if part in members:
            raise FileError(cause)


def refuse_unreadable_text(head: str) -> None:
    """Refuse text whose start is full of control characters, or of garbled accents that would give wrong words."""
    if len(_CONTROL_CHARACTER.findall(head)) > len(head) / 50:
        raise FileError(
            "This is not text, nor a whole word graph of a kind that can be read. "
            "Save the words as plain text in UTF-8, one on each line."
        )
    words = "\n".join(_FIRST_FIELD.findall(head))
    accents = sum(1 for character in words if not character.isascii())
    if len(_GARBLED_ACCENT.findall(words)) > accents / 5:
        raise FileError("The accents are in an encoding that cannot be read. Save the file as UTF-8.")
