"""Taking over a division that another program has begun."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from scorekeeper.core.pausing import Pause, no_pause
from scorekeeper.tournament.commands import base, dispatch, setup
from scorekeeper.tournament.event import Entrant, Event
from scorekeeper.tournament.rounds import HighWord, Match, Round, Ruling, SitOut
from scorekeeper.tournament.settings import RoundPlan
from scorekeeper.tournament.tables import tables_elsewhere

UNNAMED = "Imported event"  # The name of an event whose files give none.


@dataclass(frozen=True)
class ImportedEvent:
    event: Event
    warnings: tuple[str, ...]  # What its director should check.
    from_tou: bool = False


def awaits_takeover(event: Event) -> bool:
    """Return whether an event came from files, and its director has yet to supply what they do not say."""
    return not event.settings.words_chosen and (event.rounds_published > 0 or event.settings.name == UNNAMED)


class UnexplainedRounds(NamedTuple):
    """An entrant's rounds without a game, of which a file did not say what they were worth."""

    entrant: Entrant
    written: str  # The result that a TOU file had for them, or "" if it had nothing.
    kind: str  # How they count now.
    rounds: list[int]

    @property
    def likely_kind(self) -> str:
        """A bye if the file wrote a win, which is a result of 2000 or more, and otherwise how they count now."""
        return "bye" if self.written.isdecimal() and int(self.written) >= 2000 else self.kind


def unexplained_rounds(event: Event) -> list[UnexplainedRounds]:
    found = defaultdict(list)
    for division in event.divisions:
        for entrant in division.entrants:
            for round_ in division.published:
                place = round_.places.get(entrant.id, SitOut(entrant.id, "absence", written=""))
                if isinstance(place, SitOut) and place.written is not None:
                    found[entrant.id, place.written, place.kind].append(round_.number)
    return [
        UnexplainedRounds(event.entrant(id_), written, kind, rounds) for (id_, written, kind), rounds in found.items()
    ]


def possible_leavers(event: Event) -> list[Entrant]:
    """Return the active entrants whose last round is unexplained. A TOU file does not say who has withdrawn."""
    return [
        each.entrant
        for each in unexplained_rounds(event)
        if each.entrant.status == "active" and len(event.division_of(each.entrant.id).published) in each.rounds
    ]


def with_imported_division(
    event: Event,
    name: str,
    entrants: Sequence[Entrant],
    rounds: Sequence[Round],
    high_word: HighWord | None = None,
    rulings: Sequence[Ruling] = (),
    *,
    pause: Pause = no_pause,
) -> Event:
    """Return the event with one more division, from a file. Its matches keep free tables, and get their ids here."""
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
            pause()
            table = 0 if match.table in taken else match.table
            matches.append(_shifted_match(match, shift, table))
            taken.add(table)
        sit_outs = tuple(replace(each, entrant=each.entrant + shift) for each in round_.sit_outs)
        event = base.with_round(event, division, replace(round_, matches=tuple(matches), sit_outs=sit_outs))
    numbered = tuple(
        replace(ruling, id=id_, entrants=tuple(entrant + shift for entrant in ruling.entrants))
        for id_, ruling in enumerate(rulings, event.next_id)
    )
    return base.with_division(replace(event, next_id=event.next_id + len(numbered)), division, rulings=numbered)


def _shifted_match(match: Match, shift: int, table: int) -> Match:
    first, second = match.entrants
    slip = replace(match.slip, winner=match.slip.winner + shift) if match.slip and match.slip.winner else match.slip
    starter = match.starter + shift if match.starter else None
    return replace(match, entrants=(first + shift, second + shift), starter=starter, table=table, slip=slip)
