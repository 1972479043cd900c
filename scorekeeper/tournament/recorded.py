"""What a game recorded at a table tells its event."""

from collections.abc import Sequence

from scorekeeper.game.errors import RuleError
from scorekeeper.game.fields import MAX_NAME, MAX_POINTS
from scorekeeper.game.journal import Game
from scorekeeper.game.lines import PlayLine
from scorekeeper.game.tiles import plain
from scorekeeper.tournament.commands import RecordGame
from scorekeeper.tournament.event import HighWord, Match
from scorekeeper.tournament.values import MAX_ROUNDS


def game_result(match: Match, first: int, game: Game, scores: Sequence[int], winners: Sequence[int]) -> RecordGame:
    """The command for a finished game in whose first seat the entrant `first` sat. `scores` run by seat."""
    if max(map(abs, scores)) > MAX_POINTS:
        raise RuleError("odd-score", f"An event takes no final score beyond {MAX_POINTS:,}. Check the turns.")
    seated = first, match.opponent(first)
    one, other = map(seated.index, match.entrants)
    plays = [line for line in game.lines if isinstance(line, PlayLine) and not line.withdrawn]
    bingos = [
        min(MAX_ROUNDS, sum(line.seat == seat and bool(line.scored and line.scored.bingo) for line in plays))
        for seat in (0, 1)
    ]
    return RecordGame(
        match.id,
        (scores[one], scores[other]),
        starter=first,
        high_words=tuple(high for seat in (one, other) if (high := _high_word(seated[seat], seat, plays))),
        bingos=(bingos[one], bingos[other]) if plays and all(line.scored for line in plays) else None,
        winner=seated[winners[0]] if len(winners) == 1 else None,
    )


def _high_word(entrant: int, seat: int, plays: Sequence[PlayLine]) -> HighWord | None:
    own = [line for line in plays if line.seat == seat and line.words and 0 < line.points <= MAX_POINTS]
    best = max(own, key=lambda line: line.points, default=None)
    word = plain(best.words[0]).strip()[:MAX_NAME] if best else ""
    return HighWord(entrant, word, best.points) if best and word else None
