"""Text that would pass for a word list but give the wrong words."""

import re
from collections.abc import Mapping
from itertools import pairwise

from scorekeeper.core.errors import FileError
from scorekeeper.words.readers.text import MARKERS, is_word
from scorekeeper.words.readers.wrong_files import AS_TEXT

WORD_FIRST = "Export the list with one word on each line, and the word first."
_HUNSPELL = (
    "This is a Hunspell spelling dictionary. It holds stems without their endings, so CATS and WALKED would lose "
    "challenges, while abbreviations would win them. Import a full word list."
)
_TELLTALES = (
    (r"\A\s*<[!?a-zA-Z]", f"This is a web page or an XML file. {AS_TEXT}"),
    (r"(?m)^Q: .*\n+A: ", f"This is a quiz, with Q: and A: lines. {WORD_FIRST}"),
    (r"(?m)^[SP]FX \S+ +[YN] +\d|\ASET (UTF-8|ISO)", "This is a Hunspell affix file. Import a full word list."),
    (
        r"""(?m)(^|=) *[\[{]\s*["'][^"'\n]*["']\s*[,:]""",
        "This is JSON with other text before it. Remove all that is outside its outermost brackets.",
    ),
    (r"(?m)^#player1 ", "This is the record of a game (GCG), and not a word list."),
)


def refuse_other_text(sample: list[str]) -> None:
    """Refuse the kinds of text that can be told before looking for words in them."""
    text = "\n".join(sample)
    for telltale, cause in _TELLTALES:
        if re.search(telltale, text):
            raise FileError(cause)
    lines = [line.strip() for line in sample if line.strip() and not line.startswith("#")]
    stems = sum(bool(re.match(r"[^\s/,;]+/[^\s/]+(\s|$)", line)) for line in lines)
    if stems and (lines[0].isdecimal() or stems > max(2, len(lines) / 5)):
        raise FileError(_HUNSPELL)


def refuse_other_layouts(lines: list[str]) -> None:
    """Refuse lines, with no header to go by, whose first field is not their one word."""
    rows = [[field.strip(MARKERS) for field in re.findall(r'[^\s,;|"]+', line)] for line in lines]
    rows = [row for row in rows if row]
    pairs = [(row[0], row[1]) for row in rows if len(row) > 1 and row[0].isalpha() and is_word(row[1])]
    anagrams = sum(_ascends(first) and sorted(first.upper()) == sorted(second.upper()) for first, second in pairs)
    if anagrams > len(pairs) / 2 and anagrams > len(rows) / 10:
        raise FileError(f"The lines start with alphagrams, and not with words. {WORD_FIRST}")
    if _are_hooks([first for first, second in pairs if second.isupper()], len(rows)):
        raise FileError(f"The lines start with hooks, and not with words. {WORD_FIRST}")
    if _are_all_words(rows):
        raise FileError(f"There are several words on a line. {AS_TEXT}")
    refuse_alphagrams([row[0] for row in rows], {})


def refuse_alphagrams(words: list[str], order: Mapping[str, int]) -> None:
    """Refuse entries that all have their letters in order. `order` numbers the letters, where Unicode's will not do."""
    long = [[order.get(letter, ord(letter)) for letter in word] for word in words if len(set(word)) >= 4]
    if len(long) >= 10 and all(letters == sorted(letters) for letters in long):
        raise FileError("The file holds alphagrams (letters in alphabetical order), and not words. Import the words.")


def _ascends(letters: str) -> bool:
    plain = [letter for letter in letters.upper() if letter.isascii()]
    return plain == sorted(plain)


def _are_hooks(firsts: list[str], rows: int) -> bool:
    """Whether the fields before words in capitals are hooks: different letters, in alphabetical order."""
    hooks = [first for first in firsts if _ascends(first) and len(set(first)) == len(first)]
    enough = len(hooks) >= 5 or any(hook.islower() for hook in hooks)
    return enough and len(hooks) >= 0.9 * len(firsts) and len(hooks) > rows / 20


def _are_all_words(rows: list[list[str]]) -> bool:
    """Whether the lines are runs of words. Definitions repeat themselves, differ in case or are out of order."""
    words = [word for row in rows for word in row]
    if len(words) < max(3, 2.5 * len(rows)) or sum(map(is_word, words)) < 0.95 * len(words):
        return False
    if not any(all(map(case, filter(is_word, words))) for case in (str.isupper, str.islower, str.istitle)):
        return False
    in_order = all(before < after for before, after in pairwise(words))
    return in_order or (len(set(words)) >= 0.98 * len(words) and (len(rows) == 1 or len(words) >= 12))
