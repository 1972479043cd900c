"""A division's rounds: ready plans, each round by itself, and adding rounds to every division."""

from flask import Blueprint, redirect, request
from flask.typing import ResponseReturnValue

from scorekeeper.core.codec import from_json, to_json
from scorekeeper.core.errors import MalformedError
from scorekeeper.store.tournament.planning import Change
from scorekeeper.tournament.commands.setup import AddRound, ChangeDivision, ChangeSettings, RemoveDivision
from scorekeeper.tournament.event import Division
from scorekeeper.tournament.fields import MAX_ROUNDS, RoundNumber
from scorekeeper.tournament.pairing.systems import DEFAULT_SYSTEM, SYSTEMS
from scorekeeper.tournament.plans.caps import listed_caps, with_caps
from scorekeeper.tournament.plans.ready import ReadyPlan, ready_plans
from scorekeeper.tournament.settings import new_plan
from scorekeeper.web.tournament.page import EventPage
from scorekeeper.web.tournament.plan_forms import (
    USUAL_ROUNDS,
    AddRoundsForm,
    PlanForm,
    ReadyPlanForm,
    RoundRow,
)
from scorekeeper.web.tournament.requests import find_or_404, number_asked, visible_event
from scorekeeper.wording.tournament.plans import plan_summary

blueprint = Blueprint("plans", __name__)
blueprint.add_app_template_global(plan_summary)


@blueprint.app_template_global()
def suggested_plan(division: Division) -> ReadyPlan | None:
    """Return the best ready plan for a division that is unpaired, and whose plan is still a new event's."""
    rounds = len(division.plan)
    if division.rounds or not rounds or division.plan != new_plan(DEFAULT_SYSTEM.name, rounds):
        return None
    return next(iter(ready_plans(division, rounds)), None)


@blueprint.route("/events/<event_id>/divisions/<int:division_id>", methods=["GET", "POST"])
def page(event_id: str, division_id: int) -> ResponseReturnValue:
    """`rounds` in the query asks for the ready plans of that length."""
    page = EventPage(event_id)
    event = page.event
    division = find_or_404(event.division, division_id)
    rounds = _rounds_shown(page, division)
    plans = [] if division.published else ready_plans(division, rounds)
    caps = listed_caps(division.plan)
    has_teams = any(entrant.team for entrant in division.entrants)

    def use_ready_plan(form: ReadyPlanForm) -> list[Change]:
        chosen = form.chosen(division)
        settings: dict[str, object] = {}
        if has_teams and form.keep_apart.data != event.settings.keep_apart:
            settings["keep_apart"] = form.keep_apart.data
        if chosen.gibson and not event.settings.gibson:
            settings["gibson"] = {}
        change = ChangeDivision(division_id, plan=with_caps(chosen.plan, caps))
        return [ChangeSettings(settings), change] if settings else [change]

    def change_plan(form: PlanForm) -> list[ChangeDivision]:
        new_name = None if form.name.data == division.name else form.name.data
        plan = form.plan(division)
        others = [each for each in event.divisions if form.everywhere.data and each is not division]
        return [ChangeDivision(division_id, new_name, plan), *(ChangeDivision(each.id, plan=plan) for each in others)]

    in_use = next((each.name for each in plans if with_caps(each.plan, caps) == division.plan), None)
    ready = {"rounds": rounds, "ready": in_use or next((each.name for each in plans), None)}
    # Until a plan has been chosen, a director with teams is offered to keep them apart.
    ticked = event.settings.keep_apart or (has_teams and suggested_plan(division) is not None)
    ready_form = page.add_form("ready", ReadyPlanForm, use_ready_plan, keep_apart=ticked, **ready)
    if page.sent == "ready" and "show" in request.form and ready_form.validate():
        keep_apart = int(ready_form.keep_apart.data) if has_teams else None
        return redirect(page.url("plans.page", division_id=division_id, rounds=rounds, keep_apart=keep_apart), 303)
    if page.sent is None and "keep_apart" in request.args:
        ready_form.keep_apart.data = request.args["keep_apart"] == "1"
    rows = [RoundRow.data_for(plan) for plan in division.plan]
    page.add_form("plan", PlanForm, change_plan, name=division.name, rounds=len(rows) or None, rows=rows)
    page.add_button("remove", RemoveDivision(division_id))
    return page.respond(
        "setup/plan",
        division=division,
        rounds=rounds,
        plans=plans,
        in_use=in_use,
        has_teams=has_teams,
        systems=SYSTEMS,
    )


def _rounds_shown(page: EventPage, division: Division) -> int:
    """Return the number of rounds for which to show ready plans: as typed or asked for, or else as now planned."""
    asked = (request.form if page.sent == "ready" else request.args).get("rounds", 0, type=int)
    return asked if 1 <= asked <= MAX_ROUNDS else len(division.plan) or USUAL_ROUNDS


@blueprint.route("/events/<event_id>/add-rounds", methods=["GET", "POST"])
def add_rounds(event_id: str) -> ResponseReturnValue:
    page = EventPage(event_id)
    names = {division.id: division.name for division in page.event.divisions}

    def add(form: AddRoundsForm) -> list[Change]:
        if not form.divisions.data:
            raise MalformedError("Tick at least one division.", field="divisions")
        changes: list[Change] = []
        for division_id in dict.fromkeys(form.divisions.data):
            changes += _more_rounds(division_id, form.more.data or 1)
        return changes

    page.add_form("add", AddRoundsForm, add, more=1, divisions=list(names)).divisions.choices = list(names.items())
    return page.respond("setup/add_rounds")


def _more_rounds(division_id: int, more: int) -> list[Change]:
    """Only the first is checked against what the sender saw, since each of the others follows our own change."""
    return [AddRound(division_id), *[lambda _: AddRound(division_id)] * (more - 1)]


@blueprint.get("/api/events/<event_id>/divisions/<int:division_id>/plans")
def ready(event_id: str, division_id: int) -> ResponseReturnValue:
    division = find_or_404(visible_event(event_id).event.division, division_id)
    asked = number_asked("rounds")
    rounds = (len(division.plan) or USUAL_ROUNDS) if asked is None else from_json(RoundNumber, asked, "rounds")
    return {"rounds": rounds, "plans": to_json(ready_plans(division, rounds))}
