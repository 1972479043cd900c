"""Commands about one match: its result, a dispute, its table, and play-offs."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from scorekeeper.core.errors import MalformedError, QuestionError, RuleError
from scorekeeper.core.fields import MAX_NAME, MAX_POINTS
from scorekeeper.game.engine.lines import PlayLine
from scorekeeper.game.equipment.tiles import plain_word
from scorekeeper.game.game import Game
from scorekeeper.tournament.commands import base as c
from scorekeeper.tournament.commands.base import MatchCommand
from scorekeeper.tournament.commands.editing import check_seen, with_match
from scorekeeper.tournament.commands.seating import check_starter
from scorekeeper.tournament.event import Event, Fixture
from scorekeeper.tournament.fields import MAX_ROUNDS, Id, NoteText, RequiredName, ResultSource, RoundCount, SignedPoints
from scorekeeper.tournament.phrases import match_name, result_line, score_line, sentence
from scorekeeper.tournament.rounds import HighWord, Match, MatchResult

USUAL_SCORES = range(100, 801)


def odd_scores(event: Event, entrants: tuple[int, int], scores: tuple[int, int]) -> list[str]:
    return [
        f"{score} is a very {'low' if score < USUAL_SCORES.start else 'high'} score for {event.name(entrant)}."
        for entrant, score in zip(entrants, scores, strict=True)
        if score not in USUAL_SCORES
    ]


def _seen(event: Event, command: c.MatchCommand) -> Fixture:
    fixture = event.fixture(command.match)
    check_seen(command, fixture.match.revision, match_name(fixture))
    return fixture


def _in_play(fixture: Fixture) -> Fixture:
    if fixture.round and not fixture.round.published:
        raise RuleError("not-published", f"Round {fixture.round.number} is still a draft. Publish it first.")
    return fixture


def _with_result(fixture: Fixture) -> Fixture:
    if not fixture.match.result:
        raise RuleError("no-result", sentence(f"{match_name(fixture)} has no result yet"))
    return fixture


def _check_reason(reason: str, field: str = "reason") -> None:
    if not reason.strip():
        raise RuleError("reason-needed", "Give a reason. It goes in the log, beside the result as it was.", field=field)


@dataclass(frozen=True)
class ScoresCommand(MatchCommand):
    """What every result holds. `scores` and `bingos` are in the order of the match's entrants.

    A `winner` is needed only where the scores do not show who won, as after a tiebreak or a resignation.
    """

    scores: tuple[SignedPoints, SignedPoints]
    starter: Id | None = None
    high_words: tuple[HighWord, ...] = ()
    bingos: tuple[RoundCount, RoundCount] | None = None
    winner: Id | None = field(default=None, kw_only=True)


def _result(match: Match, command: ScoresCommand, source: ResultSource) -> MatchResult:
    check_starter(match.entrants, command.starter)
    players = [high.entrant for high in command.high_words]
    if len(set(players).intersection(match.entrants)) < len(players):
        raise MalformedError("'high_words' must have at most one word for each of the two players.", field="high_words")
    words = tuple(replace(high, word=high.word.upper()) for high in command.high_words)
    return MatchResult(source, command.scores, (), words, command.bingos, _winner(match, command))


def _winner(match: Match, command: ScoresCommand) -> int | None:
    """A slip that only repeats the scores in force leaves their winner as it is."""
    if command.winner not in (None, *match.entrants):
        raise MalformedError("'winner' must be one of the two players.", field="winner")
    if command.winner is None and isinstance(command, EnterResult | SendSlip):
        return match.result.winner if match.result and match.result.scores == command.scores else None
    return None if command.winner == match.leader(command.scores) else command.winner


@dataclass(frozen=True)
class EnterResult(ScoresCommand):
    """A slip typed by the director. In place of another slip it needs `confirmed` and a `reason`."""

    confirmed: bool = False
    reason: NoteText = ""


@dataclass(frozen=True)
class SendSlip(ScoresCommand):
    """A slip sent from the table. It never replaces another slip: if they differ, the result is disputed."""

    confirmed: bool = False


def _ask_about(event: Event, fixture: Fixture, command: EnterResult | SendSlip, slip: MatchResult) -> None:
    """One question for all that is unusual. A slip that agrees with the recorded game is no second result."""
    match = fixture.match
    agrees = slip.agrees_with(match.recorded)
    doubts = [] if agrees else odd_scores(event, match.entrants, command.scores)
    second = match.slip or (None if agrees else match.recorded)
    if second and command.confirmed:
        check_seen(command, match.revision, match_name(fixture))
    elif second:
        held = f"{match_name(fixture)} already has a {'result' if match.slip else 'recorded game'}"
        if isinstance(command, SendSlip) and match.slip:
            ask = "Send this one to the director all the same?"
        else:
            ask = f"Put {score_line(event, match, command.scores, slip.winner)} in its place?"
        words = [sentence(f"{held}: {result_line(event, match, second)}"), *doubts, ask]
        raise QuestionError("second-result", " ".join(words), field="scores")
    elif doubts and not command.confirmed:
        raise QuestionError("odd-score", " ".join([*doubts, "Is that right?"]), field="scores")


def _signed(event: Event, fixture: Fixture, command: ScoresCommand, slip: MatchResult) -> Event:
    match = fixture.match
    if match.slip:
        slip = replace(
            slip, high_words=slip.high_words or match.slip.high_words, bingos=slip.bingos or match.slip.bingos
        )
    return with_match(event, fixture, slip=slip, starter=command.starter or match.starter, dispute=None)


def enter_result(event: Event, command: EnterResult) -> Event:
    fixture = _in_play(event.fixture(command.match))
    slip = _result(fixture.match, command, "typed")
    _ask_about(event, fixture, command, slip)
    if fixture.match.slip and not slip.agrees_with(fixture.match.slip):
        _check_reason(command.reason)
    return _signed(event, fixture, command, slip)


def send_slip(event: Event, command: SendSlip) -> Event:
    fixture = _in_play(event.fixture(command.match))
    match, slip = fixture.match, _result(fixture.match, command, "sent")
    _ask_about(event, fixture, command, slip)
    if match.slip is None:
        return with_match(event, fixture, slip=slip, starter=command.starter or match.starter)
    if slip.agrees_with(match.slip):
        return event
    return with_match(
        event, fixture, dispute=f"The table sent another slip: {score_line(event, match, command.scores, slip.winner)}."
    )


@dataclass(frozen=True)
class RecordGame(ScoresCommand):
    """The result of the game recorded at the table, as it stands now. It counts unless there is a slip."""


def record_game(event: Event, command: RecordGame) -> Event:
    fixture = _in_play(event.fixture(command.match))
    recorded = _result(fixture.match, command, "game")
    return with_match(event, fixture, recorded=recorded, starter=command.starter or fixture.match.starter)


@dataclass(frozen=True)
class LinkGame(MatchCommand):
    """A game is under way at the table, or under way again, so it has no result. With no `game`, none is."""

    game: RequiredName | None = None


def link_game(event: Event, command: LinkGame) -> Event:
    fixture = _in_play(event.fixture(command.match))
    if command.game and fixture.match.game not in (None, command.game):
        raise RuleError("game-linked", sentence(f"{match_name(fixture)} is already being scored on a tablet"))
    dispute = fixture.match.dispute if fixture.match.slip else None
    return with_match(event, fixture, game=command.game, recorded=None, dispute=dispute)


@dataclass(frozen=True)
class CorrectResult(ScoresCommand):
    """The director's last word on a result, which also ends a dispute."""

    reason: NoteText = ""
    confirmed: bool = False


def correct_result(event: Event, command: CorrectResult) -> Event:
    fixture = _with_result(_seen(event, command))
    slip = _result(fixture.match, command, "typed")
    _check_reason(command.reason)
    if (doubts := odd_scores(event, fixture.match.entrants, command.scores)) and not command.confirmed:
        raise QuestionError("odd-score", " ".join([*doubts, "Is that right?"]), field="scores")
    return _signed(event, fixture, command, slip)


@dataclass(frozen=True)
class Forfeit(MatchCommand):
    """One or both players forfeit. In place of a result it needs a `reason`."""

    entrants: tuple[Id, ...]
    reason: NoteText = ""


def forfeit(event: Event, command: Forfeit) -> Event:
    fixture = _in_play(_seen(event, command))
    if not command.entrants or not set(command.entrants) <= set(fixture.match.entrants):
        raise MalformedError("'entrants' must be one or both of the two players.", field="entrants")
    if fixture.match.result:
        _check_reason(command.reason)
    return with_match(
        event, fixture, slip=MatchResult("typed", forfeited=tuple(sorted(set(command.entrants)))), dispute=None
    )


@dataclass(frozen=True)
class ClearResult(MatchCommand):
    """Takes a slip or a forfeit away, as when it was entered for the wrong table."""

    reason: NoteText


def clear_result(event: Event, command: ClearResult) -> Event:
    fixture = _with_result(_seen(event, command))
    if not fixture.match.slip:
        raise RuleError("no-result", "This result comes from the recorded game. Correct it, or reopen the game.")
    _check_reason(command.reason)
    return with_match(event, fixture, slip=None, dispute=None)


@dataclass(frozen=True)
class Dispute(MatchCommand):
    """Marks a result as disputed. It counts meanwhile."""

    note: NoteText


def dispute(event: Event, command: Dispute) -> Event:
    fixture = _with_result(_seen(event, command))
    _check_reason(command.note, "note")
    return with_match(event, fixture, dispute=command.note)


@dataclass(frozen=True)
class Settle(MatchCommand):
    """Ends a dispute and lets the result stand."""

    note: NoteText = ""


def settle(event: Event, command: Settle) -> Event:
    fixture = _seen(event, command)
    if fixture.match.dispute is None:
        raise RuleError("no-change", sentence(f"{match_name(fixture)} is not disputed"))
    return with_match(event, fixture, dispute=None)


def record_game_command(
    match: Match, first: int, game: Game, scores: Sequence[int], winners: Sequence[int]
) -> RecordGame:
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
    word = plain_word(best.words[0]).strip()[:MAX_NAME] if best else ""
    return HighWord(entrant, word, best.points) if best and word else None
