"""The result in words: who won, why the game ended, and each seat's arithmetic."""

from scorekeeper.core.phrases import joined
from scorekeeper.game.actions import Adjust
from scorekeeper.game.engine.outcome import RESIGNATION_MARGIN, Outcome
from scorekeeper.game.engine.state import GameState
from scorekeeper.game.equipment.tiles import spell
from scorekeeper.game.game import Game
from scorekeeper.wording.game.narration import minutes_and_seconds


def headline(game: Game) -> str:
    """`Ann wins 412-388 (+24)`, or how an unfinished game stands."""
    setup, outcome = game.setup, game.outcome
    if outcome is None:
        return "Unfinished: " + ", ".join(f"{setup.name(seat)} {score}" for seat, score in enumerate(game.scores))
    winners = joined(setup.name(seat) for seat in outcome.winners)
    own = outcome.scores[outcome.winners[0]]
    if len(outcome.winners) > 1:
        return f"{winners} share the win with {own}"
    if len(setup.seats[outcome.winners[0]].names) > 1:
        winners = f"Team {winners}"
    if len(setup.seats) > 2:
        return f"{winners} wins with {own}"
    other = outcome.scores[1 - outcome.winners[0]]
    score = f"{own} to {other}" if min(own, other) < 0 else f"{own}-{other}"
    how = {"target": "at the Finish Line", "resignation": "by resignation", "forfeit": "on time"}.get(outcome.reason)
    return f"{winners} wins {score} " + (how or ("on the tiebreak" if outcome.tiebreak else f"({own - other:+})"))


def why_ending(state: GameState) -> str:
    """Why the rules have ended a game that is not yet finished."""
    if state.reached is not None:
        return _reached(state, state.reached)
    return _stalled(state) if state.out is None else f"{state.setup.name(state.out)} went out."


def explanation(game: Game) -> list[str]:
    """Why a finished game ended as it did, tiebreak included."""
    outcome, state = game.outcome, game.state
    if outcome is None:
        return []
    said = [_reason(state, outcome)]
    if outcome.reason != "resignation":
        said += [f"{game.setup.name(seat)} resigned, and cannot win." for seat in state.resigned]
    if outcome.tiebreak:
        best = outcome.scores[outcome.winners[0]]
        level = [seat for seat in state.active if outcome.scores[seat] == best]
        before = ", ".join(f"{game.setup.name(seat)} {outcome.tallies[seat].before_racks}" for seat in level)
        said.append(f"Level on {best}, so the higher score before unplayed tiles wins: {before}.")
    elif len(outcome.winners) > 1 and state.rules.tiebreak == "before-racks":
        said.append("They were level before unplayed tiles too, so they share the win.")
    return said


def _reached(state: GameState, seat: int) -> str:
    return f"{state.setup.name(seat)} reached the target of {state.setup.seats[seat].target}."


def _stalled(state: GameState) -> str:
    if state.rules.stall == "six-zeros":
        return "There were six scoreless turns in a row."
    return "Everyone passed twice." if state.rules.stall == "all-pass-twice" else "Everyone passed."


def _uncounted(state: GameState) -> str:
    as_lines = any(isinstance(line.action, Adjust) and line.action.kind == "rack" for line in state.lines)
    return "Unplayed tiles count as the record has them." if as_lines else "No tiles were counted."


def _reason(state: GameState, outcome: Outcome) -> str:
    if outcome.seat is None:
        ended = _stalled(state) if outcome.reason == "stalled" else "The game ended with nobody out."
        racks = "Each loses the value of their own tiles." if outcome.racks_counted else _uncounted(state)
        return f"{ended} {racks}"
    name = state.setup.name(outcome.seat)
    match outcome.reason:
        case "target":
            return f"{_reached(state, outcome.seat)} Unplayed tiles are not counted."
        case "forfeit":
            return f"{name} lost on time, {minutes_and_seconds(state.overtime[outcome.seat])} over."
        case "resignation" if state.rules.resignation == "margin":
            return f"{name} resigned, and loses by {RESIGNATION_MARGIN} plus any deficit."
        case "resignation":
            return f"{joined(map(state.setup.name, state.resigned))} resigned."
    if not outcome.racks_counted:
        return f"{name} went out. {_uncounted(state)}"
    if state.rules.ending == "doubled":
        return f"{name} went out, and gains twice the value of the tiles left on other racks."
    return f"{name} went out, and gains the value of the tiles left on other racks; their holders lose it."


def tally_lines(game: Game, seat: int) -> list[tuple[str, int]]:
    """What is added to a finished seat's subtotal to give its final score."""
    if game.outcome is None:
        return []
    tally, said = game.outcome.tallies[seat], []
    held = [spell(tally.rack)] * bool(tally.rack) + ["3-point blank"] * tally.power_blank
    if held:
        said.append((f"Unplayed: {' + '.join(held)}", tally.unplayed))
    if tally.gained:
        said.append(("Tiles gained" + (", doubled" if game.setup.rules.ending == "doubled" else ""), tally.gained))
    if tally.overtime:
        said.append((f"Overtime {minutes_and_seconds(game.state.overtime[seat])}", tally.overtime))
    if tally.settlement:
        said.append(("Time forfeit" if game.outcome.reason == "forfeit" else "Resignation", tally.settlement))
    return said
