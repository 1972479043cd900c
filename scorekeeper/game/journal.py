"""One change to the actions in force. Undo and redo take a whole edit at a time."""

from dataclasses import dataclass
from typing import NamedTuple

from scorekeeper.game.actions import Action, Correct, Entry, Redo, Reopen, Sign, Undo
from scorekeeper.game.corrections.checking import corrected_actions
from scorekeeper.game.engine.copying import replace


class Edit(NamedTuple):
    """From the position `start` on, the actions `before` became `after`. `seq` is that of the edit's entry.

    The first `entered` actions of `after` came with that entry. The rest were in force already.
    """

    seq: int
    start: int
    before: tuple[Action, ...]
    after: tuple[Action, ...]
    entered: int


@dataclass(frozen=True)
class Journal:
    """The entries of a game, and the actions that they leave in force."""

    entries: tuple[Entry, ...] = ()
    actions: tuple[Action, ...] = ()
    done: tuple[Edit, ...] = ()
    undone: tuple[Edit, ...] = ()
    signed: bool = False

    def with_entry(self, entry: Entry) -> "Journal":
        journal = replace(self, entries=(*self.entries, entry))
        seq = len(journal.entries)
        match entry:
            case Sign() | Reopen():
                return replace(journal, signed=isinstance(entry, Sign))
            case Undo():
                if not self.done:
                    return journal
                edit = self.done[-1]
                actions = self.actions[: edit.start] + edit.before
                return replace(journal, actions=actions, done=self.done[:-1], undone=(*self.undone, edit))
            case Redo():
                return journal._edited(self.undone[-1], self.undone[:-1]) if self.undone else journal
            case Correct():
                after = tuple(corrected_actions(self.actions, entry)[entry.start :])
                edit = Edit(seq, entry.start, self.actions[entry.start :], after, entered=len(entry.replacement))
                return journal._edited(edit, ())
            case _:
                return journal._edited(Edit(seq, len(self.actions), (), (entry,), entered=1), ())

    def is_correction(self, edit: Edit) -> bool:
        return isinstance(self.entries[edit.seq - 1], Correct)

    def _edited(self, edit: Edit, undone: tuple[Edit, ...]) -> "Journal":
        return replace(self, actions=self.actions[: edit.start] + edit.after, done=(*self.done, edit), undone=undone)
