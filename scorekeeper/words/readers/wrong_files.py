"""Files that people bring in place of a word list, and what to tell them."""

import re
from collections.abc import Collection
from pathlib import PurePosixPath

from scorekeeper.core.errors import FileError

AS_TEXT = "Save the words as plain text, one on each line."
_AS_CSV = "Save the sheet as CSV, and import that."
_UNPACK = "Unpack it, and import the list inside."

_STARTS = (
    (rb"%PDF-", f"This is a PDF. {AS_TEXT}"),
    (rb"\{\\rtf", f"This is a rich text (RTF) document. {AS_TEXT}"),
    (rb"\xd0\xcf\x11\xe0", "This is an old or password-protected Word or Excel file. Save it as plain text or CSV."),
    (
        rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*|BM....\0\0\0\0|\0\0\0.ftyp",
        f"This is an image or a video. {AS_TEXT}",
    ),
    (
        rb"7z\xbc\xaf|Rar!\x1a|\xfd7zXZ|BZh\d1AY|\x28\xb5\x2f\xfd|.{257}ustar(\0|  \0)",
        f"This is an archive of a kind that cannot be opened here (7z, RAR, xz, bzip2, zstd or tar). {_UNPACK}",
    ),
    (rb"\x1f\x8b|PK\x03\x04", f"This archive holds another archive. {_UNPACK}"),
    (rb"SQLite format 3\0", f"This is a database. {AS_TEXT}"),
    (rb"cdwg\0|cgdg\0", "This is a word graph in macondo's old form. Import the list's .kwg file, or plain text."),
    (rb"version https://git-lfs", "This is a Git LFS pointer to a file. Download the file itself."),
)

_LOOK_ALIKES = {
    ".kad": "holds each word's letters in alphabetical order, and not the words",
    ".kbwg": "is a word graph with another layout than KWG",
    ".klv": "holds the values of racks, and not words",
    ".klv2": "holds the values of racks, and not words",
    ".gaddag": "holds reversed pieces of words",
    ".dwg": "is a word graph in Zyzzyva's own form",
}

_DOCUMENT_PARTS = {
    "word/document.xml": f"This is a Word document. {AS_TEXT}",
    "xl/workbook.xml": f"This is an Excel workbook. {_AS_CSV}",
    "xl/workbook.bin": f"This is an Excel workbook. {_AS_CSV}",
    "ppt/presentation.xml": f"This is a PowerPoint presentation. {AS_TEXT}",
    "content.xml": "This is an OpenDocument file. Save it as plain text or CSV.",
    "Index/Document.iwa": "This is a Pages or Numbers file. Export it as plain text or CSV.",
}


def refuse_mistake(data: bytes, file_name: str) -> None:
    """Refuse what is known by its first bytes, and the graphs that only their names tell from those we read."""
    for start, cause in _STARTS:
        if re.match(start, data, re.DOTALL):
            raise FileError(cause)
    if (suffix := PurePosixPath(file_name.lower()).suffix) in _LOOK_ALIKES:
        raise FileError(f"A {suffix} file {_LOOK_ALIKES[suffix]}. Import the list's .kwg or .dawg file, or plain text.")


def refuse_document(members: Collection[str]) -> None:
    """Refuse the office documents that are zips underneath."""
    for part, cause in _DOCUMENT_PARTS.items():
        if part in members:
            raise FileError(cause)
