"""An event on paper and in files: the Print page, and everything that it links to."""

from collections.abc import Callable
from datetime import datetime
from functools import partial

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue

from scorekeeper.core.errors import FileError, RuleError
from scorekeeper.formats.spreadsheet.standings import standings_rows
from scorekeeper.formats.tou.writing import write_tou
from scorekeeper.formats.tsh.writing import write_tsh
from scorekeeper.sheets.tournament.printouts import PRINTOUTS, WITH_SLIPS, event_printout, offered_printouts
from scorekeeper.store.tournament.tables import table_links
from scorekeeper.tournament.event import Event
from scorekeeper.web.common import access, addresses, replies
from scorekeeper.web.common.edition import is_offered
from scorekeeper.web.common.heavy_work import WorkQueue
from scorekeeper.web.common.long_downloads import long_download
from scorekeeper.web.common.requests import chosen_paper
from scorekeeper.web.games.visible import download_score_sheets
from scorekeeper.web.tournament.page import EventPage
from scorekeeper.web.tournament.requests import find_or_404, number_asked, polled, round_asked, visible_event

blueprint = Blueprint("files", __name__)

_PRINTOUTS = WorkQueue("printouts")  # A room waits for its round pack, so that waits for no backup or export.


def _slips_have_links() -> bool:
    return is_offered("events.table.links")


@blueprint.get("/events/<event_id>/print")
def page(event_id: str) -> ResponseReturnValue:
    page = EventPage(event_id)
    event = page.event
    asked = request.args.get("division", type=int)
    chosen = [division for division in event.divisions if division.id == asked]
    return page.respond(
        "print",
        printouts=offered_printouts(chosen or event.divisions),
        number=round_asked(event.rounds_published),
        division_id=asked if chosen else None,
        game_count=len(_finished_games(event)),
        has_links=_slips_have_links(),
        origins=addresses.server_origins(),
        tou_obstacle=_obstacle_to(partial(write_tou, event)),
        tsh_obstacles={
            division.id: _obstacle_to(partial(write_tsh, event, division.id)) for division in event.divisions
        },
    )


@blueprint.get("/events/<event_id>/print/<kind>.pdf")
@blueprint.get("/api/events/<event_id>/printouts/<kind>.pdf", endpoint="printout_by_api")
@partial(long_download, queue=_PRINTOUTS)
def printout(event_id: str, kind: str) -> ResponseReturnValue:
    if kind not in PRINTOUTS:
        abort(404)
    event = visible_event(event_id).event
    division_id = number_asked("division")
    number = number_asked("round")
    if division_id is not None:
        find_or_404(event.division, division_id)
    matches = _matches_with_slips(event, division_id, number) if kind in WITH_SLIPS and _slips_have_links() else set()
    links = table_links(event_id, matches) if matches else {}
    urls = {match: addresses.link_address(link) for match, link in links.items()}
    now = datetime.now().astimezone()
    pdf = event_printout(
        kind, event, division=division_id, round_number=number, slip_links=urls, printed=now, paper=chosen_paper()
    )
    return replies.download(pdf, f"{event.settings.name} {kind}" + (f" round {number}" if number else ""), ".pdf")


@blueprint.get("/api/events/<event_id>/games.pdf")
@long_download
def games(event_id: str) -> ResponseReturnValue:
    event = visible_event(event_id).event
    if not (finished := _finished_games(event)):
        raise RuleError("no-games", "No game of this tournament has been scored to its end on a tablet.")
    return download_score_sheets(finished, f"{event.settings.name} score sheets")


@blueprint.get("/api/events/<event_id>/standings.<any(csv, xlsx):form>")
@access.allow("scorer", "viewer")
@polled
def standings(event_id: str, form: str) -> ResponseReturnValue:
    event = visible_event(event_id).event
    rows = standings_rows(event, number_asked("after"))
    return replies.spreadsheet(rows, f"{event.settings.name} standings", form)


@blueprint.get("/api/events/<event_id>/event.tou")
def tou(event_id: str) -> ResponseReturnValue:
    event = visible_event(event_id).event
    return replies.download(_export(partial(write_tou, event)), event.settings.name, ".tou", mimetype=replies.KEEP_NAME)


@blueprint.get("/api/events/<event_id>/divisions/<int:division_id>.t")
def tsh(event_id: str, division_id: int) -> ResponseReturnValue:
    event = visible_event(event_id).event
    name = find_or_404(event.division, division_id).name
    data = _export(partial(write_tsh, event, division_id))
    return replies.download(data, name.lower() if len(name) == 1 else name, ".t", mimetype=replies.KEEP_NAME)


def _finished_games(event: Event) -> list[str]:
    """Return the ids of the games that were scored to their end, by round and table, with play-offs last."""
    recorded = [each for each in event.fixtures() if each.match.recorded]
    recorded.sort(key=lambda each: (each.round is None, each.round_number or 0, each.match.table))
    return [each.match.game for each in recorded if each.match.game]


def _matches_with_slips(event: Event, division_id: int | None, number: int | None) -> set[int]:
    """Return the ids of a round's matches. With no `number`, those of each division's latest round and play-offs."""
    return {
        match.id
        for division, round_, match in event.fixtures()
        if division_id in (None, division.id)
        and (round_.number == (number or len(division.published)) if round_ else number is None)
    }


def _export(write: Callable[[], bytes]) -> bytes:
    """Return the file, or refuse an event that its format cannot express."""
    try:
        return write()
    except FileError as error:
        raise RuleError("not-expressible", error.cause) from None


def _obstacle_to(write: Callable[[], bytes]) -> str | None:
    """Return why a file cannot be written, or None if it can."""
    try:
        write()
    except FileError as error:
        return error.cause
    return None
