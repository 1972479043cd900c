"""What a column's heading says: which kind of thing is under it, and whose."""

import re
from typing import NamedTuple

from scorekeeper.formats.results.cells import cell_cache


class ColumnHeading(NamedTuple):
    """`kind` is empty where the heading gives only a side, as `Home` or `For` does: the cells then show the kind."""

    kind: str
    side: str = ""


def _by_word(groups: dict[str, str]) -> dict[str, str]:
    return {word: meaning for meaning, words in groups.items() for word in words.split()}


# Where a heading has words of several kinds, the kind that is first here holds: `Game date` is a date.
_KINDS = {
    "date": "date dates dated datum fecha data when night timestamp datetime evening",
    "handicap": "handicap handicaps hcp hcap hdcp headstart",
    "bingos": "bingo bingos bingoes bonuses",
    "word": "word",
    "friendly": "friendly casual",
    "ladder": "ladder counts rated",
    "place": "place placing finish",
    "rank": "rank position pos",  # Never used: it may be a place on the ladder, or the order of play.
    "surname": "surname lastname",
    "score": "score scores scored points point pts sc scr punkte puntos punten pontos",
    "outcome": "result results outcome wl wld wlt wdl",
    "name": "name names player players member who person firstname forename spieler joueur jugador speler",
    "time": "time",
    "round": "round rd rnd",
    "table": "table tbl board",
    "game": "game match gm",
    "day": "day",
    "month": "month",
    "year": "year",
    "session": "session week meeting",
    "event": "event tournament",
    "status": "status",
    "note": "note notes comment comments remark remarks type",
}
_KIND_OF = _by_word(_KINDS)
_SIDE_OF = _by_word(
    {
        "1": "1 one first 1st a home",
        "2": "2 two second 2nd b away visitor",
        "3": "3 three third 3rd c",
        "4": "4 four fourth 4th d",
        "winner": "winner winners winning win won w victor",
        "loser": "loser losers losing looser lose loss lost l runner",
        "opponent": "opponent opponents opp opps oppo against agst vs versus v their other them gegner adversaire pa",
        "own": "for my own me your pf",
    }
)
_FILLERS = frozenset({"of", "the", "s", "by", "on", "up", "played", "final", "full", "club", "is", "start"})
_SUPERLATIVES = frozenset({"best", "top", "high", "highest"})
_NUMBERING = frozenset({"no", "nr", "num", "number", "id"})
_MAY_BE_NUMBERED = ("game", "round", "table", "session", "bingos")
# Numbers under these are never a game's scores, and text under them is never its players.
_SOMETHING_ELSE = re.compile(
    r"rating|rtg|elo\b|spread|margin|diff|av(era)?ge?\b|mean|cum|running|combined|aggregate|\bid\b|\bno\b|number|"
    r"venue|location|season|division|group|lexicon|dictionary|word list|rules|source|e ?mail|phone|joined|played|"
    r"wins|losses|games|entered|recorded"
)
_STAGES = {
    "gross": re.compile(r"\b(gross|raw|scratch|unadjusted|(before|without) (handicap|hcp|hcap))\b"),
    "net": re.compile(
        r"\b(nett?|adj(usted)?|handicapped|(after|with|plus) (handicap|hcp|hcap)|(handicap|hcp|hcap) score)\b"
    ),
    "total": re.compile(r"\btotal\b"),
}
_SPREAD = re.compile(r"spread|margin|diff(erence)?|\+ ?/ ?-", re.IGNORECASE)
_JOINED_WORDS = {"first name": "firstname", "last name": "lastname", "w l": "wl", "win loss": "wl", "won lost": "wl"}
_JOINED_WORDS |= {"wl d": "wl", "wl t": "wl", "w d l": "wl", "h cap": "hcap", "head start": "headstart"}
_JOINED_WORDS |= {"best play": "word", "top play": "word", "high play": "word", "bonus words": "bingos"}
_RUN_TOGETHER = re.compile(r"\b(winners?|losers?|opponent|opp|player|home|away|game)(score|name|points|date|id)\b")


def _words(text: str) -> str:
    """Return a heading as words in small letters: `opp score 2` for `OppScore2`."""
    text = re.sub(r"(?<=[a-z])(?=[A-Z0-9])|(?<=[0-9])(?=[A-Z]|[a-z]{3})|(?<=[A-Z])(?=[0-9])", " ", text[:60])
    text = _RUN_TOGETHER.sub(r"\1 \2", " ".join(re.findall(r"[^\W_]+", text.lower())))
    for words, word in _JOINED_WORDS.items():
        text = re.sub(rf"\b{words}\b", word, text)
    return re.sub(r"\bp (?=[1-4])", "player ", text)


@cell_cache
def read_heading(text: str) -> ColumnHeading | None:
    """Return what a heading says, or None if it has a word that is not known, as `Winner's rating` has."""
    return _heading_of(_words(text).split()) or _heading_of(_words(re.sub(r"[(\[].*", "", text)).split())


def _heading_of(all_words: list[str]) -> ColumnHeading | None:
    words = [word for word in all_words if word not in _FILLERS | _SUPERLATIVES]
    kinds = {_KIND_OF[word] for word in words if word in _KIND_OF}
    sides = [_SIDE_OF[word] for word in words if word in _SIDE_OF]
    kind = next((kind for kind in _KINDS if kind in kinds), "")
    unknown = {word for word in words if word not in _KIND_OF and word not in _SIDE_OF}
    if not words or unknown - (_NUMBERING if kind in _MAY_BE_NUMBERED else set()):
        return None
    if "score" in kinds and (kind == "word" or _SUPERLATIVES.intersection(all_words)):
        kind = "word-points"
    elif (kind in ("bingos", "ladder") and kinds & {"score", "place", "rank"}) or (
        kind == "handicap" and "score" in words
    ):
        return None  # Such as `Ladder points` or `Handicap score`.
    elif kind in ("game", "round") and sides == ["winner"]:
        kind = ""
    return ColumnHeading(kind, "".join(dict.fromkeys(sides)))


def score_stage(text: str) -> str:
    """Return `gross`, `net` or `total` for a heading such as `Raw score`, `Opp net` or `Total 2`, or else nothing."""
    return next((stage for stage, words in _STAGES.items() if words.search(_words(text)) and as_plain_score(text)), "")


def as_plain_score(text: str) -> ColumnHeading | None:
    """Return a heading such as `Opp net` as that of the same side's score, or None if it cannot be a score's."""
    if is_something_else(text) or _SUPERLATIVES.intersection(words := _words(text).split()):
        return None
    return ColumnHeading("score", "".join(dict.fromkeys(_SIDE_OF[word] for word in words if word in _SIDE_OF)))


def holds_heading(text: str, other: str) -> bool:
    """Say whether a heading has another within it, as `White score` has `White`."""
    return bool(other) and f" {_words(other)} " in f" {_words(text)} "


def is_spread(text: str) -> bool:
    return bool(_SPREAD.fullmatch(text))


def is_something_else(text: str) -> bool:
    return bool(_SOMETHING_ELSE.search(_words(text)))
