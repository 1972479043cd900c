"""Commands about who is here."""

from dataclasses import dataclass
from typing import Literal

from scorekeeper.tournament.commands.base import Command
from scorekeeper.tournament.event import Event, PlayerDetails
from scorekeeper.tournament.fields import Id, MissedRoundKind
from scorekeeper.tournament.rounds import Match, Round

WithdrawalChoice = Literal["forfeit", "bye", "pair-again", "play-on"]


@dataclass(frozen=True)
class CheckIn(Command):
    """Ticks who is here, or takes the tick away. With no `entrants`, everyone who has not withdrawn."""

    entrants: tuple[Id, ...] | None = None
    present: bool = True


@dataclass(frozen=True)
class ArriveLate(Command):
    """Adds a latecomer, who joins the next pairing or, with `play_bye`, plays whoever has the current bye."""

    division: Id
    person: PlayerDetails
    missed: MissedRoundKind = "forfeit"
    play_bye: bool = False


@dataclass(frozen=True)
class Withdraw(Command):
    """Someone leaves. If they are paired, `unplayed` is one of their `withdrawal_choices`."""

    entrant: Id
    missed: MissedRoundKind = "forfeit"
    unplayed: WithdrawalChoice | None = None


@dataclass(frozen=True)
class Return(Command):
    """Someone who withdrew, or never checked in, is here to play."""

    entrant: Id
    play_bye: bool = False


def current_bye(event: Event, division: int) -> tuple[Round, int] | None:
    """The round still to be finished in which an active player has a bye, and that player."""
    rounds = [each for each in event.division(division).rounds if each.missing or not each.published]
    byes = ((each, bye.entrant) for each in rounds for bye in each.byes)
    return next((bye for bye in byes if event.entrant(bye[1]).status == "active"), None)


def _unfinished(event: Event, entrant: int) -> list[tuple[Round, Match]]:
    rounds = event.division_of(entrant).rounds
    return [(each, match) for each in rounds for match in each.missing if entrant in match.entrants]


def withdrawal_choices(event: Event, entrant: int) -> dict[WithdrawalChoice, str]:
    """What can become of the first unfinished match of someone who leaves, each in words. Empty if they have none."""
    division, unfinished = event.division_of(entrant), _unfinished(event, entrant)
    if not unfinished:
        return {}
    round_, match = unfinished[0]
    name, opponent, settings = event.name(entrant), event.name(match.opponent(entrant)), event.settings
    choices: dict[WithdrawalChoice, str] = {}
    if round_.published:
        spreads = f"{settings.forfeit_spread:+} and {opponent} {settings.bye_spread:+}"
        choices["forfeit"] = f"{name} forfeits round {round_.number}: {name} {spreads}"
    if not match.begun:
        choices["bye"] = f"{opponent} has a bye in round {round_.number}"
    if not round_.begun and round_.number == len(division.rounds):
        choices["pair-again"] = f"Round {round_.number} is paired again"
    if round_.published:
        choices["play-on"] = f"{name} finishes the game against {opponent} first, or its slip is still to come"
    return choices
