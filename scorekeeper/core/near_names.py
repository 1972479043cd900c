"""How alike two names are, for asking "Did you mean"."""

import re
from collections import defaultdict
from difflib import SequenceMatcher

from scorekeeper.core.names import plain_letters, without_accents

MIN_LIKENESS = 0.75  # Names are similar with up to one wrong letter in four.
MAX_SUGGESTIONS = 3
_CLOSE_LIKENESS = 0.82
_MOST = 100  # How many of the names that share a word or a spelling `NameIndex` looks at.


def name_words(name: str) -> list[str]:
    """Return a name's words in lower case, without accents or punctuation."""
    return re.findall(r"\w+", re.sub("['’]", "", without_accents(name.casefold())))


def _is_short_for(short: list[str], full: list[str]) -> bool:
    """Say whether `short` shortens `full`, as `Margaret`, `M Okafor` and `Okafor, Margaret` do `Margaret Okafor`."""
    left_out = [word for word in full if word not in short]
    every_word_fits = all(word in full or any(other.startswith(word) for other in left_out) for word in short)
    return every_word_fits and any(len(word) > 1 and word in full for word in short)


def name_likeness(typed: list[str], known: list[str]) -> float:
    """Return from MIN_LIKENESS to 1 for names that could be one person's, or else 0. Their numbers must agree."""
    one, other = "".join(typed), "".join(known)
    if not one or re.findall(r"\d+", one) != re.findall(r"\d+", other):
        return 0
    if _is_short_for(typed, known) or _is_short_for(known, typed):
        return 1
    matcher = SequenceMatcher(None, one, other)
    if matcher.real_quick_ratio() < MIN_LIKENESS or matcher.quick_ratio() < MIN_LIKENESS:
        return 0
    if (ratio := matcher.ratio()) >= MIN_LIKENESS:
        return ratio
    letters_swapped = one[0] == other[0] and sorted(one) == sorted(other)
    return MIN_LIKENESS if letters_swapped else 0


class NameIndex:
    """Finds the few likely misspellings among thousands of names, without comparing every pair.

    It is stricter than `name_likeness`, which on a long list would pair most people who share a surname.
    """

    def __init__(self) -> None:
        self._words: dict[str, list[str]] = {}
        self._by_spelling: dict[str, list[str]] = defaultdict(list)
        self._by_word: dict[str, list[str]] = defaultdict(list)

    def add(self, name: str) -> None:
        words = self._words[name] = _plain_words(name)
        for spelling in _one_letter_less(words):
            self._by_spelling[spelling].append(name)
        for word in set(words):
            self._by_word[word].append(name)

    def near(self, name: str) -> list[str]:
        """Return the names that are a slip away from this one, or other forms of it, the likeliest first."""
        words = _plain_words(name)
        slips = [other for spelling in _one_letter_less(words) for other in self._by_spelling.get(spelling, ())[:_MOST]]
        sharing = [other for word in words for other in self._by_word.get(word, ())[:_MOST]]
        forms = [other for other in sharing if self._is_another_form(words, self._words[other])]
        likeness = {other: name_likeness(words, self._words[other]) for other in dict.fromkeys(slips + forms)}
        return sorted((other for other in likeness if likeness[other]), key=lambda other: -likeness[other])

    @staticmethod
    def _is_another_form(one: list[str], other: list[str]) -> bool:
        if len(one) == len(other) > 1 and {word[0] for word in one} != {word[0] for word in other}:
            return False  # The quick answer for most of those who only share a word.
        if _is_short_for(one, other) or _is_short_for(other, one):
            return True
        return SequenceMatcher(None, "".join(one), "".join(other)).ratio() >= _CLOSE_LIKENESS


def _plain_words(name: str) -> list[str]:
    return plain_letters(" ".join(name_words(name))).split()


def _one_letter_less(words: list[str]) -> list[str]:
    """Return a name's letters, whole and with each left out. Two names that are one slip apart share one of these."""
    letters = "".join(words)
    return [letters, *(letters[:at] + letters[at + 1 :] for at in range(len(letters)))]
