"""One change to the actions in force. Undo and redo take a whole edit at a time."""

from typing import NamedTuple

from scorekeeper.game.actions import Action


class Edit(NamedTuple):
    """From the position `start` on, the actions `before` became `after`. `seq` is that of the edit's entry.

    The first `entered` actions of `after` came with that entry. The rest were in force already.
    """

    seq: int
    start: int
    before: tuple[Action, ...]
    after: tuple[Action, ...]
    entered: int
