"""Commands about who is here: check-in, late arrivals, withdrawals and returns."""

from dataclasses import replace

from scorekeeper.core.errors import RuleError
from scorekeeper.tournament.commands.attendance import (
    ArriveLate,
    CheckIn,
    Return,
    Withdraw,
    _unfinished,
    current_bye,
    withdrawal_choices,
)
from scorekeeper.tournament.commands.editing import check_seen, with_division, with_entrant, with_match, with_round
from scorekeeper.tournament.commands.roster import enrolled, entrant_to_change, out_of_draft
from scorekeeper.tournament.commands.seating import fixed_part, sat_out, seated, vacated
from scorekeeper.tournament.event import Event, Fixture
from scorekeeper.tournament.phrases import match_name
from scorekeeper.tournament.rounds import Match, MatchResult, Round, SitOut


def check_in(event: Event, command: CheckIn) -> Event:
    everyone = [each.id for each in event.entrants if each.status != "withdrawn"]
    status = "active" if command.present else "entered"
    named = map(event.entrant, everyone if command.entrants is None else command.entrants)
    changed = {entrant.id: entrant for entrant in named if entrant.status != status}
    for entrant in changed.values():
        check_seen(command, entrant.revision, f"the entry of {entrant.name}")
        if entrant.status == "withdrawn":
            raise RuleError("not-active", f"{entrant.name} has withdrawn. Record their return instead.")
        if not command.present:
            if event.division_of(entrant.id).published:
                raise RuleError("round-published", f"Play has begun. Withdraw {entrant.name} instead.")
            event = out_of_draft(event, entrant.id)
    for division in event.divisions:
        entrants = tuple(
            replace(each, status="active" if command.present else "entered", revision=event.revision)
            if each.id in changed
            else each
            for each in division.entrants
        )
        event = with_division(event, division, entrants=entrants)
    return event


def arrive_late(event: Event, command: ArriveLate) -> Event:
    entrant = event.next_id
    event = enrolled(event, event.division(command.division), [command.person], True, command.missed)
    return _seated_with_the_bye(event, entrant) if command.play_bye else event


def come_back(event: Event, command: Return) -> Event:
    entrant = entrant_to_change(event, command)
    if entrant.status == "active":
        raise RuleError("no-change", f"{entrant.name} is already playing.")
    event = with_entrant(event, entrant, status="active")
    return _seated_with_the_bye(event, entrant.id) if command.play_bye else event


def _seated_with_the_bye(event: Event, entrant: int) -> Event:
    division = event.division_of(entrant)
    bye = current_bye(event, division.id)
    if bye is None or bye[1] == entrant or isinstance(bye[0].places.get(entrant), Match):
        raise RuleError("no-bye", "Nobody with a bye is free to play. They can join the next round.", field="play_bye")
    round_, opponent = bye
    round_ = vacated(event, round_, entrant, opponent)[0]
    return with_round(event, division, seated(division, round_, opponent, entrant, fixed=True))


def withdraw(event: Event, command: Withdraw) -> Event:
    entrant = entrant_to_change(event, command)
    if entrant.status == "withdrawn":
        raise RuleError("no-change", f"{entrant.name} has already withdrawn.")
    division, choices = event.division_of(entrant.id), withdrawal_choices(event, entrant.id)
    unfinished = _unfinished(event, entrant.id)
    if choices and command.unplayed not in choices:
        where = match_name(Fixture(division, *unfinished[0]))
        message = f"{entrant.name} is paired at {where}. Choose what happens. " + ". ".join(choices.values()) + "."
        raise RuleError("choice-needed", message, field="unplayed")
    event = with_entrant(event, entrant, status="withdrawn", missed=command.missed)
    for index, (round_, match) in enumerate(unfinished):
        check_seen(command, round_.revision, f"the pairings of round {round_.number}")
        choice = command.unplayed if index == 0 else "bye" if round_.published and not match.begun else None
        if choice == "forfeit":
            event = with_match(event, event.fixture(match.id), slip=MatchResult("typed", forfeited=(entrant.id,)))
        elif choice == "pair-again":
            event = with_round(event, division, _for_pairing_again(event, round_, entrant.id))
        elif choice == "bye":
            event = with_round(event, division, _with_bye_for_opponent(event, round_, entrant.id))
    return out_of_draft(_without_byes_to_come(event, entrant.id), entrant.id)


def _for_pairing_again(event: Event, round_: Round, entrant: int) -> Round:
    return fixed_part(vacated(event, round_, entrant)[0])


def _with_bye_for_opponent(event: Event, round_: Round, entrant: int) -> Round:
    round_, left = vacated(event, round_, entrant)
    opponent = event.entrant(left[0])
    sit_outs = [SitOut(opponent.id, "bye" if opponent.status == "active" else opponent.missed)]
    return sat_out(round_, sit_outs + [SitOut(entrant, event.entrant(entrant).missed)] * round_.published)


def _without_byes_to_come(event: Event, entrant: int) -> Event:
    """Someone who leaves does not keep the bye of a round that has not begun."""
    division = event.division_of(entrant)
    for round_ in division.published:
        if round_.missing and not round_.begun and any(bye.entrant == entrant for bye in round_.byes):
            missed = SitOut(entrant, event.entrant(entrant).missed)
            event = with_round(event, division, sat_out(vacated(event, round_, entrant)[0], [missed]))
    return event
