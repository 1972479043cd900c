"""An event's settings, and each division's rounds and prizes."""

from typing import Any

from flask import Blueprint
from flask.typing import ResponseReturnValue

from scorekeeper.store.words.lists import current_lists
from scorekeeper.tournament.commands import base as c
from scorekeeper.tournament.commands.setup import AddDivision, ChangeDivision, ChangeSettings, RemoveDivision
from scorekeeper.web.tournament.forms.setup import MAX_PRIZES, EventSettingsForm, NewDivisionForm, PlanForm, PrizesForm
from scorekeeper.web.tournament.page import EventPage, found

blueprint = Blueprint("setup", __name__, url_prefix="/events/<event_id>")

SPARE_PRIZE_ROWS = 4


@blueprint.route("/setup", methods=["GET", "POST"])
def settings(event_id: str) -> ResponseReturnValue:
    desk = EventPage(event_id)
    now, chosen = desk.event.settings, desk.stored.word_list
    form = desk.offer(
        "settings", EventSettingsForm, lambda f: ChangeSettings(f.changes(now)), **EventSettingsForm.data_for(now)
    )
    form.offer(now)
    desk.offer("add-division", NewDivisionForm, lambda f: AddDivision(f.name.data or ""))
    desk.button("newer-list", ChangeSettings({"word_list": now.word_list}))
    newer = chosen and any(each.name == chosen.name and each.id != chosen.id for each in current_lists())
    return desk.serve("setup", newer=newer)


@blueprint.route("/divisions/<int:division_id>", methods=["GET", "POST"])
def division(event_id: str, division_id: int) -> ResponseReturnValue:
    desk = EventPage(event_id)
    group = found(desk.event.division, division_id)

    def changed(form: PlanForm | PrizesForm, name: str | None, **parts: Any) -> list[c.Command]:
        others = [each for each in desk.event.divisions if form.everywhere.data and each is not group]
        return [ChangeDivision(group.id, name, **parts), *(ChangeDivision(each.id, **parts) for each in others)]

    def planned(form: PlanForm) -> list[c.Command]:
        return changed(form, None if form.name.data == group.name else form.name.data, plan=form.plan())

    rounds = [vars(each) for each in group.plan]
    prizes = [vars(each) | {"title": each.name} for each in group.prizes] + [{}] * SPARE_PRIZE_ROWS
    desk.offer("plan", PlanForm, planned, name=group.name, rounds=len(rounds) or None, rows=rounds)
    desk.offer("prizes", PrizesForm, lambda f: changed(f, None, prizes=f.prizes()), rows=prizes[:MAX_PRIZES])
    desk.button("remove", RemoveDivision(group.id))
    return desk.serve("division", division=group)
