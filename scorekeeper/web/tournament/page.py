"""A page of an event: its forms, storing the one that was sent, and showing what came of that.

A view adds each of its forms under a name, with a function that makes the form's changes, and then responds:

    page = EventPage(event_id)
    page.add_form("move", TableForm, lambda form: MoveMatch(match_id, form.table.data))
    return page.respond("match", fixture=fixture)

The macro `event_form` sends that name back in the field `do`, with the `revision` of the event that the page showed.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, TypeVar

from flask import abort, redirect, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response
from wtforms import Form

from scorekeeper.core.errors import ConflictError, DatabaseError, QuestionError
from scorekeeper.core.phrases import counted
from scorekeeper.store.tournament import events
from scorekeeper.store.tournament.changes import change_event
from scorekeeper.store.tournament.planning import Change
from scorekeeper.tournament.commands.base import Command
from scorekeeper.tournament.event import Event
from scorekeeper.tournament.pairing.pool import NoPairingError
from scorekeeper.web.common import access, errors, forms, requests
from scorekeeper.web.tournament.requests import is_director, visible_event
from scorekeeper.wording.tournament.guidance import EventNotice

F = TypeVar("F", bound=Form)
Changes = Change | Sequence[Change]

_CONFIRM_BUTTONS = {
    "odd-score": "Yes, that is right",
    "earlier-slip": "Yes, it is a new slip",
    "results-missing": "Pair all the same",
}


class WayOut(NamedTuple):
    """A button that sends a refused form again with one more field."""

    label: str
    field: str
    value: object


@dataclass(frozen=True)
class Refusal:
    """The notice that says why nothing was saved. With a `button` or `ways_out` it is a question."""

    message: str
    code: str = ""
    button: str | None = None
    answer: Mapping[str, object] = field(default_factory=dict)  # The button sends the form again with these fields.
    news: Sequence[events.LoggedChange] = ()  # What others have changed since the form was shown.
    ways_out: Sequence[WayOut] = ()  # The best comes first.

    @property
    def is_question(self) -> bool:
        return bool(self.button or self.ways_out)


class EventPage:
    """One request for a page of an event. Templates have it as `page`."""

    def __init__(self, event_id: str) -> None:
        self.event_id = event_id
        self.stored = visible_event(event_id)
        self.event = self.stored.event
        self.sent = request.form.get("do", "") if request.method == "POST" else None  # A form's name; None for GET.
        self.seen_revision = request.form.get("revision", 0, type=int) if self.sent else self.event.revision
        self.sent_with_answer: dict[str, object] = {}  # Fields that a view adds to the answer to any question.
        self._forms: dict[str, Form] = {}
        self._change_makers: dict[str, Callable[[Any], Changes]] = {}
        self._request_id = requests.form_request_id() if self.sent else ""
        # A second click meets an event that has moved on, in which its form might not be valid.
        if self.sent and events.logged_by(event_id, self._request_id):
            abort(self._redirect_after_saving())

    def add_form(self, name: str, kind: type[F], make_changes: Callable[[F], Changes], /, **data: Any) -> F:
        """Return a new form, which holds what was typed if it is the one that was sent, and otherwise `data`."""
        form = self._forms[name] = kind(request.form if name == self.sent else None, data=data)
        forms.use_plain_messages(form)
        self._change_makers[name] = make_changes
        return form

    def add_button(self, name: str, changes: Changes) -> None:
        self.add_form(name, Form, lambda _: changes)

    def url(self, endpoint: str, **values: Any) -> str:
        """Return the address of another page of this event, such as `players.roster`."""
        return url_for(f"events.{endpoint}", event_id=self.event_id, **values)

    def revision_for(self, name: str) -> int:
        """Return a form's revision. A refused form keeps its own, until its sender has been told of a conflict."""
        keeps_its_own = name == self.sent and not isinstance(forms.shown_refusal(), ConflictError)
        return self.seen_revision if keeps_its_own else self.event.revision

    def respond(self, template: str, **values: Any) -> ResponseReturnValue:
        """Store the form that was sent and redirect, or else show the page."""
        if self.sent is not None:
            if self.sent not in self._forms:
                abort(400, "That form is not one of this page's.")
            form = self._forms[self.sent]
            if form.validate():
                with forms.refusals_shown_on(form, also=(ConflictError, DatabaseError)):
                    self._store(self._change_makers[self.sent](form))
                    return self._redirect_after_saving()
        return self.render(template, **values)

    def render(self, template: str, **values: Any) -> ResponseReturnValue:
        """Show the page, with the `refusal` of this request, or with what the request before it `saved`."""
        values.update(page=self, event=self.event, forms=self._forms, refusal=self._refusal(), saved=self._saved())
        return forms.render_form(f"tournament/{template}.html", **values)

    def _store(self, changes: Changes) -> None:
        changes = changes if isinstance(changes, Sequence) else [changes]
        change_event(self.event_id, list(map(self._as_sent, changes)), access.current_link(), self._request_id)

    def _as_sent(self, change: Change) -> Change:
        """Give a command the revision that its sender saw, and their answer if it is one that can ask a question."""
        if not isinstance(change, Command):
            return change
        answer: dict[str, Any] = {"confirmed": "confirmed" in request.form} if hasattr(change, "confirmed") else {}
        return replace(change, revision=self.seen_revision, **answer)

    def _redirect_after_saving(self) -> Response:
        """Redirect to the page of this event that the form names in `then`, or else to the form's own page."""
        then = request.form.get("then", "")
        if not re.fullmatch(re.escape(self.url("start.overview")) + r"(/[a-z0-9-]+)*(\?round=[0-9]+)?", then):
            then = request.script_root + request.path
        return redirect(then + ("&" if "?" in then else "?") + f"done={self._request_id}", 303)

    def _saved(self) -> list[events.LoggedChange]:
        request_id = request.args.get("done", "")
        if self.sent or not is_director() or not re.fullmatch("[0-9a-f]{32}", request_id):
            return []
        return events.logged_by(self.event_id, request_id)

    def _refusal(self) -> Refusal | None:
        if self.sent is None:
            return None
        error = forms.shown_refusal()
        if error is None:
            return Refusal(_first_field_error(self._forms[self.sent]))
        if isinstance(error, ConflictError) and is_director():
            return Refusal(error.message, news=events.log_of(self.event_id, after=self.seen_revision, most=5))
        if isinstance(error, NoPairingError):
            return Refusal(error.message, error.code, ways_out=list(_ways_to_pair(error)))
        # An answer that lacked its reason is asked for again.
        if isinstance(error, QuestionError) or (error.code == "reason-needed" and "confirmed" in request.form):
            button = _CONFIRM_BUTTONS.get(error.code, "Go ahead")
            return Refusal(error.message, error.code, button, {"confirmed": "y", **self.sent_with_answer})
        return Refusal(errors.message_of(error))


def _ways_to_pair(error: NoPairingError) -> Iterator[WayOut]:
    """Each field names its division, because one form can pair several."""
    if error.repeats is not None:
        yield WayOut(f"Allow {counted(error.repeats, 'repeat')}", f"repeats-{error.division}", error.repeats)
    if error.team_mates:
        yield WayOut("Let team-mates meet in this round", f"team-mates-{error.division}", "y")


def _first_field_error(form: Form) -> str:
    for each in form:
        # A field that holds other fields has their errors, in lists and dictionaries.
        if isinstance(each.errors, Sequence) and each.errors and isinstance(each.errors[0], str):
            return f"{each.label.text}: {each.errors[0]}"
    return "Something is not filled in rightly. It is marked below."


def divisions_due(next_steps: Mapping[int, EventNotice], code: str, number: int | None) -> list[int]:
    """Return the ids of the divisions whose next step has this code and is in this round."""
    return [division for division, step in next_steps.items() if step.code == code and step.round == number]


def divisions_to_pair(event: Event, next_steps: Mapping[int, EventNotice], number: int | None) -> list[int]:
    """Return the ids of the divisions that the button "Pair round N" pairs: those due, unless planned by hand."""
    due = divisions_due(next_steps, "pair", number)
    return [each for each in due if number and not event.division(each).plan[number - 1].pairing.by_hand]
