"""The command that says what many rounds without a game were, as a TOU file does not."""

from dataclasses import dataclass, replace
from typing import Literal

from scorekeeper.core.errors import MalformedError, RuleError
from scorekeeper.tournament.commands import base
from scorekeeper.tournament.event import Event
from scorekeeper.tournament.fields import Id, ListOf, RoundNumber
from scorekeeper.tournament.rounds import Match, SitOut

CountedAs = Literal["bye", "forfeit", "absence"]


@dataclass(frozen=True)
class MissedRounds:
    """Some published rounds in which one entrant had no game, and how they count."""

    entrant: Id
    rounds: ListOf[RoundNumber]
    kind: CountedAs


class CountMissedRounds(base.Command):
    """Makes rounds without a game byes, forfeits or absences, at the event's spread for each. No match is touched."""

    missed: ListOf[MissedRounds]

    def handle(self, event: Event) -> Event:
        kinds: dict[tuple[int, int], dict[int, CountedAs]] = {}
        for each in self.missed:
            division = event.division_of(each.entrant)
            for number in each.rounds:
                kinds.setdefault((division.id, number), {})[each.entrant] = each.kind
        if not kinds:
            raise MalformedError("'missed' must list at least one round.", field="missed")
        for (division_id, number), of_entrants in kinds.items():
            event = self._with_kinds(event, division_id, number, of_entrants)
        return event

    def _with_kinds(self, event: Event, division_id: int, number: int, kinds: dict[int, CountedAs]) -> Event:
        division = event.division(division_id)
        if number > len(division.published):
            raise RuleError("no-such-round", f"Round {number} is not published.", field="missed")
        round_ = division.published[number - 1]
        self.check_seen(round_.revision, f"the pairings of round {number}")
        sit_outs = {each.entrant: each for each in round_.sit_outs}
        for entrant, kind in kinds.items():
            if isinstance(round_.places.get(entrant), Match):
                raise RuleError("has-played", f"{event.name(entrant)} has a game in round {number}.", field="missed")
            sit_outs[entrant] = replace(
                sit_outs.get(entrant, SitOut(entrant, kind, written="")), kind=kind, spread=None
            )
        return base.with_round(event, division, replace(round_, sit_outs=tuple(sit_outs.values())))
