"""What is being typed, tried on the game and told to the touch screen: a new turn, or a correction."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from scorekeeper.core import fields
from scorekeeper.core.errors import MalformedError, RuleError
from scorekeeper.core.fields import Json
from scorekeeper.core.phrases import joined
from scorekeeper.game.actions import Action, Correct, Play
from scorekeeper.game.corrections.planning import MAX_STEPS, CorrectionPlan, CorrectionStep, plan_correction
from scorekeeper.game.engine.lines import PlayLine, ScoreLine
from scorekeeper.game.game import Game
from scorekeeper.game.previews import missing_from_rack, preview, with_blanks_named
from scorekeeper.game.serialization import entry_from_json, entry_to_json
from scorekeeper.store.games.loading import StoredGame, WordNotes
from scorekeeper.web.games.screen import Scene, draw_parts, turns_json
from scorekeeper.web.games.visible import play_json
from scorekeeper.wording.game.narration import label

_read_positions = fields.listing(fields.integer, fields.MAX_ENTRIES)


def read_step(value: object, name: str) -> CorrectionStep:
    """A step of a correction is written as a `correct` action, which may also say `alone`."""
    data = fields.mapping(value, name)
    change = entry_from_json(data)
    if not isinstance(change, Correct):
        raise MalformedError(f"'{name}' must hold corrections.", field=name)
    return CorrectionStep(change, bool(fields.optional(data, "alone", fields.flag)))


read_steps = fields.listing(read_step, MAX_STEPS)


def plan_for(
    stored: StoredGame, steps: Sequence[CorrectionStep], *, confirmed: bool = False, allowed: Collection[int] = ()
) -> CorrectionPlan:
    has_list = stored.word_list is not None
    return plan_correction(stored.game, steps, has_list=has_list, confirmed=confirmed, allowed=allowed)


def planned_scene(stored: StoredGame, plan: CorrectionPlan) -> Scene:
    """The game as a correction would leave it. The word list says nothing about that game."""
    return Scene(stored, plan.after, WordNotes({}, frozenset()))


def preview_json(stored: StoredGame, body: Json) -> Json:
    """Answer a request's `action`. A correction may come with `earlier` steps, `confirmed` and `allowed`."""
    sent, tiles = fields.required(body, "action", fields.mapping), stored.game.setup.rules.tiles
    action = entry_from_json(sent)
    if isinstance(action, Action):
        seen = preview(stored.game, with_blanks_named(action, tiles))
        return _outcome_json(seen.after, seen.line, seen.doubt) | {
            "seq": stored.game.seq,
            "effects": _about_the_rack(seen.line),
        }
    last = read_step(sent, "action")
    named = tuple(with_blanks_named(each, tiles) for each in last.change.replacement)
    earlier = fields.optional(body, "earlier", read_steps) or ()
    plan = plan_for(
        stored,
        [*earlier, replace(last, change=replace(last.change, replacement=named))],
        confirmed=bool(fields.optional(body, "confirmed", fields.flag)),
        allowed=fields.optional(body, "allowed", _read_positions) or (),
    )
    return _outcome_json(plan.after, plan.line, plan.fault) | {
        "seq": stored.game.seq,
        "effects": _about_the_rack(plan.line) + plan.effects,
        "plan": {
            "action": plan.correct and entry_to_json(plan.correct),
            "later": plan.later,
            "hanging": plan.hanging,
            "respelled": plan.respelled,
            "turns": turns_json(plan.after),
            "html": draw_parts(planned_scene(stored, plan), "scores", "lines"),
        },
    }


def _about_the_rack(line: ScoreLine | None) -> list[str]:
    play = line.action if line else None
    missing = missing_from_rack(play) if isinstance(play, Play) else []
    return [f"The rack that you noted lacks {joined(missing)}."] if missing else []


def _outcome_json(after: Game, line: ScoreLine | None, fault: RuleError | None) -> Json:
    return {
        "scores": after.scores,
        "label": label(line) if line else None,
        "points": line.points if line else None,
        "play": play_json(line.scored) if isinstance(line, PlayLine) and line.scored else None,
        "fault": fault and _fault_json(fault),
    }


def _fault_json(fault: RuleError) -> Json:
    return {name: getattr(fault, name) for name in ("code", "message", "squares", "position", "confirmable")}
