"""The scoring page, and its plain forms. With JavaScript the same page is the touch screen."""

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy.exc import OperationalError

from scorekeeper.core.errors import ConflictError, MalformedError, RuleError
from scorekeeper.store.games import clocks, entries
from scorekeeper.store.games.loading import StoredGame
from scorekeeper.web.common.access import allow, current_link
from scorekeeper.web.common.errors import storage_message
from scorekeeper.web.common.requests import form_request_id
from scorekeeper.web.games.forms.entries import FORMS, ClockForm
from scorekeeper.web.games.plain_forms import CorrectionTarget, PlainForms, aim_of_request, has_moved
from scorekeeper.web.games.screen import equipment_json, view_json
from scorekeeper.web.games.visible import visible_game
from scorekeeper.wording.game.narration import action_label
from scorekeeper.wording.game.rules import overdraw_steps

blueprint = Blueprint("game", __name__, url_prefix="/games/<game_id>")


def _page(desk: PlainForms) -> str:
    stored = desk.stored
    plain = bool(desk.aim or desk.sent or desk.fault or "plain" in request.args)
    data = None if plain else {"equipment": equipment_json(stored.game), "view": view_json(stored)}
    return render_template("games/scoring/page.html", scene=desk.scene, desk=desk, plain=plain, data=data)


@blueprint.get("")
@allow("scorer", "table", "viewer")
def page(game_id: str) -> ResponseReturnValue:
    if current_link().role == "viewer":
        return redirect(url_for("watching.game", game_id=game_id))
    stored, aim = visible_game(game_id), aim_of_request()
    if aim and has_moved(aim, stored.game, request.args.get("seq", stored.game.seq, type=int)):
        return _too_late(stored, aim, typed=[])
    return _page(PlainForms(stored, aim))


@blueprint.post("")
@allow("scorer", "table")
def record(game_id: str) -> ResponseReturnValue:
    stored, aim, kind = visible_game(game_id), aim_of_request(), request.form.get("type", "")
    if kind not in FORMS:
        abort(400, "That form is not one of this page's.")
    sent_id, base_seq = form_request_id(), request.form.get("base_seq", -1, type=int)
    done = redirect(url_for(".page", game_id=game_id, plain=request.args.get("plain")), 303)
    # A second click meets a game that has moved on, in which its form might no longer be valid.
    if any(stamp.request_id == sent_id for stamp in stored.record.stamps):
        return done
    if aim and has_moved(aim, stored.game, base_seq):
        return _too_late(stored, aim, [value for name, value in request.form.items() if name in FORMS[kind]()])
    desk, status = PlainForms(stored, aim, sent=kind), 422
    try:
        if _store(desk, sent_id, base_seq):
            return done
    except RuleError as error:
        desk.show_refusal(error)
    except (MalformedError, ConflictError) as error:
        desk.fault, status = error.message, 409 if isinstance(error, ConflictError) else 400
    except OperationalError as error:
        desk.fault, status = storage_message(error), 503
    return _page(desk), 200 if desk.way_through == "reviewed" else status


def _store(desk: PlainForms, request_id: str, base_seq: int) -> bool:
    """Store what the sent form says. Return False if the form must be shown again first."""
    form = desk.forms[str(desk.sent)]
    if desk.stale and not isinstance(form, ClockForm):
        raise entries.stale()
    if not form.validate():
        return False
    if isinstance(form, ClockForm):
        clocks.change_clock(desk.stored.id, request_id, form.change, **form.setting())
    elif entry := desk.entry():
        entries.append_entry(desk.stored.id, request_id, base_seq, entry, current_link())
    return desk.way_through is None


def _too_late(stored: StoredGame, aim: CorrectionTarget, typed: list[str]) -> ResponseReturnValue:
    """The page for a correction whose turns have changed under it. It repeats all that was typed."""
    earlier = [action_label(action) for step in aim.earlier for action in step.change.replacement]
    desk = PlainForms(stored, None)
    desk.fault = "That turn has changed since, so the correction was not saved. Find the turn again. "
    desk.fault += " ".join(earlier + typed)
    return _page(desk), 409


@blueprint.get("/overdraw")
@allow("scorer", "table")
def overdraw(game_id: str) -> ResponseReturnValue:
    extra, due = (min(max(request.args.get(name, 1, type=int), 1), 9) for name in ("extra", "due"))
    mixed = "mixed" in request.args
    steps = overdraw_steps(extra, due, mixed=mixed)
    return render_template(
        "games/details/overdraw.html", stored=visible_game(game_id), steps=steps, extra=extra, due=due, mixed=mixed
    )
