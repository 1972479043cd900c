"""Commands about a match's starter and table, and about play-offs."""

from dataclasses import dataclass

from scorekeeper.core.errors import MalformedError, RuleError
from scorekeeper.tournament.commands.base import Command, MatchCommand
from scorekeeper.tournament.commands.editing import check_seen, new_id, with_division, with_match
from scorekeeper.tournament.commands.results import _seen
from scorekeeper.tournament.commands.seating import check_players, check_starter
from scorekeeper.tournament.event import Event
from scorekeeper.tournament.fields import Id, TableNumber
from scorekeeper.tournament.history import History
from scorekeeper.tournament.rounds import Match
from scorekeeper.tournament.tables import tables_elsewhere


@dataclass(frozen=True)
class SetStarter(MatchCommand):
    """Who goes first; with nobody, the players draw tiles."""

    starter: Id | None = None


@dataclass(frozen=True)
class MoveMatch(MatchCommand):
    """Moves a match to a free table."""

    table: TableNumber


@dataclass(frozen=True)
class AddPlayoff(Command):
    """A match outside the rounds. It takes results like any other, and never enters the standings."""

    entrants: tuple[Id, Id]


@dataclass(frozen=True)
class RemovePlayoff(MatchCommand):
    """Removes a play-off that has not begun."""


def set_starter(event: Event, command: SetStarter) -> Event:
    fixture = _seen(event, command)
    check_starter(fixture.match.entrants, command.starter)
    return with_match(event, fixture, starter=command.starter)


def move_match(event: Event, command: MoveMatch) -> Event:
    fixture = _seen(event, command)
    division, round_, match = fixture
    if round_:
        beside = {each.table for each in round_.matches if each.id != match.id}
        if command.table in beside | tables_elsewhere(event, division, round_.number):
            raise RuleError("table-taken", f"Table {command.table} is in use. Choose a free one.", field="table")
    return with_match(event, fixture, table=command.table)


def add_playoff(event: Event, command: AddPlayoff) -> Event:
    division = event.division_of(command.entrants[0])
    check_players(event, division, command.entrants, active=False)
    check_seen(command, max((each.revision for each in division.playoffs), default=0), "the play-offs")
    event, id_ = new_id(event)
    starter = History(division.published).starter(*command.entrants)
    playoff = Match(id_, command.entrants, starter=starter, revision=event.revision)
    return with_division(event, division, playoffs=(*division.playoffs, playoff))


def remove_playoff(event: Event, command: RemovePlayoff) -> Event:
    division, round_, match = _seen(event, command)
    if round_:
        raise MalformedError("That match is not a play-off.", field="match")
    if match.begun:
        raise RuleError("match-begun", "The play-off has a result or a recorded game. Clear that first.")
    return with_division(event, division, playoffs=tuple(each for each in division.playoffs if each is not match))
