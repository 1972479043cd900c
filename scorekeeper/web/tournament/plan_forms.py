"""The forms that plan rounds: choosing a ready plan, setting each round, and adding rounds."""

from wtforms import BooleanField, FieldList, Form, FormField, HiddenField, RadioField, SelectField, SelectMultipleField
from wtforms.widgets import CheckboxInput

from scorekeeper.core.errors import MalformedError
from scorekeeper.core.fields import MAX_POINTS
from scorekeeper.core.phrases import counted
from scorekeeper.tournament.event import Division
from scorekeeper.tournament.fields import MAX_ENTRANTS, MAX_ROUNDS
from scorekeeper.tournament.pairing.systems import KNOCKOUT, SYSTEMS
from scorekeeper.tournament.plans.ready import ReadyPlan, ready_plans
from scorekeeper.tournament.settings import RoundPlan, resized_plan
from scorekeeper.web.common.forms import number_field
from scorekeeper.web.tournament.forms import name_field
from scorekeeper.wording.tournament.labels import SYSTEM_NAMES

USUAL_ROUNDS = 6  # What a form offers before the director has said.

_OTHERS_CHOICES = {"": "Do not play"} | {
    name: f"Play on: {each.label}" for name, each in SYSTEMS.items() if not each.by_schedule and each is not KNOCKOUT
}


class ReadyPlanForm(Form):
    rounds = number_field("Rounds", 1, MAX_ROUNDS)
    ready = RadioField("Plan", validate_choice=False)
    keep_apart = BooleanField("Keep team-mates apart", description="In every division, they are not paired together.")

    def chosen(self, division: Division) -> ReadyPlan:
        """Return the chosen plan, for the number of rounds that was typed."""
        rounds = self.rounds.data or 1
        for each in ready_plans(division, rounds):
            if each.name == self.ready.data:
                return each
        raise MalformedError(f"Choose one of these plans for {counted(rounds, 'round')}.", field="ready")


class RoundRow(Form):
    system = SelectField("Paired by", choices=SYSTEM_NAMES)
    repeats = number_field("Repeats allowed", 0, MAX_ROUNDS, optional=True)
    cap = number_field("Spread cap", 1, MAX_POINTS, optional=True)
    lag = BooleanField("A round behind")
    # The system that `repeats` was shown for. The page's script changes both when another system is chosen.
    repeats_for = HiddenField()
    # Each of the rest is read only for a system that has it among its `options`.
    by_rank = BooleanField("Groups by rank", description="1 to 4, 5 to 8… The first of the three rounds says.")
    since = number_field("Repeats count from round", 1, MAX_ROUNDS, optional=True)
    cut = number_field("Players who qualify", 1, MAX_ENTRANTS, optional=True)
    games = number_field("Games in each tie", 1, MAX_ROUNDS, optional=True)
    others = SelectField("Those who are out", choices=_OTHERS_CHOICES, default="")
    third_place = BooleanField("Play for third place")

    @staticmethod
    def data_for(plan: RoundPlan) -> dict[str, object]:
        return vars(plan) | {"repeats_for": plan.system, "others": plan.others or ""}

    def plan(self, every_round_by: str) -> RoundPlan:
        """Return the round. A system that is new to it brings its usual repeats, unless those were changed too."""
        system = SYSTEMS[every_round_by or self.system.data]
        repeats = self.repeats.data
        if system.name != self.repeats_for.data and repeats == self.repeats.object_data:
            repeats = system.usual_repeats
        options = {name: self[name].data for name in system.options if self[name].data}
        return RoundPlan(system.name, repeats, self.cap.data, self.lag.data, **options)


class PlanForm(Form):
    name = name_field("Name of the division")
    rounds = number_field("Rounds", 1, MAX_ROUNDS, description="A closing king of the hill or knockout stays last.")
    system = SelectField("Pair every round by", choices={"": "As set below"} | SYSTEM_NAMES, default="")
    rows = FieldList(FormField(RoundRow), max_entries=MAX_ROUNDS)
    everywhere = BooleanField("Give every division these rounds")

    def plan(self, division: Division) -> tuple[RoundPlan, ...]:
        rows = [row.form.plan(self.system.data) for row in self.rows]
        return resized_plan(rows, self.rounds.data or 1, self.system.data, paired=len(division.rounds))


class AddRoundsForm(Form):
    more = number_field("How many more rounds", 1, MAX_ROUNDS)
    divisions = SelectMultipleField(
        "For these divisions",
        coerce=int,
        option_widget=CheckboxInput(),
        invalid_choice_message="One of those divisions has been removed. Choose again.",
    )
