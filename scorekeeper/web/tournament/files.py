"""An event on paper and in files."""

from collections.abc import Callable
from datetime import datetime
from functools import partial

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue

from scorekeeper.core.errors import FileError, RuleError
from scorekeeper.formats.spreadsheet.standings import standings_rows
from scorekeeper.formats.tou.writing import write_tou
from scorekeeper.formats.tsh.writing import write_tsh
from scorekeeper.sheets.tournament.printouts import PRINTOUTS, event_printout
from scorekeeper.store.tournament.tables import table_links
from scorekeeper.tournament.event import Event
from scorekeeper.web.common.access import allow
from scorekeeper.web.common.addresses import link_address, server_origins
from scorekeeper.web.common.replies import KEEP_NAME, download, spreadsheet
from scorekeeper.web.common.requests import chosen_paper
from scorekeeper.web.games.visible import download_score_sheets
from scorekeeper.web.tournament.page import EventPage, found, number_asked, round_asked, visible_event

blueprint = Blueprint("files", __name__)

_WITH_SLIPS = ("round-pack", "slips")


def _finished_games(event: Event) -> list[str]:
    """By round and table, with play-offs last."""
    recorded = [each for each in event.fixtures() if each.match.recorded]
    recorded.sort(key=lambda each: (each.round is None, each.round.number if each.round else 0, each.match.table))
    return [each.match.game for each in recorded if each.match.game]


def _slips(event: Event, division: int | None, number: int | None) -> list[int]:
    """The matches of a round. With none given, those of each division's latest, and play-offs."""
    return [
        match.id
        for group, round_, match in event.fixtures()
        if division in (None, group.id)
        and (round_.number == (number or len(group.published)) if round_ else number is None)
    ]


def _written(write: Callable[[], bytes]) -> bytes:
    try:
        return write()
    except FileError as error:
        raise RuleError("not-expressible", error.cause) from None


def _obstacle(write: Callable[[], bytes]) -> str | None:
    try:
        write()
    except FileError as error:
        return error.cause
    return None


@blueprint.get("/events/<event_id>/print")
def page(event_id: str) -> ResponseReturnValue:
    desk = EventPage(event_id)
    event, last = desk.event, desk.event.rounds_published
    return desk.serve(
        "print",
        printouts=PRINTOUTS,
        last=last,
        number=round_asked("round", last) if last else None,
        chosen=next((each.id for each in event.divisions if each.id == request.args.get("division", type=int)), None),
        games=len(_finished_games(event)),
        origins=server_origins(),
        no_tou=_obstacle(partial(write_tou, event)),
        no_tsh={each.id: _obstacle(partial(write_tsh, event, each.id)) for each in event.divisions},
    )


@blueprint.get("/events/<event_id>/print/<kind>.pdf")
@blueprint.get("/api/events/<event_id>/printouts/<kind>.pdf", endpoint="printout_by_api")
def printout(event_id: str, kind: str) -> ResponseReturnValue:
    if kind not in PRINTOUTS:
        abort(404)
    event, division, number = visible_event(event_id).event, number_asked("division"), number_asked("round")
    if division is not None:
        found(event.division, division)
    slips = _slips(event, division, number) if kind in _WITH_SLIPS else []
    links = {match: link_address(link) for match, link in table_links(event_id, slips).items()} if slips else {}
    pdf = event_printout(
        kind,
        event,
        division=division,
        round_number=number,
        slip_links=links,
        printed=datetime.now().astimezone(),
        paper=chosen_paper(),
    )
    return download(pdf, f"{event.settings.name} {kind}" + (f" round {number}" if number else ""), ".pdf")


@blueprint.get("/api/events/<event_id>/games.pdf")
def games(event_id: str) -> ResponseReturnValue:
    event = visible_event(event_id).event
    if not (finished := _finished_games(event)):
        raise RuleError("no-games", "No game of this tournament has been scored to its end on a tablet.")
    return download_score_sheets(finished, f"{event.settings.name} score sheets")


@blueprint.get("/api/events/<event_id>/standings.<any(csv, xlsx):form>")
@allow("scorer", "viewer")
def standings(event_id: str, form: str) -> ResponseReturnValue:
    event = visible_event(event_id).event
    return spreadsheet(standings_rows(event, number_asked("after")), f"{event.settings.name} standings", form)


@blueprint.get("/api/events/<event_id>/event.tou")
def tou(event_id: str) -> ResponseReturnValue:
    event = visible_event(event_id).event
    return download(_written(partial(write_tou, event)), event.settings.name, ".tou", mimetype=KEEP_NAME)


@blueprint.get("/api/events/<event_id>/divisions/<int:division_id>.t")
def tsh(event_id: str, division_id: int) -> ResponseReturnValue:
    event = visible_event(event_id).event
    name = found(event.division, division_id).name
    data = _written(partial(write_tsh, event, division_id))
    return download(data, name.lower() if len(name) == 1 else name, ".t", mimetype=KEEP_NAME)
