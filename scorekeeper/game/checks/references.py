"""Whether an entry makes sense for a set-up at all: the seats, racks, squares and positions that it names exist."""

from scorekeeper.core.errors import MalformedError
from scorekeeper.game.actions import Action, Challenge, Correct, Entry, Finish, Play, TilesLeft
from scorekeeper.game.checks.room import MAX_WITH_ENDING
from scorekeeper.game.equipment import board, tiles
from scorekeeper.game.setup import Setup


def check_references(setup: Setup, in_force: int, entry: Entry, *, facts: bool = False) -> None:
    """Refuse an entry that cannot follow `in_force` actions, or with `facts`, a stored one that cannot be replayed."""
    if isinstance(entry, Correct):
        if not 0 <= entry.start <= entry.stop <= in_force:
            raise MalformedError(f"'from' and 'to' must be in order, and from 0 to {in_force}.", field="from")
        in_force -= entry.stop - entry.start
        actions = entry.replacement
    else:
        actions = (entry,) if isinstance(entry, Action) else ()
    if in_force + len(actions) > MAX_WITH_ENDING:
        raise MalformedError(f"With its ending, a game holds at most {MAX_WITH_ENDING:,} actions.")
    for action in actions:
        _check_action(setup, action)
        if facts:
            _check_facts(setup, action)


def _check_action(setup: Setup, action: Action) -> None:
    seats = len(setup.seats)
    field = "by" if isinstance(action, Challenge) else "seat"
    seat = getattr(action, field, None)
    if seat is not None and not 0 <= seat < seats:
        raise MalformedError(f"'{field}' must be a seat of this game, from 0 to {seats - 1}.", field=field)
    if isinstance(action, Finish | TilesLeft) and action.racks is not None and len(action.racks) != seats:
        raise MalformedError(f"'racks' must hold one rack for each of the {seats} seats.", field="racks")
    if isinstance(action, Play):
        # Each of these refuses what it cannot read.
        board.read_position(action.at)
        tiles.read_word(action.word)


def _check_facts(setup: Setup, action: Action) -> None:
    if isinstance(action, Challenge) and action.verdict is None:
        raise MalformedError("A stored challenge must have its verdict.", field="verdict")
    if isinstance(action, Play):
        if len(action.laid) > setup.rules.board.size:
            raise MalformedError("A stored play cannot lay more tiles than fit across the board.", field="laid")
        of_the_set = all(tile.letter in setup.rules.tiles.alphabet for _, tile in action.laid)
        if not (action.laid and of_the_set and all(map(setup.rules.board.holds, action.squares))):
            raise MalformedError("A stored play must lay tiles of its set on squares of its board.", field="laid")
