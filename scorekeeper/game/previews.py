"""What a screen may preview, offer or fill in. It is worked out here so that no screen holds a rule."""

from collections import Counter
from dataclasses import dataclass

from scorekeeper.core.errors import QuestionError
from scorekeeper.game.actions import Action, Pass, Play, as_confirmed
from scorekeeper.game.checks.legality import EVERY_WORD
from scorekeeper.game.engine.apply import apply
from scorekeeper.game.engine.copying import replace
from scorekeeper.game.engine.lines import ScoreLine
from scorekeeper.game.engine.state import GameState
from scorekeeper.game.equipment.tiles import BLANK, Tile, TileSet, read_rack, spell
from scorekeeper.game.game import Game


@dataclass(frozen=True)
class Preview:
    after: Game
    line: ScoreLine  # The action's own.
    doubt: QuestionError | None  # What must be confirmed first.


def preview(game: Game, action: Action) -> Preview:
    """Return what an action would do. Every word is taken as good, so that a preview cannot serve as a dictionary."""
    doubt = None
    try:
        after = game.enter(action, EVERY_WORD)
    except QuestionError as error:
        doubt = error
        after = game.enter(as_confirmed(action), EVERY_WORD)
    return Preview(after, after.action_lines[-1], doubt)


def with_blanks_named(action: Action, tiles: TileSet) -> Action:
    """Return a play with a letter for each `?`, a blank whose letter is not chosen yet. Any letter scores the same."""
    if not isinstance(action, Play):
        return action
    return replace(action, word=action.word.replace(BLANK, str(Tile(tiles.alphabet[0], "blank"))))


def upcoming_seats(state: GameState, turns: int) -> list[int]:
    """Return the seat that takes each of the next turns if nobody challenges, allowing for lost and extra turns."""
    if state.status == "playing" and not state.extra_turns and not any(state.owed):
        active = state.active  # The usual case, which needs no trying out.
        return [active[(active.index(state.turn) + ahead) % len(active)] for ahead in range(turns)]
    seats: list[int] = []
    state = replace(state, lines=())
    while len(seats) < turns and state.to_move is not None:
        seats.append(state.to_move)
        # A pass stands in for each turn, and must not stall the game.
        state = apply(replace(state, passes_in_a_row=0, scoreless_in_a_row=0), Pass())
    return seats


def challengers(state: GameState) -> list[int]:
    if state.open_play is None or state.rules.challenge == "void" or state.status == "finished":
        return []
    return [seat for seat in state.active if seat != state.open_play.line.seat]


def missing_from_rack(play: Play) -> list[str]:
    """Return the tiles that a play lays and its noted rack lacks. A screen may point them out; nothing is refused."""
    laid = Counter(tile.face for _, tile in play.laid if tile.kind != "power")
    return list((laid - Counter(read_rack(play.rack))).elements()) if play.rack else []


def racks_to_count(state: GameState) -> list[int | None]:
    """Return how many unplayed tiles each seat should show at the end, or None where that is not known."""
    if state.reached is not None:
        return [0] * len(state.racks)
    held = state.racks if state.board_known else (None,) * len(state.racks)
    return [0 if seat in state.resigned else count for seat, count in enumerate(held)]


def unseen_fill_the_racks(state: GameState) -> bool:
    """Return whether every unseen tile is on a rack that counts, so that the last rack is what the others leave."""
    on_racks = sum(count or 0 for count in racks_to_count(state))
    return on_racks > 0 and on_racks == state.unseen.total()


def known_racks(state: GameState) -> list[str]:
    """Return each seat's unplayed tiles. They are empty unless one rack holds every unseen tile."""
    counts = racks_to_count(state)
    known = len([count for count in counts if count]) == 1 and unseen_fill_the_racks(state)
    return [spell(state.unseen.elements()) if known and count else "" for count in counts]
