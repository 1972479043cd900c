"""What reading a game from a file gives: the game, with its recorded scores beside the right ones."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from scorekeeper.core.phrases import joined
from scorekeeper.game.actions import Correct
from scorekeeper.game.engine.lines import PlayLine
from scorekeeper.game.game import GameRecord
from scorekeeper.game.journal import Journal
from scorekeeper.game.recount import recount
from scorekeeper.wording.game.narration import label


class MisscoredPlay(NamedTuple):
    """A play whose recorded score is wrong. `line` is its line in the file, and `seat` its seat in the game."""

    line: int
    seat: int
    label: str
    recorded: int
    correct: int


@dataclass(frozen=True)
class RecountedGame:
    """A game read from a file.

    `names` and both sets of scores run in the file's order, which in GCG need not be the order of the seats.
    `scores` count each play at its worth, and `written_scores` as it was recorded. `plays` includes withdrawn ones.
    In an unfinished game, `winner_changes` is about who leads. `warnings` hold every fault but the `misscored` plays.
    """

    record: GameRecord
    names: tuple[str, ...]
    plays: int
    scores: tuple[int, ...]
    written_scores: tuple[int, ...]
    misscored: tuple[MisscoredPlay, ...]
    winner_changes: bool
    warnings: tuple[str, ...]


def recount_journal(record: GameRecord, line_numbers: Sequence[int], saved: tuple[int, ...] | None) -> RecountedGame:
    """Recount a game that came with its own journal, comparing each announced score with the right one.

    `line_numbers` give each entry's line in the file. `saved` are the scores that the game had when it was written.
    """
    game = record.game
    origins = _origins(game.journal)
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


def _origins(journal: Journal) -> list[int]:
    """Return, for each action in force, the `seq` of the entry that brought it."""
    origins: list[int] = []
    for edit in journal.done:
        if isinstance(entry := journal.entries[edit.seq - 1], Correct):
            origins[entry.start : entry.stop] = [edit.seq] * len(entry.replacement)
        else:
            origins.append(edit.seq)
    return origins
