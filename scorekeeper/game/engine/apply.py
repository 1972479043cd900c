"""`apply`, the one function through which every game is played and replayed."""

import re
from collections.abc import Iterable
from functools import reduce

from scorekeeper.game.actions import (
    Action,
    Adjust,
    Challenge,
    Exchange,
    Finish,
    Overtime,
    Pass,
    Play,
    Points,
    Resign,
    Star,
    TilesLeft,
    power_blanks_used,
)
from scorekeeper.game.checks.tile_counts import finish_doubt, play_doubt
from scorekeeper.game.engine.challenges import settle_challenge
from scorekeeper.game.engine.copying import replace, with_added, with_item
from scorekeeper.game.engine.lines import Doubt, LostTurn, PlayLine, ScoreLine
from scorekeeper.game.engine.scoring import score_play
from scorekeeper.game.engine.state import GameState, OpenPlay
from scorekeeper.game.equipment.board import direction_of
from scorekeeper.game.equipment.tiles import plain_word, word_normalizer
from scorekeeper.game.setup import Setup


def apply(state: GameState, action: Action) -> GameState:
    """Return the state after an action whose facts (the tiles laid, the verdict) are already filled in."""
    after = _take_action(state, action)
    if state.rules.finish_line:
        after = replace(after, reached=_seat_at_target(state, after))
    return replace(_skip_turns(after), actions_applied=state.actions_applied + 1)


def replay(setup: Setup, actions: Iterable[Action]) -> GameState:
    """Return the state after these actions, from the start of the game."""
    return reduce(apply, actions, GameState.start(setup))


def _take_action(state: GameState, action: Action) -> GameState:
    def with_line(seat: int | None, points: int = 0, doubt: Doubt | None = None) -> GameState:
        line = ScoreLine(index=state.actions_applied, seat=seat, action=action, points=points, doubt=doubt)
        return state.with_line(line)

    match action:
        case Play():
            return _lay_tiles(state, action)
        case Points():
            return _score_by_points(state, action)
        case Exchange() | Pass():
            after = replace(with_line(state.turn), open_play=None, scoreless_in_a_row=state.scoreless_in_a_row + 1)
            passes = state.passes_in_a_row + 1 if isinstance(action, Pass) else 0
            return _end_turn(replace(after, passes_in_a_row=passes))
        case Challenge():
            return settle_challenge(state, action, state.open_play) if state.open_play else with_line(action.by)
        case Finish():
            finish = action if state.reached is None else Finish()  # A win at the Finish Line counts no racks.
            return replace(with_line(None, doubt=finish_doubt(state, action)), finish=finish, open_play=None)
        case Adjust():
            return with_line(action.seat, action.points)
        case Overtime():
            return replace(with_line(action.seat), overtime=with_item(state.overtime, action.seat, action.seconds))
        case TilesLeft():
            return replace(with_line(None), pouch=action.pouch, racks=action.racks)
        case Star():
            after = replace(with_line(action.seat, action.points or 0), stars=with_added(state.stars, action.seat, -1))
            return replace(after, extra_turns=state.extra_turns + 1, open_play=None) if action.extra_turn else after
        case Resign():
            resigned = (*state.resigned, action.seat) if len(state.active) > 1 else state.resigned
            return replace(with_line(action.seat), resigned=resigned, passes_in_a_row=0)


def _lay_tiles(state: GameState, play: Play) -> GameState:
    """Put a play's tiles on the board, score them, and refill the rack from the pouch."""
    rules = state.rules
    seat = state.turn
    board = {**state.board, **dict(play.laid)}
    scored = score_play(rules, board, play.laid, direction_of(play.at))
    points = play.announced if rules.counts == "announced" and play.announced is not None else scored.score
    line = PlayLine(
        index=state.actions_applied,
        seat=seat,
        action=play,
        points=points,
        claimed=points,
        scored=scored,
        words=tuple(word.spelling for word in scored.words),
        doubt=play_doubt(state, play) if play.confirmed else None,
    )
    kept = max(0, state.racks[seat] - len(play.laid) + power_blanks_used(play))
    drawn = min(state.pouch, max(0, rules.rack_size - kept))
    after = replace(state, board=board, pouch=state.pouch - drawn, racks=with_item(state.racks, seat, kept + drawn))
    return _end_play(state, after, line)


def _score_by_points(state: GameState, play: Points) -> GameState:
    normalize = word_normalizer(state.rules.tiles)
    typed_words = re.findall(r"[^\s,]+", plain_word(play.word or ""))
    line = PlayLine(
        index=state.actions_applied,
        seat=state.turn,
        action=play,
        points=play.points,
        claimed=play.points,
        scored=None,
        words=tuple(normalize(word) or word for word in typed_words),
    )
    return _end_play(state, replace(state, board_known=False), line)


def _end_play(before: GameState, after: GameState, line: PlayLine) -> GameState:
    """Add a play's line, leave the play open to a challenge, and end the turn."""
    power_blanks = max(0, after.power_blanks[line.seat] - power_blanks_used(line.action))
    after = replace(
        after.with_line(line),
        power_blanks=with_item(after.power_blanks, line.seat, power_blanks),
        open_play=OpenPlay(line, len(before.lines), replace(before, open_play=None)),
        passes_in_a_row=0,
        scoreless_in_a_row=0,
    )
    return _end_turn(after)


def _end_turn(state: GameState) -> GameState:
    if state.extra_turns:
        return replace(state, extra_turns=state.extra_turns - 1)
    return replace(state, turn=(state.turn + 1) % len(state.points))


def _skip_turns(state: GameState) -> GameState:
    """Pass over seats that have resigned or owe a turn, for as long as play goes on."""
    while (state.turn in state.resigned or state.owed[state.turn]) and state.status == "playing":
        if state.turn not in state.resigned:
            state = replace(
                state.with_line(ScoreLine(index=state.actions_applied, seat=state.turn, action=LostTurn())),
                owed=with_added(state.owed, state.turn, -1),
                passes_in_a_row=0,
                scoreless_in_a_row=state.scoreless_in_a_row + 1,
            )
        state = _end_turn(replace(state, extra_turns=0))
    return state


def _seat_at_target(before: GameState, after: GameState) -> int | None:
    """Return the seat that has reached its Finish Line target, or None.

    The first seat to get there keeps that place, unless it loses the points again before the finish. No seat gets
    there once the game has ended in another way.
    """
    targets = [seat.target for seat in after.setup.seats]
    at_target = [
        seat for seat in after.active if (target := targets[seat]) is not None and after.points[seat] >= target
    ]
    if before.finish or before.reached in at_target:
        return before.reached
    if after.finish or len(after.active) < 2 or (before.out_or_stalled and after.out_or_stalled):
        return None
    return at_target[0] if at_target else None
