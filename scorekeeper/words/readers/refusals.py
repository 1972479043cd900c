"""Refusing the files that people bring in place of a word list, and text that would give the wrong words.

Players' study lists often lead with an alphagram, which is a word's letters in alphabetical order, or with hooks,
which are the letters that can go in front of the word, each once and in alphabetical order.
"""

import re
from collections.abc import Mapping
from itertools import pairwise
from pathlib import PurePosixPath

from scorekeeper.core.errors import FileError
from scorekeeper.words.readers.text import MARKERS, SAVE_AS_TEXT, is_word

PUT_WORD_FIRST = "Export the list with one word on each line, and the word first."
_SAVE_AS_CSV = "Save the sheet as CSV, and import that."
_UNPACK = "Unpack it, and import the list inside."
_IMAGE = f"This is an image or a video. {SAVE_AS_TEXT}"
_OTHER_ARCHIVE = f"This is an archive of a kind that cannot be opened here (7z, RAR, xz, bzip2, zstd or tar). {_UNPACK}"

# How each kind of file starts, and what to say of it.
_SIGNATURES = {
    rb"%PDF-": f"This is a PDF. {SAVE_AS_TEXT}",
    rb"\{\\rtf": f"This is a rich text (RTF) document. {SAVE_AS_TEXT}",
    rb"\xd0\xcf\x11\xe0": "This is an old or password-protected Word or Excel file. Save it as plain text or CSV.",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*|BM....\0\0\0\0|\0\0\0.ftyp": _IMAGE,
    rb"7z\xbc\xaf|Rar!\x1a|\xfd7zXZ|BZh\d1AY|\x28\xb5\x2f\xfd|.{257}ustar(\0|  \0)": _OTHER_ARCHIVE,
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

# The office documents that are zips underneath, by a file that each holds.
DOCUMENT_PARTS = {
    "word/document.xml": f"This is a Word document. {SAVE_AS_TEXT}",
    "xl/workbook.xml": f"This is an Excel workbook. {_SAVE_AS_CSV}",
    "xl/workbook.bin": f"This is an Excel workbook. {_SAVE_AS_CSV}",
    "ppt/presentation.xml": f"This is a PowerPoint presentation. {SAVE_AS_TEXT}",
    "content.xml": "This is an OpenDocument file. Save it as plain text or CSV.",
    "Index/Document.iwa": "This is a Pages or Numbers file. Export it as plain text or CSV.",
}

# A pattern that gives away each other kind of text, and what to say of it.
_OTHER_TEXT = {
    r"\A\s*<[!?a-zA-Z]": f"This is a web page or an XML file. {SAVE_AS_TEXT}",
    r"(?m)^Q: .*\n+A: ": f"This is a quiz, with Q: and A: lines. {PUT_WORD_FIRST}",
    r"(?m)^[SP]FX \S+ +[YN] +\d|\ASET (UTF-8|ISO)": "This is a Hunspell affix file. Import a full word list.",
    r"""(?m)(^|=) *[\[{]\s*["'][^"'\n]*["']\s*[,:]""": (
        "This is JSON with other text before it. Remove all that is outside its outermost brackets."
    ),
    r"(?m)^#player1 ": "This is the record of a game (GCG), and not a word list.",
}
_HUNSPELL_STEM = re.compile(r"[^\s/,;]+/[^\s/]+(\s|$)")  # such as cat/SM


def refuse_wrong_file(data: bytes, file_name: str) -> None:
    """Refuse what is known by its first bytes, and the graphs that only their names tell from those we read."""
    for signature, cause in _SIGNATURES.items():
        if re.match(signature, data, re.DOTALL):
            raise FileError(cause)
    if (suffix := PurePosixPath(file_name.lower()).suffix) in _OTHER_GRAPHS:
        advice = "Import the list's .kwg or .dawg file, or plain text."
        raise FileError(f"A {suffix} file {_OTHER_GRAPHS[suffix]}. {advice}")


def refuse_other_text(sample: list[str]) -> None:
    for pattern, cause in _OTHER_TEXT.items():
        if re.search(pattern, "\n".join(sample)):
            raise FileError(cause)
    lines = [line.strip() for line in sample if line.strip() and not line.startswith("#")]
    stems = sum(1 for line in lines if _HUNSPELL_STEM.match(line))
    # A Hunspell dictionary starts with the number of its entries.
    if stems and (lines[0].isdecimal() or stems > max(2, len(lines) / 5)):
        raise FileError(
            "This is a Hunspell spelling dictionary. It holds stems without their endings, so CATS and WALKED would "
            "lose challenges, while abbreviations would win them. Import a full word list."
        )


def refuse_wrong_layout(lines: list[str]) -> None:
    """Refuse lines, with no header to go by, whose first field is not their one word."""
    rows = [[field.strip(MARKERS) for field in re.findall(r'[^\s,;|"]+', line)] for line in lines]
    rows = [row for row in rows if row]
    pairs = [(row[0], row[1]) for row in rows if len(row) > 1 and row[0].isalpha() and is_word(row[1])]
    anagrams = sum(sorted(first.upper()) == sorted(word.upper()) for first, word in pairs if _is_alphabetical(first))
    if anagrams > len(pairs) / 2 and anagrams > len(rows) / 10:
        raise FileError(f"The lines start with alphagrams, and not with words. {PUT_WORD_FIRST}")
    firsts = [first for first, word in pairs if word.isupper()]
    hooks = [first for first in firsts if _is_alphabetical(first) and len(set(first)) == len(first)]
    enough_hooks = len(hooks) >= 5 or any(hook.islower() for hook in hooks)
    if enough_hooks and len(hooks) >= 0.9 * len(firsts) and len(hooks) > len(rows) / 20:
        raise FileError(f"The lines start with hooks, and not with words. {PUT_WORD_FIRST}")
    if _are_all_words(rows):
        raise FileError(f"There are several words on a line. {SAVE_AS_TEXT}")
    refuse_alphagrams([row[0] for row in rows], {})


def refuse_alphagrams(words: list[str], order: Mapping[str, int]) -> None:
    """Refuse entries that all have their letters in order. `order` numbers the letters, where Unicode's will not do."""
    long_words = [word for word in words if len(set(word)) >= 4]  # Short ones are often in order by chance.
    numbered = [[order.get(letter, ord(letter)) for letter in word] for word in long_words]
    if len(numbered) >= 10 and all(letters == sorted(letters) for letters in numbered):
        raise FileError("The file holds alphagrams (letters in alphabetical order), and not words. Import the words.")


def _is_alphabetical(letters: str) -> bool:
    plain = [letter for letter in letters.upper() if letter.isascii()]
    return plain == sorted(plain)


def _are_all_words(rows: list[list[str]]) -> bool:
    """Return whether the lines are runs of words. Definitions repeat themselves, differ in case or are out of order."""
    words = [word for row in rows for word in row]
    true_words = [word for word in words if is_word(word)]
    are_runs = len(words) >= max(3, 2.5 * len(rows)) and len(true_words) >= 0.95 * len(words)
    in_one_case = any(all(map(case, true_words)) for case in (str.isupper, str.islower, str.istitle))
    in_order = all(before < after for before, after in pairwise(words))
    all_different = len(set(words)) >= 0.98 * len(words) and (len(rows) == 1 or len(words) >= 12)
    return are_runs and in_one_case and (in_order or all_different)
