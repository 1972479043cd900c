"""What the rules forbid, when an action arrives or a correction moves it: turns, placing, exchanges, challenges."""

from collections.abc import Container

from scorekeeper.core.errors import RuleError
from scorekeeper.core.phrases import counted
from scorekeeper.game import actions
from scorekeeper.game.engine.apply import apply
from scorekeeper.game.engine.challenges import challenged_words, named_words
from scorekeeper.game.engine.copying import replace
from scorekeeper.game.engine.lines import PlayLine
from scorekeeper.game.engine.state import GameState
from scorekeeper.game.equipment.board import LaidTiles, Square, moved, neighbours, read_position, square_name
from scorekeeper.game.equipment.tiles import plain_word, read_rack, read_word

# A word list: words in capitals, with brackets round each tile of several letters.
GoodWords = Container[str]


class _EveryWord:
    def __contains__(self, word: object) -> bool:
        return True


# Stands in for the word list while an entry is only being tried, so that trying it tells nothing about a word.
EVERY_WORD: GoodWords = _EveryWord()


def admit(state: GameState, action: actions.Action, words: GoodWords | None) -> actions.Action:
    """Return a newly sent action with its facts filled in, or refuse it. Doubts are left to the caller."""
    _check_status(state, action)
    if isinstance(action, actions.Turn) and action.seat is not None:
        _check_to_move(state, action.seat)
    if isinstance(action, actions.Play):
        _check_board_known(state)
        action = replace(action, laid=new_tiles(state, action))
    if isinstance(action, actions.Challenge):
        return _admit_challenge(state, action, words)
    _check_possible(state, action)
    if isinstance(action, actions.Play | actions.Points):
        _check_words(state, action, words)
    return action


def check_legal(state: GameState, action: actions.Action) -> None:
    """Refuse an action that is impossible here. Its tiles and its verdict are taken as they are."""
    _check_status(state, action)
    _check_possible(state, action)


def _check_possible(state: GameState, action: actions.Action) -> None:
    match action:
        case actions.Play():
            _check_board_known(state)
            check_geometry(state, action)
            check_rack_size(state, action)
            check_alphabet(state, action)
            _check_power_blank(state, action)
        case actions.Points():
            _check_power_blank(state, action)
        case actions.Exchange():
            _check_exchange(state, action)
        case actions.Challenge():
            if action.by == _play_to_challenge(state).seat:
                raise RuleError("own-play", f"That is {state.setup.name(action.by)}'s own play. Who is challenging it?")
        case actions.Star():
            if action.extra_turn:
                _check_to_move(state, action.seat)
            if state.stars[action.seat] < 1:
                raise _no_power_tile(state, action.seat, "has no star left")
        case actions.Finish() if action.racks and state.reached is None:
            tiles = state.rules.tiles
            if unknown := [face for rack in action.racks for face in read_rack(rack) if face not in tiles.values]:
                message = f"There is no '{unknown[0]}' in the {tiles.title} tiles. Type a blank as ?."
                raise RuleError("unknown-tile", message)


def _check_status(state: GameState, action: actions.Action) -> None:
    if isinstance(action, actions.Adjust | actions.Overtime):
        return
    status = state.status
    if status == "finished":
        raise RuleError("game-over", "The game is finished. To go on playing, undo its ending first.")
    if status == "ending" and not isinstance(action, actions.Challenge | actions.Finish | actions.TilesLeft):
        raise RuleError("game-over", "The game has ended, and only needs finishing.")
    if isinstance(action, actions.Challenge | actions.Star | actions.Resign):
        seat = action.by if isinstance(action, actions.Challenge) else action.seat
        if seat in state.resigned:
            raise RuleError("game-over", f"{state.setup.name(seat)} has resigned from this game.")


def _check_to_move(state: GameState, seat: int) -> None:
    if seat != state.turn:
        raise RuleError("wrong-seat", f"It is {state.setup.name(state.turn)}'s turn, not {state.setup.name(seat)}'s.")


def _check_board_known(state: GameState) -> None:
    if not state.board_known:
        message = "An earlier turn was recorded by its points, so the board is not known. Enter this one's points."
        raise RuleError("board-unknown", message)


def _fault(code: str, message: str, *squares: Square) -> RuleError:
    return RuleError(code, message, squares=map(square_name, squares))


def _gap(square: Square) -> RuleError:
    return _fault("gap", f"{square_name(square)} is empty, which leaves a gap in the word.", square)


def new_tiles(state: GameState, play: actions.Play) -> LaidTiles:
    """Return the tiles that a typed word adds to the board, or refuse a word that does not fit there."""
    layout = state.rules.board
    board = state.board
    start, direction = read_position(play.at)
    (row, column), (down, across) = start, direction
    typed = [((row + down * at, column + across * at), tile) for at, tile in enumerate(read_word(play.word))]
    if not layout.holds(start):
        last = square_name((layout.size - 1, layout.size - 1))
        raise _fault("off-board", f"There is no square {square_name(start)}: the board runs from A1 to {last}.")
    if typed and not layout.holds(typed[-1][0]):
        edge = max(square for square, _ in typed if layout.holds(square))
        raise _fault(
            "off-board", f"The word runs off the board after {square_name(edge)}. Check where it starts.", edge
        )
    for square, tile in typed:
        if tile is None and square not in board:
            raise _gap(square)
    for square, tile in typed:
        if tile and square in board and board[square].letter != tile.letter:
            taken = f"{square_name(square)} already holds {board[square].letter}, not {tile.letter}."
            raise _fault("square-taken", f"{taken} Check where the word starts and its direction.", square)
    laid = tuple([(square, tile) for square, tile in typed if tile and square not in board])
    if not laid:
        squares = (square for square, _ in typed)
        raise _fault("no-new-tile", f"Those tiles are already on the board at {square_name(start)}.", *squares)
    return laid


def check_geometry(state: GameState, play: actions.Play) -> None:
    """Refuse tiles that do not make one unbroken word joined to the rest of the board."""
    board = state.board
    squares = play.squares
    direction = play.direction
    first = square = squares[0]
    while square < squares[-1]:
        if square not in board and square not in squares:
            raise _gap(square)
        square = moved(square, direction)
    for square in squares:
        if square in board:
            raise _fault("square-taken", f"{square_name(square)} already holds {board[square].letter}.", square)
    if board:
        if not any(beside in board for square in squares for beside in neighbours(square)):
            message = f"The word at {square_name(first)} touches no tile on the board. Check where it starts."
            raise _fault("not-connected", message, *squares)
    elif len(squares) < 2:
        raise _fault("too-short", f"The first play needs two tiles or more, not one on {square_name(first)}.", first)
    elif (centre := state.rules.board.centre) not in squares:
        raise _fault("misses-centre", f"The first play must cover the centre square, {square_name(centre)}.", centre)


def check_rack_size(state: GameState, play: actions.Play) -> None:
    beside_the_rack = 1 if state.rules.power_tiles and actions.power_blanks_used(play) else 0
    if len(play.laid) - beside_the_rack > state.rules.rack_size:
        lays = f"That lays {len(play.laid)} tiles from {square_name(play.squares[0])}"
        raise _fault("too-many-tiles", f"{lays}, and a rack holds only {state.rules.rack_size}.", *play.squares)


def check_alphabet(state: GameState, play: actions.Play) -> None:
    tiles = state.rules.tiles
    for square, tile in play.laid:
        if tile.letter not in tiles.alphabet:
            fault = f"{square_name(square)}: There is no '{tile.letter}' in the {tiles.title} tiles."
            hint = " Type a blank as the letter that it stands for." if tile.letter == "?" else ""
            raise _fault("unknown-tile", fault + hint, square)


def _check_power_blank(state: GameState, play: actions.Play | actions.Points) -> None:
    held = state.power_blanks[state.turn]
    if actions.power_blanks_used(play) > held:
        raise _no_power_tile(state, state.turn, "has only one 3-point blank" if held else "has used the 3-point blank")


def _no_power_tile(state: GameState, seat: int, lack: str) -> RuleError:
    why = f"{state.setup.name(seat)} {lack}." if state.rules.power_tiles else "This game is played without Power Tiles."
    return RuleError("no-power-tile", why)


def _check_exchange(state: GameState, exchange: actions.Exchange) -> None:
    held = state.racks[state.turn] if state.board_known else state.rules.rack_size
    needed = max(exchange.count, state.rules.exchange_minimum)
    if state.board_known and state.pouch < needed:
        message = f"This exchange needs {counted(needed, 'tile')} in the pouch, which holds {state.pouch}."
        raise RuleError("cannot-exchange", message)
    if exchange.count > held:
        message = f"{state.setup.name(state.turn)} holds {counted(held, 'tile')}, so cannot exchange {exchange.count}."
        raise RuleError("cannot-exchange", message)


def _check_words(state: GameState, play: actions.Play | actions.Points, words: GoodWords | None) -> None:
    """Refuse a play that forms a phony, if every word is checked as it is played and the table has not allowed it."""
    if state.rules.challenge != "void" or play.ruling == "valid":
        return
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


def _admit_challenge(state: GameState, challenge: actions.Challenge, words: GoodWords | None) -> actions.Challenge:
    play = _play_to_challenge(state)
    formed = [plain_word(word) for word in play.words]
    for word in named_words(state.rules, challenge):
        if formed and word not in formed:
            raise RuleError("nothing-to-challenge", f"The play did not form {word}. It formed {', '.join(formed)}.")
    check_legal(state, challenge)
    if challenge.ruling:
        return replace(challenge, verdict=challenge.ruling)
    if words is None:
        raise RuleError("ruling-needed", "Look the play up in the table's dictionary, and say whether it is good.")
    if not play.words:
        raise RuleError("ruling-needed", "No word was recorded for that play. Look it up, and say whether it is good.")
    good = all(word in words for word in challenged_words(state.rules, play, challenge))
    return replace(challenge, verdict="valid" if good else "invalid")
