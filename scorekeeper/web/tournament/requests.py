"""What a request about an event asks for, and how much of the event its sender may see."""

import hashlib
import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import wraps
from typing import Any, NamedTuple, TypeVar

from flask import g, request, session
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import generate_csrf

from scorekeeper.core.errors import ConflictError, FileError, MalformedError, NotFoundError
from scorekeeper.formats.people import questions, reading
from scorekeeper.formats.text_files import MAX_BYTES
from scorekeeper.store.tournament.events import StoredEvent, get_event, tag_of
from scorekeeper.tournament.commands.roster import RosterEntry
from scorekeeper.tournament.event import Event, for_viewers
from scorekeeper.tournament.importing import UNNAMED
from scorekeeper.web.common import access
from scorekeeper.web.common.polling import shared_version, unless_unchanged

T = TypeVar("T")
MAX_UPLOAD = 2 * MAX_BYTES


def is_director() -> bool:
    return access.current_link().role == "director"


def visible_event(event_id: str) -> StoredEvent:
    """Return the event as the sender may see it. Every reply gets it here or from `public_event`."""
    stored = get_event(event_id)
    return stored if is_director() else replace(stored, event=for_viewers(stored.event), notes=())


def public_event(event_id: str) -> Event:
    """Return the event as viewers see it, whoever asks: the director's own screen may be the projector."""
    event = for_viewers(get_event(event_id).event)
    if event.settings.name == UNNAMED:
        return replace(event, settings=replace(event.settings, name="Tournament"))
    return event


def polled(view: Callable[..., ResponseReturnValue]) -> Callable[..., ResponseReturnValue]:
    """Make a view answer 304, without loading the event, to whoever has it as it stands. Its tag is left in `g`.

    For all but the director, the reply is built once and shared, so it may hold no form.
    """

    @wraps(view)
    def reply(event_id: str, **more: Any) -> ResponseReturnValue:
        if request.method == "POST":
            return view(event_id, **more)
        if not is_director():
            g.event_tag = shared_version(event_id, lambda: tag_of(event_id))
            return unless_unchanged(g.event_tag, lambda: view(event_id, **more), shared=True)
        tag = g.event_tag = tag_of(event_id)
        if "links" in session:
            # A page that the browser has kept holds forms, which are no good to another session.
            generate_csrf()
            tag += hashlib.sha256(session["csrf_token"].encode()).hexdigest()[:8]
        return unless_unchanged(tag, lambda: view(event_id, **more))

    return reply


def find_or_404(look_up: Callable[[int], T], id_: int) -> T:
    """Return the division, entrant or match that an address names."""
    try:
        return look_up(id_)
    except (MalformedError, ConflictError):
        raise NotFoundError("That is not part of this tournament, or no longer is.") from None


def round_asked(last: int) -> int | None:
    """Return the round that the query names, brought within 1 to `last`. None if it names none, or there is none."""
    number = request.args.get("round", type=int)
    return None if number is None or not last else max(1, min(number, last))


def number_asked(name: str, values: Mapping[str, str] | None = None) -> int | None:
    """Return a whole number from the query, or from `values`. Anything else is refused, so no download is wrong."""
    typed = (request.args if values is None else values).get(name, "")
    if typed and not re.fullmatch("[0-9]{1,9}", typed):
        raise MalformedError(f"'{name}' must be a whole number.", field=name)
    return int(typed) if typed else None


def uploaded_files(field: str) -> list[tuple[str, bytes]]:
    """Return each file that was sent in a field: a name that is fit to show, and its content."""
    files = request.files.getlist(field)
    return [("".join(filter(str.isprintable, file.filename))[-100:], file.read()) for file in files if file.filename]


class PlayerList(NamedTuple):
    """A list of players that was sent in `field`. A refusal calls it `name`."""

    field: str
    name: str
    content: bytes | str

    def read(self, answer: str = "") -> tuple[RosterEntry, ...]:
        """Return its players. Raises ColumnQuestionError if it needs an `answer`, and MalformedError for a fault."""
        try:
            return reading.read_roster(self.content, answer)
        except questions.ColumnQuestionError:
            raise
        except FileError as error:
            raise MalformedError(error.about(self.name), field=self.field) from None


def player_lists(text: str, file_text: str = "") -> list[PlayerList]:
    """Return the typed list and the uploaded ones. Without an upload, `file_text` stands for an earlier one."""
    lists = [PlayerList("file", name, content) for name, content in uploaded_files("file")]
    if not lists and file_text.strip():
        lists = [PlayerList("file_text", "Your file", file_text)]
    if text.strip():
        lists.insert(0, PlayerList("text", "The list", text))
    if not lists:
        raise MalformedError("Type or paste some names, or choose a file.", field="text")
    return lists
