"""Refusing text that would pass for a word list but give the wrong words.

Players' study lists often lead with an alphagram, which is a word's letters in alphabetical order, or with hooks,
which are the letters that can go in front of the word.
"""

import re
from collections.abc import Mapping
from itertools import pairwise

from scorekeeper.core.errors import FileError
from scorekeeper.words.readers.text import MARKERS, is_word
from scorekeeper.words.readers.wrong_files import SAVE_AS_TEXT

PUT_WORD_FIRST = "Export the list with one word on each line, and the word first."
_HUNSPELL = (
    "This is a Hunspell spelling dictionary. It holds stems without their endings, so CATS and WALKED would lose "
    "challenges, while abbreviations would win them. Import a full word list."
)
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


def refuse_other_text(sample: list[str]) -> None:
    """Refuse the kinds of text that can be told before looking for words in them."""
    text = "\n".join(sample)
    for pattern, cause in _OTHER_TEXT.items():
        if re.search(pattern, text):
            raise FileError(cause)
    lines = [line.strip() for line in sample if line.strip() and not line.startswith("#")]
    stems = sum(1 for line in lines if _HUNSPELL_STEM.match(line))
    # A Hunspell dictionary starts with the number of its entries.
    if stems and (lines[0].isdecimal() or stems > max(2, len(lines) / 5)):
        raise FileError(_HUNSPELL)


def refuse_wrong_layout(lines: list[str]) -> None:
    """Refuse lines, with no header to go by, whose first field is not their one word."""
    rows = [[field.strip(MARKERS) for field in re.findall(r'[^\s,;|"]+', line)] for line in lines]
    rows = [row for row in rows if row]
    pairs = [(row[0], row[1]) for row in rows if len(row) > 1 and row[0].isalpha() and is_word(row[1])]
    anagrams = sum(
        _is_alphabetical(first) and sorted(first.upper()) == sorted(second.upper()) for first, second in pairs
    )
    if anagrams > len(pairs) / 2 and anagrams > len(rows) / 10:
        raise FileError(f"The lines start with alphagrams, and not with words. {PUT_WORD_FIRST}")
    if _are_hooks([first for first, second in pairs if second.isupper()], len(rows)):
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


def _are_hooks(firsts: list[str], rows: int) -> bool:
    """Return whether the fields before words in capitals are hooks: different letters, in alphabetical order."""
    hooks = [first for first in firsts if _is_alphabetical(first) and len(set(first)) == len(first)]
    enough = len(hooks) >= 5 or any(hook.islower() for hook in hooks)
    return enough and len(hooks) >= 0.9 * len(firsts) and len(hooks) > rows / 20


def _are_all_words(rows: list[list[str]]) -> bool:
    """Return whether the lines are runs of words. Definitions repeat themselves, differ in case or are out of order."""
    words = [word for row in rows for word in row]
    if len(words) < max(3, 2.5 * len(rows)) or sum(map(is_word, words)) < 0.95 * len(words):
        return False
    true_words = [word for word in words if is_word(word)]
    in_one_case = any(all(map(case, true_words)) for case in (str.isupper, str.islower, str.istitle))
    in_order = all(before < after for before, after in pairwise(words))
    all_different = len(set(words)) >= 0.98 * len(words) and (len(rows) == 1 or len(words) >= 12)
    return in_one_case and (in_order or all_different)
