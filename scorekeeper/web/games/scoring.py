"""The scoring page. It works with plain forms, and with JavaScript the same page is the touch screen."""

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.core.errors import ConflictError, DatabaseError, MalformedError, RuleError
from scorekeeper.store.club.recorded_games import ladder_status
from scorekeeper.store.db.repeats import find_repeat_among
from scorekeeper.store.games import clocks, entries
from scorekeeper.store.games.loading import StoredGame
from scorekeeper.web.common.access import allow, current_link, link_for
from scorekeeper.web.common.errors import status_of
from scorekeeper.web.common.requests import form_request_id
from scorekeeper.web.games.entry_forms import FORMS, ClockForm
from scorekeeper.web.games.plain_forms import CorrectionTarget, PlainForms, requested_target
from scorekeeper.web.games.screen import equipment_json, view_json
from scorekeeper.web.games.visible import Scene, scene_of, visible_game
from scorekeeper.wording.game.narration import action_label
from scorekeeper.wording.game.rules import overdraw_steps

blueprint = Blueprint("game", __name__, url_prefix="/games/<game_id>")


@blueprint.get("")
@allow("scorer", "table", "viewer")
def page(game_id: str) -> ResponseReturnValue:
    if current_link().role == "viewer":
        return redirect(url_for("watching.game", game_id=game_id))
    stored = visible_game(game_id)
    target = requested_target()
    if target and target.has_changed(stored.game, request.args.get("seq", stored.game.seq, type=int)):
        return _too_late(stored, target, typed=[])
    return _render(PlainForms(stored, target))


@blueprint.post("")
@allow("scorer", "table")
def record(game_id: str) -> ResponseReturnValue:
    stored = visible_game(game_id)
    target = requested_target()
    kind = request.form.get("type", "")
    if kind not in FORMS:
        abort(400, "That form is not one of this page's.")
    request_id = form_request_id()
    base_seq = request.form.get("base_seq", -1, type=int)
    done = redirect(url_for(".page", game_id=game_id, plain=request.args.get("plain")), 303)
    # A second click meets a game that has moved on, in which its form might no longer be valid.
    if find_repeat_among(stored.record.stamps, request_id):
        return done
    if target and target.has_changed(stored.game, base_seq):
        return _too_late(stored, target, [value for name, value in request.form.items() if name in FORMS[kind]()])
    forms = PlainForms(stored, target, sent=kind)
    try:
        if _store(forms, request_id, base_seq):
            return done
    except (RuleError, MalformedError, ConflictError, DatabaseError) as error:
        forms.show_refusal(error)
        return _render(forms), status_of(error)
    return _render(forms), 200 if forms.next_answer == "reviewed" else 422


def _store(forms: PlainForms, request_id: str, base_seq: int) -> bool:
    """Store what the sent form says. Return False if the form must be shown again first."""
    form = forms.by_kind[str(forms.sent)]
    if forms.is_stale and not isinstance(form, ClockForm):
        entries.check_base_seq(forms.stored, base_seq)
    if not form.validate():
        return False
    if isinstance(form, ClockForm):
        clocks.change_clock(forms.stored.id, request_id, form.change, **form.setting())
    elif entry := forms.entry():
        entries.append_entry(forms.stored.id, request_id, base_seq, entry, current_link())
    return forms.next_answer is None


def _too_late(stored: StoredGame, target: CorrectionTarget, typed: list[str]) -> ResponseReturnValue:
    """Return the page for a correction whose turns have changed under it. It repeats all that was typed."""
    earlier = [action_label(action) for step in target.earlier for action in step.change.replacement]
    forms = PlainForms(stored, None)
    forms.refusal = "That turn has changed since, so the correction was not saved. Find the turn again. "
    forms.refusal += " ".join(earlier + typed)
    return _render(forms), 409


def _render(forms: PlainForms) -> str:
    stored = forms.stored
    plain = bool(forms.target or forms.sent or forms.refusal or "plain" in request.args)
    return render_template(
        "games/scoring/page.html",
        scene=Scene(stored, forms.plan.after) if forms.plan else scene_of(stored),
        forms=forms,
        plain=plain,
        script_data=None if plain else {"equipment": equipment_json(stored.game), "view": view_json(stored)},
        ladder=ladder_status(stored) if link_for("club.results.game") and not stored.event_id else None,
    )


@blueprint.get("/overdraw")
@allow("scorer", "table")
def overdraw(game_id: str) -> ResponseReturnValue:
    extra, due = (min(max(request.args.get(name, 1, type=int), 1), 9) for name in ("extra", "due"))
    mixed = "mixed" in request.args
    steps = overdraw_steps(extra, due, mixed=mixed)
    stored = visible_game(game_id)
    return render_template("games/details/overdraw.html", stored=stored, steps=steps, extra=extra, due=due, mixed=mixed)
