"""Pairings, standings and prizes to post: the page that offers them, and the files themselves."""

from typing import NamedTuple

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from scorekeeper.core.errors import MalformedError
from scorekeeper.tournament.event import Event
from scorekeeper.web.common.access import allow
from scorekeeper.web.common.bulletins import bulletin_offer, bulletin_reply
from scorekeeper.web.common.long_downloads import long_download
from scorekeeper.web.tournament.page import EventPage
from scorekeeper.web.tournament.requests import find_or_404, number_asked, public_event
from scorekeeper.wording.tournament.bulletin import BULLETIN_PARTS, event_bulletin

blueprint = Blueprint("sharing", __name__)


class _Choice(NamedTuple):
    """What a bulletin is to hold, under the names that its address uses."""

    part: tuple[str, ...]
    division: int | None
    round: int | None


@blueprint.get("/events/<event_id>/share")
def page(event_id: str) -> ResponseReturnValue:
    page = EventPage(event_id)
    event = public_event(event_id)
    is_over = all(division.finished for division in event.divisions)
    choice = _choice_asked(event, ("standings", "prizes") if is_over else ("pairings", "standings"))
    offer = bulletin_offer(
        event_bulletin(event, *choice),
        _file_name(event, choice),
        lambda extension: page.url("sharing.bulletin", extension=extension, **choice._asdict()),
    )
    return page.respond("sharing", offer=offer, choice=choice, parts=BULLETIN_PARTS)


@blueprint.get("/api/events/<event_id>/bulletin.<any(html, txt, json):extension>")
@allow("scorer", "viewer")
@long_download
def bulletin(event_id: str, extension: str) -> ResponseReturnValue:
    event = public_event(event_id)
    choice = _choice_asked(event, BULLETIN_PARTS)
    return bulletin_reply(event_bulletin(event, *choice), _file_name(event, choice), extension)


def _choice_asked(event: Event, usual_parts: tuple[str, ...]) -> _Choice:
    asked = request.args.getlist("part") or usual_parts
    if not set(asked) <= set(BULLETIN_PARTS):
        raise MalformedError("'part' must be pairings, standings or prizes. Repeat it for several.", field="part")
    division_id, number = number_asked("division"), number_asked("round")
    last = event.rounds_published if division_id is None else len(find_or_404(event.division, division_id).published)
    if number is not None and not 1 <= number <= last:
        raise MalformedError(f"Round {number} is not published, so there is nothing of it to share.", field="round")
    return _Choice(tuple(part for part in BULLETIN_PARTS if part in asked), division_id, number)


def _file_name(event: Event, choice: _Choice) -> str:
    division = "" if choice.division is None else event.division(choice.division).name
    number = choice.round or (event.rounds_published if "pairings" in choice.part else 0)
    return " ".join([event.settings.name[:30], division[:10], f"round {number}" if number else "", *choice.part])
