"""What clubs write in the cells of a sheet of results. Most functions are cached, since cells repeat a great deal."""

import re
from functools import lru_cache

from scorekeeper.formats.people.cells import has_letters, whole_number
from scorekeeper.game.equipment.tiles import plain_word

cell_cache = lru_cache(maxsize=8_192)

EMPTY = re.compile(r"|[-–—?.*]+|n/a|none|null|tb[acd]", re.IGNORECASE)
BYE = re.compile(r"\W*(bye( week| round)?|dummy|phantom|ghost|no opponent|sat out|sit(ting)?[ -]out)\W*", re.IGNORECASE)
FORFEIT = re.compile(
    r"\W*((won |win |lost |loss )?(by )?(forfeit(ed)?|default(ed)?|walk[ -]?over)( win| loss)?|w[/.]o|no[ -]show)\W*",
    re.IGNORECASE,
)
FORFEIT_MARK = re.compile(r"\W*(ff?|fw|fl|wo|def)\W*", re.IGNORECASE)  # Among names, these could be initials.
UNPLAYED = re.compile(
    r"\W*(absent|abandoned|cancell?ed|postponed|void|unplayed|not played|did not play|no game|dnp|dnf)\W*",
    re.IGNORECASE,
)
DITTO = re.compile(r"""["”“〃]|''|ditto|do\.|same""", re.IGNORECASE)
WIN = re.compile(r"w|win|won|winner", re.IGNORECASE)
LOSS = re.compile(r"l|loss|lost|lose|loser", re.IGNORECASE)
TIE = re.compile(r"[dt]|draw|drawn|drew|tie|tied", re.IGNORECASE)
YES = re.compile(r"y|yes|true|1|x|✓|✔", re.IGNORECASE)
NO = re.compile(r"n|no|false|0", re.IGNORECASE)
FRIENDLY = re.compile(r"friendly|casual|practice|unrated", re.IGNORECASE)
VERSUS = re.compile(r"vs?\.?|versus|beat|def\.?|bt", re.IGNORECASE)

_SCORE = re.compile(r"([-−–]?) ?([\d.,'’ +E]+?) ?(?:pts?\.?|points|\*)?", re.IGNORECASE)
_TWO_SCORES = re.compile(r"(-?\d{1,4}) ?(?:[-–—−:/]|to|vs?\.?) ?(-?\d{1,4})", re.IGNORECASE)
_WORD = re.compile(r"([^\W\d_]{2,21})\*?(?:[ ,:(-]+(?:for )?(\d{1,4}) ?(?:pts|points)?\)?)?", re.IGNORECASE)
_WORDS = re.compile(r"[^\W\d_]{7,}")
_SUMMARY = re.compile(
    r"((night|day|week|month|season|club|grand|running|sub)(ly|'?s)?[ -]?)?"
    r"(totals?|averages?|avg|(highest|lowest)( score| game)?|(high|low|top|best) (score|game))( for .*)?\W*",
    re.IGNORECASE,
)
_LONGEST_NUMBER = 20


@cell_cache
def is_empty(text: str) -> bool:
    return bool(EMPTY.fullmatch(text))


@cell_cache
def number_in(text: str) -> int | None:
    """Return the whole number in a cell such as `412`, `412.0`, `−5`, `(5)` or `412 pts`, or else None."""
    if len(text) > _LONGEST_NUMBER:
        return None
    if text.startswith("(") and text.endswith(")"):  # An accountant's minus.
        text = "-" + text[1:-1]
    found = _SCORE.fullmatch(text)
    number = whole_number(found[2]) if found else None
    return -number if found and found[1] and number else number


@cell_cache
def plain_label(text: str) -> str:
    """Return a game's, a round's or a table's number or name, the same however it is written."""
    number = number_in(text)
    return text.casefold() if number is None else str(number)


def two_scores(text: str) -> tuple[str, str] | None:
    """Return each score of a cell such as `412-377`, or else None."""
    found = _TWO_SCORES.fullmatch(text)
    return (found[1], found[2]) if found else None


@cell_cache
def could_be_name(text: str) -> bool:
    return has_letters(text) and number_in(text) is None and not two_scores(text) and not text.startswith("#")


@cell_cache
def why_not_played(text: str) -> str | None:
    """Return the reason for leaving a row out that a cell gives, if it gives one."""
    if BYE.fullmatch(text):
        return "bye"
    if FORFEIT.fullmatch(text):
        return "forfeit"
    return "unplayed" if UNPLAYED.fullmatch(text) else None


@cell_cache
def is_summary(text: str) -> bool:
    """Say whether a cell is a label such as `Night total` or `Highest`."""
    return bool(_SUMMARY.fullmatch(text))


def best_word(text: str) -> tuple[str, int] | None:
    """Return the word and the points in a cell such as `quiz` or `QUIZ (62)`. Points that are not given are 0."""
    found = _WORD.fullmatch(text)
    return (plain_word(found[1]), int(found[2] or 0)) if found else None


def bingo_count(text: str) -> int | None:
    """Return how many bingos a cell gives, as a number or as the words themselves."""
    number = number_in(text)
    return number if number is not None else len(_WORDS.findall(text)) or None
