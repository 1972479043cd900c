"""The scoring page and its plain forms: which turn they correct, what they store, and what was refused.

With JavaScript the same page is the touch screen.
"""

import json
from dataclasses import dataclass
from functools import reduce
from typing import get_args
from urllib.parse import urlencode

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.core.errors import ConflictError, DatabaseError, MalformedError, RuleError, ScorekeeperError
from scorekeeper.core.fields import Json
from scorekeeper.game import actions, clock, previews, serialization
from scorekeeper.game.corrections.planning import CorrectionStep
from scorekeeper.game.game import Game
from scorekeeper.game.journal import Journal
from scorekeeper.store.club.recorded_games import ladder_status
from scorekeeper.store.db.repeats import find_repeat_among
from scorekeeper.store.games import clocks, entries, loading
from scorekeeper.web.common import errors, requests
from scorekeeper.web.common.access import allow, current_link, link_for
from scorekeeper.web.games.entry_forms import FORMS, EntryForm
from scorekeeper.web.games.long_games import plan_for
from scorekeeper.web.games.screen import equipment_json, read_step, read_steps, view_json
from scorekeeper.web.games.visible import Scene, scene_of, visible_game
from scorekeeper.wording.game import corrections, narration, rules

blueprint = Blueprint("game", __name__, url_prefix="/games/<game_id>")

_TURN_KINDS = [serialization.ENTRY_TYPE_NAMES[kind] for kind in get_args(actions.Turn)]
_CLOCK_CHANGES: dict[str, clock.ChangeKind] = {"start-clock": "start", "pause-clock": "pause", "set-clock": "set"}


@dataclass(frozen=True)
class CorrectionTarget:
    """The actions that the forms replace, from `start` up to `stop`, and the correction's earlier steps."""

    start: int
    stop: int
    earlier: tuple[CorrectionStep, ...]

    def has_changed(self, game: Game, seq: int) -> bool:
        """Return whether the turns that the correction is about have changed since the game was at `seq`."""
        if seq == game.seq:
            return False
        then = reduce(Journal.with_entry, game.journal.entries[: max(seq, 0)], Journal())
        # Each earlier step may have removed a turn, so the stored turns in question can lie that much further on.
        reach = max([self.start, *(step.change.stop for step in self.earlier)]) + 1 + len(self.earlier)
        return then.actions[:reach] != game.actions[:reach]


def _requested_target() -> CorrectionTarget | None:
    """Return the correction in the page's address, if any: `?correct=N` or `?insert=N`, with any `earlier` steps."""
    try:
        earlier = read_steps(json.loads(request.args.get("earlier", "[]")))
    except (json.JSONDecodeError, RecursionError):
        abort(400, "This address is not whole. Go back to the game, and touch the turn again.")
    for name, length in (("correct", 1), ("insert", 0)):
        if (start := request.args.get(name, type=int)) is not None:
            return CorrectionTarget(start, start + length, earlier)
    return None


class PlainForms:
    """All the forms of one page. `sent` is the kind of the one that has been submitted, if any.

    A refusal may ask the table a question. The answers are `confirmed` for a doubt about the tiles, `allowed` or
    `allowed-N` for a word that is not in the list, and `reviewed` for a correction's effects. Those given so far come
    back in the form's `past` field.
    """

    def __init__(self, stored: loading.StoredGame, target: CorrectionTarget | None, sent: str | None = None) -> None:
        self.stored = stored
        self.target = target
        self.sent = sent
        self.is_stale = request.form.get("base_seq", stored.game.seq, type=int) != stored.game.seq
        self.answers = request.form.get("past", "").split()
        self.clock = clocks.read_clock(stored).clock
        self.forfeit_due = clock.seat_past_forfeit(stored.game, self.clock)

        # What the page shows if the sent form is not stored.
        self.refusal: str | None = None
        self.faulty_squares: tuple[str, ...] = ()
        self.next_answer: str | None = None  # The answer that one more button would give.
        self.effects: list[str] = []
        self.mend_next: int | None = None  # The position of the turn that stands in the correction's way.

        # The steps that a link to another turn takes along, and the game as they leave it.
        self.steps = target.earlier if target else ()
        self.plan = plan_for(stored, self.steps) if self.steps else None
        game = self.plan.after if self.plan else stored.game
        if target and not 0 <= target.start <= target.stop <= len(game.actions):
            abort(404)

        # The state that a form's action would meet, and the action that it would replace.
        self.state = game.state_after(target.start) if target else game.state
        self.can_challenge = bool(previews.challengers(self.state))
        self.old_action = game.actions[target.start] if target and target.stop > target.start else None
        self.old_kind = serialization.ENTRY_TYPE_NAMES[type(self.old_action)] if self.old_action else None
        self.by_kind = {kind: self._form(kind) for kind in FORMS}

    def _form(self, kind: str) -> EntryForm:
        data = FORMS[kind].data_for(self.old_action) if self.old_action and kind == self.old_kind else None
        form = FORMS[kind](request.form if kind == self.sent else None, data=data)
        form.adapt_to(self.state)
        if kind == "pass" and self.old_kind != "pass":
            del form["rack"]  # A pass stays one button. Its rack can be added by correcting it.
        return form

    @property
    def query(self) -> str:
        """The query of the address to which the forms are sent."""
        target = {"correct" if self.old_action else "insert": self.target.start} if self.target else {}
        plain = {"plain": 1} if "plain" in request.args else {}
        return urlencode(target | plain) + self._query_for(self.target.earlier if self.target else ())

    @property
    def steps_query(self) -> str:
        """What a link to another turn adds to its address, so that the correction goes on there."""
        return self._query_for(self.steps)

    def _query_for(self, steps: tuple[CorrectionStep, ...]) -> str:
        written = [serialization.entry_to_json(step.change) | {"alone": step.alone} for step in steps]
        query = {"earlier": json.dumps(written, separators=(",", ":")), "seq": self.stored.game.seq}
        return "&" + urlencode(query) if steps else ""

    def seat_for(self, kind: str) -> int | None:
        """Return whose turn a form records. One that comes back because the game moved on stays with its seat."""
        if self.target or kind not in _TURN_KINDS:
            return None
        return request.form.get("turn_of", type=int) if self.is_stale and kind == self.sent else self.state.to_move

    def store(self, kind: str, request_id: str, base_seq: int) -> bool:
        """Store what the sent form says. Return False if the form must be shown again first."""
        form = self.by_kind[kind]
        if self.is_stale and kind not in _CLOCK_CHANGES:
            entries.check_base_seq(self.stored, base_seq)
        if not form.validate():
            return False
        if kind in _CLOCK_CHANGES:
            clocks.change_clock(self.stored.id, request_id, _CLOCK_CHANGES[kind], **form.action())
        elif entry := self._entry({"type": kind, **form.action()}):
            entries.append_entry(self.stored.id, request_id, base_seq, entry, current_link())
        return self.next_answer is None

    def _entry(self, action: Json) -> actions.Entry | None:
        """Return the entry for a form's action. It is None for a correction that changes nothing or awaits review."""
        if self.target:
            return self._correction(self.target, [] if self.sent == "remove" else [action])
        if self.sent in _TURN_KINDS:
            action["seat"] = request.form.get("turn_of", type=int)
        if "allowed" in self.answers:
            action["ruling"] = "valid"
        entry = serialization.entry_from_json(action)
        return actions.as_confirmed(entry) if "confirmed" in self.answers else entry

    def _correction(self, target: CorrectionTarget, replacement: list[Json]) -> actions.Correct | None:
        change = {"type": "correct", "from": target.start, "to": target.stop, "with": replacement}
        steps = (*target.earlier, read_step(change | {"alone": "alone" in request.form}, "form"))
        answers = set(self.answers)
        allowed = [at for at in range(len(self.stored.game.actions) + len(steps)) if f"allowed-{at}" in answers]
        self.plan = plan_for(self.stored, steps, confirmed="confirmed" in answers, allowed=allowed)
        self.steps = steps
        if refusal := corrections.plan_refusal(self.plan):
            raise refusal
        self.effects = corrections.plan_effects(self.plan)
        if self.effects and "reviewed" not in self.answers:
            self.next_answer = "reviewed"
            return None
        return self.plan.correct

    def show_refusal(self, error: ScorekeeperError) -> None:
        """Put a refusal on the page, with its squares on the board and any way past it."""
        self.refusal = errors.message_of(error)
        if not isinstance(error, RuleError):
            return
        self.faulty_squares = error.squares
        if error.confirmable:
            self.next_answer = "confirmed"
        elif error.code == "invalid-word":
            self.next_answer = "allowed" if error.position is None else f"allowed-{error.position}"
        if self.target and (error.position != self.target.start or self.sent == "remove"):
            self.mend_next = error.position


@blueprint.get("")
@allow("scorer", "table", "viewer")
def page(game_id: str) -> ResponseReturnValue:
    if current_link().role == "viewer":
        return redirect(url_for("watching.game", game_id=game_id))
    stored = visible_game(game_id)
    target = _requested_target()
    if target and target.has_changed(stored.game, request.args.get("seq", stored.game.seq, type=int)):
        return _too_late(stored, target, typed=[])
    return _render(PlainForms(stored, target))


@blueprint.post("")
@allow("scorer", "table")
def record(game_id: str) -> ResponseReturnValue:
    stored = visible_game(game_id)
    target = _requested_target()
    kind = request.form.get("type", "")
    if kind not in FORMS:
        abort(400, "That form is not one of this page's.")
    request_id = requests.form_request_id()
    base_seq = request.form.get("base_seq", -1, type=int)
    done = redirect(url_for(".page", game_id=game_id, plain=request.args.get("plain")), 303)
    # A second click meets a game that has moved on, in which its form might no longer be valid.
    if find_repeat_among(stored.record.stamps, request_id):
        return done
    if target and target.has_changed(stored.game, base_seq):
        return _too_late(stored, target, [value for name, value in request.form.items() if name in FORMS[kind]()])
    forms = PlainForms(stored, target, sent=kind)
    try:
        if forms.store(kind, request_id, base_seq):
            return done
    except (RuleError, MalformedError, ConflictError, DatabaseError) as error:
        forms.show_refusal(error)
        return _render(forms), errors.status_of(error)
    return _render(forms), 200 if forms.next_answer == "reviewed" else 422


def _too_late(stored: loading.StoredGame, target: CorrectionTarget, typed: list[str]) -> ResponseReturnValue:
    """Return the page for a correction whose turns have changed under it. It repeats all that was typed."""
    earlier = [narration.action_label(action) for step in target.earlier for action in step.change.replacement]
    forms = PlainForms(stored, None)
    forms.refusal = "That turn has changed since, so the correction was not saved. Find the turn again. "
    forms.refusal += " ".join(earlier + typed)
    return _render(forms), 409


def _render(forms: PlainForms) -> str:
    stored = forms.stored
    plain = bool(forms.target or forms.sent or forms.refusal or "plain" in request.args)
    scene = Scene(stored, forms.plan.after) if forms.plan else scene_of(stored)
    script_data = None if plain else {"equipment": equipment_json(stored.game), "view": view_json(stored)}
    ladder = ladder_status(stored) if link_for("club.results.game") and not stored.event_id else None
    values = {"scene": scene, "forms": forms, "plain": plain, "script_data": script_data, "ladder": ladder}
    return render_template("games/scoring/page.html", **values)


@blueprint.get("/overdraw")
@allow("scorer", "table")
def overdraw(game_id: str) -> ResponseReturnValue:
    extra, due = (min(max(request.args.get(name, 1, type=int), 1), 9) for name in ("extra", "due"))
    mixed = "mixed" in request.args
    steps = rules.overdraw_steps(extra, due, mixed=mixed)
    stored = visible_game(game_id)
    return render_template("games/details/overdraw.html", stored=stored, steps=steps, extra=extra, due=due, mixed=mixed)
