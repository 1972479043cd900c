"""The result in words: who won, why the game ended, and each seat's arithmetic."""

from scorekeeper.core.phrases import joined
from scorekeeper.game.actions import Adjust
from scorekeeper.game.engine.outcome import RESIGNATION_MARGIN, Outcome
from scorekeeper.game.engine.state import GameState
from scorekeeper.game.equipment.tiles import spell
from scorekeeper.game.game import Game
from scorekeeper.wording.game.narration import minutes_and_seconds

_WAYS_TO_WIN = {"target": "at the Finish Line", "resignation": "by resignation", "forfeit": "on time"}
_STALLS = {
    "all-pass": "Everyone passed.",
    "all-pass-twice": "Everyone passed twice.",
    "six-zeros": "There were six scoreless turns in a row.",
}


def headline(game: Game) -> str:
    """Return the result, such as `Ann wins 412-388 (+24)`, or how an unfinished game stands."""
    setup = game.setup
    outcome = game.outcome
    if outcome is None:
        return "Unfinished: " + ", ".join(f"{setup.name(seat)} {score}" for seat, score in enumerate(game.scores))
    winners = joined(setup.name(seat) for seat in outcome.winners)
    winner = outcome.winners[0]
    own = outcome.scores[winner]
    if len(outcome.winners) > 1:
        return f"{winners} share the win with {own}"
    if len(setup.seats[winner].names) > 1:
        winners = f"Team {winners}"
    if len(setup.seats) > 2:
        return f"{winners} wins with {own}"
    other = outcome.scores[1 - winner]
    score = f"{own} to {other}" if min(own, other) < 0 else f"{own}-{other}"
    margin = "on the tiebreak" if outcome.tiebreak else f"({own - other:+})"
    return f"{winners} wins {score} {_WAYS_TO_WIN.get(outcome.reason, margin)}"


def why_ending(state: GameState) -> str:
    """Return why the rules have ended play: a seat reached its target or went out, or the game stalled."""
    if state.reached is not None:
        return f"{state.setup.name(state.reached)} reached the target of {state.setup.seats[state.reached].target}."
    return _STALLS[state.rules.stall] if state.out is None else f"{state.setup.name(state.out)} went out."


def explanation(game: Game) -> list[str]:
    """Return why a finished game ended as it did, tiebreak included."""
    outcome = game.outcome
    state = game.state
    if outcome is None:
        return []
    sentences = [_how_it_ended(state, outcome)]
    if outcome.reason != "resignation":
        sentences += [f"{game.setup.name(seat)} resigned, and cannot win." for seat in state.resigned]
    if outcome.tiebreak:
        best = outcome.scores[outcome.winners[0]]
        level = [seat for seat in state.active if outcome.scores[seat] == best]
        before = ", ".join(f"{game.setup.name(seat)} {outcome.tallies[seat].before_racks}" for seat in level)
        sentences.append(f"Level on {best}, so the higher score before unplayed tiles wins: {before}.")
    elif len(outcome.winners) > 1 and state.rules.tiebreak == "before-racks":
        sentences.append("They were level before unplayed tiles too, so they share the win.")
    return sentences


def _how_it_ended(state: GameState, outcome: Outcome) -> str:
    # An imported game has its unplayed tiles as adjustments, and no racks in its finish.
    as_lines = any(isinstance(line.action, Adjust) and line.action.kind == "rack" for line in state.lines)
    not_counted = "Unplayed tiles count as the record has them." if as_lines else "No tiles were counted."
    if outcome.seat is None:
        ended = _STALLS[state.rules.stall] if outcome.reason == "stalled" else "The game ended with nobody out."
        racks = "Each loses the value of their own tiles." if outcome.racks_counted else not_counted
        return f"{ended} {racks}"
    name = state.setup.name(outcome.seat)
    match outcome.reason:
        case "target":
            return f"{why_ending(state)} Unplayed tiles are not counted."
        case "forfeit":
            return f"{name} lost on time, {minutes_and_seconds(state.overtime[outcome.seat])} over."
        case "resignation" if state.rules.resignation == "margin":
            return f"{name} resigned, and loses by {RESIGNATION_MARGIN} plus any deficit."
        case "resignation":
            return f"{joined(map(state.setup.name, state.resigned))} resigned."
    if not outcome.racks_counted:
        return f"{name} went out. {not_counted}"
    if state.rules.ending == "doubled":
        return f"{name} went out, and gains twice the value of the tiles left on other racks."
    return f"{name} went out, and gains the value of the tiles left on other racks; their holders lose it."


def tally_lines(game: Game, seat: int) -> list[tuple[str, int]]:
    """Return what is added to a seat's subtotal to give its final score, as pairs of a label and its points."""
    if game.outcome is None:
        return []
    tally = game.outcome.tallies[seat]
    held = [spell(tally.rack)] if tally.rack else []
    if tally.power_blank:
        held.append("3-point blank")
    unplayed = [(f"Unplayed: {' + '.join(held)}", tally.unplayed)] if held else []
    others = [
        ("Tiles gained, doubled" if game.setup.rules.ending == "doubled" else "Tiles gained", tally.gained),
        (f"Overtime {minutes_and_seconds(game.state.overtime[seat])}", tally.overtime),
        ("Time forfeit" if game.outcome.reason == "forfeit" else "Resignation", tally.settlement),
    ]
    return unplayed + [(label, points) for label, points in others if points]
