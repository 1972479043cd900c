"""What the rules forbid. These checks run when an action arrives, and when a correction moves it."""

from collections.abc import Container

from scorekeeper.core.errors import RuleError
from scorekeeper.core.phrases import counted
from scorekeeper.game.actions import (
    Action,
    Adjust,
    Challenge,
    Exchange,
    Finish,
    Overtime,
    Play,
    Points,
    Resign,
    Star,
    TilesLeft,
    Turn,
    power_blanks_used,
)
from scorekeeper.game.checks.placement import check_geometry, new_tiles
from scorekeeper.game.engine.apply import apply
from scorekeeper.game.engine.challenges import challenged_words, named_words
from scorekeeper.game.engine.copying import replace
from scorekeeper.game.engine.lines import PlayLine
from scorekeeper.game.engine.state import GameState
from scorekeeper.game.equipment.board import direction_of, square_name
from scorekeeper.game.equipment.tiles import plain_word, read_rack

# A word list: words in capitals, with brackets round each tile of several letters.
GoodWords = Container[str]


class _EveryWord:
    def __contains__(self, word: object) -> bool:
        return True


# Stands in for the word list while an entry is only being tried, so that trying it tells nothing about a word.
EVERY_WORD: GoodWords = _EveryWord()


def admit(state: GameState, action: Action, words: GoodWords | None) -> Action:
    """Return a newly sent action with its facts filled in, or refuse it. Doubts are left to the caller."""
    _check_status(state, action)
    if isinstance(action, Turn) and action.seat is not None:
        _check_to_move(state, action.seat)
    if isinstance(action, Play):
        _check_board_known(state)
        action = replace(action, laid=new_tiles(state.rules.board, state.board, action.at, action.word))
    if isinstance(action, Challenge):
        _check_named_words(state, action)
    check_legal(state, action)
    if isinstance(action, Play | Points) and state.rules.challenge == "void" and action.ruling != "valid":
        _check_words(state, action, words)
    return _with_verdict(state, action, words) if isinstance(action, Challenge) else action


def check_legal(state: GameState, action: Action) -> None:
    """Refuse an action that is impossible here. Its tiles and its verdict are taken as they are."""
    _check_status(state, action)
    match action:
        case Play():
            _check_board_known(state)
            check_geometry(state.rules.board, state.board, action.laid, direction_of(action.at))
            _check_rack_size(state, action)
            check_alphabet(state, action)
            _check_power_blank(state, action)
        case Points():
            _check_power_blank(state, action)
        case Exchange():
            _check_exchange(state, action)
        case Challenge():
            _check_not_own(state, _play_to_challenge(state), action)
        case Star():
            _check_star(state, action)
        case Finish() if action.racks and state.reached is None:
            for rack in action.racks:
                _check_rack(state, rack)


def _check_status(state: GameState, action: Action) -> None:
    if isinstance(action, Adjust | Overtime):
        return
    status = state.status
    if status == "finished":
        raise RuleError("game-over", "The game is finished. To go on playing, undo its ending first.")
    if status == "ending" and not isinstance(action, Challenge | Finish | TilesLeft):
        raise RuleError("game-over", "The game has ended, and only needs finishing.")
    if isinstance(action, Challenge | Star | Resign):
        seat = action.by if isinstance(action, Challenge) else action.seat
        if seat in state.resigned:
            raise RuleError("game-over", f"{state.setup.name(seat)} has resigned from this game.")


def _check_to_move(state: GameState, seat: int) -> None:
    if seat != state.turn:
        raise RuleError("wrong-seat", f"It is {state.setup.name(state.turn)}'s turn, not {state.setup.name(seat)}'s.")


def _check_board_known(state: GameState) -> None:
    if not state.board_known:
        message = "An earlier turn was recorded by its points, so the board is not known. Enter this one's points."
        raise RuleError("board-unknown", message)


def _no_such_tile(state: GameState, letter: str) -> str:
    return f"There is no '{letter}' in the {state.rules.tiles.title} tiles."


def _check_rack(state: GameState, rack: str) -> None:
    for face in read_rack(rack):
        if face not in state.rules.tiles.values:
            raise RuleError("unknown-tile", f"{_no_such_tile(state, face)} Type a blank as ?.")


def _check_rack_size(state: GameState, play: Play) -> None:
    beside_the_rack = 1 if state.rules.power_tiles and power_blanks_used(play) else 0
    if len(play.laid) - beside_the_rack > state.rules.rack_size:
        squares = [square_name(square) for square, _ in play.laid]
        message = f"That lays {len(play.laid)} tiles from {squares[0]}, and a rack holds only {state.rules.rack_size}."
        raise RuleError("too-many-tiles", message, squares=squares)


def check_alphabet(state: GameState, play: Play) -> None:
    """Refuse a letter that the tile set does not have."""
    for place, tile in play.laid:
        if tile.letter not in state.rules.tiles.alphabet:
            square = square_name(place)
            hint = " Type a blank as the letter that it stands for." if tile.letter == "?" else ""
            raise RuleError("unknown-tile", f"{square}: {_no_such_tile(state, tile.letter)}{hint}", squares=[square])


def _check_power_blank(state: GameState, play: Play | Points) -> None:
    held = state.power_blanks[state.turn]
    if power_blanks_used(play) > held:
        raise _no_power_tile(state, state.turn, "has only one 3-point blank" if held else "has used the 3-point blank")


def _check_star(state: GameState, star: Star) -> None:
    if star.extra_turn:
        _check_to_move(state, star.seat)
    if state.stars[star.seat] < 1:
        raise _no_power_tile(state, star.seat, "has no star left")


def _no_power_tile(state: GameState, seat: int, lack: str) -> RuleError:
    if not state.rules.power_tiles:
        return RuleError("no-power-tile", "This game is played without Power Tiles.")
    return RuleError("no-power-tile", f"{state.setup.name(seat)} {lack}.")


def _check_exchange(state: GameState, exchange: Exchange) -> None:
    held = state.racks[state.turn] if state.board_known else state.rules.rack_size
    needed = max(exchange.count, state.rules.exchange_minimum)
    if state.board_known and state.pouch < needed:
        message = f"This exchange needs {counted(needed, 'tile')} in the pouch, which holds {state.pouch}."
        raise RuleError("cannot-exchange", message)
    if exchange.count > held:
        message = f"{state.setup.name(state.turn)} holds {counted(held, 'tile')}, so cannot exchange {exchange.count}."
        raise RuleError("cannot-exchange", message)


def _check_words(state: GameState, play: Play | Points, words: GoodWords | None) -> None:
    """Refuse a play that forms a phony, in a game where every word is checked as it is played."""
    played = apply(state, play).open_play
    formed = dict.fromkeys(played.line.words if played else ())
    if formed and words is None:
        raise RuleError("ruling-needed", "The game's word list is not here, so the table must allow the play itself.")
    if words is not None and (bad := [plain_word(word) for word in formed if word not in words]):
        message = f"{' and '.join(bad)} {'is' if len(bad) == 1 else 'are'} not in the word list."
        raise RuleError("invalid-word", f"{message} Try another play, or allow it anyway.")


def _play_to_challenge(state: GameState) -> PlayLine:
    if state.rules.challenge == "void":
        raise RuleError("nothing-to-challenge", "In this game every word is checked as it is played.")
    if state.open_play is None:
        raise RuleError("nothing-to-challenge", "Only the latest play can be challenged, once, before the next turn.")
    return state.open_play.line


def _check_not_own(state: GameState, play: PlayLine, challenge: Challenge) -> None:
    if challenge.by == play.seat:
        raise RuleError("own-play", f"That is {state.setup.name(play.seat)}'s own play. Who is challenging it?")


def _check_named_words(state: GameState, challenge: Challenge) -> None:
    formed = [plain_word(word) for word in _play_to_challenge(state).words]
    for word in named_words(state.rules, challenge):
        if formed and word not in formed:
            raise RuleError("nothing-to-challenge", f"The play did not form {word}. It formed {', '.join(formed)}.")


def _with_verdict(state: GameState, challenge: Challenge, words: GoodWords | None) -> Challenge:
    if challenge.ruling:
        return replace(challenge, verdict=challenge.ruling)
    play = _play_to_challenge(state)
    if words is None:
        raise RuleError("ruling-needed", "Look the play up in the table's dictionary, and say whether it is good.")
    if not play.words:
        raise RuleError("ruling-needed", "No word was recorded for that play. Look it up, and say whether it is good.")
    good = all(word in words for word in challenged_words(state.rules, play, challenge))
    return replace(challenge, verdict="valid" if good else "invalid")
