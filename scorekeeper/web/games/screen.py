"""What the touch screen is sent: the game after each entry, and a preview of what is being typed."""

from dataclasses import replace
from itertools import takewhile
from typing import Annotated

from flask import get_template_attribute

from scorekeeper.core import codec, phrases
from scorekeeper.core.errors import MalformedError, RuleError
from scorekeeper.core.fields import MAX_ENTRIES, Flag, Integer, Json, max_items
from scorekeeper.game import previews
from scorekeeper.game.actions import Action, Correct, Play
from scorekeeper.game.corrections.checking import challenge_again
from scorekeeper.game.corrections.planning import MAX_STEPS, CorrectionStep
from scorekeeper.game.engine.challenges import failed_challenge_costs_turn
from scorekeeper.game.engine.lines import ChallengeLine, PlayLine, ScoreLine
from scorekeeper.game.equipment.board import square_name
from scorekeeper.game.equipment.tiles import plain_word, read_rack
from scorekeeper.game.game import Game
from scorekeeper.game.serialization import entry_from_json, entry_to_json
from scorekeeper.store.games.clocks import read_clock
from scorekeeper.store.games.loading import StoredGame
from scorekeeper.web.common.polling import etag_for
from scorekeeper.web.games.long_games import plan_for
from scorekeeper.web.games.visible import Scene, clock_json, club_note_of, play_json, scene_of
from scorekeeper.wording.game import corrections, narration, results

_Steps = Annotated[list[Json], max_items(MAX_STEPS)]
_Positions = Annotated[tuple[Integer, ...], max_items(MAX_ENTRIES)]


def equipment_json(game: Game) -> Json:
    """Return what the touch screen needs to know that never changes during a game."""
    rules = game.setup.rules
    return {
        "size": rules.board.size,
        "centre": square_name(rules.board.centre),
        "alphabet": rules.tiles.alphabet,
        "names": [seat.name for seat in game.setup.seats],
        "rack_size": rules.rack_size,
        "by_points": game.setup.by_points,
        "forfeit_seconds": game.state.forfeit_seconds,
        "challenge_costs_turn": failed_challenge_costs_turn(rules),
        "picks_words": rules.challenge_words == "chosen",
        "announces": rules.counts == "announced",
    }


def screen_json(stored: StoredGame) -> Json:
    """Return the view, and the parts of the page drawn afresh."""
    return view_json(stored) | {"html": _draw(scene_of(stored), "status", "scores", "lines", "news", "result")}


def _draw(scene: Scene, *parts: str) -> dict[str, str]:
    return {part: str(get_template_attribute("games/parts.html", part)(scene)).strip() for part in parts}


def view_json(stored: StoredGame) -> Json:
    """Return the state of a game as the touch screen uses it, with all that it would need a rule to work out."""
    game = stored.game
    state = game.state
    done = game.journal.done
    clock, version = read_clock(stored)
    return {
        "ending": results.why_ending(state) if game.status == "ending" else None,
        "tag": etag_for(version + club_note_of(stored).version),
        "revision": stored.last_entry_id,
        "clock": clock_json(clock),
        "seq": game.seq,
        "status": game.status,
        "signed": game.signed,
        "requests": [stamp.request_id for stamp in stored.record.stamps[-10:]],
        "upcoming": previews.upcoming_seats(state, 8),
        "active": state.active,
        "board_known": state.board_known,
        "can_undo": bool(done),
        "can_redo": bool(game.journal.undone),
        "plain_undos": len(list(takewhile(lambda edit: not game.journal.is_correction(edit), reversed(done)))),
        "has_list": stored.word_list is not None,
        "challengers": previews.challengers(state),
        "pouch": state.pouch,
        "racks": state.racks,
        "out": state.out if state.reached is None else None,
        "unseen": list(state.unseen.items()) if state.board_known else None,
        "rack_counts": previews.racks_to_count(state),
        "known_racks": [read_rack(rack) for rack in previews.known_racks(state)],
        "unseen_fill_racks": previews.unseen_fill_the_racks(state),
        "turns": [_turn_json(game, line) for line in game.action_lines],
    }


def _turn_json(game: Game, line: ScoreLine) -> Json:
    action = game.actions[line.index]
    turn: Json = {"action": entry_to_json(action), "seat": line.seat, "label": narration.label(line)}
    if isinstance(action, Play):
        # A tile is `H8 A 1`, or `H8 A 0 blank`. A board of tiles as JSON lists would be twice the size.
        tiles = game.setup.rules.tiles
        laid = (f"{square_name(square)} {tile.letter} {tiles.value(tile)} {tile.kind}" for square, tile in action.laid)
        turn["laid"] = ",".join(text.removesuffix(" letter") for text in laid)
    if isinstance(line, PlayLine):
        turn["words"] = [plain_word(word) for word in line.words]
    if isinstance(line, ChallengeLine):
        turn |= {"stands": line.stands, "by_list": line.by_word_list, "again": entry_to_json(challenge_again(line))}
    return turn


def read_step(data: Json, field: str) -> CorrectionStep:
    """Return a step of a correction. It is written as a `correct` action, which may also say `alone`."""
    change = entry_from_json(data)
    if not isinstance(change, Correct):
        raise MalformedError(f"'{field}' must hold corrections.", field=field)
    return CorrectionStep(change, bool(codec.optional(data, "alone", Flag)))


def read_steps(earlier: object) -> tuple[CorrectionStep, ...]:
    return tuple(read_step(data, "earlier") for data in codec.from_json(_Steps, earlier, "earlier"))


def preview_json(stored: StoredGame, body: Json) -> Json:
    """Return what a request's `action` would do to the game. Nothing is stored."""
    action = entry_from_json(codec.required(body, "action", Json))
    if not isinstance(action, Action):
        return _correction_preview_json(stored, body)
    preview = previews.preview(stored.game, previews.with_blanks_named(action, stored.game.setup.rules.tiles))
    return _outcome_json(stored, preview.after, preview.line, preview.doubt)


def _correction_preview_json(stored: StoredGame, body: Json) -> Json:
    """Preview the last step of a correction. The request may also hold `earlier` steps, `confirmed` and `allowed`."""
    last = read_step(body["action"], "action")
    named = tuple(previews.with_blanks_named(each, stored.game.setup.rules.tiles) for each in last.change.replacement)
    earlier = () if body.get("earlier") is None else read_steps(body["earlier"])
    steps = [*earlier, replace(last, change=replace(last.change, replacement=named))]
    confirmed = bool(codec.optional(body, "confirmed", Flag))
    allowed = codec.optional(body, "allowed", _Positions) or ()
    plan = plan_for(stored, steps, confirmed=confirmed, allowed=allowed)
    reply = _outcome_json(stored, plan.after, plan.line, corrections.plan_refusal(plan))
    reply["effects"] += corrections.plan_effects(plan)
    reply["plan"] = {
        "action": plan.correct and entry_to_json(plan.correct),
        "later": plan.later,
        "hanging": plan.hanging,
        "respelled": plan.respelled,
        "turns": [_turn_json(plan.after, line) for line in plan.after.action_lines],
        "html": _draw(Scene(stored, plan.after), "scores", "lines"),
    }
    return reply


def _outcome_json(stored: StoredGame, after: Game, line: ScoreLine | None, fault: RuleError | None) -> Json:
    missing = previews.missing_from_rack(line.action) if line and isinstance(line.action, Play) else []
    fault_fields = ("code", "message", "squares", "position", "confirmable")
    return {
        "seq": stored.game.seq,
        "scores": after.scores,
        "label": narration.label(line) if line else None,
        "points": line.points if line else None,
        "play": play_json(line.scored) if isinstance(line, PlayLine) and line.scored else None,
        "fault": {name: getattr(fault, name) for name in fault_fields} if fault else None,
        "effects": [f"The rack that you noted lacks {phrases.joined(missing)}."] if missing else [],
    }
