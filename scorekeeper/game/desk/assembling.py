"""Making an ordinary game of the plays that were found. It counts the right scores, and keeps the written ones."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from scorekeeper.core.errors import QuestionError, RuleError
from scorekeeper.core.pausing import Pause
from scorekeeper.game.actions import Action, Adjust, Exchange, Finish, Overtime, Pass, Resign, as_confirmed
from scorekeeper.game.checks.legality import EVERY_WORD
from scorekeeper.game.desk.ending import SeatEnding
from scorekeeper.game.desk.figures import SheetTurn
from scorekeeper.game.equipment.tiles import spell
from scorekeeper.game.game import Game
from scorekeeper.game.rebuild import RebuiltTurn
from scorekeeper.game.setup import Setup


def assemble(
    seated: Setup,
    written: Sequence[SheetTurn],
    found: Sequence[RebuiltTurn],
    endings: Sequence[SeatEnding],
    pause: Pause,
) -> Game:
    """Return the finished game. If the rules forbid one of its turns, the refusal's `position` is that turn's index."""
    game = Game.load(replace(seated, rules=replace(seated.rules, counts="computed"), by_points=False))
    last_play = max((index for index, turn in enumerate(found) if turn.play), default=-1)
    for index, (turn, rebuilt) in enumerate(zip(written, found, strict=True)):
        pause()
        seat = index % len(seated.seats)
        try:
            if rebuilt.play:
                game = _enter(game, replace(rebuilt.play, announced=turn.score - rebuilt.challenge_points))
            elif index < last_play or game.status == "playing":  # A sheet may have a 0 after the game's end.
                game = _enter_scoreless(game, turn, play_goes_on=index < last_play)
            for adjustment in _adjustments(seated, seat, turn.extra + rebuilt.challenge_points):
                game = game.enter(adjustment)
        except RuleError as error:
            raise RuleError(error.code, error.message, position=index) from error
    return _finished(game, endings)


def _enter(game: Game, action: Action) -> Game:
    """Enter what happened at the table, even if the counts of tiles doubt it. No word is judged: it stood."""
    try:
        return game.enter(action, EVERY_WORD)
    except QuestionError:
        return game.enter(as_confirmed(action), EVERY_WORD)


def _enter_scoreless(game: Game, turn: SheetTurn, *, play_goes_on: bool) -> Game:
    """Enter a pass, unless the sheet says that it was an exchange, or a pass would have ended the game too soon."""
    if turn.exchanged:
        return game.enter(Exchange(turn.exchanged))
    passed = game.enter(Pass())
    return game.enter(Exchange(1)) if play_goes_on and passed.status != "playing" else passed


def _adjustments(seated: Setup, seat: int, points: int) -> Iterator[Adjust]:
    if points:
        for_a_challenge = points > 0 and seated.rules.challenge in ("per-word", "per-play")
        yield Adjust(seat, points, kind="challenge" if for_a_challenge else None)


def _finished(game: Game, endings: Sequence[SeatEnding]) -> Game:
    for seat, ending in enumerate(endings):
        if ending.resigned and game.status == "playing":
            game = game.enter(Resign(seat))
    if game.status != "finished":
        racks = tuple(spell(ending.rack) for ending in endings)
        game = _enter(game, Finish(racks if any(racks) else None))
    for seat, ending in enumerate(endings):
        if ending.seconds_over:
            game = game.enter(Overtime(seat, ending.seconds_over))
    return game
