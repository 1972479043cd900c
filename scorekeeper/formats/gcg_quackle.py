"""The form of a GCG file that Quackle can read to the end.

Quackle mistakes a rack penalty, such as `Q (Q) -10 290`, for a play. It has two endings of its own: going out, which
gains twice the other seat's tiles, and six scoreless turns, after which it takes off each seat's tiles by itself.
"""

from collections.abc import Sequence
from dataclasses import replace

from scorekeeper.formats.gcg_events import Row
from scorekeeper.game.journal import Game

SCORELESS_TURNS = 6
TURN_KINDS = ("play", "pass", "exchange")


def with_doubled_ending(game: Game) -> Game:
    """The same game as if the doubled ending had been agreed. Only its final scores can differ."""
    setup = replace(game.setup, rules=replace(game.setup.rules, ending="doubled"))
    return Game.load(setup, game.journal.entries)


def scoreless_runs(rows: Sequence[Row]) -> list[int]:
    """For each turn, how many scoreless turns in a row Quackle has counted once it is over."""
    runs = [0]
    for row in rows:
        if row.kind in TURN_KINDS:
            runs.append(0 if row.points else runs[-1] + 1)
        elif row.kind == "withdrawal":
            runs[-1] = runs[-2] + 1
    return runs[1:]


def without_penalties(rows: Sequence[Row]) -> list[Row]:
    """The rows with each rack penalty as a note. Where both seats have one, passes bring on Quackle's own ending."""
    penalties = [row for row in rows if row.kind == "penalty"]
    if not penalties:
        return list(rows)
    start = rows.index(penalties[0])
    kept = list(rows[:start])
    racks = {row.seat: row.rack for row in penalties}
    if len(racks) == 2 and (turns := [row for row in kept if row.kind in TURN_KINDS]):
        seat = turns[-1].seat
        for _ in range(SCORELESS_TURNS - scoreless_runs(kept)[-1]):
            seat = 1 - seat
            kept.append(
                Row(seat, "pass", racks[seat], "-", notes=("This pass was added, to end the game in Quackle.",))
            )
    if kept:
        lost = ", ".join(f"{row.rack} {row.points}" for row in penalties)
        kept[-1] = kept[-1].with_notes(f"The penalties for unplayed tiles are left out: {lost}.")
    return kept + [row for row in rows[start:] if row.kind != "penalty"]
