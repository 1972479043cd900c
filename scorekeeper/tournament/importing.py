"""Taking over a division that another program has begun."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from scorekeeper.tournament.commands import base, dispatch, setup
from scorekeeper.tournament.event import Entrant, Event
from scorekeeper.tournament.rounds import HighWord, Match, Round
from scorekeeper.tournament.settings import RoundPlan
from scorekeeper.tournament.tables import tables_elsewhere


@dataclass(frozen=True)
class ImportedEvent:
    event: Event
    warnings: tuple[str, ...]  # What its director should check.


def with_imported_division(
    event: Event, name: str, entrants: Sequence[Entrant], rounds: Sequence[Round], high_word: HighWord | None = None
) -> Event:
    """Return the event with one more division, from a file. Its matches come with the id 0, and keep free tables."""
    event = dispatch.apply_command(event, setup.AddDivision(name, (RoundPlan(),) * len(rounds)))
    division = event.divisions[-1]
    shift = event.next_id - 1  # The entrants' ids are their numbers in the file, and must pass those already used.
    event = replace(event, next_id=event.next_id + max((entrant.id for entrant in entrants), default=0))
    shifted = tuple(replace(entrant, id=entrant.id + shift) for entrant in entrants)
    high_word = high_word and replace(high_word, entrant=high_word.entrant + shift)
    event = base.with_division(event, division, entrants=shifted, high_word=high_word)
    for round_ in rounds:
        taken = tables_elsewhere(event, division, round_.number)
        matches = []
        for match in round_.matches:
            table = 0 if match.table in taken else match.table
            matches.append(_shifted_match(match, shift, table))
            taken.add(table)
        sit_outs = tuple(replace(each, entrant=each.entrant + shift) for each in round_.sit_outs)
        event = base.with_round(event, division, replace(round_, matches=tuple(matches), sit_outs=sit_outs))
    return event


def _shifted_match(match: Match, shift: int, table: int) -> Match:
    first, second = match.entrants
    slip = replace(match.slip, winner=match.slip.winner + shift) if match.slip and match.slip.winner else match.slip
    starter = match.starter + shift if match.starter else None
    return replace(match, entrants=(first + shift, second + shift), starter=starter, table=table, slip=slip)
