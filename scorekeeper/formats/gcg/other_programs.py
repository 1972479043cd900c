"""What Quackle, Macondo and Woogles misread in a GCG file, and the form that Quackle can read to the end.

Quackle mistakes a rack penalty, such as `Q (Q) -10 290`, for a play. It has two endings of its own: going out, which
gains twice the other seat's tiles, and six scoreless turns, after which it takes off each seat's tiles by itself.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from scorekeeper.core.phrases import counted, joined
from scorekeeper.core.priority import let_others_run
from scorekeeper.formats.gcg.transcript import GcgRow, Transcript
from scorekeeper.game.game import Game

_SCORELESS_TURNS = 6
_TURN_KINDS = ("play", "pass", "exchange")
_MACONDO_TILES = {"catalan", "dutch", "english", "english-super", "french", "german", "norwegian", "polish", "spanish"}
_ADDED_PASS = "This pass was added, to end the game in Quackle."


def with_doubled_ending(game: Game) -> Game:
    """Return the game as if the doubled ending had been agreed. Only its final scores can differ."""
    setup = replace(game.setup, rules=replace(game.setup.rules, ending="doubled"))
    return Game.load(setup, game.journal.entries, let_others_run)


def _scoreless_runs(rows: Sequence[GcgRow]) -> list[int]:
    """Return, for each turn, how many scoreless turns in a row Quackle has counted once it is over."""
    runs = [0]
    for row in rows:
        if row.kind in _TURN_KINDS:
            runs.append(0 if row.points else runs[-1] + 1)
        elif row.kind == "withdrawal":
            runs[-1] = runs[-2] + 1
    return runs[1:]


def without_penalties(rows: Sequence[GcgRow]) -> list[GcgRow]:
    """Replace the rack penalties by a note. If both seats have one, add passes to bring on Quackle's own ending."""
    penalties = [row for row in rows if row.kind == "penalty"]
    if not penalties:
        return list(rows)
    start = rows.index(penalties[0])
    kept = list(rows[:start])
    racks = {row.seat: row.rack for row in penalties}
    if len(racks) == 2 and (turns := [row for row in kept if row.kind in _TURN_KINDS]):
        seat = turns[-1].seat
        for _ in range(_SCORELESS_TURNS - _scoreless_runs(kept)[-1]):
            seat = 1 - seat
            kept.append(GcgRow(seat, "pass", racks[seat], "-", notes=(_ADDED_PASS,)))
    if kept:
        lost = ", ".join(f"{row.rack} {row.points}" for row in penalties)
        kept[-1] = kept[-1].with_notes(f"The penalties for unplayed tiles are left out: {lost}.")
    return kept + [row for row in rows[start:] if row.kind != "penalty"]


@dataclass(frozen=True)
class GcgWarnings:
    """Sentences for whoever exports a game. `quackle_form` says how the GCG for Quackle differs, if it does."""

    misread: list[str]
    quackle_form: str | None


def gcg_warnings(game: Game) -> GcgWarnings:
    """Return the warnings for a game that GCG can hold."""
    rows = Transcript(game).rows
    tiles = game.setup.rules.tiles
    misread = [*_ending_warnings(game, rows), *_bonus_warnings(game, rows)]
    for seat in range(2):
        if lost := -sum(row.points for row in rows if (row.seat, row.kind) == (seat, "time")):
            name, points = game.setup.name(seat), counted(lost, "point")
            misread.append(f"Quackle ignores time penalties and other deductions, so {name} has {points} too many.")
    if (tiles.name, game.setup.rules.board.name) != ("english", "standard"):
        misread.append("Quackle does not read which tiles and board were used. Choose them in its settings first.")
    if tiles.name not in _MACONDO_TILES:
        misread.append(f"Macondo and Woogles have no {tiles.title} tiles, and will refuse the file.")
    return GcgWarnings(misread, _quackle_form(game, rows) if any(row.kind == "penalty" for row in rows) else None)


def _ending_warnings(game: Game, rows: Sequence[GcgRow]) -> Iterator[str]:
    losers = joined(dict.fromkeys(game.setup.name(row.seat) for row in rows if row.kind == "penalty"))
    runs = _scoreless_runs(rows)
    if losers:
        yield f"Quackle mistakes the unplayed tiles taken from {losers} for a play, and shows a wrong result."
    if losers and any(row.kind == "out" for row in rows):
        yield f"Woogles doubles the gain for going out and still takes the tiles from {losers}: its spread is wrong."
    if game.state.out is not None and game.outcome and not game.outcome.racks_counted:
        yield "Quackle adds twice the unplayed tiles for going out, although they were not counted so here."
    if _SCORELESS_TURNS in runs[:-1]:
        yield "Quackle ends a game after six scoreless turns in a row, and misreads the turns that follow them here."
    elif runs[-1:] == [_SCORELESS_TURNS] and not losers:
        yield "Quackle ends the game after its last six scoreless turns, and takes off unplayed tiles that it guesses."


def _bonus_warnings(game: Game, rows: Sequence[GcgRow]) -> Iterator[str]:
    """Quackle keeps one bonus for each turn, the last written after it, and gives it to whoever took that turn."""
    written: Counter[int] = Counter()
    kept: dict[int, tuple[int, GcgRow]] = {}  # By the turn's position: the seat that took it, and its bonus.
    turn: int | None = None
    for position, row in enumerate(rows):
        if row.kind in (*_TURN_KINDS, "withdrawal"):
            turn = None if row.kind == "withdrawal" else position
        elif row.kind == "challenge":
            written[row.seat] += row.points
            if turn is not None:
                kept[turn] = rows[turn].seat, row
    for seat, points in written.items():
        own = [(taker, row.points) for taker, row in kept.values() if row.seat == seat]
        name, other = game.setup.name(seat), game.setup.name(1 - seat)
        if given := sum(bonus for taker, bonus in own if taker != seat):
            yield f"Quackle gives a bonus to whoever moved last, so {other} gets {counted(given, 'point')} of {name}'s."
        if dropped := points - sum(bonus for _, bonus in own):
            yield f"Quackle keeps at most one bonus for a turn, so {name} loses {counted(dropped, 'point')}."


def _quackle_form(game: Game, rows: Sequence[GcgRow]) -> str:
    if any(row.kind == "out" for row in rows):
        name, doubled = game.setup.name, with_doubled_ending(game)
        scores = ", ".join(f"{name(seat)} {score}" for seat, score in enumerate(doubled.scores))
        return f"The GCG for Quackle has the doubled ending, which keeps the spread: {scores}. It suits Woogles too."
    if _quackle_counts_the_racks(game, rows):
        return (
            "Nobody went out, so there is nothing to double. The GCG for Quackle ends with six scoreless turns, with "
            "passes added if need be, and Quackle then takes off the same unplayed tiles by itself."
        )
    return (
        "The GCG for Quackle has the unplayed tiles only in a note. Quackle shows the turns, but it will not count "
        "the ending as it was counted here."
    )


def _quackle_counts_the_racks(game: Game, rows: Sequence[GcgRow]) -> bool:
    """Whether the GCG for Quackle ends at a sixth scoreless turn, with each seat holding just its unplayed tiles."""
    if not (game.outcome and game.outcome.racks_counted and game.state.board):
        return False
    form = without_penalties(rows)
    runs = _scoreless_runs(form)
    last_turns = [row for row in form if row.kind in _TURN_KINDS][-2:]
    held = {(row.seat, *sorted(row.rack)) for row in last_turns if row.kind != "exchange"}
    counted_racks = {(row.seat, *sorted(row.rack)) for row in rows if row.kind == "penalty"}
    # Quackle fills a rack of fewer than seven tiles from the pouch.
    full = not game.pouch or all(len(tally.rack) == 7 for tally in game.outcome.tallies)
    return runs.count(_SCORELESS_TURNS) == 1 and runs[-1] == _SCORELESS_TURNS and held == counted_racks and full
