"""Commands about who is here: check-in, late arrivals, withdrawals and returns."""

from typing import Literal, NamedTuple

from scorekeeper.core.errors import RuleError
from scorekeeper.core.fields import Flag
from scorekeeper.tournament.commands import base, roster
from scorekeeper.tournament.event import Event, Fixture, PlayerDetails
from scorekeeper.tournament.fields import Id, ListOf, MissedRoundKind
from scorekeeper.tournament.phrases import match_name
from scorekeeper.tournament.rounds import Match, MatchResult, Round, SitOut

WithdrawalChoice = Literal["forfeit", "bye", "pair-again", "play-on"]


class CheckIn(base.Command):
    """Ticks who is here, or takes the tick away. With no `entrants`, it means everyone who has not withdrawn."""

    entrants: ListOf[Id] | None = None
    present: Flag = True

    def handle(self, event: Event) -> Event:
        status = "active" if self.present else "entered"
        everyone = [each for each in event.entrants if each.status != "withdrawn"]
        named = everyone if self.entrants is None else map(event.entrant, self.entrants)
        changed = [entrant for entrant in named if entrant.status != status]
        for entrant in changed:
            self.check_seen(entrant.revision, f"the entry of {entrant.name}")
            if entrant.status == "withdrawn":
                raise RuleError("not-active", f"{entrant.name} has withdrawn. Record their return instead.")
            if not self.present:
                if event.division_of(entrant.id).published:
                    raise RuleError("round-published", f"Play has begun. Withdraw {entrant.name} instead.")
                event = roster.out_of_draft(event, entrant.id)
        return base.with_entrants(event, {entrant.id for entrant in changed}, status=status)


class ArriveLate(base.Command):
    """Adds a latecomer, who joins the next pairing or, with `play_bye`, plays whoever has the current bye."""

    division: Id
    person: PlayerDetails
    missed: MissedRoundKind = "forfeit"
    play_bye: Flag = False

    def handle(self, event: Event) -> Event:
        entrant = event.next_id
        event = roster.with_new_entrants(event, event.division(self.division), [self.person], "active", self.missed)
        return _seated_with_the_bye(event, entrant) if self.play_bye else event


class Return(roster.EntrantCommand):
    """Someone who withdrew, or never checked in, is here to play."""

    play_bye: Flag = False

    def handle(self, event: Event) -> Event:
        entrant = self.seen_entrant(event)
        if entrant.status == "active":
            raise RuleError("no-change", f"{entrant.name} is already playing.")
        event = base.with_entrants(event, [entrant.id], status="active")
        return _seated_with_the_bye(event, entrant.id) if self.play_bye else event


class Withdraw(roster.EntrantCommand):
    """Someone leaves. If they are paired, `unplayed` is one of the `withdrawal_choices` for their first open match."""

    missed: MissedRoundKind = "forfeit"
    unplayed: WithdrawalChoice | None = None

    def handle(self, event: Event) -> Event:
        entrant = self.seen_entrant(event)
        if entrant.status == "withdrawn":
            raise RuleError("no-change", f"{entrant.name} has already withdrawn.")
        unfinished = _unfinished_matches(event, entrant.id)
        choices = withdrawal_choices(event, entrant.id)
        if choices and self.unplayed not in choices:
            where = match_name(Fixture(event.division_of(entrant.id), *unfinished[0]))
            message = f"{entrant.name} is paired at {where}. Choose what happens. {'. '.join(choices.values())}."
            raise RuleError("choice-needed", message, field="unplayed")
        event = base.with_entrants(event, [entrant.id], status="withdrawn", missed=self.missed)
        for index, (round_, match) in enumerate(unfinished):
            self.check_seen(round_.revision, f"the pairings of round {round_.number}")
            if index == 0:
                event = self._leave_match(event, round_, match, self.unplayed)
            elif round_.published and not match.begun:  # Opponents in later rounds get byes.
                event = self._leave_match(event, round_, match, "bye")
        return roster.out_of_draft(self._give_up_byes(event), entrant.id)

    def _leave_match(self, event: Event, round_: Round, match: Match, choice: WithdrawalChoice | None) -> Event:
        division = event.division_of(self.entrant)
        if choice == "forfeit":
            return base.with_match(event, event.fixture(match.id), slip=MatchResult("typed", forfeited=(self.entrant,)))
        if choice == "pair-again":
            return base.with_round(event, division, base.without_players(event, round_, self.entrant).fixed_part())
        if choice == "bye":
            opponent = event.entrant(match.opponent(self.entrant))
            sit_outs = [SitOut(opponent.id, "bye" if opponent.status == "active" else opponent.missed)]
            if round_.published:
                sit_outs.append(SitOut(self.entrant, self.missed))
            round_ = base.without_players(event, round_, self.entrant)
            return base.with_round(event, division, round_.with_sit_outs(*sit_outs))
        return event

    def _give_up_byes(self, event: Event) -> Event:
        """Someone who leaves does not keep the bye of a round that has not begun."""
        division = event.division_of(self.entrant)
        for round_ in division.published:
            if round_.missing and not round_.begun and any(bye.entrant == self.entrant for bye in round_.byes):
                round_ = base.without_players(event, round_, self.entrant)
                event = base.with_round(event, division, round_.with_sit_outs(SitOut(self.entrant, self.missed)))
        return event


def withdrawal_choices(event: Event, entrant: int) -> dict[WithdrawalChoice, str]:
    """Return what can become of a leaver's first unfinished match, if any, in the words of `choice-needed`."""
    unfinished = _unfinished_matches(event, entrant)
    if not unfinished:
        return {}
    round_, match = unfinished[0]
    name = event.name(entrant)
    opponent = event.name(match.opponent(entrant))
    choices: dict[WithdrawalChoice, str] = {}
    if round_.published:
        spreads = f"{name} {event.settings.forfeit_spread:+} and {opponent} {event.settings.bye_spread:+}"
        choices["forfeit"] = f"{name} forfeits round {round_.number}: {spreads}"
    if not match.begun:
        choices["bye"] = f"{opponent} has a bye in round {round_.number}"
    if event.division_of(entrant).can_pair_again(round_.number):
        choices["pair-again"] = f"Round {round_.number} is paired again"
    if round_.published:
        choices["play-on"] = f"{name} finishes the game against {opponent} first, or its slip is still to come"
    return choices


def _unfinished_matches(event: Event, entrant: int) -> list[tuple[Round, Match]]:
    rounds = event.division_of(entrant).rounds
    return [(round_, match) for round_ in rounds for match in round_.missing if entrant in match.entrants]


class CurrentBye(NamedTuple):
    """An active player with a bye in a round that is still to be finished, who could play a latecomer."""

    round: Round
    entrant: int


def current_bye(event: Event, division: int) -> CurrentBye | None:
    rounds = [each for each in event.division(division).rounds if each.missing or not each.published]
    byes = (CurrentBye(round_, bye.entrant) for round_ in rounds for bye in round_.byes)
    return next((bye for bye in byes if event.entrant(bye.entrant).status == "active"), None)


def _seated_with_the_bye(event: Event, entrant: int) -> Event:
    division = event.division_of(entrant)
    bye = current_bye(event, division.id)
    if bye is None or bye.entrant == entrant or isinstance(bye.round.places.get(entrant), Match):
        raise RuleError("no-bye", "Nobody with a bye is free to play. They can join the next round.", field="play_bye")
    round_ = base.without_players(event, bye.round, entrant, bye.entrant)
    return base.with_round(event, division, base.with_pair(division, round_, bye.entrant, entrant, fixed=True))
