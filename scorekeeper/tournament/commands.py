"""Everything that can be done to an event. Divisions, entrants and matches are named by their ids."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from scorekeeper.tournament.event import Basis, HighWord, Person, Schedule
from scorekeeper.tournament.settings import Prize, RoundPlan
from scorekeeper.tournament.values import Count, Id, Label, Missed, Name, Note, Points, RoundNumber, SitOutKind, Table

Unplayed = Literal["forfeit", "bye", "pair-again", "play-on"]


@dataclass(frozen=True, kw_only=True)
class Command:
    """`revision` is the event's, as the sender last saw it. Changing what has changed since then is a conflict."""

    revision: Id | None = None


@dataclass(frozen=True)
class ChangeSettings(Command):
    """Gives new values to some fields of `Settings`."""

    changes: Mapping[str, object]
    confirmed: bool = False


@dataclass(frozen=True)
class AddDivision(Command):
    """A new division. With no `plan` it takes that of the first."""

    name: Name
    plan: tuple[RoundPlan, ...] | None = None
    prizes: tuple[Prize, ...] = ()


@dataclass(frozen=True)
class ChangeDivision(Command):
    """Replaces whichever of the name, the plan and the prizes is given."""

    division: Id
    name: Name | None = None
    plan: tuple[RoundPlan, ...] | None = None
    prizes: tuple[Prize, ...] | None = None
    confirmed: bool = False


@dataclass(frozen=True)
class RemoveDivision(Command):
    """Removes a division that has no entrants."""

    division: Id


@dataclass(frozen=True)
class AddRound(Command):
    """One more round at the end: with no `plan`, like the last."""

    division: Id
    plan: RoundPlan | None = None


@dataclass(frozen=True)
class DropRound(Command):
    """Drops a round that is not published: with no `round`, the last."""

    division: Id
    round: RoundNumber | None = None


@dataclass(frozen=True)
class Entry(Person):
    """A person on an entry list, with the name of a division, which is made if the event lacks it."""

    division: Label = ""


@dataclass(frozen=True)
class AddEntrants(Command):
    """Adds all of an entry list or none. `division` takes those who name none; `present` checks them in."""

    entries: tuple[Entry, ...]
    division: Id | None = None
    present: bool = False


@dataclass(frozen=True)
class EditEntrant(Command):
    """Gives new values to some fields of `Person`, such as a fixed `table`."""

    entrant: Id
    changes: Mapping[str, object]


@dataclass(frozen=True)
class MoveEntrant(Command):
    """Moves someone who has had no match to another division."""

    entrant: Id
    division: Id


@dataclass(frozen=True)
class RemoveEntrant(Command):
    """Removes someone who has had no match."""

    entrant: Id


@dataclass(frozen=True)
class SortRoster(Command):
    """Numbers a division by rating, before round 1."""

    division: Id


@dataclass(frozen=True)
class CheckIn(Command):
    """Ticks who is here, or takes the tick away. With no `entrants`, everyone who has not withdrawn."""

    entrants: tuple[Id, ...] | None = None
    present: bool = True


@dataclass(frozen=True)
class ArriveLate(Command):
    """Adds a latecomer, who joins the next pairing or, with `play_bye`, plays whoever has the current bye."""

    division: Id
    person: Person
    missed: Missed = "forfeit"
    play_bye: bool = False


@dataclass(frozen=True)
class Withdraw(Command):
    """Someone leaves. If they are paired, `unplayed` is one of their `withdrawal_choices`."""

    entrant: Id
    missed: Missed = "forfeit"
    unplayed: Unplayed | None = None


@dataclass(frozen=True)
class Return(Command):
    """Someone who withdrew, or never checked in, is here to play."""

    entrant: Id
    play_bye: bool = False


@dataclass(frozen=True)
class Pair:
    """Two entrants to seat. With no `starter`, firsts and seconds decide."""

    entrants: tuple[Id, Id]
    starter: Id | None = None


@dataclass(frozen=True)
class PaperPair(Pair):
    """Two entrants who were paired on paper. With no `starter` it is not known who went first."""

    table: Table | None = None
    scores: tuple[Points, Points] | None = None


@dataclass(frozen=True)
class RoundCommand(Command):
    """A command about one round of a division."""

    division: Id
    round: RoundNumber


@dataclass(frozen=True)
class StoreDraft(RoundCommand):
    """What `pair` gives. It replaces all of the draft but what the director has fixed. `seed` is for the log."""

    pairs: tuple[Pair, ...]
    byes: tuple[Id, ...] = ()
    basis: Basis | None = None
    schedule: Schedule | None = None
    seed: Id = 0


@dataclass(frozen=True)
class DiscardDraft(RoundCommand):
    """Throws a draft away, with what was fixed in it."""


@dataclass(frozen=True)
class Swap(RoundCommand):
    """Two entrants take each other's places."""

    entrants: tuple[Id, Id]


@dataclass(frozen=True)
class FixPair(RoundCommand):
    """Seats two entrants together, also when the round is paired again. Those they leave play each other."""

    entrants: tuple[Id, Id]


@dataclass(frozen=True)
class Release(RoundCommand):
    """Takes an entrant, and any opponent, out of a draft, to be paired again."""

    entrant: Id


@dataclass(frozen=True)
class GiveBye(RoundCommand):
    """Moves the round's bye to this entrant."""

    entrant: Id


@dataclass(frozen=True)
class SetSitOut(RoundCommand):
    """Gives an entrant a bye, a forfeit or an absence in any round, and leaves the others' byes alone."""

    entrant: Id
    kind: SitOutKind
    spread: Points | None = None


@dataclass(frozen=True)
class Publish(RoundCommand):
    """Makes a complete draft the round."""


@dataclass(frozen=True)
class TakeBack(RoundCommand):
    """Makes the latest round a draft again, if it has not begun."""


@dataclass(frozen=True)
class TypeRound(RoundCommand):
    """A round that was paired on paper, published as it is typed."""

    pairs: tuple[PaperPair, ...]
    byes: tuple[Id, ...] = ()
    forfeits: tuple[Id, ...] = ()
    absences: tuple[Id, ...] = ()
    confirmed: bool = False


@dataclass(frozen=True)
class MatchCommand(Command):
    """A command about one match."""

    match: Id


@dataclass(frozen=True)
class SetStarter(MatchCommand):
    """Who goes first; with nobody, the players draw tiles."""

    starter: Id | None = None


@dataclass(frozen=True)
class MoveMatch(MatchCommand):
    """Moves a match to a free table."""

    table: Table


@dataclass(frozen=True)
class Scores(MatchCommand):
    """What every result holds. `scores` and `bingos` are in the order of the match's entrants.

    A `winner` is needed only where the scores do not show who won, as after a tiebreak or a resignation.
    """

    scores: tuple[Points, Points]
    starter: Id | None = None
    high_words: tuple[HighWord, ...] = ()
    bingos: tuple[Count, Count] | None = None
    winner: Id | None = field(default=None, kw_only=True)


@dataclass(frozen=True)
class EnterResult(Scores):
    """A slip typed by the director. In place of another slip it needs `confirmed` and a `reason`."""

    confirmed: bool = False
    reason: Note = ""


@dataclass(frozen=True)
class SendSlip(Scores):
    """A slip sent from the table. It never replaces another slip: if they differ, the result is disputed."""

    confirmed: bool = False


@dataclass(frozen=True)
class RecordGame(Scores):
    """The result of the game recorded at the table, as it stands now. It counts unless there is a slip."""


@dataclass(frozen=True)
class CorrectResult(Scores):
    """The director's last word on a result, which also ends a dispute."""

    reason: Note = ""
    confirmed: bool = False


@dataclass(frozen=True)
class LinkGame(MatchCommand):
    """A game is under way at the table, or under way again, so it has no result. With no `game`, none is."""

    game: Name | None = None


@dataclass(frozen=True)
class Forfeit(MatchCommand):
    """One or both players forfeit. In place of a result it needs a `reason`."""

    entrants: tuple[Id, ...]
    reason: Note = ""


@dataclass(frozen=True)
class ClearResult(MatchCommand):
    """Takes a slip or a forfeit away, as when it was entered for the wrong table."""

    reason: Note


@dataclass(frozen=True)
class Dispute(MatchCommand):
    """Marks a result as disputed. It counts meanwhile."""

    note: Note


@dataclass(frozen=True)
class Settle(MatchCommand):
    """Ends a dispute and lets the result stand."""

    note: Note = ""


@dataclass(frozen=True)
class AddPlayoff(Command):
    """A match outside the rounds. It takes results like any other, and never enters the standings."""

    entrants: tuple[Id, Id]


@dataclass(frozen=True)
class RemovePlayoff(MatchCommand):
    """Removes a play-off that has not begun."""
