"""The scoring page, and its plain forms. With JavaScript the same page is the touch screen."""

from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, get_args
from urllib.parse import urlencode

from flask import Blueprint, abort, current_app, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy.exc import OperationalError

from scorekeeper.game import aids
from scorekeeper.game.action_json import TYPE_NAMES, from_json
from scorekeeper.game.actions import Correct, Entry, Turn
from scorekeeper.game.errors import MalformedError, RuleError
from scorekeeper.game.journal import Game
from scorekeeper.game.overdraw import overdraw_steps
from scorekeeper.game.previews import confirmed, preview
from scorekeeper.game.state import State
from scorekeeper.store import entries
from scorekeeper.store.errors import ConflictError
from scorekeeper.store.games import StoredGame
from scorekeeper.web.access import allow, current_link
from scorekeeper.web.errors import storage_message
from scorekeeper.web.forms.entries import FORMS, EntryForm
from scorekeeper.web.game_values import visible_game
from scorekeeper.web.replies import fingerprint
from scorekeeper.web.screen import equipment_json, scene_of, view_json

blueprint = Blueprint("game", __name__, url_prefix="/games/<game_id>")

TURNS = [TYPE_NAMES[kind] for kind in get_args(Turn)]


@dataclass
class Desk:
    """The plain forms of one page. `span` is the range of actions that they correct, if they do."""

    stored: StoredGame
    span: tuple[int, int] | None
    forms: dict[str, EntryForm] = field(default_factory=dict)
    sent: str | None = None
    fault: str | None = None
    squares: tuple[str, ...] = ()
    way_through: str | None = None  # The button that sends the same form past the fault: confirmed, allowed, reviewed.
    effects: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        game = self.stored.game
        self.past = request.form.get("past", "").split()
        self.stale = request.form.get("base_seq", game.seq, type=int) != game.seq
        self.state: State = game.state_after(self.span[0]) if self.span else game.state
        old = game.actions[self.span[0]] if self.span and self.span[1] > self.span[0] else None
        self.correcting = TYPE_NAMES[type(old)] if old else None
        for kind, form in FORMS.items():
            data = form.data_for(old) if old and kind == self.correcting else None
            self.forms[kind] = form(request.form if kind == self.sent else None, data=data)
            self.forms[kind].fit(self.state)

    @property
    def query(self) -> str:
        """Where the forms are sent."""
        span = {"correct" if self.correcting else "insert": self.span[0]} if self.span else {}
        return urlencode(span | ({"plain": 1} if "plain" in request.args else {}))

    def seat_for(self, kind: str) -> int | None:
        """Whose turn a form records. One that comes back because the game moved on stays with its seat."""
        if self.span or kind not in TURNS:
            return None
        return request.form.get("turn_of", type=int) if self.stale and kind == self.sent else self.state.to_move

    @property
    def can_challenge(self) -> bool:
        return bool(aids.challengers(self.state))


def _span(stored: StoredGame) -> tuple[int, int] | None:
    """From `?correct=N` or `?insert=N`."""
    for name, length in (("correct", 1), ("insert", 0)):
        if (start := request.args.get(name, type=int)) is not None:
            if not 0 <= start <= len(stored.game.actions) - length:
                abort(404)
            return start, start + length
    return None


def _page(desk: Desk) -> str:
    stored = desk.stored
    plain = bool(desk.span or desk.sent or desk.fault or "plain" in request.args)
    data = None if plain else {"equipment": equipment_json(stored.game), "view": view_json(stored)}
    modules = _touch_modules(str(current_app.static_folder))
    return render_template(
        "game/page.html", scene=scene_of(stored), desk=desk, plain=plain, data=data, touch_modules=modules
    )


@cache
def _touch_modules(static: str) -> list[str]:
    """Named in the page, they are fetched all at once and not one import after another."""
    return sorted(f"js/table/{path.name}" for path in Path(static, "js", "table").glob("*.js"))


@blueprint.get("")
@allow("scorer", "table", "viewer")
def page(game_id: str) -> ResponseReturnValue:
    if current_link().role == "viewer":
        return redirect(url_for("watching.game", game_id=game_id))
    stored = visible_game(game_id)
    return _page(Desk(stored, _span(stored)))


@blueprint.post("")
@allow("scorer", "table")
def record(game_id: str) -> ResponseReturnValue:
    stored, kind = visible_game(game_id), request.form.get("type", "")
    if kind not in FORMS:
        abort(400, "That form is not one of this page's.")
    sent_id, base_seq = fingerprint(), request.form.get("base_seq", -1, type=int)
    done = redirect(url_for(".page", game_id=game_id, plain=request.args.get("plain")), 303)
    # A second click meets a game that has moved on, in which its form might no longer be valid.
    if any(stamp.request_id == sent_id for stamp in stored.record.stamps):
        return done
    if _target_moved(stored, base_seq):
        typed = " ".join(value for name, value in request.form.items() if name in FORMS[kind]())
        message = f"That turn has changed since, so the correction was not saved. Find the turn again. {typed}"
        return _page(Desk(stored, None, fault=message)), 409
    desk, status = Desk(stored, _span(stored), sent=kind), 422
    try:
        if desk.stale:
            raise entries.stale()
        if desk.forms[kind].validate() and _reviewed(desk, entry := _entry(desk)):
            entries.enter(game_id, sent_id, base_seq, entry, current_link())
            return done
    except RuleError as error:
        desk.fault, desk.squares = error.message, error.squares
        desk.way_through = "confirmed" if error.confirmable else "allowed" if error.code == "invalid-word" else None
    except (MalformedError, ConflictError) as error:
        desk.fault, status = error.message, 409 if isinstance(error, ConflictError) else 400
    except OperationalError as error:
        desk.fault, status = storage_message(error), 503
    return _page(desk), 200 if desk.way_through == "reviewed" else status


def _target_moved(stored: StoredGame, base_seq: int) -> bool:
    """Whether a correction's place no longer holds what it did when its form was drawn."""
    game, start = stored.game, request.args.get("correct", request.args.get("insert", type=int), type=int)
    if start is None or base_seq == game.seq:
        return False
    then = Game.load(game.setup, game.journal.entries[: max(base_seq, 0)])
    return then.actions[: start + 1] != game.actions[: start + 1]


def _entry(desk: Desk) -> Entry:
    kind = str(desk.sent)
    action: dict[str, Any] = desk.forms[kind].action() | ({"ruling": "valid"} if "allowed" in desk.past else {})
    if kind in TURNS:
        action["seat"] = request.form.get("turn_of", type=int)
    if desk.span:
        if kind == desk.correcting:
            action["rack"] = getattr(desk.stored.game.actions[desk.span[0]], "rack", None)
        replacement = [] if kind == "remove" else [action]
        action = {"type": "correct", "from": desk.span[0], "to": desk.span[1], "with": replacement}
    entry = from_json(action)
    return confirmed(entry) if "confirmed" in desk.past else entry


def _reviewed(desk: Desk, entry: Entry) -> bool:
    """Whether the entry can be saved now. A correction that changes later turns shows how, first."""
    if not isinstance(entry, Correct) or "reviewed" in desk.past:
        return True
    seen = preview(desk.stored.game, entry)
    if seen.doubt:
        raise seen.doubt
    desk.effects = seen.effects
    desk.way_through = "reviewed" if desk.effects else None
    return not desk.effects


@blueprint.get("/overdraw")
@allow("scorer", "table")
def overdraw(game_id: str) -> ResponseReturnValue:
    extra, due = (min(max(request.args.get(name, 1, type=int), 1), 9) for name in ("extra", "due"))
    mixed = "mixed" in request.args
    steps = overdraw_steps(extra, due, mixed=mixed)
    return render_template(
        "game/overdraw.html", stored=visible_game(game_id), steps=steps, extra=extra, due=due, mixed=mixed
    )
