"""Games with handicaps, and a club that gives them."""

from scorekeeper.club.ratings.systems import CLUB_SYSTEMS
from scorekeeper.game import Seat
from scorekeeper.store.club.members import add_members
from scorekeeper.store.club.ratings.giving import give_rating
from scorekeeper.store.club.ratings.options import RatingOptions, save_options
from scorekeeper.store.db.database import new_id
from tests.helpers.club import id_of
from tests.helpers.games import NAMES, record


def with_starts(handicaps, *actions, names=NAMES, **rules):
    """A game after `actions`, with a seat for each handicap."""
    seats = [Seat((name,), handicap=points) for name, points in zip(names, handicaps, strict=False)]
    return record(*actions, seats=seats, **rules)


def rate(**ratings):
    """Turns the points ladder's handicaps on, and gives people these opening ratings."""
    turn_handicaps(on=True)
    add_members(list(ratings))
    for name, rating in ratings.items():
        give_rating(new_id(), id_of(name), rating, None, "", opening=True)


def turn_handicaps(*, on):
    save_options(RatingOptions(CLUB_SYSTEMS["points"], handicaps=on))
