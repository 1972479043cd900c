"""How alike two names are, for asking "Did you mean"."""

import re
from difflib import SequenceMatcher

from scorekeeper.core.names import without_accents

MIN_LIKENESS = 0.75  # Names are similar with up to one wrong letter in four.
MAX_SUGGESTIONS = 3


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
