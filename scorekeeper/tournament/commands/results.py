"""Commands about a match's result: slips, recorded games, corrections, forfeits and disputes."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import field, replace

from scorekeeper.core.errors import MalformedError, QuestionError, RuleError
from scorekeeper.core.fields import MAX_NAME, MAX_POINTS, Flag, Name, Note, Score
from scorekeeper.game.engine.lines import PlayLine
from scorekeeper.game.equipment.tiles import plain_word
from scorekeeper.game.game import Game
from scorekeeper.tournament.closing import why_closed
from scorekeeper.tournament.commands.base import MatchCommand, check_starter, with_match
from scorekeeper.tournament.event import Event, Fixture
from scorekeeper.tournament.fields import MAX_BINGOS, BingoCount, Id, ListOf, ResultSource
from scorekeeper.tournament.phrases import match_name, player_names, result_line, score_line, sentence
from scorekeeper.tournament.rounds import HighWord, Match, MatchResult

USUAL_SCORES = range(100, 801)


class ScoresCommand(MatchCommand):
    """A command that gives a match's scores. `scores` and `bingos` are in the order of the match's entrants."""

    scores: tuple[Score, Score]
    starter: Id | None = None
    high_words: ListOf[HighWord] = ()
    bingos: tuple[BingoCount, BingoCount] | None = None
    winner: Id | None = field(default=None, kw_only=True)  # Only if the scores do not show who won, as on a tiebreak.

    def _result(self, match: Match, source: ResultSource) -> MatchResult:
        check_starter(match.entrants, self.starter)
        players = [high.entrant for high in self.high_words]
        if len(set(players).intersection(match.entrants)) < len(players):
            message = "'high_words' must have at most one word for each of the two players."
            raise MalformedError(message, field="high_words")
        if self.winner not in (None, *match.entrants):
            raise MalformedError("'winner' must be one of the two players.", field="winner")
        return MatchResult(
            source,
            self.scores,
            high_words=tuple(replace(high, word=high.word.upper()) for high in self.high_words),
            bingos=self.bingos,
            winner=None if self.winner == match.leader(self.scores) else self.winner,
        )

    def _with_directors_slip(self, event: Event, fixture: Fixture, slip: MatchResult) -> Event:
        """Return the event with this slip in force and any dispute ended. It keeps what only the old slip gave."""
        if old := fixture.match.slip:
            slip = replace(slip, high_words=slip.high_words or old.high_words, bingos=slip.bingos or old.bingos)
        return with_match(event, fixture, slip=slip, starter=self.starter or fixture.match.starter, dispute=None)


class SlipCommand(ScoresCommand):
    """A command that hands in a slip. An odd score or a second result draws a question, until it is `confirmed`."""

    confirmed: Flag = False

    def _slip(self, event: Event, fixture: Fixture, source: ResultSource) -> MatchResult:
        """Return the slip as a result, or ask one question about all that is unusual in it."""
        match = fixture.match
        slip = self._result(match, source)
        # A slip that only repeats the scores in force leaves their winner as it is.
        if self.winner is None and match.result and match.result.scores == self.scores:
            slip = replace(slip, winner=match.result.winner)
        # A slip that agrees with the recorded game is neither odd nor a second result.
        agrees = slip.agrees_with(match.recorded)
        scored = [] if agrees else list(zip(match.entrants, self.scores, strict=True))
        earlier = match.slip if agrees else match.result
        if earlier and self.confirmed:
            self.check_seen(match.revision, match_name(fixture))
        elif earlier:
            held = f"{match_name(fixture)} already has a {'result' if match.slip else 'recorded game'}"
            if source == "sent" and (match.slip or why_closed(event, fixture)):
                question = "Send this one to the director all the same?"
            else:
                question = f"Put {score_line(event, match, self.scores, slip.winner)} in its place?"
            sentences = [sentence(f"{held}: {result_line(event, match, earlier)}"), *_doubts(event, scored), question]
            raise QuestionError("second-result", " ".join(sentences), field="scores")
        elif not self.confirmed:
            ask_about_odd_scores(event, scored, field="scores")
        return slip


class EnterResult(SlipCommand):
    """A slip typed by the director. In place of another slip it needs `confirmed` and a `reason`."""

    reason: Note = ""

    def handle(self, event: Event) -> Event:
        fixture = _in_play(event.fixture(self.match))
        slip = self._slip(event, fixture, "typed")
        if fixture.match.slip and not slip.agrees_with(fixture.match.slip):
            _check_reason(self.reason)
        return self._with_directors_slip(event, fixture, slip)


class SendSlip(SlipCommand):
    """A slip sent from the table. If it differs from another slip, or from a closed result, that is disputed."""

    def handle(self, event: Event) -> Event:
        fixture = _in_play(event.fixture(self.match))
        match = fixture.match
        slip = self._slip(event, fixture, "sent")
        if match.slip is None and not why_closed(event, fixture):
            return with_match(event, fixture, slip=slip, starter=self.starter or match.starter)
        if slip.agrees_with(match.result):
            return event
        dispute = f"The table sent another slip: {score_line(event, match, self.scores, slip.winner)}."
        return with_match(event, fixture, dispute=dispute)


class CorrectResult(ScoresCommand):
    """The director's last word on a result, which also ends a dispute."""

    reason: Note = ""
    confirmed: Flag = False

    def handle(self, event: Event) -> Event:
        fixture = _having_result(self.seen_fixture(event))
        slip = self._result(fixture.match, "typed")
        _check_reason(self.reason)
        if not self.confirmed:
            ask_about_odd_scores(event, zip(fixture.match.entrants, self.scores, strict=True), field="scores")
        return self._with_directors_slip(event, fixture, slip)


class Forfeit(MatchCommand):
    """One or both players forfeit. In place of a result it needs a `reason`."""

    entrants: ListOf[Id]
    reason: Note = ""

    def handle(self, event: Event) -> Event:
        fixture = _in_play(self.seen_fixture(event))
        if not self.entrants or not set(self.entrants) <= set(fixture.match.entrants):
            raise MalformedError("'entrants' must be one or both of the two players.", field="entrants")
        if fixture.match.result:
            _check_reason(self.reason)
        slip = MatchResult("typed", forfeited=tuple(sorted(set(self.entrants))))
        return with_match(event, fixture, slip=slip, dispute=None)


class ClearResult(MatchCommand):
    """Takes a slip or a forfeit away, as when it was entered for the wrong table."""

    reason: Note

    def handle(self, event: Event) -> Event:
        fixture = _having_result(self.seen_fixture(event))
        if not fixture.match.slip:
            raise RuleError("no-result", "This result comes from the recorded game. Correct it, or reopen the game.")
        _check_reason(self.reason)
        return with_match(event, fixture, slip=None, dispute=None)


class Dispute(MatchCommand):
    """Marks a result as disputed. It counts meanwhile."""

    note: Note

    def handle(self, event: Event) -> Event:
        fixture = _having_result(self.seen_fixture(event))
        _check_reason(self.note, field="note")
        return with_match(event, fixture, dispute=self.note)


class Settle(MatchCommand):
    """Ends a dispute and lets the result stand."""

    note: Note = ""

    def handle(self, event: Event) -> Event:
        fixture = self.seen_fixture(event)
        if fixture.match.dispute is None:
            raise RuleError("no-change", sentence(f"{match_name(fixture)} is not disputed"))
        return with_match(event, fixture, dispute=None)


class LinkGame(MatchCommand):
    """A game is under way at the table, or under way again, so it has no result. With no `game`, none is."""

    game: Name | None = None

    def handle(self, event: Event) -> Event:
        fixture = _in_play(event.fixture(self.match))
        if self.game and fixture.match.game not in (None, self.game):
            raise RuleError("game-linked", sentence(f"{match_name(fixture)} is already being scored on a tablet"))
        dispute = fixture.match.dispute if fixture.match.slip else None
        return with_match(event, fixture, game=self.game, recorded=None, dispute=dispute)


class RecordGame(ScoresCommand):
    """The result of the game recorded at the table, as it stands now. It counts unless there is a slip."""

    def handle(self, event: Event) -> Event:
        fixture = _in_play(event.fixture(self.match))
        recorded = self._result(fixture.match, "game")
        return with_match(event, fixture, recorded=recorded, starter=self.starter or fixture.match.starter)


def record_game_command(
    match: Match, first: int, game: Game, scores: Sequence[int], winners: Sequence[int]
) -> RecordGame:
    """Return the command for a finished game in which `first` had the first seat. `scores` and `winners` go by seat."""
    if max(map(abs, scores)) > MAX_POINTS:
        raise RuleError("odd-score", f"An event takes no final score beyond {MAX_POINTS:,}. Check the turns.")
    seated = first, match.opponent(first)
    one, other = map(seated.index, match.entrants)
    plays = [line for line in game.lines if isinstance(line, PlayLine) and not line.withdrawn]
    bingos = Counter(line.seat for line in plays if line.scored and line.scored.bingo)
    bingos_known = bool(plays) and all(line.scored for line in plays)
    return RecordGame(
        match.id,
        (scores[one], scores[other]),
        starter=first,
        high_words=tuple(high for seat in (one, other) if (high := _high_word(seated[seat], seat, plays))),
        bingos=(min(bingos[one], MAX_BINGOS), min(bingos[other], MAX_BINGOS)) if bingos_known else None,
        winner=seated[winners[0]] if len(winners) == 1 else None,
    )


def _high_word(entrant: int, seat: int, plays: Sequence[PlayLine]) -> HighWord | None:
    own = [line for line in plays if line.seat == seat and line.words and 0 < line.points <= MAX_POINTS]
    if not own:
        return None
    best = max(own, key=lambda line: line.points)
    word = plain_word(best.words[0]).strip()[:MAX_NAME]
    return HighWord(entrant, word, best.points) if word else None


def ask_about_odd_scores(event: Event, scored: Iterable[tuple[int, int]], field: str) -> None:
    """Ask one question about all that are outside the usual range. `scored` has entrants, each with a score."""
    if doubts := _doubts(event, scored):
        raise QuestionError("odd-score", " ".join([*doubts, "Is that right?"]), field=field)


def ask_about_earlier_slip(event: Event, fixture: Fixture, scores: tuple[int, int]) -> None:
    """Ask before a match gets the two scores that its table had in an earlier round: the slip may be that round's."""
    match = fixture.match
    if match.result or not fixture.round:
        return
    for earlier in event.fixtures(lambda each: each.table == match.table):
        result = earlier.match.result
        is_earlier = earlier.round is not None and earlier.round.number < fixture.round.number
        if is_earlier and result and result.scores in (scores, scores[::-1]):
            sentences = [
                sentence(f"{match_name(earlier)} had these same scores: {result_line(event, earlier.match, result)}"),
                *_doubts(event, zip(match.entrants, scores, strict=True)),
                f"Is this a new slip, for {player_names(event, match.entrants)} in round {fixture.round.number}?",
            ]
            raise QuestionError("earlier-slip", " ".join(sentences), field="scores")


def _doubts(event: Event, scored: Iterable[tuple[int, int]]) -> list[str]:
    return [
        f"{score} is a very {'low' if score < USUAL_SCORES.start else 'high'} score for {event.name(entrant)}."
        for entrant, score in scored
        if score not in USUAL_SCORES
    ]


def _in_play(fixture: Fixture) -> Fixture:
    if not fixture.in_play:
        raise RuleError("not-published", f"Round {fixture.round_number} is still a draft. Publish it first.")
    return fixture


def _having_result(fixture: Fixture) -> Fixture:
    if not fixture.match.result:
        raise RuleError("no-result", sentence(f"{match_name(fixture)} has no result yet"))
    return fixture


def _check_reason(reason: str, field: str = "reason") -> None:
    if not reason.strip():
        raise RuleError("reason-needed", "Give a reason. It goes in the log, beside the result as it was.", field=field)
