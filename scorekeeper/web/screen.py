"""What the game's pages draw, and what the touch screen is sent after each entry."""

from dataclasses import dataclass
from itertools import takewhile
from typing import Any

from flask import get_template_attribute

from scorekeeper.game import aids
from scorekeeper.game.action_json import to_json
from scorekeeper.game.actions import Play
from scorekeeper.game.board import square_name
from scorekeeper.game.fields import Json
from scorekeeper.game.journal import Game
from scorekeeper.game.lines import ChallengeLine, Line, LostTurn, PlayLine, with_totals
from scorekeeper.game.narration import label
from scorekeeper.game.result_words import why_ending
from scorekeeper.game.state import State
from scorekeeper.game.tiles import Tile, plain, read_rack
from scorekeeper.store.games import Glossary, StoredGame, glossary_of
from scorekeeper.web.replies import tag_for

_PARTS = ("status", "scores", "lines", "news", "result")


@dataclass(frozen=True)
class Scene:
    """A game to draw, and what its word list may say about it."""

    stored: StoredGame
    game: Game
    glossary: Glossary

    @property
    def state(self) -> State:
        return self.game.state

    @property
    def lines(self) -> list[tuple[Line, int]]:
        return list(with_totals(self.game.lines))

    @property
    def latest_squares(self) -> set[tuple[int, int]]:
        plays = (line for line in reversed(self.game.lines) if isinstance(line, PlayLine) and not line.withdrawn)
        return next(({square for square, _ in p.action.laid} for p in plays if isinstance(p.action, Play)), set())

    @property
    def last_line(self) -> Line | None:
        """That of the latest action."""
        return next((line for line in reversed(self.game.lines) if not isinstance(line.action, LostTurn)), None)


def scene_of(stored: StoredGame) -> Scene:
    return Scene(stored, stored.game, glossary_of(stored))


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
        "clock_minutes": rules.clock_minutes,
        "picks_words": rules.challenge_words == "chosen",
        "announces": rules.counts == "announced",
    }


def screen_json(stored: StoredGame) -> Json:
    """The view, and the parts of the page drawn afresh."""
    scene = scene_of(stored)
    parts = {part: str(get_template_attribute("game/parts.html", part)(scene)).strip() for part in _PARTS}
    return view_json(stored) | {"html": parts}


def view_json(stored: StoredGame) -> Json:
    game, state = stored.game, stored.game.state
    done = game.journal.done
    return {
        "ending": why_ending(state) if game.status == "ending" else None,
        "tag": tag_for(stored.revision),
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
        "overtime": state.overtime,
        "unseen": list(state.unseen.items()) if state.board_known else None,
        "rack_counts": aids.racks_to_count(state),
        "known_racks": [read_rack(rack) for rack in aids.known_racks(state)],
        "unseen_fill_racks": aids.unseen_fill_the_racks(state),
        "turns": [_turn_json(game, line) for line in game.lines if not isinstance(line.action, LostTurn)],
    }


def _turn_json(game: Game, line: Line) -> Json:
    action = game.actions[line.index]
    turn: dict[str, Any] = {"action": to_json(action), "seat": line.seat, "label": label(line)}
    if isinstance(action, Play):
        turn["laid"] = [_tile_json(game, square_name(square), tile) for square, tile in action.laid]
    if isinstance(line, PlayLine):
        turn["words"] = [plain(word) for word in line.words]
    if isinstance(line, ChallengeLine):
        turn["stands"] = line.stands
    return turn


def _tile_json(game: Game, square: str, tile: Tile) -> list[object]:
    return [square, tile.letter, tile.kind, game.setup.rules.tiles.value(tile)]
