"""One player's line of a tsh file: `Name rating opponents; scores; keyword values; ...`."""

import re
from dataclasses import dataclass
from itertools import takewhile

from scorekeeper.core.errors import FileError
from scorekeeper.core.fields import MAX_POINTS
from scorekeeper.formats.text_files import checked_name
from scorekeeper.tournament.event import Entrant
from scorekeeper.tournament.fields import MAX_GAMES, MAX_RATING, MAX_ROUNDS, MAX_TABLE

NUMBER = re.compile(r"[+-]?[0-9]{1,9}")
_KEYWORDS_READ = ("p12", "board", "off", "lifeg", "class", "team")
# These follow from the scores, and would be out of date after the next result.
_KEYWORDS_DROPPED = ("newr", "rrank", "rcrank", "excwins")


@dataclass(frozen=True)
class TshPlayer:
    """A player and their rounds. The entrant's id is their number in the file.

    An opponent of 0 is a bye. A start is 1 for going first and 2 for second. `off` is set once the player has
    withdrawn, and is the spread for each round that they miss.
    """

    line: int
    entrant: Entrant
    opponents: list[int]
    scores: list[int]
    starts: list[int]
    boards: list[int]
    off: int | None


def player_line(line: int, number: int, text: str) -> TshPlayer:
    head, semicolon, rest = text.partition(";")
    scores, *others = rest.split(";")
    words = head.split()
    start = len(words) - len(list(takewhile(NUMBER.fullmatch, reversed(words))))
    if not 0 < start < len(words) or (not semicolon and len(words) > start + 1):
        raise FileError("A line of a tsh file has a name, a rating and the opponents, then ';' and the scores.", line)
    if any(map(NUMBER.fullmatch, words[1:start])):
        raise FileError(f"{words[start - 1][:20]!r} is not a rating or an opponent's number.", line)
    name = checked_name(" ".join(words[:start]), line)

    def numbers(text: str, what: str, low: int, high: int) -> list[int]:
        for word in text.split():
            if not NUMBER.fullmatch(word) or not low <= int(word) <= high:
                raise FileError(f"{name} has {word[:20]!r} for {what}, not a number from {low:,} to {high:,}.", line)
        return [int(word) for word in text.split()]

    fields = [(*field.split(None, 1), "")[:2] for field in others if field.strip()]
    known = {keyword.lower(): values for keyword, values in fields}
    unread = [field for field in fields if field[0].lower() not in _KEYWORDS_READ + _KEYWORDS_DROPPED]
    off = next(iter(numbers(known["off"], "'off'", -MAX_POINTS, MAX_POINTS)), 0) if "off" in known else None
    entrant = Entrant(
        name,
        rating=numbers(words[start], "a rating", 0, MAX_RATING)[0],
        prize_class=checked_name(known.get("class", ""), line, "class"),
        team=checked_name(known.get("team", ""), line, "team"),
        games=next(iter(numbers(known.get("lifeg", ""), "'lifeg'", 0, MAX_GAMES)), None),
        id=number,
        status="active" if off is None else "withdrawn",
        missed="absence" if off is not None and off >= 0 else "forfeit",
        extra=tuple(" ".join([keyword, *values.split()]) for keyword, values in unread),
    )
    player = TshPlayer(
        line,
        entrant,
        opponents=[int(word) for word in words[start + 1 :]],
        scores=numbers(scores, "a score", -MAX_POINTS, MAX_POINTS),
        starts=numbers(known.get("p12", ""), "'p12'", 0, 9),
        boards=numbers(known.get("board", ""), "a board", 0, MAX_TABLE),
        off=off,
    )
    if len(player.scores) > len(player.opponents):
        raise FileError(f"{name} has more scores than opponents.", line)
    if len(player.opponents) > MAX_ROUNDS:
        raise FileError(f"{name} has more than {MAX_ROUNDS} rounds.", line)
    return player
