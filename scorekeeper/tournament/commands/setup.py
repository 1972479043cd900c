"""Commands about settings, divisions and the plan of rounds."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from scorekeeper.core.errors import MalformedError, QuestionError, RuleError
from scorekeeper.core.names import name_key
from scorekeeper.tournament.codec import from_json, patched, to_json
from scorekeeper.tournament.commands.base import Command
from scorekeeper.tournament.commands.editing import check_seen, new_id, with_division
from scorekeeper.tournament.event import Division, Event
from scorekeeper.tournament.fields import MAX_DIVISIONS, MAX_ROUNDS, Id, RequiredName, RoundNumber
from scorekeeper.tournament.phrases import round_name, sentence
from scorekeeper.tournament.settings import Prize, RoundPlan, Settings

_RANKING = ("order", "bye_spread", "forfeit_spread", "absence_spread")


def new_event(settings: Settings | Mapping[str, object]) -> Event:
    """An event with no divisions yet, from settings or their JSON."""
    return Event(_checked(from_json(Settings, to_json(settings), "settings")))


def _checked(settings: Settings) -> Settings:
    if settings.game_rules.challenge == "void" and settings.dictionary and not settings.word_list:
        raise RuleError("bad-setup", "These rules check every word, so they need a word list.", field="word_list")
    if len(set(settings.tiebreaks)) < len(settings.tiebreaks):
        raise MalformedError("'tiebreaks' must not list one twice.", field="tiebreaks")
    return settings


def _ask_before_ranking_anew(what: str, confirmed: bool) -> None:
    if not confirmed:
        raise QuestionError("play-has-begun", f"Play has begun, and new {what} can change the standings. Go ahead?")


@dataclass(frozen=True)
class ChangeSettings(Command):
    """Gives new values to some fields of `Settings`."""

    changes: Mapping[str, object]
    confirmed: bool = False


def change_settings(event: Event, command: ChangeSettings) -> Event:
    check_seen(command, event.settings_revision, "the settings")
    settings = _checked(patched(event.settings, command.changes))
    begun = any(round_.begun for division in event.divisions for round_ in division.rounds)
    if begun and any(getattr(settings, name) != getattr(event.settings, name) for name in _RANKING):
        _ask_before_ranking_anew("tiebreaks or bye spreads", command.confirmed)
    return replace(event, settings=settings, settings_revision=event.revision)


@dataclass(frozen=True)
class AddDivision(Command):
    """A new division. With no `plan` it takes that of the first."""

    name: RequiredName
    plan: tuple[RoundPlan, ...] | None = None
    prizes: tuple[Prize, ...] = ()


def add_division(event: Event, command: AddDivision) -> Event:
    if len(event.divisions) >= MAX_DIVISIONS:
        raise MalformedError(f"An event has at most {MAX_DIVISIONS} divisions.", field="name")
    plan = event.divisions[0].plan if command.plan is None and event.divisions else command.plan or ()
    event, id_ = new_id(event)
    event = replace(event, divisions=(*event.divisions, Division(id_, command.name)))
    return change_division(event, ChangeDivision(id_, command.name, plan, command.prizes))


@dataclass(frozen=True)
class ChangeDivision(Command):
    """Replaces whichever of the name, the plan and the prizes is given."""

    division: Id
    name: RequiredName | None = None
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


def _division(event: Event, command: ChangeDivision | RemoveDivision | AddRound | DropRound) -> Division:
    division = event.division(command.division)
    check_seen(command, division.revision, f"the plan or the prizes of division {division.name}")
    return division


def change_division(event: Event, command: ChangeDivision) -> Event:
    division = _division(event, command)
    name = command.name or division.name
    if any(name_key(each.name) == name_key(name) for each in event.divisions if each.id != division.id):
        raise RuleError("name-taken", f"There is already a division called {name}.", field="name")
    prizes = division.prizes if command.prizes is None else _checked_prizes(command.prizes)
    plan = division.plan if command.plan is None else command.plan
    event = _with_plan(event, division, plan)
    if any(
        each.begun and old.cap != new.cap for each, old, new in zip(division.rounds, division.plan, plan, strict=False)
    ):
        _ask_before_ranking_anew("spread caps", command.confirmed)
    return with_division(event, division, name=name, prizes=prizes)


def _checked_prizes(prizes: tuple[Prize, ...]) -> tuple[Prize, ...]:
    if any(prize.kind == "class" and not (prize.prize_class or prize.below) for prize in prizes):
        raise RuleError("bad-setup", "A class prize needs a class, or a rating to be below.", field="prizes")
    return prizes


def _with_plan(event: Event, division: Division, plan: tuple[RoundPlan, ...]) -> Event:
    if len(plan) > MAX_ROUNDS:
        raise MalformedError(f"A division plays at most {MAX_ROUNDS} rounds.", field="plan")
    if len(plan) < len(division.published):
        raise _published(event, division, len(division.published))
    return with_division(event, division, plan=plan, rounds=division.rounds[: len(plan)], revision=event.revision)


def _published(event: Event, division: Division, number: int) -> RuleError:
    message = f"{round_name(event, division, number)} is published. Take it back before you drop it"
    return RuleError("round-published", sentence(message), field="plan")


def remove_division(event: Event, command: RemoveDivision) -> Event:
    division = _division(event, command)
    if division.entrants:
        raise RuleError("division-in-use", f"Division {division.name} has players. Move or remove them first.")
    return replace(event, divisions=tuple(each for each in event.divisions if each.id != division.id))


def add_round(event: Event, command: AddRound) -> Event:
    division = _division(event, command)
    return _with_plan(event, division, (*division.plan, command.plan or (RoundPlan(), *division.plan)[-1]))


def drop_round(event: Event, command: DropRound) -> Event:
    division = _division(event, command)
    number = command.round or len(division.plan)
    if not 1 <= number <= len(division.plan):
        raise RuleError("no-such-round", "That round is not in the plan.", field="round")
    if number < division.next_round:
        raise _published(event, division, number)
    event = _with_plan(event, division, division.plan[: number - 1] + division.plan[number:])
    return with_division(event, division, rounds=division.rounds[: number - 1])
