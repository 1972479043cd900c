"""Everything that can be done to an event. Divisions, entrants and matches are named by their ids."""

from dataclasses import dataclass

from scorekeeper.tournament.fields import Id, RoundNumber


@dataclass(frozen=True, kw_only=True)
class Command:
    """`revision` is the event's, as the sender last saw it. Changing what has changed since then is a conflict."""

    revision: Id | None = None


@dataclass(frozen=True)
class RoundCommand(Command):
    """A command about one round of a division."""

    division: Id
    round: RoundNumber


@dataclass(frozen=True)
class MatchCommand(Command):
    """A command about one match."""

    match: Id
