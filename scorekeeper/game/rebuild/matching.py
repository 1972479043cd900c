"""How well a play, or the lack of one, explains a turn on the sheet.

A miscount is one mistake. A written word that belongs to another play is rarer, and counts as two. Among readings with
as many mistakes, the one with the least doubt comes first. Each unit of doubt makes a reading about a third as likely.
"""

from math import log
from typing import NamedTuple

from scorekeeper.game.rebuild.plays import Candidate, PlayFinder
from scorekeeper.game.rebuild.readings import RebuiltTurn, WrittenTurn
from scorekeeper.game.rebuild.runs import TileBits
from scorekeeper.game.rebuild.written_words import WrittenWord
from scorekeeper.game.rules import Rules

WRONG_WORD_MISTAKES = 2

_CHALLENGE = 2.5  # The doubt of supposing a challenge that the sheet does not mention.
_CROSS_WORD = 2.0  # Of a written word's being one that the play formed, but not its main one.
_UNLIKE_WORD = 10.0  # Of a misspelt word's having no letter in common with the play.
_WITHDRAWN = 7.0  # Of a score's being left on the sheet for a turn that left no tile.
_WORTHLESS_PLAY = 1.0  # Of a turn for 0's being a play.

_MOST_WORDS_CHALLENGED = 8
_STEPS_A_COMPARISON = 30


class Explanation(NamedTuple):
    """One explanation of a written turn."""

    candidate: Candidate | None  # None if the turn left no tile.
    challenge_points: int = 0
    miscounts: int = 0  # 0 or 1.
    mistakes: int = 0  # For the miscount and the word together.
    doubt: float = 0.0

    @property
    def tiles(self) -> TileBits:
        return self.candidate.tiles if self.candidate else 0

    @property
    def turn(self) -> RebuiltTurn:
        if self.candidate is None:
            return RebuiltTurn(None, self.challenge_points, self.challenge_points)
        return RebuiltTurn(self.candidate.play, self.candidate.score + self.challenge_points, self.challenge_points)


class TurnMatcher:
    """Explains one written turn. `known` holds the tiles that a person said it laid, and `taken` those of others."""

    def __init__(self, finder: PlayFinder, written: WrittenTurn, known: TileBits | None, taken: TileBits) -> None:
        finder.effort.pause()
        self.written = written
        self._finder = finder
        self._rules = finder.rules
        self._known = known
        self._taken = taken
        word = WrittenWord(written.word or "", finder.rules.tiles)
        self._word = word if word.letters else None
        board = finder.runs.board
        # A word that is nowhere on the board is misspelt or was withdrawn, so it is no mistake to choose another.
        self.word_is_on_board = word.is_within([board[each].letter for each in run.squares] for run in finder.runs.runs)
        self._matches: dict[Candidate, Explanation | None] = {}
        self.without_tiles = None if known else self._match_without_tiles()

    @property
    def may_be_a_play(self) -> bool:
        """Whether the turn may have laid tiles. One for 0 can have only if two tiles that are worth nothing touch."""
        return self._known != 0 and (self.written.score != 0 or self._finder.has_worthless_word)

    def matches(self, candidates: list[Candidate], spare_mistakes: int) -> list[Explanation]:
        """Return the explanations that need no more than `spare_mistakes`, by these plays or by none."""
        remembered = self._matches
        found = [self.without_tiles]
        if not spare_mistakes or not self.written.score:
            scores = {self.written.score - points for points in (0, *challenge_amounts(self._rules))}
            candidates = [candidate for candidate in candidates if candidate.score in scores]
        found += [remembered[each] if each in remembered else self._remember(each) for each in candidates]
        return [match for match in found if match and match.mistakes <= spare_mistakes]

    def _remember(self, candidate: Candidate) -> Explanation | None:
        self._finder.effort.spend(4)
        match = self._matches[candidate] = self._match(candidate)
        return match

    def _match_without_tiles(self) -> Explanation:
        score = self.written.score
        if score == 0:
            return Explanation(None)
        if score in challenge_amounts(self._rules):
            return Explanation(None, score, doubt=_CHALLENGE + (_CROSS_WORD if self.word_is_on_board else 0))
        return Explanation(
            None, miscounts=1, mistakes=1 + WRONG_WORD_MISTAKES * self.word_is_on_board, doubt=_WITHDRAWN
        )

    def _match(self, candidate: Candidate) -> Explanation | None:
        if candidate.tiles != self._known if self._known is not None else candidate.tiles & self._taken:
            return None
        wrong_word, doubt = self._compare_word(candidate)
        extra = self.written.score - candidate.score
        if extra == 0:
            return Explanation(candidate, 0, 0, wrong_word, doubt + (0 if candidate.score else _WORTHLESS_PLAY))
        if self.written.score == 0:
            return None
        if extra in (amounts := challenge_amounts(self._rules, len(candidate.words))):
            return Explanation(candidate, extra, 0, wrong_word, doubt + _CHALLENGE + amounts.index(extra))
        return Explanation(candidate, 0, 1, 1 + wrong_word, doubt + _slip_doubt(candidate, self.written.score))

    def _compare_word(self, candidate: Candidate) -> tuple[int, float]:
        """Return the mistakes and the doubt that the written word adds, if this was the play."""
        if self._word is None or self._word.is_spelt_by(candidate.words[0]):
            return 0, 0.0
        if any(map(self._word.is_spelt_by, candidate.words[1:])):
            return 0, _CROSS_WORD if len(candidate.play.laid) > 1 else 0.0
        if self.word_is_on_board:
            return WRONG_WORD_MISTAKES, _CROSS_WORD
        self._finder.effort.spend(_STEPS_A_COMPARISON)
        return 0, _UNLIKE_WORD * (1 - self._word.likeness(candidate.words[0]))


def challenge_amounts(rules: Rules, words: int = _MOST_WORDS_CHALLENGED) -> list[int]:
    """Return what a failed challenge of a play that formed so many words can add to a score, the likeliest first."""
    points = rules.challenge_points
    if rules.challenge == "per-word":
        return [points * count for count in range(1, words + 1)]
    return {"per-play": [points], "challenger-pays": [-points]}.get(rules.challenge, [])


def _slip_doubt(candidate: Candidate, written: int) -> float:
    """Return the doubt that a play was miscounted as `written`. Small slips are the usual ones, and a few others."""
    scored = candidate.scored
    error = written - candidate.score
    by_size = 1.5 * log(abs(error))
    left_out = {scored.bonus, *(word.score for word in scored.words[1:])}
    main = scored.main.score
    missed_premium = error in (main, -main / 2, -main * 2 / 3)
    is_usual = (
        abs(error) in (5, 10) or -error in left_out or missed_premium or str(written) == str(candidate.score)[::-1]
    )
    return min(by_size, 2.0) if is_usual else by_size
