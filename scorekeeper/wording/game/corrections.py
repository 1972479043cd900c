"""A planned correction in words: what it would do to the other turns, or why it cannot be saved."""

from scorekeeper.core.errors import RuleError
from scorekeeper.core.phrases import joined
from scorekeeper.game.actions import Finish
from scorekeeper.game.corrections.planning import CorrectionPlan, LineChange
from scorekeeper.game.engine.lines import ChallengeLine, PlayLine, ScoreLine, awaits_verdict
from scorekeeper.game.engine.scoring import ScoredWord
from scorekeeper.game.equipment.tiles import plain_word
from scorekeeper.game.setup import Setup
from scorekeeper.wording.game import narration, results


def plan_refusal(plan: CorrectionPlan) -> RuleError | None:
    """Return a plan's fault. If it is about another action than the one being typed, the message names that action."""
    fault = plan.fault
    line = plan.upset_line
    if fault is None or line is None:
        return fault
    name = "the ending" if isinstance(line.action, Finish) else f"“{narration.label(line)}”"
    if word := _main_word(line):
        name = f"the play at {word.at}"
    effect = f"That upsets {name}." if fault.confirmable else f"That leaves {name} impossible."
    return type(fault)(fault.code, f"{effect} {fault.message}", squares=fault.squares, position=fault.position)


def _main_word(line: ScoreLine) -> ScoredWord | None:
    return line.scored.main if isinstance(line, PlayLine) and line.scored else None


def plan_effects(plan: CorrectionPlan) -> list[str]:
    """Return what a planned correction does to the other turns and to the result."""
    sentences = [effect for change in plan.other_lines if (effect := _line_effect(plan.before.setup, change))]
    if plan.before.outcome and plan.before.winners != plan.after.winners:
        sentences.append(f"The result changes. {results.headline(plan.after)}.")
    if sentences and any(map(awaits_verdict, plan.after.lines)):
        sentences.insert(0, "The word list judges the challenge when you save. If the play stands:")
    return sentences


def _line_effect(setup: Setup, change: LineChange) -> str | None:
    """Return what happens to a line's place, its score, who played it or its challenged words, if anything does."""
    old, new = change
    if isinstance(old, ChallengeLine) and isinstance(new, ChallengeLine) and change.respells_challenge:
        return f"The challenge of {_challenged(old)} becomes one of {_challenged(new)}, and keeps its verdict."
    effects = []
    if old.seat != new.seat and new.seat is not None:
        effects.append(f"goes to {setup.name(new.seat)}")
    old_word = _main_word(old)
    new_word = _main_word(new)
    if old_word and new_word and old_word.text == new_word.text and old_word.at != new_word.at:
        effects.append(f"moves to {new_word.at}")
    elif narration.label(old) != narration.label(new):
        effects.append(f"becomes {narration.label(new)}")
    if old.points != new.points:
        effects.append(f"scores {new.points}, not {old.points}")
    return f"{narration.label(old)} {joined(effects)}." if effects else None


def _challenged(line: ChallengeLine) -> str:
    return joined(map(plain_word, line.on_board)) or "a play"
