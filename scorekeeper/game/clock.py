"""A game's clock, worked out from the changes made to it, and the overtime that it charges at the finish.

Times are seconds from any fixed moment. Changes may be given in any order, so one that a tablet made while it was
cut off takes its proper place when it arrives.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from scorekeeper.core.fields import MAX_SECONDS
from scorekeeper.game.actions import Action, Correct, Entry, Overtime
from scorekeeper.game.engine.outcome import started_minutes
from scorekeeper.game.engine.state import GameState
from scorekeeper.game.game import Game
from scorekeeper.game.setup import Setup

ChangeKind = Literal["start", "pause", "turn", "set"]


@dataclass(frozen=True)
class ClockChange:
    time: float
    kind: ChangeKind
    seat: int | None = None  # For `turn`, whose turn it now is: None once play is over. For `set`, whose time is set.
    seconds: int | None = None  # For `set`, what the seat has left.


@dataclass(frozen=True)
class Clock:
    """The clock at one moment. The time of `seat` is running unless the clock is paused."""

    left: tuple[float, ...]  # Seconds by seat, below zero once over.
    seat: int | None
    paused: bool
    started: bool

    @property
    def seconds_over(self) -> tuple[int, ...]:
        """How far over each seat is, in whole seconds as the clock's face shows them."""
        return tuple(min(max(0, int(-left)), MAX_SECONDS) for left in self.left)


class SeatOvertime(NamedTuple):
    seat: int
    seconds: int  # How far over its time the clock shows the seat to be.


def clock_at(setup: Setup, changes: Iterable[ClockChange], time: float) -> Clock:
    """Return the clock as it stood at `time`. Changes of the same moment count in the order given."""
    left = [60.0 * (setup.rules.clock_minutes or 0)] * len(setup.seats)
    seat = None
    paused = True
    started = False
    past = sorted((change for change in changes if change.time <= time), key=lambda change: change.time)
    ends = [*(change.time for change in past[1:]), time]
    for change, end in zip(past, ends, strict=False):
        if change.kind == "turn":
            seat = change.seat
        elif change.kind == "set" and change.seat is not None:
            left[change.seat] = change.seconds or 0
        else:
            paused = change.kind == "pause"
        started = started or not paused
        if seat is not None and not paused:
            left[seat] -= end - change.time
    return Clock(tuple(left), seat, paused, started)


def with_overtime(game: Game, action: Entry, seconds_over: Sequence[int]) -> Entry:
    """Return the entry that records an action which finishes `game`, together with the overtime not yet recorded."""
    by_hand = action.seat if isinstance(action, Overtime) else None
    shown = [Overtime(seat, seconds) for seat, seconds in enumerate(seconds_over) if seat != by_hand]
    owed = [each for each in shown if each.seconds > game.state.overtime[each.seat]]
    end = len(game.actions)  # They go in as one insertion at the end, so that one undo takes them all back.
    return Correct(end, end, (action, *owed)) if owed and isinstance(action, Action) else action


def overtime_in_dispute(state: GameState, clock: Clock) -> list[SeatOvertime]:
    """Return each seat whose recorded overtime costs other than the clock's would, with the clock's seconds over."""
    if not (clock.started or any(clock.seconds_over)):
        return []
    shown = [SeatOvertime(seat, seconds) for seat, seconds in enumerate(clock.seconds_over)]
    return [each for each in shown if started_minutes(each.seconds) != started_minutes(state.overtime[each.seat])]


def seat_past_forfeit(game: Game, clock: Clock | None) -> SeatOvertime | None:
    """Return the seat that the clock shows to have lost on time, in a game that is not yet finished."""
    limit = game.state.forfeit_seconds
    if clock is None or limit is None or game.outcome:
        return None
    seconds = max(clock.seconds_over)
    return SeatOvertime(clock.seconds_over.index(seconds), seconds) if seconds >= limit else None
