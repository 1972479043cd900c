"""Recounting a game that came with its own journal: the same entries, with plays as computed and as announced."""

from collections.abc import Sequence

from scorekeeper.formats.imported import Imported, Misscored
from scorekeeper.game.actions import Correct
from scorekeeper.game.comparing import recount
from scorekeeper.game.journal import Journal
from scorekeeper.game.lines import PlayLine
from scorekeeper.game.narration import label
from scorekeeper.game.phrases import joined
from scorekeeper.game.record import Record


def recount_journal(record: Record, lines: Sequence[int], saved: tuple[int, ...] | None) -> Imported:
    """`lines` are the file's line for each entry, and `saved` the scores that the game had when it was written."""
    game, origins = record.game, _origins(record.game.journal)
    both = recount(game)
    misscored = [
        Misscored(lines[origins[line.index] - 1], line.seat, label(line), announced, line.claimed)
        for line, announced in both.differences
    ]
    warnings = [] if game.outcome else ["The game is unfinished."]
    if saved is not None and saved != game.scores:
        then, now = joined(map(str, saved)), joined(map(str, game.scores))
        warnings.append(f"The file was saved with the scores {then}, but its journal now gives {now}.")
    if both.computed.scores != game.scores:
        warnings.append("By this game's rules the announced scores stand, so the recount does not change its result.")
    return Imported(
        record=record,
        form="game-file",
        names=tuple(seat.name for seat in game.setup.seats),
        plays=sum(isinstance(line, PlayLine) for line in game.lines),
        scores=both.computed.scores,
        written_scores=both.announced.scores,
        misscored=tuple(misscored),
        winner_changes=both.winner_changes,
        warnings=tuple(warnings),
    )


def _origins(journal: Journal) -> list[int]:
    """For each action in force, the `seq` of the entry that brought it."""
    origins: list[int] = []
    for edit in journal.done:
        if isinstance(entry := journal.entries[edit.seq - 1], Correct):
            origins[entry.start : entry.stop] = [edit.seq] * len(entry.replacement)
        else:
            origins.append(edit.seq)
    return origins
