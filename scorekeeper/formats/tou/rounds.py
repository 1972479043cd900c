"""Working out a TOU division's rounds. Each game is on two players' lines, and not always in the same column."""

from collections import defaultdict, deque
from collections.abc import Sequence
from dataclasses import dataclass, field

from scorekeeper.core.errors import FileError
from scorekeeper.formats.tou.lines import LOSS, WIN, TouPlayer, TouResult, outcome_of
from scorekeeper.tournament.fields import MAX_ROUNDS
from scorekeeper.tournament.rounds import Match, MatchResult, Round, SitOut

_OUTCOMES = ("a loss", "a tie", "a win")


@dataclass
class TouRounds:
    """A division's rounds. `unmatched` counts the results that are missing from the opponent's line."""

    rounds: list[Round] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    unmatched: int = 0


def rounds_of(lines: Sequence[TouPlayer]) -> TouRounds:
    players = {line.number: line for line in lines if not line.is_bye}
    bye_lines = {line.number for line in lines if line.is_bye}
    other_side = _counterparts(players)
    found = TouRounds()
    for number, results in enumerate(_in_rounds(players, other_side), 1):
        if number > MAX_ROUNDS:
            raise FileError(f"The division has more than {MAX_ROUNDS} rounds.", lines[0].line)
        matches, sit_outs = [], []
        for each in results:
            player = players[each.player]
            if each in other_side:
                if each.player < each.opponent:
                    matches.append(_match(each, other_side[each], players, found.warnings))
            elif each.opponent == each.player or each.opponent in bye_lines:
                sit_outs.append(SitOut(each.player, "absence", 0, written=each.written))
            elif each.opponent or each.score:
                other = players[each.opponent].name if each.opponent in players else f"player {each.opponent}"
                found.unmatched += 1
                found.warnings.append(
                    f"Line {player.line}: {player.name} has a result against {other} in round {each.column}, "
                    "with no counterpart on the opponent's line. It is not counted as a game."
                )
        found.rounds.append(Round(number, True, tuple(matches), tuple(sit_outs)))
    while found.rounds and not found.rounds[-1].places:
        found.rounds.pop()
    if moved := [each for each, other in other_side.items() if each.column < other.column]:
        first = min(moved, key=lambda each: each.column)
        found.warnings.append(
            f"Line {players[first.player].line}: missed rounds are left out, so some games, such as that of "
            f"{players[first.player].name} and {players[first.opponent].name}, sit in different columns on their two "
            "lines. The results count, but their round numbers are uncertain."
        )
    return found


def _counterparts(players: dict[int, TouPlayer]) -> dict[TouResult, TouResult]:
    """Map each result to the opponent's side of the same game.

    Ann's second result against Ben goes with Ben's second against Ann. If one of them has more results than the other,
    those that share a column are matched first.
    """
    between = defaultdict(list)
    for player in players.values():
        for each in player.results:
            between[each.player, each.opponent].append(each)
    found: dict[TouResult, TouResult] = {}
    for (one, other), mine in between.items():
        theirs = between.get((other, one), []) if one != other else []
        if len(mine) != len(theirs):
            same = {each.column for each in mine} & {each.column for each in theirs}
            mine, theirs = (sorted(side, key=lambda each: each.column not in same) for side in (mine, theirs))
        found.update(zip(mine, theirs, strict=False))
    return found


def _in_rounds(players: dict[int, TouPlayer], other_side: dict[TouResult, TouResult]) -> list[list[TouResult]]:
    """Group the results into rounds. A round takes everyone's next result, once it is next for the opponent too."""
    queues = {number: deque(player.results) for number, player in players.items()}
    rounds: list[list[TouResult]] = []
    while (heads := [queue[0] for queue in queues.values() if queue]) and len(rounds) <= MAX_ROUNDS:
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
