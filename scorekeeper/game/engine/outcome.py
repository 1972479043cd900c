"""Counting the ending: unplayed tiles, overtime, forfeits, resignations, the tiebreak and the winner."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from scorekeeper.game.engine.state import GameState
from scorekeeper.game.equipment.tiles import POWER_BLANK_VALUE, read_rack

EndReason = Literal["out", "stalled", "stopped", "target", "resignation", "forfeit"]

FORFEIT_POINTS = 100
RESIGNATION_MARGIN = 50


@dataclass(frozen=True)
class FinalTally:
    """One seat's ending. Each figure is signed, and they add up to `final`."""

    subtotal: int
    overtime: int = 0
    unplayed: int = 0
    gained: int = 0
    settlement: int = 0  # From a time forfeit or a resignation by margin.
    rack: tuple[str, ...] = ()
    power_blank: bool = False  # The 3-point blank is among the unplayed tiles.

    @property
    def before_racks(self) -> int:
        return self.subtotal + self.overtime

    @property
    def final(self) -> int:
        return self.before_racks + self.unplayed + self.gained + self.settlement


@dataclass(frozen=True)
class Outcome:
    """How a game finished. `seat` is the one that went out, reached its target, resigned last or forfeited."""

    reason: EndReason
    seat: int | None
    tallies: tuple[FinalTally, ...]
    places: tuple[int, ...]  # By seat, from 1; seats that are level share a place.
    tiebreak: bool  # The scores before unplayed tiles decided the winner.
    racks_counted: bool

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(tally.final for tally in self.tallies)

    @property
    def winners(self) -> tuple[int, ...]:
        return tuple(seat for seat, place in enumerate(self.places) if place == 1)


def started_minutes(seconds: int) -> int:
    return -(-seconds // 60)


def outcome_of(state: GameState) -> Outcome | None:
    """The result of a finished game."""
    if state.status != "finished":
        return None
    tallies = [
        FinalTally(points, overtime=-started_minutes(seconds) * state.rules.overtime_points)
        for points, seconds in zip(state.points, state.overtime, strict=True)
    ]
    if (forfeiter := state.forfeiter) is not None:
        return _ranked(state, "forfeit", forfeiter, _forfeited(state, tallies, forfeiter))
    if len(state.active) < 2:
        if state.rules.resignation == "margin":
            tallies = _resigned_by_margin(tallies, state.resigned[-1], state.active[0])
        return _ranked(state, "resignation", state.resigned[-1], tallies)
    if state.reached is not None:
        return _ranked(state, "target", state.reached, tallies)
    out, written = state.out, state.finish.racks if state.finish else None
    if written is not None:
        out, tallies = _with_racks(state, tallies, written)
    reason: EndReason = "out" if out is not None else "stalled" if state.stalled else "stopped"
    return _ranked(state, reason, out, tallies, racks_counted=written is not None)


def _with_racks(
    state: GameState, tallies: list[FinalTally], written: Sequence[str]
) -> tuple[int | None, list[FinalTally]]:
    racks = {seat: read_rack(written[seat]) for seat in state.active}
    values = {
        seat: sum(state.rules.tiles.values.get(face, 0) for face in faces)
        + POWER_BLANK_VALUE * state.power_blanks[seat]
        for seat, faces in racks.items()
    }
    empty = [seat for seat, faces in racks.items() if not faces]
    out = empty[0] if len(empty) == 1 else None
    doubled = out is not None and state.rules.ending == "doubled"
    counted = list(tallies)
    for seat, faces in racks.items():
        others = sum(values.values()) - values[seat] if seat == out else 0
        counted[seat] = replace(
            tallies[seat],
            rack=faces,
            power_blank=bool(state.power_blanks[seat]),
            unplayed=0 if doubled else -values[seat],
            gained=2 * others if doubled else others,
        )
    return out, counted


def _settled(tallies: list[FinalTally], finals: dict[int, int]) -> list[FinalTally]:
    return [
        replace(tally, settlement=finals.get(seat, tally.final) - tally.final) for seat, tally in enumerate(tallies)
    ]


def _forfeited(state: GameState, tallies: list[FinalTally], loser: int) -> list[FinalTally]:
    winner = int(loser == 0)
    tallies = [FinalTally(tally.subtotal) if seat == loser else tally for seat, tally in enumerate(tallies)]
    own, other = tallies[loser].final, tallies[winner].final
    if state.rules.forfeit == "naspa":
        return _settled(tallies, {loser: own - FORFEIT_POINTS, winner: max(other, own - FORFEIT_POINTS + 1)})
    lowered = min(own, other) - FORFEIT_POINTS
    lift = FORFEIT_POINTS if lowered < 0 else 0
    return _settled(tallies, {loser: lowered + lift, winner: other + lift})


def _resigned_by_margin(tallies: list[FinalTally], loser: int, winner: int) -> list[FinalTally]:
    own, other = tallies[loser].final, tallies[winner].final
    return _settled(tallies, {winner: own + RESIGNATION_MARGIN} if own > other else {loser: own - RESIGNATION_MARGIN})


def _ranked(
    state: GameState, reason: EndReason, subject: int | None, tallies: list[FinalTally], *, racks_counted: bool = False
) -> Outcome:
    def standing(seat: int) -> tuple[bool, bool, int, int]:
        can_win = seat != subject if reason == "forfeit" else seat not in state.resigned
        tiebreak = tallies[seat].before_racks if state.rules.tiebreak == "before-racks" else 0
        return can_win, reason == "target" and seat == subject, tallies[seat].final, tiebreak

    standings = [standing(seat) for seat in range(len(tallies))]
    best = max(standings)
    return Outcome(
        reason,
        subject,
        tuple(tallies),
        places=tuple(1 + sum(other > own for other in standings) for own in standings),
        tiebreak=any(other[:3] == best[:3] and other != best for other in standings),
        racks_counted=racks_counted,
    )
