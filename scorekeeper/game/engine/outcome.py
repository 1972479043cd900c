"""Counting the ending: unplayed tiles, overtime, forfeits, resignations, the tiebreak and the winner."""

from dataclasses import dataclass, replace
from math import ceil
from typing import Literal, NamedTuple

from scorekeeper.game.engine.state import GameState
from scorekeeper.game.equipment.tiles import POWER_BLANK_VALUE, read_rack

EndReason = Literal["out", "stalled", "stopped", "target", "resignation", "forfeit"]

FORFEIT_POINTS = 100
RESIGNATION_MARGIN = 50


@dataclass(frozen=True)
class FinalTally:
    """How one seat's final score is made up. Each figure is signed, and they add up to `final`."""

    subtotal: int  # The handicap and what was scored during play.
    overtime: int = 0
    unplayed: int = 0  # Lost for the seat's own unplayed tiles.
    gained: int = 0  # Gained from the other racks, by going out.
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
    """How a game finished."""

    reason: EndReason
    seat: int | None  # The seat that went out, reached its target, resigned last or forfeited.
    tallies: tuple[FinalTally, ...]
    places: tuple[int, ...]  # By seat, from 1. Seats that are level share a place.
    tiebreak: bool  # The scores before unplayed tiles decided the winner.
    racks_counted: bool = False

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(tally.final for tally in self.tallies)

    @property
    def winners(self) -> tuple[int, ...]:
        return tuple(seat for seat, place in enumerate(self.places) if place == 1)


class _Merit(NamedTuple):
    """What decides a seat's place, with the weightiest first. Greater is better."""

    can_win: bool
    reached_target: bool
    score: int
    tiebreak: int


def started_minutes(seconds: int) -> int:
    """Return the minutes of overtime that are charged. A minute counts as soon as it starts."""
    return ceil(seconds / 60)


def outcome_of(state: GameState) -> Outcome | None:
    """Return how a game finished, or None if it has not."""
    if state.status != "finished":
        return None
    tallies = [
        FinalTally(points, overtime=-started_minutes(seconds) * state.rules.overtime_points)
        for points, seconds in zip(state.points, state.overtime, strict=True)
    ]
    if (forfeiter := state.forfeiter) is not None:
        return _ranked(state, "forfeit", forfeiter, _after_forfeit(state, tallies, forfeiter))
    if len(state.active) < 2:
        if state.rules.resignation == "margin":
            tallies = _after_resigning_by_margin(tallies, loser=state.resigned[-1], winner=state.active[0])
        return _ranked(state, "resignation", state.resigned[-1], tallies)
    if state.reached is not None:
        return _ranked(state, "target", state.reached, tallies)
    out = state.out
    typed = state.finish.racks if state.finish else None
    if typed is not None:
        out, tallies = _count_racks(state, tallies, typed)
    nobody_out: EndReason = "stalled" if state.stalled else "stopped"
    return replace(_ranked(state, nobody_out if out is None else "out", out, tallies), racks_counted=typed is not None)


def _count_racks(
    state: GameState, tallies: list[FinalTally], typed_racks: tuple[str, ...]
) -> tuple[int | None, list[FinalTally]]:
    """Return the seat that these racks show to have gone out, if any, and the tallies with the racks counted."""
    racks = {seat: read_rack(typed_racks[seat]) for seat in state.active}
    on_rack = {seat: sum(state.rules.tiles.values.get(face, 0) for face in faces) for seat, faces in racks.items()}
    values = {seat: value + POWER_BLANK_VALUE * state.power_blanks[seat] for seat, value in on_rack.items()}
    empty = [seat for seat, faces in racks.items() if not faces]
    out = empty[0] if len(empty) == 1 else None
    doubled = out is not None and state.rules.ending == "doubled"
    counted = list(tallies)
    for seat, faces in racks.items():
        others = sum(values.values()) - values[seat] if seat == out else 0
        unplayed, gained = (0, 2 * others) if doubled else (-values[seat], others)
        power_blank = bool(state.power_blanks[seat])
        counted[seat] = replace(tallies[seat], unplayed=unplayed, gained=gained, rack=faces, power_blank=power_blank)
    return out, counted


def _settled_at(tallies: list[FinalTally], finals: dict[int, int]) -> list[FinalTally]:
    """Return the tallies with the settlement that brings each seat in `finals` to its score there."""
    return [replace(each, settlement=finals.get(seat, each.final) - each.final) for seat, each in enumerate(tallies)]


def _after_forfeit(state: GameState, tallies: list[FinalTally], loser: int) -> list[FinalTally]:
    """Settle a time forfeit, which takes the place of the loser's overtime penalty."""
    winner = 1 if loser == 0 else 0
    tallies = [FinalTally(tally.subtotal) if seat == loser else tally for seat, tally in enumerate(tallies)]
    if state.rules.forfeit == "naspa":
        # The loser drops 100, and the winner is raised, if need be, to win by one.
        lowered = tallies[loser].final - FORFEIT_POINTS
        return _settled_at(tallies, {loser: lowered, winner: max(tallies[winner].final, lowered + 1)})
    # WESPA: the loser ends 100 below the lower score. If that is under zero, both gain 100.
    lowered = min(tallies[loser].final, tallies[winner].final) - FORFEIT_POINTS
    lift = FORFEIT_POINTS if lowered < 0 else 0
    return _settled_at(tallies, {loser: lowered + lift, winner: tallies[winner].final + lift})


def _after_resigning_by_margin(tallies: list[FinalTally], loser: int, winner: int) -> list[FinalTally]:
    """Settle a resignation so that the loser loses by the margin plus any deficit."""
    losers_score = tallies[loser].final
    if losers_score > tallies[winner].final:
        return _settled_at(tallies, {winner: losers_score + RESIGNATION_MARGIN})
    return _settled_at(tallies, {loser: losers_score - RESIGNATION_MARGIN})


def _ranked(state: GameState, reason: EndReason, ended_by: int | None, tallies: list[FinalTally]) -> Outcome:
    merits = [
        _Merit(
            can_win=seat != ended_by if reason == "forfeit" else seat not in state.resigned,
            reached_target=reason == "target" and seat == ended_by,
            score=tally.final,
            tiebreak=tally.before_racks if state.rules.tiebreak == "before-racks" else 0,
        )
        for seat, tally in enumerate(tallies)
    ]
    best = max(merits)
    places = tuple(1 + sum(other > own for other in merits) for own in merits)
    tiebreak = any(other != best and other._replace(tiebreak=best.tiebreak) == best for other in merits)
    return Outcome(reason, ended_by, tuple(tallies), places, tiebreak)
