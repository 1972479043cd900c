"""One player's line of a TOU file: a name, then a result and an opponent's number for each round.

A result is the score, plus 2000 for a win or 1000 for a tie. A + before the opponent marks who went first.
"""

import re
from dataclasses import dataclass
from itertools import takewhile
from typing import NamedTuple

from scorekeeper.core.errors import FileError
from scorekeeper.formats.text_files import checked_name
from scorekeeper.tournament.fields import MAX_ROUNDS

NAME_COLUMNS = 20
WIN, TIE, LOSS = 2, 1, 0
BYE_NAME = re.compile(r"\bbye\b", re.IGNORECASE)
NUMBER = re.compile(r"\+?[0-9]+|[0-9]?-[0-9]+")
_RESULT = re.compile(r"(?P<coded>[0-9]{1,4})|(?P<outcome>[012]?)(?P<negative>-[0-9]{1,3})")
_OPPONENT = re.compile(r"\+?[0-9]{1,4}")


class TouResult(NamedTuple):
    """One round on a player's line. `column` counts from 1, and `written` is the result as the file has it."""

    player: int
    column: int
    opponent: int
    first: bool
    outcome: int
    score: int
    written: str


@dataclass(frozen=True)
class TouPlayer:
    """A player and their results. `number` counts from 1 in the division."""

    line: int
    number: int
    name: str
    results: tuple[TouResult, ...]

    @property
    def is_bye(self) -> bool:
        """Whether this is no real player, but a line that stands for the bye."""
        return bool(BYE_NAME.search(self.name))


def player_line(line: int, number: int, text: str) -> TouPlayer:
    words = re.sub(r"\+\s+(?=[0-9])", "+", text).split()
    start = len(words) - len(list(takewhile(NUMBER.fullmatch, reversed(words))))
    name = " ".join(words[:start])
    if not name:
        raise FileError("This line has no name.", line)
    if sum(bool(NUMBER.fullmatch(word)) for word in words[:start]) > 1 or re.search(r" [0-9]{3}", name):
        raise FileError(f"{words[start - 1][:20]!r} is not a result or an opponent's number.", line)
    # One number too many ends the name, as in "Guest 2", if it is short and one space away.
    if (len(words) - start) % 2 and re.fullmatch("[0-9]{1,2}", words[start]) and f"{name} {words[start]}" in text:
        name, start = f"{name} {words[start]}", start + 1
    numbers = words[start:]
    name = checked_name(name, line)
    if len(numbers) % 2:
        raise FileError(f"The line of {name} does not have a result and an opponent for each round.", line)
    if len(numbers) > 2 * MAX_ROUNDS:
        raise FileError(f"{name} has more than {MAX_ROUNDS} rounds.", line)
    results = []
    for column, (written, opponent) in enumerate(zip(numbers[::2], numbers[1::2], strict=True), 1):
        result = _RESULT.fullmatch(written)
        if not result or not _OPPONENT.fullmatch(opponent):
            found = f"{written[:10]} {opponent[:10]}"
            raise FileError(f"Round {column} of {name} reads {found!r}, which is not a result and an opponent.", line)
        if result["coded"]:
            outcome = min(WIN, int(result["coded"]) // 1000)
            score = int(result["coded"]) - 1000 * outcome
        else:
            outcome = int(result["outcome"] or LOSS)
            score = int(result["negative"])
        results.append(TouResult(number, column, int(opponent), opponent[0] == "+", outcome, score, written))
    return TouPlayer(line, number, name, tuple(results))


def outcome_of(score: int, against: int) -> int:
    if score == against:
        return TIE
    return WIN if score > against else LOSS
