"""An event at one moment, with its divisions and entrants, as frozen values.

Divisions, entrants and matches have ids that are never used twice in an event. A `revision` is the event's
revision when that thing last changed.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property
from typing import Literal, NamedTuple

from scorekeeper.core.errors import ConflictError, MalformedError
from scorekeeper.core.fields import Label, Name
from scorekeeper.core.names import name_key
from scorekeeper.tournament.fields import GameCount, Id, MissedRoundKind, Rating, TableNumber
from scorekeeper.tournament.remembering import remembered
from scorekeeper.tournament.rounds import HighWord, Match, Round, Ruling
from scorekeeper.tournament.settings import Prize, RoundPlan, Settings

EntrantStatus = Literal["entered", "active", "withdrawn"]

BETWEEN_PARTNERS = " & "  # Two who play as one entrant have one name, such as `Ada Moss & Ben Vale`.


@dataclass(frozen=True)
class PlayerDetails:
    """What a roster says about one player."""

    name: Name
    rating: Rating = 0  # 0 is unrated.
    prize_class: Label = ""
    team: Label = ""
    games: GameCount | None = None  # Rated games played before this event.
    table: TableNumber | None = None  # A fixed table, at which the player sits in every round.
    player: Name | None = None  # The store's id for the person.
    _: KW_ONLY
    member_number: Label = ""  # In the federation that rates the event.
    country: Label = ""

    @property
    def names(self) -> tuple[str, ...]:
        """The player's name, or both names of two who play as one entrant."""
        return tuple(self.name.split(BETWEEN_PARTNERS))


@dataclass(frozen=True, kw_only=True)
class Entrant(PlayerDetails):
    """A player in a division, who is `entered` until checked in and `active` from then on."""

    id: Id
    status: EntrantStatus = "entered"
    missed: MissedRoundKind = "forfeit"  # How a round counts that is published without this player.
    extra: tuple[str, ...] = ()  # The fields of an imported file that nothing here reads.
    revision: int = 0


@dataclass(frozen=True)
class Division:
    """Entrants who are paired, ranked and rated together. Its `revision` follows the name, the plan and the prizes."""

    id: int
    name: str
    plan: tuple[RoundPlan, ...] = ()
    prizes: tuple[Prize, ...] = ()
    entrants: tuple[Entrant, ...] = ()
    rounds: tuple[Round, ...] = ()  # Only the last can be a draft.
    playoffs: tuple[Match, ...] = ()
    high_word: HighWord | None = None  # One that an imported file gave without its game.
    revision: int = 0
    rulings: tuple[Ruling, ...] = ()  # In the order in which they were made.

    @property
    def draft(self) -> Round | None:
        return self.rounds[-1] if self.rounds and not self.rounds[-1].published else None

    @property
    def published(self) -> tuple[Round, ...]:
        return self.rounds[:-1] if self.draft else self.rounds

    @property
    def next_round(self) -> int:
        """The number of the draft, or of the round that is to be paired next."""
        return len(self.published) + 1

    @property
    def last_round_to_pair(self) -> int:
        """The number of the next round, or of the last if the plan has no more."""
        return min(self.next_round, len(self.plan))

    @property
    def active(self) -> tuple[Entrant, ...]:
        return tuple(entrant for entrant in self.entrants if entrant.status == "active")

    @property
    def expected(self) -> tuple[Entrant, ...]:
        """Those to plan for: the active entrants or, until anyone is checked in, all who are entered."""
        return self.active or tuple(entrant for entrant in self.entrants if entrant.status == "entered")

    @property
    def open_playoffs(self) -> tuple[Match, ...]:
        return tuple(match for match in self.playoffs if not match.result)

    @property
    def finished(self) -> bool:
        return 0 < len(self.plan) <= len(self.published) and not any(each.missing for each in self.rounds)

    @cached_property
    def numbers(self) -> Mapping[int, int]:
        """Each entrant's number on paper and in files, from 1."""
        return {entrant.id: number for number, entrant in enumerate(self.entrants, 1)}

    def unplaced(self, round_: Round) -> tuple[Entrant, ...]:
        """Return the active entrants who have neither a match nor a sit-out in a round."""
        return tuple(entrant for entrant in self.active if entrant.id not in round_.places)

    def can_pair_again(self, number: int) -> bool:
        """Return whether a round is still to be paired, or is the latest and has not begun."""
        return number > len(self.rounds) or (number == len(self.rounds) and not self.rounds[-1].begun)


class Fixture(NamedTuple):
    """A match and where it belongs. A play-off has no round."""

    division: Division
    round: Round | None
    match: Match

    @property
    def round_number(self) -> int | None:
        return self.round.number if self.round else None

    @property
    def in_play(self) -> bool:
        """Whether the match can take a result: it is a play-off, or its round is published."""
        return self.round is None or self.round.published


@dataclass(frozen=True)
class Event:
    """A tournament at one moment."""

    settings: Settings
    divisions: tuple[Division, ...] = ()
    revision: int = 0  # It grows by one with each command.
    settings_revision: int = 0
    next_id: int = 1

    @property
    def entrants(self) -> tuple[Entrant, ...]:
        return tuple(entrant for division in self.divisions for entrant in division.entrants)

    @property
    def rounds_published(self) -> int:
        """The number of published rounds in the division that is furthest on."""
        return max((len(division.published) for division in self.divisions), default=0)

    def division(self, id_: int) -> Division:
        for division in self.divisions:
            if division.id == id_:
                return division
        raise self._unknown_id("division", id_)

    def division_of(self, entrant: int) -> Division:
        for division in self.divisions:
            if entrant in division.numbers:
                return division
        raise self._unknown_id("entrant", entrant)

    def entrant(self, id_: int) -> Entrant:
        division = self.division_of(id_)
        return division.entrants[division.numbers[id_] - 1]

    def name(self, entrant: int) -> str:
        return self.entrant(entrant).name

    def are_team_mates(self, one: int, other: int) -> bool:
        team = self.entrant(one).team
        return bool(team) and name_key(team) == name_key(self.entrant(other).team)

    def fixtures(self, is_wanted: Callable[[Match], object] | None = None) -> Iterator[Fixture]:
        """Yield every match, or every wanted one, those of drafts and play-offs included."""
        for division in self.divisions:
            for round_ in division.rounds:
                yield from (Fixture(division, round_, match) for match in filter(is_wanted, round_.matches))
            yield from (Fixture(division, None, match) for match in filter(is_wanted, division.playoffs))

    def find_fixture(self, match: int) -> Fixture | None:
        return next(self.fixtures(lambda each: each.id == match), None)

    def fixture(self, match: int) -> Fixture:
        if fixture := self.find_fixture(match):
            return fixture
        raise self._unknown_id("match", match)

    def has_had_match(self, entrant: int) -> bool:
        """Return whether an entrant is paired in a published round or a play-off, or has a place in a knockout."""
        stages = (round_.stage for round_ in self.division_of(entrant).published if round_.stage)
        if any(entrant in stage.seeds for stage in stages):
            return True
        return any(each.in_play for each in self.fixtures(lambda match: entrant in match.entrants))

    def _unknown_id(self, what: str, id_: int) -> Exception:
        """Return the refusal of an id: a conflict if the event once gave it out, and otherwise malformed input."""
        if 0 < id_ < self.next_id:
            return changed_meanwhile(f"the event, which no longer has that {what}")
        return MalformedError(f"The event has no {what} with the id {id_}.", field=what)


def changed_meanwhile(what: str) -> ConflictError:
    return ConflictError("conflict", f"Someone else has just changed {what}. Look at it again, then try once more.")


def entrant_called(division: Division, typed: str) -> Entrant:
    """Return the one entrant with this name, or with this number on the roster."""
    found = _by_name_or_number(division).get(name_key(typed), [])
    if len(found) != 1:
        who = "More than one player" if found else "Nobody"
        raise MalformedError(f"{who} in division {division.name} is called {typed[:100]!r}. Type their number.")
    return found[0]


@remembered
def _by_name_or_number(division: Division) -> Mapping[str, list[Entrant]]:
    found = defaultdict(list)
    for number, entrant in enumerate(division.entrants, 1):
        for key in {name_key(entrant.name), str(number)}:
            found[key].append(entrant)
    return found


@remembered
def for_viewers(event: Event) -> Event:
    """Return the event as all but its director see it.

    It has no drafts, no words of disputes, no details beyond the roster, and of the rulings only the penalties.
    """
    divisions = []
    for division in event.divisions:
        entrants = tuple(replace(each, player=None, extra=()) for each in division.entrants)
        rounds = tuple(map(_round_for_viewers, division.published))
        playoffs = _disputes_hidden(division.playoffs)
        penalties = tuple(each for each in division.rulings if each.kind == "penalty" and each.round <= len(rounds))
        divisions.append(replace(division, entrants=entrants, rounds=rounds, playoffs=playoffs, rulings=penalties))
    return replace(event, divisions=tuple(divisions))


def _round_for_viewers(round_: Round) -> Round:
    """A round without a dispute stays the same object, and so keeps what has been worked out from it."""
    is_disputed = any(match.dispute for match in round_.matches)
    return replace(round_, matches=_disputes_hidden(round_.matches)) if is_disputed else round_


def _disputes_hidden(matches: tuple[Match, ...]) -> tuple[Match, ...]:
    hidden = "The director is looking into it."
    return tuple(replace(each, dispute=hidden) if each.dispute else each for each in matches)
