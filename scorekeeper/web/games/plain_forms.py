"""The plain forms of a game's page, and which turns they correct."""

import json
from dataclasses import dataclass
from typing import Any, get_args
from urllib.parse import urlencode

from flask import abort, request

from scorekeeper.core.errors import RuleError
from scorekeeper.game import previews as aids
from scorekeeper.game.actions import Correct, Entry, Turn, as_confirmed
from scorekeeper.game.corrections.planning import CorrectionPlan, CorrectionStep
from scorekeeper.game.game import Game
from scorekeeper.game.serialization import ENTRY_TYPE_NAMES, entry_from_json, entry_to_json
from scorekeeper.store.games.clocks import read_clock
from scorekeeper.store.games.loading import StoredGame
from scorekeeper.web.games.forms.entries import FORMS, EntryForm
from scorekeeper.web.games.previews import plan_for, planned_scene, read_steps
from scorekeeper.web.games.screen import Scene, scene_of

TURNS = [ENTRY_TYPE_NAMES[kind] for kind in get_args(Turn)]


@dataclass(frozen=True)
class CorrectionTarget:
    """A correction as the page's address gives it: the steps so far, and the actions that the forms now replace."""

    start: int
    stop: int
    earlier: tuple[CorrectionStep, ...]


def aim_of_request() -> CorrectionTarget | None:
    """Read `?correct=N` or `?insert=N`, with any `earlier` steps."""
    try:
        earlier = read_steps(json.loads(request.args.get("earlier", "[]")), "earlier")
    except (json.JSONDecodeError, RecursionError):
        abort(400, "This address is not whole. Go back to the game, and touch the turn again.")
    for name, length in (("correct", 1), ("insert", 0)):
        if (start := request.args.get(name, type=int)) is not None:
            return CorrectionTarget(start, start + length, earlier)
    return None


class PlainForms:
    """The forms of one page. `sent` is the kind of the one that has been submitted, if any."""

    def __init__(self, stored: StoredGame, aim: CorrectionTarget | None, sent: str | None = None) -> None:
        self.stored, self.aim, self.sent = stored, aim, sent
        self.stale = request.form.get("base_seq", stored.game.seq, type=int) != stored.game.seq
        self.clock = read_clock(stored)[0]
        # What the table has said to get the sent form past refusals: confirmed, allowed, allowed-N and reviewed.
        self.past = request.form.get("past", "").split()
        self.fault: str | None = None
        self.squares: tuple[str, ...] = ()
        self.way_through: str | None = None  # The word that one more button would add to `past`.
        self.mend_next: int | None = None  # The position of the turn that stands in the correction's way.

        # The steps that a link to another turn takes along, and the game as they leave it.
        self.steps = aim.earlier if aim else ()
        self.plan: CorrectionPlan | None = plan_for(stored, self.steps) if self.steps else None
        game = self.plan.after if self.plan else stored.game
        if aim and not 0 <= aim.start <= aim.stop <= len(game.actions):
            abort(404)
        self.state = game.state_after(aim.start) if aim else game.state
        self.old = game.actions[aim.start] if aim and aim.stop > aim.start else None
        self.correcting = ENTRY_TYPE_NAMES[type(self.old)] if self.old else None
        self.forms = {kind: self._form(kind) for kind in FORMS}

    def _form(self, kind: str) -> EntryForm:
        data = FORMS[kind].data_for(self.old) if self.old and kind == self.correcting else None
        form = FORMS[kind](request.form if kind == self.sent else None, data=data)
        form.fit(self.state)
        if kind == "pass" and self.correcting != "pass":
            del form["rack"]  # A pass stays one button. Its rack can be added by correcting it.
        return form

    @property
    def scene(self) -> Scene:
        return planned_scene(self.stored, self.plan) if self.plan else scene_of(self.stored)

    @property
    def query(self) -> str:
        """Where the forms are sent."""
        aim = {"correct" if self.correcting else "insert": self.aim.start} if self.aim else {}
        plain = {"plain": 1} if "plain" in request.args else {}
        return urlencode(aim | plain) + self._carrying(self.aim.earlier if self.aim else ())

    @property
    def steps_query(self) -> str:
        """What a link to another turn adds to its address, so that the correction goes on there."""
        return self._carrying(self.steps)

    def _carrying(self, steps: tuple[CorrectionStep, ...]) -> str:
        written = json.dumps(
            [entry_to_json(step.change) | {"alone": step.alone} for step in steps], separators=(",", ":")
        )
        return "&" + urlencode({"earlier": written, "seq": self.stored.game.seq}) if steps else ""

    def seat_for(self, kind: str) -> int | None:
        """Whose turn a form records. One that comes back because the game moved on stays with its seat."""
        if self.aim or kind not in TURNS:
            return None
        return request.form.get("turn_of", type=int) if self.stale and kind == self.sent else self.state.to_move

    @property
    def can_challenge(self) -> bool:
        return bool(aids.challengers(self.state))

    @property
    def past_the_limit(self) -> tuple[int, int] | None:
        """The seat that the clock shows to have lost on time, with its seconds over."""
        limit = self.stored.game.state.forfeit_seconds
        if self.clock is None or limit is None or self.stored.game.outcome or max(self.clock.seconds_over) < limit:
            return None
        seconds = max(self.clock.seconds_over)
        return self.clock.seconds_over.index(seconds), seconds

    def entry(self) -> Entry | None:
        """Return what the sent form stores. A correction gives None while its effects are still to be shown."""
        action: dict[str, Any] = self.forms[str(self.sent)].action()
        if self.aim:
            return self._correction(self.aim, [] if self.sent == "remove" else [action])
        if self.sent in TURNS:
            action["seat"] = request.form.get("turn_of", type=int)
        entry = entry_from_json(action | ({"ruling": "valid"} if "allowed" in self.past else {}))
        return as_confirmed(entry) if "confirmed" in self.past else entry

    def _correction(self, aim: CorrectionTarget, replacement: list[dict[str, Any]]) -> Correct | None:
        step = {"type": "correct", "from": aim.start, "to": aim.stop, "with": replacement}
        steps = (*aim.earlier, *read_steps([step | {"alone": "alone" in request.form}], "form"))
        allowed = [
            position
            for position in range(len(self.stored.game.actions) + len(steps))
            if f"allowed-{position}" in self.past
        ]
        self.plan = plan = plan_for(self.stored, steps, confirmed="confirmed" in self.past, allowed=allowed)
        self.steps = steps
        if plan.fault:
            raise plan.fault
        if plan.effects and "reviewed" not in self.past:
            self.way_through = "reviewed"
            return None
        return plan.correct

    def show_refusal(self, error: RuleError) -> None:
        """Put a refusal on the page, with the way forward."""
        self.fault, self.squares = error.message, error.squares
        if error.confirmable:
            self.way_through = "confirmed"
        elif error.code == "invalid-word":
            self.way_through = "allowed" if error.position is None else f"allowed-{error.position}"
        if self.aim and (error.position != self.aim.start or self.sent == "remove"):
            self.mend_next = error.position


def has_moved(aim: CorrectionTarget, game: Game, seq: int) -> bool:
    """Say whether the turns that a correction is about have changed since the game was at `seq`."""
    if seq == game.seq:
        return False
    then = Game.load(game.setup, game.journal.entries[: max(seq, 0)])
    # Each earlier step may have removed a turn, so the stored turns in question can lie that much further on.
    reach = max([aim.start, *(step.change.stop for step in aim.earlier)]) + 1 + len(aim.earlier)
    return then.actions[:reach] != game.actions[:reach]
