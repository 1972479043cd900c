"""A game's journal. Entries are only ever appended; undos and corrections change which actions are in force."""

from dataclasses import dataclass
from typing import NamedTuple

from scorekeeper.game.actions import Action, Correct, Entry, Redo, Reopen, Sign, Undo, as_confirmed
from scorekeeper.game.engine.copying import replace


class Edit(NamedTuple):
    """What one entry did to the actions in force. Undo and redo take a whole edit at a time."""

    seq: int  # The number of the entry.
    start: int  # From this position to the end, the actions `before` became the actions `after`.
    before: tuple[Action, ...]
    after: tuple[Action, ...]
    entered: int  # So many actions at the start of `after` came with the entry. The rest were in force already.


@dataclass(frozen=True)
class Journal:
    """The entries of a game, and the actions that they leave in force."""

    entries: tuple[Entry, ...] = ()
    actions: tuple[Action, ...] = ()  # Those that the entries leave in force.
    done: tuple[Edit, ...] = ()  # What can be undone, with the latest last.
    undone: tuple[Edit, ...] = ()  # What can be redone, with the next last.
    signed: bool = False

    def with_entry(self, entry: Entry) -> "Journal":
        """Return the journal with one more entry. An undo or a redo with nothing to act on changes no action."""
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
                return journal._with_edit(self.undone[-1], undone=self.undone[:-1]) if self.undone else journal
            case Correct():
                confirms = set(entry.confirms)
                spliced = enumerate((*entry.replacement, *self.actions[entry.stop :]), entry.start)
                after = tuple(as_confirmed(action) if at in confirms else action for at, action in spliced)
                before = self.actions[entry.start :]
                return journal._with_edit(Edit(seq, entry.start, before, after, entered=len(entry.replacement)))
        return journal._with_edit(Edit(seq, len(self.actions), before=(), after=(entry,), entered=1))

    def is_correction(self, edit: Edit) -> bool:
        return isinstance(self.entries[edit.seq - 1], Correct)

    def _with_edit(self, edit: Edit, undone: tuple[Edit, ...] = ()) -> "Journal":
        return replace(self, actions=self.actions[: edit.start] + edit.after, done=(*self.done, edit), undone=undone)
