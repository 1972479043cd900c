"""How long a game may grow. Once it is full it takes no more turns, but there is always room to finish and sign it."""

from scorekeeper.core.errors import MalformedError
from scorekeeper.core.fields import MAX_ENTRIES
from scorekeeper.game.actions import Action, Correct, Entry, Finish, Overtime, Resign
from scorekeeper.game.engine.state import GameState
from scorekeeper.game.journal import Journal

# The most entries, and the most actions in force, with the ending and any second thoughts about it.
MAX_WITH_ENDING = MAX_ENTRIES + 100

FULL = f"This game has reached its limit of {MAX_ENTRIES:,} entries. It takes no more turns, but can still be ended."

_Ending = Finish | Resign | Overtime


def entries_left(journal: Journal) -> int:
    """Return how many more turns, challenges and the like the game has room for."""
    return max(0, MAX_ENTRIES - max(len(journal.entries), len(journal.actions)))


def check_room_for(journal: Journal, entry: Entry) -> None:
    """Refuse an entry that the game is too long for. An ending, an undo, a redo or a signature is let through."""
    if isinstance(entry, Correct):
        added, removed = entry.replacement, journal.actions[entry.start : entry.stop]
    elif isinstance(entry, Action):
        added, removed = (entry,), ()
    else:
        return
    growth = len(added) - len(removed)
    if entries_left(journal) >= max(1, growth):
        return
    if (added or removed) and all(isinstance(action, _Ending) for action in added + removed):
        return
    if len(journal.entries) >= MAX_ENTRIES or (growth > 0 and len(journal.actions) >= MAX_ENTRIES):
        raise MalformedError(FULL)
    if growth > 0 and len(journal.actions) + growth > MAX_ENTRIES:
        raise MalformedError(f"A game holds at most {MAX_ENTRIES:,} actions.")


def check_room_to_close(journal: Journal, state: GameState) -> None:
    """Refuse a game that is so long that it could not be finished in every way, and then signed."""
    if entries_left(journal):
        return
    if state.status == "finished":
        entries, actions = (0 if journal.signed else 1), 0
    else:
        # The longest way is for all but one to resign. The last of them brings the overtime of every seat.
        resignations = len(state.active) - 1
        entries, actions = resignations + 1, resignations + len(state.points)
    if len(journal.entries) + entries > MAX_WITH_ENDING or len(journal.actions) + actions > MAX_WITH_ENDING:
        limit = f"With its ending, a game holds at most {MAX_WITH_ENDING:,} entries."
        raise MalformedError(f"{limit} There is only room left to finish this one and sign it.")
