"""The step after an event is read from files, which asks for all that they do not say."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from flask import Blueprint, flash, redirect
from flask.typing import ResponseReturnValue
from werkzeug import Response
from wtforms import FieldList, Form, FormField, SelectField, SelectMultipleField, StringField
from wtforms.validators import Regexp
from wtforms.widgets import CheckboxInput

from scorekeeper.core.codec import to_json
from scorekeeper.core.fields import MAX_POINTS
from scorekeeper.tournament import importing
from scorekeeper.tournament.commands.attendance import Withdraw
from scorekeeper.tournament.commands.base import Command
from scorekeeper.tournament.commands.missed_rounds import CountMissedRounds, MissedRounds
from scorekeeper.tournament.commands.setup import ChangeDivision, ChangeSettings
from scorekeeper.tournament.event import Division, Event, changed_meanwhile
from scorekeeper.tournament.fields import MAX_DIVISIONS, MAX_ENTRANTS, MAX_ROUNDS
from scorekeeper.tournament.plans.caps import listed_caps, with_caps
from scorekeeper.tournament.settings import resized_plan
from scorekeeper.web.common.access import uploads
from scorekeeper.web.common.forms import number_field
from scorekeeper.web.common.heavy_work import UPLOADS
from scorekeeper.web.tournament.forms import MAX_ROWS_FORM, refuse_in_row
from scorekeeper.web.tournament.page import EventPage
from scorekeeper.web.tournament.setup import BasicsForm, SettingsForm
from scorekeeper.web.tournament.slow_work import as_heavy_work

blueprint = Blueprint("takeover", __name__, url_prefix="/events")
blueprint.add_app_template_global(importing.awaits_takeover)

_KINDS = {"bye": "A bye: a win", "forfeit": "A forfeit: a loss", "absence": "An absence: neither"}
_CAPS = Regexp(r"\s*([0-9]{1,4}([,\s]+|$)){0,100}$", message="Type whole numbers, such as 200, 700.")


class ImportedPlanRow(Form):
    """The rounds of those divisions whose plans are alike."""

    rounds = number_field("Rounds in all", 1, MAX_ROUNDS, description="Played and still to play.")
    caps = StringField(
        "Spread caps", [_CAPS], description="For round 1, round 2… The last holds from then on. Empty or 0 is no cap."
    )

    def changes(self, divisions: Sequence[Division]) -> list[Command]:
        caps = [int(cap) or None for cap in (self.caps.data or "").replace(",", " ").split()]
        changes: list[Command] = []
        for division in divisions:
            rounds, paired = self.rounds.data or 1, len(division.rounds)
            if rounds < paired:
                refuse_in_row(self, self.rounds, f"The files already have {paired} rounds.")
            plan = with_caps(resized_plan(division.plan, rounds, paired=paired), caps)
            changes += [ChangeDivision(division.id, plan=plan)] if plan != division.plan else []
        return changes


class TakeoverForm(BasicsForm):
    bye_spread = number_field("Spread for a bye", 0, MAX_POINTS)
    forfeit_spread = number_field("Spread for a forfeit", -MAX_POINTS, 0)
    plans = FieldList(FormField(ImportedPlanRow), max_entries=MAX_DIVISIONS)
    kinds = FieldList(SelectField(choices=_KINDS), max_entries=MAX_ENTRANTS)
    exceptions = FieldList(SelectField(choices={"": "As above"} | _KINDS, default=""), max_entries=10 * MAX_ENTRANTS)
    leavers = SelectMultipleField("Who has withdrawn", coerce=int, option_widget=CheckboxInput())


class Takeover:
    """The questions that an event's files leave open, in the form's order, and the changes that answer them."""

    def __init__(self, event: Event) -> None:
        self.event = event
        by_plan = defaultdict(list)
        for division in event.divisions:
            by_plan[len(division.plan), listed_caps(division.plan)].append(division)
        self.alike: list[list[Division]] = list(by_plan.values())
        self.unexplained = importing.unexplained_rounds(event)
        # One answer serves all the rounds that a file wrote alike.
        self.by_written: dict[str, list[importing.UnexplainedRounds]] = {}
        for each in self.unexplained:
            self.by_written.setdefault(each.written, []).append(each)

    def form_data(self) -> dict[str, Any]:
        settings = self.event.settings
        is_first_time = importing.awaits_takeover(self.event)
        kinds = {
            written: cases[0].likely_kind if is_first_time else cases[0].kind
            for written, cases in self.by_written.items()
        }
        plans = [divisions[0].plan for divisions in self.alike]
        caps = [", ".join(str(cap or 0) for cap in listed_caps(plan)) for plan in plans]
        return SettingsForm.data_for(settings) | {
            "name": "" if settings.name == importing.UNNAMED else settings.name,
            "plans": [{"rounds": len(plan) or None, "caps": text} for plan, text in zip(plans, caps, strict=True)],
            "kinds": list(kinds.values()),
            "exceptions": [
                "" if is_first_time or each.kind == kinds[each.written] else each.kind for each in self.unexplained
            ],
        }

    def changes(self, form: TakeoverForm) -> list[Command]:
        lengths = len(self.alike), len(self.by_written), len(self.unexplained)
        if (len(form.plans), len(form.kinds), len(form.exceptions)) != lengths:
            raise changed_meanwhile("the rounds")
        typed = form.settings() | {"bye_spread": form.bye_spread.data, "forfeit_spread": form.forfeit_spread.data}
        was = to_json(self.event.settings)
        settings = {name: value for name, value in typed.items() if value != was[name]}
        changes: list[Command] = [ChangeSettings(settings)] if settings else []
        for row, divisions in zip(form.plans, self.alike, strict=True):
            changes += row.form.changes(divisions)
        kinds = dict(zip(self.by_written, form.kinds.data, strict=True))
        missed = [
            MissedRounds(each.entrant.id, tuple(each.rounds), kind)
            for each, exception in zip(self.unexplained, form.exceptions.data, strict=True)
            if (kind := exception or kinds[each.written]) != each.kind
        ]
        changes += [CountMissedRounds(tuple(missed))] if missed else []
        return changes + [Withdraw(entrant) for entrant in dict.fromkeys(form.leavers.data or ())]


@blueprint.route("/<event_id>/take-over", methods=["GET", "POST"])
@uploads(MAX_ROWS_FORM)
@as_heavy_work(UPLOADS, form="take-over")
def page(event_id: str) -> ResponseReturnValue:
    page = EventPage(event_id)
    takeover = Takeover(page.event)
    form = page.add_form("take-over", TakeoverForm, takeover.changes, **takeover.form_data())
    form.set_choices(page.event.settings.rules, page.event.settings.word_list)
    form.leavers.choices = [(each.id, each.name) for each in importing.possible_leavers(page.event)]
    reply = page.respond("takeover", takeover=takeover)
    if not isinstance(reply, Response):
        return reply
    # Stored. The usual notice would list the printouts that went out of date, though none has been printed.
    flash("The tournament is taken over. The log has what was changed.")
    return redirect(page.url("start.overview"), 303)
