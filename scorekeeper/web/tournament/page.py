"""What every page of an event shares: the event as its reader may see it, and turning forms into commands."""

import hashlib
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import wraps
from typing import Any, TypeVar

from flask import abort, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import generate_csrf
from werkzeug import Response
from wtforms import Form

from scorekeeper.core.errors import (
    ConflictError,
    DatabaseError,
    MalformedError,
    NotFoundError,
    QuestionError,
    RuleError,
)
from scorekeeper.core.phrases import counted
from scorekeeper.store.tournament import events
from scorekeeper.store.tournament.changes import Step, change_event
from scorekeeper.store.tournament.events import LoggedChange, StoredEvent
from scorekeeper.tournament.commands.base import Command
from scorekeeper.tournament.errors import NoPairingError
from scorekeeper.tournament.event import for_viewers
from scorekeeper.web.common.access import current_link
from scorekeeper.web.common.errors import message_of
from scorekeeper.web.common.forms import add_field_error
from scorekeeper.web.common.replies import unless_unchanged
from scorekeeper.web.common.requests import form_request_id

T = TypeVar("T")
F = TypeVar("F", bound=Form)

_GO_AHEAD = {"odd-score": "Yes, that is right", "results-missing": "Pair all the same"}


def directing() -> bool:
    return current_link().role == "director"


def visible_event(event_id: str) -> StoredEvent:
    """The one filter between a stored event and every page, reply and export of it."""
    stored = events.get_event(event_id)
    return stored if directing() else replace(stored, event=for_viewers(stored.event), notes=())


def found(look_up: Callable[[int], T], id_: int) -> T:
    """The division, entrant or match that an address names."""
    try:
        return look_up(id_)
    except (MalformedError, ConflictError):
        raise NotFoundError("That is not part of this tournament, or no longer is.") from None


def round_asked(name: str, last: int, first: int = 1) -> int | None:
    """The round that the query names, brought within range."""
    number = request.args.get(name, type=int)
    return None if number is None else max(first, min(number, last))


def number_asked(name: str, values: Mapping[str, str] | None = None) -> int | None:
    """A whole number from the query, for programs and downloads, where a wrong one must not pass unseen."""
    typed = (request.args if values is None else values).get(name, "")
    if typed and not re.fullmatch("[0-9]{1,9}", typed):
        raise MalformedError(f"'{name}' must be a whole number.", field=name)
    return int(typed) if typed else None


def polled(view: Callable[..., ResponseReturnValue]) -> Callable[..., ResponseReturnValue]:
    """Answer those who have the event as it stands without loading it."""

    @wraps(view)
    def reply(event_id: str, **more: Any) -> ResponseReturnValue:
        if request.method == "POST":
            return view(event_id, **more)
        tag = events.tag_of(event_id)
        if directing() and "links" in session:
            # A page that the browser has kept holds forms, which are no good to another session.
            generate_csrf()
            tag += hashlib.sha256(session["csrf_token"].encode()).hexdigest()[:8]
        return unless_unchanged(tag, lambda: view(event_id, **more))

    return reply


@dataclass
class Refusal:
    """Why nothing was saved. `button` sends the same form again with `extra`; `news` is what others did meanwhile."""

    message: str
    status: int = 422
    code: str = ""
    button: str | None = None
    extra: Mapping[str, object] = field(default_factory=dict)
    news: Sequence[LoggedChange] = ()


class EventPage:
    """One page's forms. Each is offered under a name, with the way to make its commands."""

    def __init__(self, event_id: str) -> None:
        self.sent = request.form.get("do", "") if request.method == "POST" else None
        self._request_id = form_request_id() if self.sent else ""
        self.id, self.stored = event_id, visible_event(event_id)
        # A second click meets an event that has moved on, in which its form might no longer be valid.
        if self.sent and events.logged_by(event_id, self._request_id):
            abort(self._onward())
        self.event = self.stored.event
        self.seen = request.form.get("revision", 0, type=int) if self.sent else self.event.revision
        self.confirmed = "confirmed" in request.form
        # Fields that a form sent again, in answer to a question, is given.
        self.pinned: dict[str, object] = {}
        self.forms: dict[str, Form] = {}
        self.refusal: Refusal | None = None
        self._makers: dict[str, Callable[[Any], Step | Sequence[Step]]] = {}

    def offer(self, name: str, kind: type[F], make: Callable[[F], Step | Sequence[Step]], /, **data: Any) -> F:
        form = kind(request.form if name == self.sent else None, data=data)
        self.forms[name], self._makers[name] = form, make
        return form

    def button(self, name: str, step: Step | Sequence[Step]) -> None:
        self.offer(name, Form, lambda _: step)

    def revision(self, name: str) -> int:
        """A form that is shown again keeps its revision, until its sender has been told what changed since."""
        return (
            self.seen
            if name == self.sent and not (self.refusal and self.refusal.status == 409)
            else self.event.revision
        )

    @property
    def done(self) -> Sequence[LoggedChange]:
        """What the request before this page changed."""
        request_id = request.args.get("done", "")
        wanted = directing() and not self.sent and re.fullmatch("[0-9a-f]{32}", request_id)
        return events.logged_by(self.id, request_id) if wanted else ()

    def serve(self, template: str, **values: Any) -> ResponseReturnValue:
        """The page; or, if one of its forms was sent and could be stored, the way onward."""
        if self.sent is None:
            return self.show(template, None, **values)
        if self.sent not in self.forms:
            abort(400, "That form is not one of this page's.")
        refusal = self._store(self.forms[self.sent], self._makers[self.sent])
        return self.show(template, refusal, **values) if refusal else self._onward()

    def show(self, template: str, refusal: Refusal | None, /, **values: Any) -> ResponseReturnValue:
        self.refusal = refusal
        html = render_template(f"tournament/{template}.html", desk=self, event=self.event, forms=self.forms, **values)
        return html, self.refusal.status if self.refusal else 200

    def _store(self, form: Form, make: Callable[[Any], Step | Sequence[Step]]) -> Refusal | None:
        try:
            if not form.validate():
                return Refusal(_first_fault(form))
            steps = make(form)
            steps = [self._stamped(each) for each in (steps if isinstance(steps, Sequence) else [steps])]
            change_event(self.id, steps, current_link(), self._request_id)
        except ConflictError as error:
            news = events.log_of(self.id, after=self.seen, most=5) if directing() else ()
            return Refusal(error.message, 409, error.code, news=news)
        except (MalformedError, RuleError) as error:
            if error.field and error.field in form and not isinstance(error, QuestionError):
                add_field_error(form, form[error.field], error.message)
            refusal = _with_way_out(error)
            return replace(refusal, extra={**refusal.extra, **self.pinned})
        except DatabaseError as error:
            return Refusal(message_of(error), 503)
        return None

    def _stamped(self, step: Step) -> Step:
        if not isinstance(step, Command):
            return step
        confirmed: dict[str, Any] = {"confirmed": self.confirmed} if hasattr(step, "confirmed") else {}
        return replace(step, revision=self.seen, **confirmed)

    def _onward(self) -> Response:
        """To the page of this event that the form names, else back to its own."""
        home = re.escape(url_for("events.start.overview", event_id=self.id))
        then = request.form.get("then", "")
        if not re.fullmatch(home + r"(/[a-z0-9-]+)*(\?round=[0-9]+)?", then):
            then = request.script_root + request.path
        return redirect(f"{then}{'&' if '?' in then else '?'}done={self._request_id}", 303)


def _first_fault(form: Form) -> str:
    for each in form:
        if each.errors and isinstance(each.errors[0] if isinstance(each.errors, Sequence) else None, str):
            return f"{each.label.text}: {each.errors[0]}"
    return "Something is not filled in rightly. It is marked below."


def _with_way_out(error: MalformedError | RuleError) -> Refusal:
    if isinstance(error, NoPairingError) and error.repeats is not None:
        extra = {f"repeats-{error.division}": error.repeats}
        return Refusal(error.message, 422, error.code, f"Allow {counted(error.repeats, 'repeat')}", extra)
    if isinstance(error, RuleError) and (
        error.confirmable or (error.code == "reason-needed" and "confirmed" in request.form)
    ):
        return Refusal(error.message, 422, error.code, _GO_AHEAD.get(error.code, "Go ahead"), {"confirmed": "y"})
    return Refusal(error.message)
