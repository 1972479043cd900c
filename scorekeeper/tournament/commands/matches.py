"""Commands about who starts a match and where it is played, and about play-offs."""

from dataclasses import replace
from random import Random

from scorekeeper.core.errors import MalformedError, RuleError
from scorekeeper.tournament import fields, rounds
from scorekeeper.tournament.commands import base
from scorekeeper.tournament.event import Event
from scorekeeper.tournament.tables import tables_elsewhere


class SetStarter(base.MatchCommand):
    """Says who goes first. With no `starter`, the players draw tiles."""

    starter: fields.Id | None = None

    def handle(self, event: Event) -> Event:
        fixture = self.seen_fixture(event)
        base.check_starter(fixture.match.entrants, self.starter)
        return base.with_match(event, fixture, starter=self.starter)


class MoveMatch(base.MatchCommand):
    """Moves a match to a free table."""

    table: fields.TableNumber

    def handle(self, event: Event) -> Event:
        fixture = self.seen_fixture(event)
        if fixture.round:
            taken = {each.table for each in fixture.round.matches if each.id != self.match}
            if self.table in taken | tables_elsewhere(event, fixture.division, fixture.round.number):
                raise RuleError("table-taken", f"Table {self.table} is in use. Choose a free one.", field="table")
        return base.with_match(event, fixture, table=self.table)


class AddPlayoff(base.Command):
    """Adds a match outside the rounds. It takes results like any other, and never enters the standings."""

    entrants: tuple[fields.Id, fields.Id]

    def handle(self, event: Event) -> Event:
        division = event.division_of(self.entrants[0])
        base.check_players(event, division, self.entrants, active=False)
        self.check_seen(max((each.revision for each in division.playoffs), default=0), "the play-offs")
        lot = Random(event.next_id) if event.settings.draw_starts else None
        starter = rounds.History(division.published).starter(*self.entrants, lot)
        playoff = rounds.Match(event.next_id, self.entrants, starter=starter, revision=event.revision)
        event = replace(event, next_id=event.next_id + 1)
        return base.with_division(event, division, playoffs=(*division.playoffs, playoff))


class RemovePlayoff(base.MatchCommand):
    """Removes a play-off that has not begun."""

    def handle(self, event: Event) -> Event:
        division, round_, match = self.seen_fixture(event)
        if round_:
            raise MalformedError("That match is not a play-off.", field="match")
        if match.begun:
            raise RuleError("match-begun", "The play-off has a result or a recorded game. Clear that first.")
        playoffs = tuple(each for each in division.playoffs if each is not match)
        return base.with_division(event, division, playoffs=playoffs)
