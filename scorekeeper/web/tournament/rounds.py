"""Pairings: every division's at once, and changing one division's."""

from collections.abc import Callable

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue
from wtforms import Form

from scorekeeper.store.tournament.changes import Step
from scorekeeper.store.tournament.steps import draft_round
from scorekeeper.tournament.commands.pairings import (
    DiscardDraft,
    FixPair,
    GiveBye,
    Publish,
    Release,
    SetSitOut,
    Swap,
    TakeBack,
)
from scorekeeper.tournament.event import Division, Event
from scorekeeper.web.tournament.forms.rounds import (
    EntrantForm,
    PairForm,
    PaperForm,
    SitOutForm,
    TwoEntrantsForm,
    pairing_request,
)
from scorekeeper.web.tournament.page import EventPage, found, round_asked
from scorekeeper.wording.tournament.guidance import division_notices, next_step_notice, warning_notices

blueprint = Blueprint("rounds", __name__, url_prefix="/events/<event_id>")


def last_round(event: Event) -> int:
    """The latest round that any division has, or can pair now."""
    return max((min(each.next_round, len(each.plan)) for each in event.divisions), default=0) or 1


@blueprint.route("/pairings", methods=["GET", "POST"])
def pairings(event_id: str) -> ResponseReturnValue:
    desk = EventPage(event_id)
    event, last = desk.event, last_round(desk.event)
    number = round_asked("round", last) or next_step_notice(event).round or last

    def for_each(make: Callable[[int], Step]) -> Callable[[Form], list[Step]]:
        return lambda _: [make(division) for division in dict.fromkeys(request.form.getlist("division", type=int))]

    desk.offer("pair", Form, for_each(lambda each: draft_round(each, pairing_request(each), desk.seen, number)))
    desk.offer("publish", Form, for_each(lambda each: Publish(each, number)))
    steps = division_notices(event)
    notices = [each for each in warning_notices(event) if each.round == number or each.code == "not-checked-in"]
    return desk.serve("pairings", number=number, last=last, steps=steps, warnings=notices)


def _division(desk: EventPage, division_id: int, number: int, last: Callable[[Division], int]) -> Division:
    division = found(desk.event.division, division_id)
    if not 1 <= number <= last(division):
        abort(404)
    return division


@blueprint.route("/divisions/<int:division_id>/rounds/<int:number>", methods=["GET", "POST"])
def change(event_id: str, division_id: int, number: int) -> ResponseReturnValue:
    desk = EventPage(event_id)
    division = _division(desk, division_id, number, lambda each: min(each.next_round, len(each.plan)))
    round_, place = next(iter(division.rounds[number - 1 :]), None), (division_id, number)
    published = bool(round_ and round_.published)

    def pair(form: PairForm) -> list[Step]:
        asked = pairing_request(division_id, **form.data)
        if "take-back" in request.form:
            return [TakeBack(*place), draft_round(division_id, asked, None, number)]
        return [draft_round(division_id, asked, desk.seen, number)]

    planned = division.plan[number - 1].system
    desk.offer("pair", PairForm, pair, system="swiss" if planned == "manual" else planned)
    for form in (
        desk.offer("swap", TwoEntrantsForm, lambda f: Swap(*place, f.both())),
        desk.offer("seat", TwoEntrantsForm, lambda f: FixPair(*place, f.both())),
        desk.offer("bye", EntrantForm, lambda f: GiveBye(*place, f.chosen())),
        desk.offer("release", EntrantForm, lambda f: Release(*place, f.chosen())),
    ):
        form.offer(division.active)
    desk.offer("sit-out", SitOutForm, lambda f: SetSitOut(*place, f.chosen(), f.kind.data, f.spread.data)).offer(
        division.entrants if published else division.active
    )
    desk.button("publish", Publish(*place))
    desk.button("discard", DiscardDraft(*place))
    desk.button("take-back", TakeBack(*place))
    notices = [each for each in warning_notices(desk.event) if (each.division, each.round) == place]
    return desk.serve("round", division=division, number=number, round=round_, published=published, warnings=notices)


@blueprint.route("/divisions/<int:division_id>/rounds/<int:number>/paper", methods=["GET", "POST"])
def paper(event_id: str, division_id: int, number: int) -> ResponseReturnValue:
    desk = EventPage(event_id)
    division = _division(desk, division_id, number, lambda each: each.next_round)
    rows: list[dict[str, object]] = [{}] * (len(division.entrants) // 2 + 1)
    desk.offer("paper", PaperForm, lambda form: form.command(division, number), rows=rows)
    return desk.serve("paper", division=division, number=number)
