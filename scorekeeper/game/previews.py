"""What a screen may offer or fill in, worked out here so that no screen holds a rule."""

from collections import Counter
from dataclasses import dataclass, replace

from scorekeeper.core.errors import RuleError
from scorekeeper.game.actions import Action, Pass, Play, as_confirmed
from scorekeeper.game.checks.legality import EVERY_WORD
from scorekeeper.game.engine.apply import apply
from scorekeeper.game.engine.lines import ScoreLine
from scorekeeper.game.engine.state import GameState
from scorekeeper.game.equipment.tiles import BLANK, Tile, TileSet, read_rack, spell
from scorekeeper.game.game import Game


def upcoming_seats(state: GameState, turns: int) -> list[int]:
    """Who takes each of the next turns if nobody challenges, lost and extra turns allowed for."""
    seats: list[int] = []
    state = replace(state, lines=())
    while len(seats) < turns and state.to_move is not None:
        seats.append(state.to_move)
        state = apply(replace(state, passes=0, zeros=0), Pass())
    return seats


def challengers(state: GameState) -> list[int]:
    """The seats that may challenge now."""
    if state.open_play is None or state.rules.challenge == "void" or state.status == "finished":
        return []
    return [seat for seat in state.active if seat != state.open_play.line.seat]


def missing_from_rack(play: Play) -> list[str]:
    """The tiles that a play lays and its noted rack lacks. A rack is never refused, but a screen may point this out."""
    laid = Counter(tile.face for _, tile in play.laid if tile.kind != "power")
    return list((laid - Counter(read_rack(play.rack))).elements()) if play.rack else []


def racks_to_count(state: GameState) -> list[int | None]:
    """How many unplayed tiles each seat should show at the end: None where that is not known."""
    return [
        0 if seat in state.resigned or state.reached is not None else held if state.board_known else None
        for seat, held in enumerate(state.racks)
    ]


def unseen_fill_the_racks(state: GameState) -> bool:
    """Whether every unseen tile is on a rack that counts, so that the last rack is whatever the others leave."""
    counts = racks_to_count(state)
    return state.board_known and state.unseen.total() == sum(count or 0 for count in counts) > 0


def known_racks(state: GameState) -> list[str]:
    """The unplayed tiles by seat, filled in when only one rack remains."""
    counts = racks_to_count(state)
    known = unseen_fill_the_racks(state) and sum(map(bool, counts)) == 1
    return [spell(state.unseen.elements()) if known and count else "" for count in counts]


@dataclass(frozen=True)
class Preview:
    """The game after an action, the action's own line, and what must be confirmed first."""

    after: Game
    line: ScoreLine
    doubt: RuleError | None


def preview(game: Game, action: Action) -> Preview:
    """A challenge is taken to fail."""
    doubt = None
    try:
        after = game.enter(action, EVERY_WORD)
    except RuleError as error:
        if not error.confirmable:
            raise
        after, doubt = game.enter(as_confirmed(action), EVERY_WORD), error
    return Preview(after, next(line for line in after.lines if line.index == len(game.actions)), doubt)


def with_blanks_named(action: Action, tiles: TileSet) -> Action:
    """A play that is being typed has `?` for a blank whose letter is not chosen yet. Any letter scores the same."""
    if not isinstance(action, Play):
        return action
    return replace(action, word=action.word.replace(BLANK, str(Tile(tiles.alphabet[0], "blank"))))
