"""Recounting a game that came with its own journal: the same entries, with plays as computed and as announced."""

from collections.abc import Sequence
from dataclasses import replace

from scorekeeper.formats.imported import Imported, Misscored, leaders
from scorekeeper.game.actions import Correct, Play
from scorekeeper.game.journal import Game, Journal
from scorekeeper.game.lines import PlayLine
from scorekeeper.game.narration import joined, label
from scorekeeper.game.record import Record


def recount_journal(record: Record, lines: Sequence[int], saved: tuple[int, ...] | None) -> Imported:
    """`lines` are the file's line for each entry, and `saved` the scores that the game had when it was written."""
    game, origins = record.game, _origins(record.game.journal)
    computed, announced = _counting(game, "computed"), _counting(game, "announced")
    plays = [line for line in game.lines if isinstance(line, PlayLine)]
    misscored = [
        Misscored(lines[origins[line.index] - 1], line.seat, label(line), line.action.announced, line.scored.score)
        for line in plays
        if isinstance(line.action, Play) and line.scored and line.action.announced is not None
        if line.action.announced != line.scored.score
    ]
    warnings = [] if game.outcome else ["The game is unfinished."]
    if saved is not None and saved != game.scores:
        then, now = joined(map(str, saved)), joined(map(str, game.scores))
        warnings.append(f"The file was saved with the scores {then}, but its journal now gives {now}.")
    if computed.scores != game.scores:
        warnings.append("By this game's rules the announced scores stand, so the recount does not change its result.")
    return Imported(
        record=record,
        form="game-file",
        names=tuple(seat.name for seat in game.setup.seats),
        plays=len(plays),
        scores=computed.scores,
        written_scores=announced.scores,
        misscored=tuple(misscored),
        winner_changes=_ahead(computed) != _ahead(announced),
        warnings=tuple(warnings),
    )


def _counting(game: Game, counts: str) -> Game:
    if game.setup.rules.counts == counts:
        return game
    return Game.load(replace(game.setup, rules=game.setup.rules.with_options({"counts": counts})), game.actions)


def _ahead(game: Game) -> tuple[int, ...]:
    return game.winners or leaders(game.scores)


def _origins(journal: Journal) -> list[int]:
    """For each action in force, the `seq` of the entry that brought it."""
    origins: list[int] = []
    for edit in journal.done:
        if isinstance(entry := journal.entries[edit.seq - 1], Correct):
            origins[entry.start : entry.stop] = [edit.seq] * len(entry.replacement)
        else:
            origins.append(edit.seq)
    return origins
