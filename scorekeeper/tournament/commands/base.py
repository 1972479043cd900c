"""What all commands have in common. Divisions, entrants and matches are named by their ids."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeVar

from scorekeeper.core.codec import from_json, to_json
from scorekeeper.tournament.errors import changed_meanwhile
from scorekeeper.tournament.event import Event, Fixture
from scorekeeper.tournament.fields import Id, RoundNumber
from scorekeeper.tournament.phrases import match_name

T = TypeVar("T")


@dataclass(frozen=True, kw_only=True)
class Command(ABC):
    """One change to an event. `revision` is the event's, as the sender last saw it."""

    revision: Id | None = None

    @abstractmethod
    def handle(self, event: Event) -> Event:
        """Return the changed event. `apply_command` has checked the fields, and given `event` its new revision."""

    def check_seen(self, changed_at: int, what: str) -> None:
        """Refuse the command if its sender has not seen the revision at which `what` last changed."""
        if self.revision is not None and changed_at > self.revision:
            raise changed_meanwhile(what)


@dataclass(frozen=True)
class RoundCommand(Command):
    """A command about one round of a division."""

    division: Id
    round: RoundNumber


@dataclass(frozen=True)
class MatchCommand(Command):
    """A command about one match."""

    match: Id

    def seen_fixture(self, event: Event) -> Fixture:
        """Return the command's match, which must not have changed since the sender saw it."""
        fixture = event.fixture(self.match)
        self.check_seen(fixture.match.revision, match_name(fixture))
        return fixture


def patched(value: T, changes: Mapping[str, object]) -> T:
    """Return a dataclass with some of its fields read afresh from JSON."""
    return from_json(type(value), to_json(value) | dict(changes), "changes")
