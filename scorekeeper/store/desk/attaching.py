"""Attaching a recount to a result that is here already, or to a new one. Attaching changes no result."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from sqlalchemy import Connection, select

from scorekeeper.club.people import PlayerDirectory
from scorekeeper.club.results import ClubResult, ScoreDetails
from scorekeeper.club.slips import ClubSlip
from scorekeeper.core.codec import to_json
from scorekeeper.core.errors import RuleError
from scorekeeper.core.names import name_key
from scorekeeper.core.priority import let_others_run
from scorekeeper.game.setup import Setup
from scorekeeper.store.access.links import Link
from scorekeeper.store.club import players, result_rows, typed_results
from scorekeeper.store.db.database import reading, today, writing
from scorekeeper.store.desk.recounts import RecountSubject, StoredRecount, read_recount, write_columns
from scorekeeper.store.desk.saving import saved_record
from scorekeeper.store.schema.club import club_result
from scorekeeper.store.schema.desk import recount
from scorekeeper.store.tournament.events import get_event, list_events, read_event
from scorekeeper.store.tournament.tables import fixture_in_play
from scorekeeper.tournament.event import Event, Fixture
from scorekeeper.tournament.phrases import match_name, result_line
from scorekeeper.tournament.rounds import Match

_EVENTS_SEARCHED = 5
OTHER_PLAYERS = "That result is between other players than this recount's."


class MatchOnOffer(NamedTuple):
    """A match between a recount's players."""

    event_id: str
    event: Event
    fixture: Fixture

    @property
    def title(self) -> str:
        return match_name(self.fixture)

    @property
    def result(self) -> str:
        return result_line(self.event, self.fixture.match, self.fixture.match.result)


def results_between(stored: StoredRecount) -> list[ClubResult]:
    """Return the club's results between a recount's players on its day, whether typed or recorded."""
    with reading() as connection:
        directory = players.read_directory(connection)
        that_day = result_rows.read_results(connection, club_result.c.date == stored.details.date)
    return [each for each in that_day if each.state != "taken-back" and seats_in(each, stored.setup, directory)]


def matches_between(stored: StoredRecount) -> list[MatchOnOffer]:
    """Return the matches between a recount's players in the latest events. None was played with handicaps."""
    if stored.setup.has_handicaps:
        return []
    return [
        MatchOnOffer(each.id, each.event, fixture)
        for each in (get_event(summary.id) for summary in list_events(most=_EVENTS_SEARCHED))
        for fixture in _fixtures_between(each.event, stored.setup)
    ]


def _fixtures_between(event: Event, setup: Setup) -> Iterator[Fixture]:
    names = {name_key(seat.name) for seat in setup.seats}
    is_seated = cache(lambda entrant: name_key(event.name(entrant)) in names)
    for fixture in event.fixtures():
        let_others_run()
        if (
            all(map(is_seated, fixture.match.entrants))
            and fixture.in_play
            and _entrants_of(event, fixture.match, setup)
        ):
            yield fixture


def seats_in(result: ClubResult, setup: Setup, directory: PlayerDirectory) -> list[int] | None:
    """Return the seat of each of a result's players, or None if the seats hold other people."""
    seated = [directory.find(seat.name) for seat in setup.seats]
    people = [directory[each.player] for each in result.scores]
    if len(people) != len(seated) or set(people) != set(seated):
        return None
    return [seated.index(person) for person in people]


def _entrants_of(event: Event, match: Match, setup: Setup) -> tuple[int, ...]:
    """Return the match's entrant for each player of a set-up, or nothing if their names differ."""
    by_name = {name_key(event.name(entrant)): entrant for entrant in match.entrants}
    names = [name_key(seat.name) for seat in setup.seats]
    return tuple(by_name[name] for name in names) if sorted(names) == sorted(by_name) else ()


def attach_to_match(recount_id: str, event_id: str, match_id: int) -> None:
    with writing() as connection:
        stored = read_recount(connection, recount_id)
        if stored.setup.has_handicaps:
            raise RuleError("bad-setup", "This recount has handicaps, and a tournament's game has none.")
        event = read_event(connection, event_id).event
        entrants = _entrants_of(event, fixture_in_play(event, match_id).match, stored.setup)
        if not entrants:
            raise RuleError("bad-setup", OTHER_PLAYERS)
        _attach(connection, stored, RecountSubject(event_id, match_id, entrants))


def attach_to_result(recount_id: str, result_id: str) -> None:
    result = typed_results.get_history(result_id).result
    if result.game_id:
        raise RuleError("recorded", "That result follows a recorded game. Recount it from the game's own page.")
    with writing() as connection:
        stored = read_recount(connection, recount_id)
        if not seats_in(result, stored.setup, players.read_directory(connection)):
            raise RuleError("bad-setup", OTHER_PLAYERS)
        _attach(connection, stored, RecountSubject(result_id=result_id))


def add_as_result(stored: StoredRecount, by: Link) -> None:
    """Enter a saved recount's scores as a new club result, and attach it. Doing so twice enters one result."""
    if stored.subject.is_attached:
        return
    if not stored.is_saved:
        raise RuleError("not-finished", "Save the recount first.")
    game = saved_record(stored).game
    names = tuple(seat.name for seat in game.setup.seats)
    details = tuple(ScoreDetails(handicap) for handicap in game.setup.handicaps)
    slip = ClubSlip(stored.details.date or today(), names, game.scores, details=details)
    if any(sorted(own.score for own in each.scores) == sorted(game.scores) for each in results_between(stored)):
        raise RuleError("same-result", "These players already have a result with these scores on that day.")
    result, _ = typed_results.add_result(slip, f"recount:{stored.id}", by)
    attach_to_result(stored.id, result.id)


def detach(recount_id: str) -> None:
    """Part a recount from its match or its club result, which stays as it is."""
    with writing() as connection:
        if read_recount(connection, recount_id).subject.points_game_id:
            raise RuleError("recorded", "This recount was filled in from a game, and stays with that game.")
        write_columns(connection, recount_id, **to_json(RecountSubject()))


def _attach(connection: Connection, stored: StoredRecount, subject: RecountSubject) -> None:
    if stored.subject == subject:
        return
    if stored.subject.is_attached:
        raise RuleError("has-result", "This recount is attached to another result already.")
    same = {"event_id": subject.event_id, "match_id": subject.match_id, "result_id": subject.result_id}
    if connection.scalar(select(recount.c.id).filter_by(**same)):
        raise RuleError("has-result", "That result has a recount already. Open it from the result's own page.")
    write_columns(connection, stored.id, **to_json(subject))
