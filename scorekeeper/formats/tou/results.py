"""A TOU division's results: each player's line, and the rounds that those lines add up to.

A line has a name, then a result and an opponent's number for each round. A result is the score, plus 2000 for a win
or 1000 for a tie. A + before the opponent marks who went first. Each game is on two lines, not always in one column.
"""

import re
from collections import defaultdict, deque
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from scorekeeper.core.errors import FileError
from scorekeeper.core.priority import let_others_run
from scorekeeper.formats.text_files import NumberedLines, checked_name
from scorekeeper.tournament.fields import MAX_ROUNDS
from scorekeeper.tournament.rounds import Match, MatchResult, Round, SitOut

NAME_COLUMNS = 20
WIN, TIE, LOSS = 2, 1, 0
_OUTCOMES = {WIN: "a win", TIE: "a tie", LOSS: "a loss"}
HEADER = re.compile(r"\*([MN])\s*(?:([0-9]{1,4})[./-]([0-9]{1,2})[./-]([0-9]{1,4}))?(.*)", re.IGNORECASE)
BYE_NAME = re.compile(r"\bbye\b", re.IGNORECASE)
NUMBER = re.compile(r"\+?[0-9]+|[0-9]?-[0-9]+")
_RESULT = re.compile(r"[0-9]{1,4}|(?P<outcome>[012]?)(?P<negative>-[0-9]{1,3})")
_OPPONENT = re.compile(r"\+?[0-9]{1,4}")
_PADDED_RESULT = re.compile(r"[12](?: [0-9-]?| {2})[0-9]")  # A win with 95 as `2 95`, or with 5 as `2  5`.
_CUT_OFF = "The file stops before its end, and some opponents' results are missing."


class TouResult(NamedTuple):
    """One round on a player's line. `column` counts from 1, and `written` is the result as the file has it."""

    player: int
    column: int
    opponent: int
    first: bool
    outcome: int
    score: int
    written: str


class TouPlayer(NamedTuple):
    """A player and their results. `number` counts from 1 in the division."""

    line: int
    number: int
    name: str
    results: tuple[TouResult, ...]
    is_bye: bool  # This is no real player, but a line that stands for the bye.


def player_lines(lines: NumberedLines) -> list[TouPlayer]:
    numbered = enumerate(lines, 1)
    return [_player_line(line, number, _words(text, number, len(lines)), text) for number, (line, text) in numbered]


def _words(text: str, own_number: int, players: int) -> list[str]:
    """Return a line's words, with `2095` for `2 95`. As that is also a result and an opponent, it is joined last."""
    text = re.sub(r"\+\s+(?=[0-9])", "+", text)
    found = list(re.finditer(r"\S+", text))
    words = [word[0] for word in found]
    index = start = len(words) - len(list(takewhile(NUMBER.fullmatch, reversed(words))))
    if _are_rounds(words[start:], players):
        return words
    joined: list[str] = []
    while index < len(words):
        padded = index + 2 < len(words) and _PADDED_RESULT.fullmatch(text, found[index].start(), found[index + 1].end())
        if padded and words[index + 1] != str(own_number):
            joined += [words[index] + words[index + 1].zfill(3), words[index + 2]]
            index += 3
        else:
            joined += words[index : index + 2]
            index += 2
    return words[:start] + joined if _are_rounds(joined, players) else words


def _are_rounds(numbers: Sequence[str], players: int) -> bool:
    """Return whether the numbers make a result and one of so many players for each round."""
    has_results = len(numbers) % 2 == 0 and all(map(_RESULT.fullmatch, numbers[::2]))
    return has_results and all(_OPPONENT.fullmatch(each) and int(each) <= players for each in numbers[1::2])


def _player_line(line: int, number: int, words: Sequence[str], text: str) -> TouPlayer:
    let_others_run()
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
        if result["negative"]:
            outcome = int(result["outcome"] or LOSS)
            score = int(result["negative"])
        else:
            outcome = min(WIN, int(written) // 1000)
            score = int(written) - 1000 * outcome
        results.append(TouResult(number, column, int(opponent), opponent[0] == "+", outcome, score, written))
    return TouPlayer(line, number, name, tuple(results), is_bye=bool(BYE_NAME.search(name)))


def outcome_of(score: int, against: int) -> int:
    if score == against:
        return TIE
    return WIN if score > against else LOSS


def rounds_of(lines: Sequence[TouPlayer], warnings: list[str], cut_off_at: int | None) -> list[Round]:
    """`cut_off_at` is the last line of a file that lacks its end. Such a file must have both sides of every game."""
    players = {line.number: line for line in lines if not line.is_bye}
    bye_lines = {line.number for line in lines if line.is_bye}
    other_side = _counterparts(players)
    in_rounds = _in_rounds(players, other_side)
    if len(in_rounds) > MAX_ROUNDS:
        raise FileError(f"The division has more than {MAX_ROUNDS} rounds.", lines[0].line)
    rounds = []
    for number, results in enumerate(in_rounds, 1):
        matches, sit_outs = [], []
        for each in results:
            let_others_run()
            player = players[each.player]
            if each in other_side:
                if each.player < each.opponent:
                    matches.append(_match(each, other_side[each], players, warnings))
            elif each.opponent == each.player or each.opponent in bye_lines:
                sit_outs.append(SitOut(each.player, "absence", 0, written=each.written))
            elif each.opponent or each.score:
                if cut_off_at:
                    raise FileError(_CUT_OFF, cut_off_at)
                other = players[each.opponent].name if each.opponent in players else f"player {each.opponent}"
                found = f"Line {player.line}: {player.name} has a result against {other} in round {each.column}"
                warnings.append(f"{found}, with no counterpart on the opponent's line. It is not counted as a game.")
        rounds.append(Round(number, True, tuple(matches), tuple(sit_outs)))
    while rounds and not rounds[-1].places:
        rounds.pop()
    if moved := [each for each, other in other_side.items() if each.column < other.column]:
        first = min(moved, key=lambda each: each.column)
        game = f"{players[first.player].name} and {players[first.opponent].name}"
        warnings.append(
            f"Line {players[first.player].line}: missed rounds are left out, so some games, such as that of {game}, "
            "sit in different columns on their two lines. The results count, but their round numbers are uncertain."
        )
    return rounds


def _counterparts(players: dict[int, TouPlayer]) -> dict[TouResult, TouResult]:
    """Map each result to the other side of its game: Ann's second against Ben goes with Ben's second against Ann."""
    between = defaultdict(list)
    for player in players.values():
        let_others_run()
        for each in player.results:
            between[each.player, each.opponent].append(each)
    found: dict[TouResult, TouResult] = {}
    for (one, other), mine in between.items():
        let_others_run()
        theirs = between.get((other, one), []) if one != other else []
        if len(mine) != len(theirs):  # Then those that share a column are matched first.
            same = {each.column for each in mine} & {each.column for each in theirs}
            mine, theirs = (sorted(side, key=lambda each: each.column not in same) for side in (mine, theirs))
        found.update(zip(mine, theirs, strict=False))
    return found


def _in_rounds(players: dict[int, TouPlayer], other_side: dict[TouResult, TouResult]) -> list[list[TouResult]]:
    """Group the results into rounds. A round takes everyone's next result, once it is next for the opponent too."""
    queues = {number: deque(player.results) for number, player in players.items()}
    rounds: list[list[TouResult]] = []
    while (heads := [queue[0] for queue in queues.values() if queue]) and len(rounds) <= MAX_ROUNDS:
        let_others_run()
        ready = {each for each in heads if each not in other_side or queues[each.opponent][0] == other_side[each]}
        # Where lines disagree on the order, players wait for each other in a ring: one game of it goes ahead.
        waiting = {each.player: each for each in heads if each not in ready}
        while waiting:
            _, each = waiting.popitem()
            chain = {each.player}
            while each.opponent in waiting:
                each = waiting.pop(each.opponent)
                chain.add(each.player)
            if each.opponent in chain:
                ready |= {each, other_side[each]}
        for each in ready:
            queues[each.player].remove(each)
        rounds.append(sorted(ready))
    return rounds


def _match(one: TouResult, other: TouResult, players: dict[int, TouPlayer], warnings: list[str]) -> Match:
    """Return the match for two sides of one game. It is disputed if their outcomes contradict the scores."""
    if other.first and not one.first:
        one, other = other, one
    dispute = winner = None
    where = f"Line {players[one.player].line}: in round {one.column} the result contradicts the scores."
    if one.score == other.score and {one.outcome, other.outcome} == {WIN, LOSS}:
        winner = one.player if one.outcome == WIN else other.player
        dispute = f"The file gives the win to {players[winner].name}, with the scores level at {one.score}."
        warnings.append(f"{where} {dispute} It counts as a win on the tiebreak until the director settles it.")
    elif (one.outcome, other.outcome) != (outcome_of(one.score, other.score), outcome_of(other.score, one.score)):
        sides = [f"{players[each.player].name} {_OUTCOMES[each.outcome]} with {each.score}" for each in (one, other)]
        dispute = f"The file gives {sides[0]} and {sides[1]}."
        warnings.append(f"{where} {dispute} The scores count until the director settles it.")
    starter = one.player if one.first != other.first else None
    slip = MatchResult("file", (one.score, other.score), winner=winner)
    return Match(0, (one.player, other.player), starter=starter, slip=slip, dispute=dispute)
