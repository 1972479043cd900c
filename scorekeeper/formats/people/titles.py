"""Lines of a list of members that seem to name nobody: its title, its sections, and notes.

Only whole lines are judged, so that April May, Junior Smith and Tuesday Weld are people.
"""

import re

from scorekeeper.club.members.lists import LineKind

_DECORATION = " #*=_-–—:[]"
_COUNT = re.compile(r"\(\d+[^)]*\)$")  # As in `Juniors (12)` or `Division A (12 players)`.
_MONTH = (
    "(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?|(nov|dec)(ember)?"
    "|spring|summer|autumn|fall|winter)"
)
_DAY = r"\d\d?(st|nd|rd|th)?"
_NOTE = re.compile(
    r"((last|list) )?(updated?|revised|amended|printed|compiled|correct as|as (of|at)|please|continued|n\.b)\b"
    r"|(notes?|nb|key|date)\b ?[:–-]|notes?$|page \d\d?( of \d+)?$|(\*+|†) ?="
    rf"|({_DAY} )?{_MONTH}\.?( {_DAY},?)? 20[1-4]\d$|{_DAY} {_MONTH} \d{{4}}$",
    re.IGNORECASE,
)
_IN_A_SENTENCE = re.compile(r" (is|are|for|from|will|have|has|must|who|with|the|not|by) [a-z]")
_NEVER_IN_A_NAME = re.compile(r"\b(scrabble|membership|members|players|roster|list of)\b|\b(club|list)$", re.IGNORECASE)
_HEADING = re.compile(r"((the|our|all|full|club|member|player) )*(members?|players?|names?|register)", re.IGNORECASE)
_KIND_OF_PLAYER = (
    r"(junior|senior|adult|beginner|novice|expert|improver|intermediate|student|guest|visitor|newcomer|veteran)s?"
    r"|advanced|open|youth|children|kids|ladies|women|men|boys|girls|committee|officers|reserves|others|social"
    r"|(mon|tues|wednes|thurs|fri|satur|sun)days?|mornings?|afternoons?|evenings?|(under|over|u)[ -]?\d\d?'?s?"
    r"|(year|grade|class) \d\d?"
)
_SECTION = re.compile(
    rf"({_KIND_OF_PLAYER})(( and | & |/| )({_KIND_OF_PLAYER}))*( (members|players|nights?|club))?"
    r"|(new|life|honorary|former|retired|lapsed|associate) (members|players)|\S+ (group|section|division|league)",
    re.IGNORECASE,
)


def bare_title(text: str) -> str:
    """Return a title without the marks around it, or a count after it."""
    return _COUNT.sub("", text.strip(_DECORATION)).strip(_DECORATION)


def kind_of_line(text: str) -> LineKind:
    title = bare_title(text)
    if _NOTE.match(text) or _NOTE.match(title.strip("()")):
        return "note"
    if _SECTION.fullmatch(title):
        return "section"
    if _IN_A_SENTENCE.search(title):
        return "note"
    if _HEADING.fullmatch(title) or _NEVER_IN_A_NAME.search(title):
        return "heading"
    return "section" if text.endswith(":") else "person"
