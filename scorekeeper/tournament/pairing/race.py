"""The race for the top places: who can still catch whom, and who is sure of a place. Gibson's rule and Chew read it."""

from bisect import bisect_left
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

Tally = tuple[float, int]  # Wins, and then spread.


@dataclass(frozen=True)
class Race:
    """The standings, in which a lead is safe if it is more wins than `rounds_left`, or as many and `safe_spread`."""

    tallies: Mapping[int, Tally]  # Of every entrant, best first.
    rounds_left: int
    safe_spread: int
    places: int = 1  # How many places qualify equally. Someone who is sure of one of them has clinched.
    bands: tuple[int, ...] = (1,)  # The last place of each band of equal prizes, best first.

    @cached_property
    def position(self) -> Mapping[int, int]:
        """Each entrant's line in the standings, from 1."""
        return {entrant: position for position, entrant in enumerate(self.tallies, 1)}

    @cached_property
    def clinched(self) -> tuple[int, ...]:
        """Those who are sure of one of the first `places`. Nobody is, if there are no more entrants than places."""
        if len(self.tallies) <= self.places:
            return ()
        leaders = list(self.tallies)[: self.places]
        return tuple(leader for leader in leaders if len(self.chasers(leader)) < self.places)

    def can_catch(self, chaser: int, leader: int) -> bool:
        return self.tallies[leader] < self._out_of_reach(chaser)

    def chasers(self, leader: int) -> list[int]:
        """Return all who could still finish ahead of an entrant, best first."""
        return [each for each in self.tallies if each != leader and self.can_catch(each, leader)]

    def best_place(self, entrant: int) -> int:
        """Return the best that an entrant can still finish: just behind all whom they cannot catch."""
        within_reach = bisect_left(self._worst_first, self._out_of_reach(entrant))
        return 1 + len(self.tallies) - within_reach

    def among(self, entrants: Collection[int]) -> "Race":
        """Return the race between these entrants alone, as for a class prize."""
        return replace(self, tallies={each: tally for each, tally in self.tallies.items() if each in entrants})

    def _out_of_reach(self, entrant: int) -> Tally:
        wins, spread = self.tallies[entrant]
        return wins + self.rounds_left, spread + self.safe_spread

    @cached_property
    def _worst_first(self) -> list[Tally]:
        return sorted(self.tallies.values())
