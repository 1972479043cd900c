"""Short ways to run a club in a test, and a clock to move."""

from datetime import datetime, timedelta

from scorekeeper.club.ladder import Season
from scorekeeper.club.slips import ClubSlip
from scorekeeper.game import Seat
from scorekeeper.store.access.links import Contact, Link, store_contacts
from scorekeeper.store.club import typed_results as club_results
from scorekeeper.store.club.ladders import ladder_of
from scorekeeper.store.club.players import get_directory
from scorekeeper.store.db import database
from scorekeeper.store.db.database import new_id, now, today
from scorekeeper.store.games import creating as new_games
from scorekeeper.store.games import entries
from scorekeeper.store.games import loading as games

DIRECTOR, SCORER = Link(None, "", "director"), Link("a-link", "", "scorer")


def slip(date=None, **scores):
    return ClubSlip(date or today(), tuple(scores), tuple(scores.values()))


def hand_in(date=None, table=None, **scores):
    return club_results.add_result(slip(date, **scores), new_id(), DIRECTOR, table_id=table)[0]


def start(*names, request_id=None):
    """A game's id. A team is written `Ann+Ben`."""
    seats = [Seat(tuple(name.split("+"))) for name in names]
    return new_games.start_game(new_games.plan_game("classic", seats, {}), request_id)


def enter(game_id, *actions, by=DIRECTOR):
    for action in actions:
        entries.append_entry(game_id, new_id(), games.get_game(game_id).game.seq, action, by)
    return game_id


def standings(**season):
    """Each name's games, wins and spread, best first."""
    rungs = ladder_of(Season(**season)).rows
    return {rung.person.name: (rung.record.games, rung.record.wins, rung.record.spread) for rung in rungs}


def id_of(name):
    return get_directory().find(name).id


def listed():
    return {person.name: person.status for person in get_directory().listed}


def movable_clock(monkeypatch):
    """Sets the store's clock to a recent noon, and gives a function that moves it on."""
    real = datetime.now().astimezone()
    shift = [real.replace(hour=12) - timedelta(days=30) - real]

    class Clock(datetime):
        @classmethod
        def now(cls, tz=None):
            return datetime.now(tz) + shift[0]

    def move(**by):
        shift[0] += timedelta(**by)

    monkeypatch.setattr(database, "datetime", Clock)
    return move


def note_contact(link_id, device, address):
    """Store that a device has just used a link."""
    store_contacts([Contact(link_id, device, address, now())])
