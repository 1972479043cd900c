"""From an event to its race for the top places, which the Gibson rule and Chew pairing go by."""

from collections import Counter

from scorekeeper.tournament.event import Division, Event
from scorekeeper.tournament.pairing.race import Race
from scorekeeper.tournament.pairing.systems import CHEW, KNOCKOUT, PairingSystem
from scorekeeper.tournament.plans.shape import knockout_size
from scorekeeper.tournament.reports.prizes import is_eligible
from scorekeeper.tournament.reports.standings import Standing
from scorekeeper.tournament.settings import Gibson


def goes_by_gibson(event: Event, system: PairingSystem) -> bool:
    """Return whether a system sets aside those who have clinched. Chew does, even if the event's rule is off."""
    return system is CHEW or (system.follows_gibson and event.settings.gibson is not None)


def knockout_begins(division: Division) -> int | None:
    """Return the number of the first round that is planned as a knockout."""
    return next((number for number, plan in enumerate(division.plan, 1) if plan.system == KNOCKOUT.name), None)


def race_after(event: Event, division: Division, standings: list[Standing], after: int) -> Race | None:
    """Return the race by the standings after a round, or None if it is over. Before a knockout it is to qualify."""
    gibson = event.settings.gibson or Gibson()
    knockout = knockout_begins(division)
    # An earlier game without a result is still to be won or lost.
    unfinished = [match for round_ in division.published[:after] for match in round_.missing]
    open_games = Counter(entrant for match in unfinished for entrant in match.entrants)
    last = knockout - 1 if knockout else len(division.plan)
    rounds_left = last - after + max(open_games.values(), default=0)
    if rounds_left < 1 or after > last or any(row.finish for row in standings):
        return None
    places = knockout_size(division.plan, knockout, len(standings)) if knockout else gibson.places
    tallies = {row.entrant.id: (row.wins, row.spread) for row in standings}
    return Race(tallies, rounds_left, gibson.threshold(rounds_left), places, _bands(division, places))


def out_of_prizes(race: Race, division: Division) -> set[int]:
    """Return the entrants who can reach no band of the race, nor a place with a prize in their class."""
    out = {each for each in race.tallies if race.best_place(each) > race.bands[-1]}
    for prize in division.prizes:
        if prize.kind in ("place", "class"):
            rivals = race.among({entrant.id for entrant in division.entrants if is_eligible(prize, entrant)})
            out -= {each for each in rivals.tallies if rivals.best_place(each) <= prize.place}
    return out


def _bands(division: Division, places: int) -> tuple[int, ...]:
    """Return the last place of each band. The first has the `places` that qualify, and equal prizes share one.

    Without prizes by place, each place in the top quarter is a band, and always the first that does not qualify.
    """
    overall = [each for each in division.prizes if each.kind == "place" and not each.prize_class and each.below is None]
    value = {prize.place: prize.value for prize in overall}
    if value:
        ends = [place for place in sorted(value) if not value[place] or value[place] != value.get(place + 1)]
    else:
        ends = list(range(1, max(len(division.entrants) // 4, places + 1) + 1))
    return (places, *(place for place in ends if place > places))
