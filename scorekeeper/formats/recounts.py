"""What reading a game from a file gives: the game, with its recorded scores beside the right ones."""

from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.core.phrases import joined
from scorekeeper.game.actions import Correct
from scorekeeper.game.engine.lines import PlayLine
from scorekeeper.game.game import GameRecord
from scorekeeper.game.recount import recount
from scorekeeper.wording.game.narration import label


class MisscoredPlay(NamedTuple):
    """A play whose recorded score is wrong. `line` is its line in the file, and `seat` its seat in the game."""

    line: int
    seat: int
    label: str
    recorded: int
    correct: int


class RecountedGame(NamedTuple):
    """A game read from a file. Names and scores run in the file's order, which in GCG need not be that of the seats."""

    record: GameRecord
    names: tuple[str, ...]
    plays: int  # Withdrawn ones too.
    scores: tuple[int, ...]  # With each play at its worth.
    written_scores: tuple[int, ...]  # With each play as it was recorded.
    misscored: tuple[MisscoredPlay, ...]
    winner_changes: bool  # In an unfinished game, this is about who leads.
    warnings: tuple[str, ...]  # Every fault but the misscored plays.


def recount_journal(record: GameRecord, line_numbers: Sequence[int], saved: tuple[int, ...] | None) -> RecountedGame:
    """Recount a game file. `line_numbers` give each entry's line, and `saved` the scores that it was written with."""
    game = record.game
    origins: list[int] = []  # For each action in force, the `seq` of the entry that brought it.
    for edit in game.journal.done:
        if isinstance(entry := game.journal.entries[edit.seq - 1], Correct):
            origins[entry.start : entry.stop] = [edit.seq] * len(entry.replacement)
        else:
            origins.append(edit.seq)
    both = recount(game)
    misscored = [
        MisscoredPlay(line_numbers[origins[line.index] - 1], line.seat, label(line), announced, line.claimed)
        for line, announced in both.differences
    ]
    warnings = [] if game.outcome else ["The game is unfinished."]
    if saved is not None and saved != game.scores:
        then, now = joined(map(str, saved)), joined(map(str, game.scores))
        warnings.append(f"The file was saved with the scores {then}, but its journal now gives {now}.")
    if both.computed.scores != game.scores:
        warnings.append("By this game's rules the announced scores stand, so the recount does not change its result.")
    return RecountedGame(
        record=record,
        names=tuple(seat.name for seat in game.setup.seats),
        plays=sum(isinstance(line, PlayLine) for line in game.lines),
        scores=both.computed.scores,
        written_scores=both.announced.scores,
        misscored=tuple(misscored),
        winner_changes=both.winner_changes,
        warnings=tuple(warnings),
    )
