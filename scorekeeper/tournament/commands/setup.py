"""A new event, and the commands about its settings, its divisions and their plans of rounds."""

from collections.abc import Mapping
from dataclasses import replace

from scorekeeper.core import codec, fields
from scorekeeper.core.errors import MalformedError, QuestionError, RuleError
from scorekeeper.core.names import name_key
from scorekeeper.tournament.commands.base import Command, patched, with_division
from scorekeeper.tournament.event import Division, Event
from scorekeeper.tournament.fields import MAX_DIVISIONS, MAX_ROUNDS, Id, ListOf, RoundNumber
from scorekeeper.tournament.phrases import round_name, sentence
from scorekeeper.tournament.plans.obstacles import plan_obstacle
from scorekeeper.tournament.settings import Prize, RoundPlan, Settings, resized_plan

_SETTINGS_THAT_RANK = ("order", "bye_spread", "forfeit_spread", "absence_spread")


def new_event(settings: Settings | Mapping[str, object]) -> Event:
    return Event(_checked(codec.from_json(Settings, codec.to_json(settings), "settings")))


class ChangeSettings(Command):
    """Gives new values to some fields of `Settings`."""

    changes: Mapping[str, object]
    confirmed: fields.Flag = False

    def handle(self, event: Event) -> Event:
        self.check_seen(event.settings_revision, "the settings")
        settings = _checked(patched(event.settings, self.changes))
        begun = any(round_.begun for division in event.divisions for round_ in division.rounds)
        ranks_anew = any(getattr(settings, name) != getattr(event.settings, name) for name in _SETTINGS_THAT_RANK)
        if begun and ranks_anew and not self.confirmed:
            raise _play_has_begun("tiebreaks or bye spreads")
        return replace(event, settings=settings, settings_revision=event.revision)


class AddDivision(Command):
    """Adds a division. With no `plan` it takes that of the first."""

    name: fields.Name
    plan: ListOf[RoundPlan] | None = None
    prizes: ListOf[Prize] = ()

    def handle(self, event: Event) -> Event:
        if len(event.divisions) >= MAX_DIVISIONS:
            raise MalformedError(f"An event has at most {MAX_DIVISIONS} divisions.", field="name")
        plan = event.divisions[0].plan if self.plan is None and event.divisions else self.plan
        # A plan that is copied is taken as it is, although play may have left it as no new one could be.
        division = Division(event.next_id, self.name, (plan or ()) if self.plan is None else ())
        event = replace(event, divisions=(*event.divisions, division), next_id=event.next_id + 1)
        return ChangeDivision(division.id, self.name, plan, self.prizes).handle(event)


class DivisionCommand(Command):
    division: Id

    def seen_division(self, event: Event) -> Division:
        division = event.division(self.division)
        self.check_seen(division.revision, f"the plan or the prizes of division {division.name}")
        return division


class ChangeDivision(DivisionCommand):
    """Replaces whichever of the name, the plan and the prizes is given."""

    name: fields.Name | None = None
    plan: ListOf[RoundPlan] | None = None
    prizes: ListOf[Prize] | None = None
    confirmed: fields.Flag = False

    def handle(self, event: Event) -> Event:
        division = self.seen_division(event)
        name = self.name or division.name
        if any(name_key(each.name) == name_key(name) for each in event.divisions if each.id != division.id):
            raise RuleError("name-taken", f"There is already a division called {name}.", field="name")
        if any(prize.kind == "class" and not (prize.prize_class or prize.below) for prize in self.prizes or ()):
            raise RuleError("bad-setup", "A class prize needs a class, or a rating to be below.", field="prizes")
        prizes = division.prizes if self.prizes is None else self.prizes
        plan = division.plan if self.plan is None else self.plan
        event = _with_plan(event, division, plan)
        rounds = zip(division.rounds, division.plan, plan, strict=False)
        if any(round_.begun and old.cap != new.cap for round_, old, new in rounds) and not self.confirmed:
            raise _play_has_begun("spread caps")
        return with_division(event, division, name=name, prizes=prizes)


class RemoveDivision(DivisionCommand):
    """Removes a division that has no entrants."""

    def handle(self, event: Event) -> Event:
        division = self.seen_division(event)
        if division.entrants:
            raise RuleError("division-in-use", f"Division {division.name} has players. Move or remove them first.")
        return replace(event, divisions=tuple(each for each in event.divisions if each.id != division.id))


class AddRound(DivisionCommand):
    """Adds `plan` as the last round. Without one, the plan grows as `resized_plan` says."""

    plan: RoundPlan | None = None

    def handle(self, event: Event) -> Event:
        division = self.seen_division(event)
        if self.plan:
            return _with_plan(event, division, (*division.plan, self.plan))
        longer = resized_plan(division.plan, len(division.plan) + 1, paired=len(division.rounds))
        return _with_plan(event, division, longer)


class DropRound(DivisionCommand):
    """Drops a round that is not published. With no `round`, it drops the last."""

    round: RoundNumber | None = None

    def handle(self, event: Event) -> Event:
        division = self.seen_division(event)
        number = self.round or len(division.plan)
        if not 1 <= number <= len(division.plan):
            raise RuleError("no-such-round", "That round is not in the plan.", field="round")
        if number < division.next_round:
            raise _cannot_drop(event, division, number)
        event = _with_plan(event, division, division.plan[: number - 1] + division.plan[number:])
        return with_division(event, division, rounds=division.rounds[: number - 1])


def _checked(settings: Settings) -> Settings:
    # Reading `game_rules` also refuses an unknown preset or option.
    if settings.game_rules.challenge == "void" and settings.dictionary and not settings.word_list:
        raise RuleError("bad-setup", "These rules check every word, so they need a word list.", field="word_list")
    if len(set(settings.tiebreaks)) < len(settings.tiebreaks):
        raise MalformedError("'tiebreaks' must not list one twice.", field="tiebreaks")
    return settings


def _with_plan(event: Event, division: Division, plan: tuple[RoundPlan, ...]) -> Event:
    if len(plan) > MAX_ROUNDS:
        raise MalformedError(f"A division plays at most {MAX_ROUNDS} rounds.", field="plan")
    if len(plan) < len(division.published):
        raise _cannot_drop(event, division, len(division.published))
    if plan != division.plan and (obstacle := plan_obstacle(division, plan, keep_apart=event.settings.keep_apart)):
        raise RuleError("bad-plan", obstacle, field="plan")
    return with_division(event, division, plan=plan, rounds=division.rounds[: len(plan)], revision=event.revision)


def _play_has_begun(what: str) -> QuestionError:
    return QuestionError("play-has-begun", f"Play has begun, and new {what} can change the standings. Go ahead?")


def _cannot_drop(event: Event, division: Division, number: int) -> RuleError:
    message = f"{round_name(event, division, number)} is published. Take it back before you drop it"
    return RuleError("round-published", sentence(message), field="plan")
