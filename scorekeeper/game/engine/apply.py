"""`apply`, the one function through which every game is played and replayed."""

import re
from collections.abc import Iterable
from functools import reduce

from scorekeeper.game import actions
from scorekeeper.game.checks.tile_counts import finish_doubt, play_doubt
from scorekeeper.game.engine.challenges import settle_challenge
from scorekeeper.game.engine.copying import replace, with_added, with_item
from scorekeeper.game.engine.lines import Doubt, LostTurn, PlayLine, ScoreLine
from scorekeeper.game.engine.scoring import score_play
from scorekeeper.game.engine.state import GameState, OpenPlay
from scorekeeper.game.equipment.tiles import plain_word, word_normalizer
from scorekeeper.game.setup import Setup


def apply(state: GameState, action: actions.Action) -> GameState:
    """Return the state after an action whose facts (the tiles laid, the verdict) are already filled in."""
    after = _take_action(state, action)
    if state.rules.finish_line:
        after = replace(after, reached=_seat_at_target(state, after))
    return replace(_skip_turns(after), actions_applied=state.actions_applied + 1)


def replay(setup: Setup, in_force: Iterable[actions.Action]) -> GameState:
    return reduce(apply, in_force, GameState.start(setup))


def _take_action(state: GameState, action: actions.Action) -> GameState:
    def with_line(seat: int | None, points: int = 0, doubt: Doubt | None = None) -> GameState:
        line = ScoreLine(index=state.actions_applied, seat=seat, action=action, points=points, doubt=doubt)
        return state.with_line(line)

    match action:
        case actions.Play() | actions.Points():
            return _make_play(state, action)
        case actions.Exchange() | actions.Pass():
            after = replace(with_line(state.turn), open_play=None, scoreless_in_a_row=state.scoreless_in_a_row + 1)
            passes = state.passes_in_a_row + 1 if isinstance(action, actions.Pass) else 0
            return _end_turn(replace(after, passes_in_a_row=passes))
        case actions.Challenge():
            return settle_challenge(state, action, state.open_play) if state.open_play else with_line(action.by)
        case actions.Finish():
            finish = action if state.reached is None else actions.Finish()  # A win at the Finish Line counts no racks.
            return replace(with_line(None, doubt=finish_doubt(state, action)), finish=finish, open_play=None)
        case actions.Adjust():
            return with_line(action.seat, action.points)
        case actions.Overtime():
            return replace(with_line(action.seat), overtime=with_item(state.overtime, action.seat, action.seconds))
        case actions.TilesLeft():
            return replace(with_line(None), pouch=action.pouch, racks=action.racks)
        case actions.Star():
            after = replace(with_line(action.seat, action.points or 0), stars=with_added(state.stars, action.seat, -1))
            return replace(after, extra_turns=state.extra_turns + 1, open_play=None) if action.extra_turn else after
        case actions.Resign():
            resigned = (*state.resigned, action.seat) if len(state.active) > 1 else state.resigned
            return replace(with_line(action.seat), resigned=resigned, passes_in_a_row=0)


def _make_play(state: GameState, play: actions.Play | actions.Points) -> GameState:
    """Score a play, leave it open to a challenge, and end the turn."""
    seat = state.turn
    if isinstance(play, actions.Play):
        after = _lay_tiles(state, play)
        scored = score_play(state.rules, after.board, play)
        points = play.announced if state.rules.counts == "announced" and play.announced is not None else scored.score
        words = tuple([word.spelling for word in scored.words])
    else:
        after = replace(state, board_known=False)
        scored = None
        points = play.points
        normalize = word_normalizer(state.rules.tiles)
        words = tuple(normalize(word) or word for word in re.findall(r"[^\s,]+", plain_word(play.word or "")))
    line = PlayLine(
        index=state.actions_applied,
        seat=seat,
        action=play,
        points=points,
        claimed=points,
        scored=scored,
        words=words,
        doubt=play_doubt(state, play) if isinstance(play, actions.Play) and play.confirmed else None,
    )
    if held := state.power_blanks[seat]:
        left = max(0, held - actions.power_blanks_used(play))
        after = replace(after, power_blanks=with_item(state.power_blanks, seat, left))
    after = replace(
        after.with_line(line),
        open_play=OpenPlay(line, before=replace(state, open_play=None)),
        passes_in_a_row=0,
        scoreless_in_a_row=0,
    )
    return _end_turn(after)


def _lay_tiles(state: GameState, play: actions.Play) -> GameState:
    """Put a play's tiles on the board, and refill the rack from the pouch."""
    kept = max(0, state.racks[state.turn] - len(play.laid) + actions.power_blanks_used(play))
    drawn = min(state.pouch, max(0, state.rules.rack_size - kept))
    racks = with_item(state.racks, state.turn, kept + drawn)
    return replace(state, board={**state.board, **dict(play.laid)}, pouch=state.pouch - drawn, racks=racks)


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
    """Return the seat that has reached its Finish Line target, or None."""
    targets = {seat: each.target for seat, each in enumerate(after.setup.seats) if each.target is not None}
    at_target = [seat for seat in after.active if seat in targets and after.points[seat] >= targets[seat]]
    # The first seat to get there keeps that place, unless it loses the points again before the finish.
    if before.finish or before.reached in at_target:
        return before.reached
    if after.finish or len(after.active) < 2 or (before.out_or_stalled and after.out_or_stalled):
        return None  # No seat gets there once the game has ended in another way.
    return at_target[0] if at_target else None
