"""What a correction changes, in words."""

from scorekeeper.core.phrases import joined
from scorekeeper.game.engine.lines import ChallengeLine, PlayLine, ScoreLine
from scorekeeper.game.equipment.tiles import plain_word
from scorekeeper.game.setup import Setup
from scorekeeper.wording.game.narration import label


def line_effect(setup: Setup, old: ScoreLine, new: ScoreLine) -> str | None:
    """What a correction does to one line, if anything: to its place, its score, who played it or a challenged word."""
    if isinstance(old, ChallengeLine) and isinstance(new, ChallengeLine) and set(old.on_board) != set(new.on_board):
        was, now = (joined(map(plain_word, line.on_board)) or "a play" for line in (old, new))
        return f"The challenge of {was} becomes one of {now}, and keeps its verdict."
    changes = []
    if old.seat != new.seat and new.seat is not None:
        changes.append(f"goes to {setup.name(new.seat)}")
    old_word, new_word = (
        line.scored.main if isinstance(line, PlayLine) and line.scored else None for line in (old, new)
    )
    if old_word and new_word and old_word.text == new_word.text and old_word.at != new_word.at:
        changes.append(f"moves to {new_word.at}")
    elif label(old) != label(new):
        changes.append(f"becomes {label(new)}")
    if old.points != new.points:
        changes.append(f"scores {new.points}, not {old.points}")
    return f"{label(old)} {joined(changes)}." if changes else None
