"""The lines of a GCG file: pragmas, which start with #, and events, which start with >. No board is used here."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from scorekeeper.core.errors import FileError
from scorekeeper.core.fields import MAX_ENTRIES
from scorekeeper.core.phrases import counted
from scorekeeper.core.priority import let_others_run
from scorekeeper.core.text import MISREAD_UTF8
from scorekeeper.formats.gcg.notation import one_line

EventKind = Literal["play", "pass", "exchange", "withdrawal", "challenge", "time", "out", "penalty"]

_MAX_LINES = 50_000
_MAX_LINE = 2_000  # Only prose is longer, and its end is not needed.
_MAX_NICKNAME_WORDS = 20
_PROSE = ("#note", "#title", "#description")
_CHARACTER_ENCODING = re.compile(
    rb"(?i)#character-encoding +(?:iso.?8859.(?P<iso>[2-9]|1[3-6])|(?:windows.|cp)(?P<windows>125[0-8]))\b"
)
_NICKNAME = re.compile(r"> ?(\S+(?=: )|[^:]*?) ?: ?(.*)")
_NUMBER = "[0-9]{1,9}"
_EVENT = re.compile(
    rf"""(?:(?P<rack>\S+)\ )??
    (?: (?P<at>[0-9]{{1,3}}[a-z]|[a-z][0-9]{{1,3}})\ (?P<word>[^\s+]+) | \((?P<named>\S*)\) | -(?P<back>\S*) )
    (?: \ (?P<score>\+?-?{_NUMBER}) (?:\ (?P<total>[+-]?{_NUMBER}))? (?:\ .*)? )?""",
    re.VERBOSE | re.IGNORECASE,
)


@dataclass
class GcgEvent:
    """A turn or a change of score. `player` is 0 for #player1. `tiles` are those played, put back or left over."""

    line: int
    player: int
    kind: EventKind
    rack: str
    at: str
    tiles: str
    score: int
    total: int | None
    note: str = ""


@dataclass
class GcgFile:
    """A file as it is written. Each warning is a line's number, or 0 for the whole file, and a sentence."""

    nicknames: dict[int, str] = field(default_factory=dict)  # By player.
    names: dict[int, str] = field(default_factory=dict)  # The nickname again, if the file gives no name.
    pragmas: dict[str, str] = field(default_factory=dict)
    pragma_lines: dict[str, int] = field(default_factory=dict)
    events: list[GcgEvent] = field(default_factory=list)
    warnings: list[tuple[int, str]] = field(default_factory=list)


def declared_code_page(data: bytes) -> str:
    """Return the code page that a file's first line names, or else the Western one."""
    declared = _CHARACTER_ENCODING.match(data)
    if not declared:
        return "cp1252"
    return f"iso8859_{int(declared['iso'])}" if declared["iso"] else f"cp{int(declared['windows'])}"


def parse_gcg(text: str) -> GcgFile:
    """Return what a GCG file says, with a warning for any lines that are neither pragmas nor events."""
    gcg = GcgFile()
    lines = list(_numbered_lines(text))
    used_nicknames = {start[1].casefold() for _, line in lines if (start := _NICKNAME.fullmatch(line))}
    skipped = []
    for number, line in lines:
        let_others_run()
        if line.startswith("#"):
            _add_pragma(gcg, number, line, used_nicknames)
        elif line.startswith(">"):
            gcg.events.append(_event(gcg, number, line))
        elif any(line.startswith(f"{nickname}:") for nickname in gcg.nicknames.values()):
            raise FileError("This looks like an event, but it does not start with >.", number)
        else:
            skipped.append(number)
    if len(gcg.nicknames) < 2:
        raise FileError("This is not a game: GCG has a #player1 and a #player2 line, and a game file starts with {.")
    if skipped:
        more = f", with {counted(len(skipped) - 1, 'more line')} like it" if len(skipped) > 1 else ""
        gcg.warnings.append((skipped[0], f"This line starts with neither # nor >, and was skipped{more}."))
    return gcg


def _numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """Yield each line with its number, but for blank lines and those on to which a note or a title runs."""
    text = text.rstrip()
    # A note may hold a lone CR, so CR ends a line only in a file that has no LF before its end.
    lines = text.split("\n" if "\n" in text else "\r", _MAX_LINES)
    if len(lines) > _MAX_LINES:
        raise FileError(f"The file has more than {_MAX_LINES:,} lines, which is too many for one game.")
    in_prose = False
    for number, line in enumerate(lines, 1):
        let_others_run()
        if line.startswith(("#", ">")):
            in_prose = line.lower().startswith(_PROSE)
        elif in_prose or not line:
            continue
        if tidied := one_line(line[:_MAX_LINE]):
            yield number, tidied


def _add_pragma(gcg: GcgFile, line: int, text: str, used_nicknames: set[str]) -> None:
    name, _, value = text[1:].partition(" ")
    name = name.lower()
    if name in ("player1", "player2"):
        _add_player(gcg, line, int(name[-1]) - 1, value, used_nicknames)
    elif name == "player3":
        raise FileError("The file names a third player, and GCG is read for two.", line)
    elif name == "note" and gcg.events and not gcg.events[-1].note:
        gcg.events[-1].note = value
    elif name not in gcg.pragmas:
        gcg.pragmas[name] = value
        gcg.pragma_lines[name] = line


def _add_player(gcg: GcgFile, line: int, player: int, text: str, used_nicknames: set[str]) -> None:
    """Add the player of a #player line, whose `text` is a nickname and then a name.

    A nickname should be one word, but some programs write a whole name there. So it is the longest start of the line
    that the events use. If they use none, it is the first word, or the first half of a name that is written twice.
    """
    words = text.split(" ")
    half = len(words) // 2
    counts = range(1, min(len(words), _MAX_NICKNAME_WORDS) + 1)
    used = [count for count in counts if " ".join(words[:count]).casefold() in used_nicknames]
    length = max(used, default=half if words[:half] == words[half:] else 1)
    nickname = " ".join(words[:length])
    if not nickname:
        raise FileError(f"#player{player + 1} needs a nickname.", line)
    if player in gcg.nicknames and (gcg.events or gcg.nicknames[player] != nickname):
        raise FileError(f"#player{player + 1} is named a second time. A file holds one game.", line)
    if gcg.nicknames.get(1 - player) == nickname:
        cause = f"Both players have the nickname {_quoted(nickname)}, so their turns cannot be told apart."
        raise FileError(cause, line)
    gcg.nicknames[player] = nickname
    gcg.names[player] = " ".join(words[length:]) or nickname
    if MISREAD_UTF8.search(text):
        gcg.warnings.append((line, "This name is garbled, since the file mixes encodings. Check it after the import."))


def _event(gcg: GcgFile, line: int, text: str) -> GcgEvent:
    if len(gcg.events) >= MAX_ENTRIES:
        raise FileError(f"A game holds at most {MAX_ENTRIES:,} events.", line)
    start = _NICKNAME.fullmatch(text)
    if not start:
        raise FileError("An event starts with a nickname and a colon, as in '>Ann: AHNOPRT 8F HORN +14 14'.", line)
    player = _player(gcg, line, start[1])
    found = _EVENT.fullmatch(start[2])
    if not found or not (found["score"] or found["back"] is not None):
        raise FileError(_why_not_an_event(start[2]), line)
    score = int(found["score"].lstrip("+")) if found["score"] else 0
    total = int(found["total"]) if found["total"] else None
    tiles = found["word"] or found["named"] or found["back"] or ""
    return GcgEvent(line, player, _kind(found), found["rack"] or "", found["at"] or "", tiles, score, total)


def _player(gcg: GcgFile, line: int, nickname: str) -> int:
    """Return the player who has a nickname, ignoring case if no nickname matches exactly."""
    for fold in (str, str.casefold):
        matches = [player for player, known in gcg.nicknames.items() if fold(known) == fold(nickname)]
        if len(matches) == 1:
            return matches[0]
    raise FileError(f"No #player1 or #player2 line above has the nickname {_quoted(nickname)}.", line)


def _kind(found: re.Match[str]) -> EventKind:
    if found["at"]:
        return "play"
    if found["back"] == "-":
        return "withdrawal"
    if found["back"] is not None:
        return "exchange" if found["back"].strip("0") else "pass"
    if (named := found["named"].lower()) in ("challenge", "time"):
        return "time" if named == "time" else "challenge"
    # A penalty for blanks alone is 0, so its sign may be +. It is told from going out by its rack.
    return "penalty" if "-" in found["score"] or (found["rack"] == named and set(named) == {"?"}) else "out"


def _why_not_an_event(text: str) -> str:
    fields = text.split()
    if len(fields) > 3 and not _EVENT.fullmatch(f"{fields[1]} A +0") and not fields[1].startswith(("-", "(")):
        return f"Cannot read the square {_quoted(fields[1])}. A play starts at a square such as 8H or H8."
    for score in fields:
        if score.startswith("+") and not re.fullmatch(rf"\+-?{_NUMBER}", score):
            return f"The score {_quoted(score)} is not a whole number of at most nine digits."
    example = "A play has a rack, a square, a word and a score: AHNOPRT 8F HORN +14."
    return f"{_quoted(text)} is not a whole event. {example}"


def _quoted(text: str) -> str:
    return f"'{text}'" if len(text) <= 60 else f"'{text[:60]}...'"
