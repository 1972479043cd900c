"""Giving a new game the club's handicaps."""

from scorekeeper.game.setup import Setup, with_handicaps
from scorekeeper.store.club.ratings.reading import handicaps_for


def with_club_handicaps(setup: Setup) -> Setup:
    """Return the set-up with the handicaps that its players' ratings give now. Call it outside a transaction.

    Teams have no rating, so a game with one is level. So is every game of a club that has handicaps off.
    """
    names = [seat.name for seat in setup.seats]
    return with_handicaps(setup, [0] * len(names) if setup.has_teams else handicaps_for(names))
