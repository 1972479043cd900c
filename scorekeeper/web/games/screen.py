"""What the game's pages draw, and what the touch screen is sent after each entry."""

from dataclasses import dataclass
from itertools import takewhile
from typing import Any

from flask import get_template_attribute

from scorekeeper.core.fields import Json
from scorekeeper.game import previews as aids
from scorekeeper.game.actions import Play
from scorekeeper.game.clock import overtime_in_dispute
from scorekeeper.game.corrections.verdicts import challenge_again
from scorekeeper.game.engine.challenges import failed_challenge_costs_turn
from scorekeeper.game.engine.lines import ChallengeLine, PlayLine, ScoreLine, with_totals
from scorekeeper.game.engine.state import GameState
from scorekeeper.game.equipment.board import square_name
from scorekeeper.game.equipment.tiles import Tile, plain_word, read_rack
from scorekeeper.game.game import Game
from scorekeeper.game.serialization import entry_to_json
from scorekeeper.store.games.clocks import read_clock
from scorekeeper.store.games.loading import StoredGame, WordNotes, word_notes_of
from scorekeeper.web.common.replies import etag_for
from scorekeeper.web.games.visible import clock_json
from scorekeeper.wording.game.narration import label
from scorekeeper.wording.game.results import why_ending

_PARTS = ("status", "scores", "lines", "news", "result")


@dataclass(frozen=True)
class Scene:
    """A game to draw, and what its word list may say about it."""

    stored: StoredGame
    game: Game
    glossary: WordNotes

    @property
    def state(self) -> GameState:
        return self.game.state

    @property
    def lines(self) -> list[tuple[ScoreLine, int]]:
        return list(with_totals(self.game.lines))

    @property
    def latest_squares(self) -> set[tuple[int, int]]:
        plays = (line for line in reversed(self.game.lines) if isinstance(line, PlayLine) and not line.withdrawn)
        return next(({square for square, _ in p.action.laid} for p in plays if isinstance(p.action, Play)), set())

    @property
    def latest_kept_verdict(self) -> ChallengeLine | None:
        """A challenge whose words the latest edit may have changed, which the word list could judge again."""
        done = self.game.journal.done
        kept = (line for line in self.game.lines if isinstance(line, ChallengeLine) and line.kept)
        return next((line for line in kept if done and self.stored.word_list and line.index >= done[-1].start), None)

    @property
    def overtime_to_settle(self) -> list[tuple[int, int]]:
        """Each seat of a finished game that the clock would charge otherwise than is recorded, with its seconds over.

        That comes of a pause which arrives after the finish, or of a finish by a correction or a redo.
        """
        clock = read_clock(self.stored)[0] if self.game.outcome else None
        return overtime_in_dispute(self.state, clock) if clock else []

    @property
    def last_line(self) -> ScoreLine | None:
        """That of the latest action."""
        return next(reversed(self.game.action_lines), None)


def scene_of(stored: StoredGame) -> Scene:
    return Scene(stored, stored.game, word_notes_of(stored))


def equipment_json(game: Game) -> Json:
    """What the touch screen needs once."""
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
    """The view, and the parts of the page drawn afresh."""
    return view_json(stored) | {"html": draw_parts(scene_of(stored), *_PARTS)}


def draw_parts(scene: Scene, *parts: str) -> dict[str, str]:
    return {part: str(get_template_attribute("games/parts.html", part)(scene)).strip() for part in parts}


def screen_version(revision: str, clock_changes: int) -> str:
    """The screen changes with the game and with its clock."""
    return f"{revision}.{clock_changes}"


def view_json(stored: StoredGame) -> Json:
    game, state = stored.game, stored.game.state
    done = game.journal.done
    clock, clock_changes = read_clock(stored)
    return {
        "ending": why_ending(state) if game.status == "ending" else None,
        "tag": etag_for(screen_version(stored.revision, clock_changes)),
        "revision": stored.revision,
        "clock": clock_json(clock),
        "seq": game.seq,
        "status": game.status,
        "signed": game.signed,
        "requests": [stamp.request_id for stamp in stored.record.stamps[-10:]],
        "upcoming": aids.upcoming_seats(state, 8),
        "active": state.active,
        "board_known": state.board_known,
        "can_undo": bool(done),
        "can_redo": bool(game.journal.undone),
        "plain_undos": len(list(takewhile(lambda edit: not game.journal.is_correction(edit), reversed(done)))),
        "has_list": stored.word_list is not None,
        "challengers": aids.challengers(state),
        "pouch": state.pouch,
        "racks": state.racks,
        "out": state.out if state.reached is None else None,
        "unseen": list(state.unseen.items()) if state.board_known else None,
        "rack_counts": aids.racks_to_count(state),
        "known_racks": [read_rack(rack) for rack in aids.known_racks(state)],
        "unseen_fill_racks": aids.unseen_fill_the_racks(state),
        "turns": turns_json(game),
    }


def turns_json(game: Game) -> list[Json]:
    """One for each action in force."""
    return [_turn_json(game, line) for line in game.action_lines]


def _turn_json(game: Game, line: ScoreLine) -> Json:
    action = game.actions[line.index]
    turn: dict[str, Any] = {"action": entry_to_json(action), "seat": line.seat, "label": label(line)}
    if isinstance(action, Play):
        turn["laid"] = ",".join(_tile_text(game, square_name(square), tile) for square, tile in action.laid)
    if isinstance(line, PlayLine):
        turn["words"] = [plain_word(word) for word in line.words]
    if isinstance(line, ChallengeLine):
        turn |= {"stands": line.stands, "by_list": line.by_word_list, "again": entry_to_json(challenge_again(line))}
    return turn


def _tile_text(game: Game, square: str, tile: Tile) -> str:
    """`H8 A 1`, or `H8 A 0 blank`. A board of tiles as JSON lists would be twice the size."""
    return f"{square} {tile.letter} {game.setup.rules.tiles.value(tile)} {tile.kind}".removesuffix(" letter")
