"""Boards as a photograph shows them, for the tests of the scoring screen's camera."""

from contextlib import nullcontext

from flask import request

from scorekeeper.game.equipment.board import read_position
from scorekeeper.game.equipment.board_rows import UNNAMED_BLANK
from scorekeeper.game.equipment.tiles import read_word
from scorekeeper.photo.seen import SeenBoard
from tests.helpers.drawn_boards import photograph
from tests.helpers.games import record


def square(name):
    return read_position(name)[0]


def seen_after(*actions, changed=None, **set_up):
    """The real board after these actions, whose blanks show no letter. `changed` puts a tile, or ".", on a square."""
    board = record(*actions, **set_up).state.board
    seen = {at: tile if tile.kind == "letter" else UNNAMED_BLANK for at, tile in board.items()}
    for name, text in (changed or {}).items():
        seen[square(name)] = UNNAMED_BLANK if text == "?" else read_word(text)[0]
    return {at: tile for at, tile in seen.items() if tile}


def photograph_of(*actions, seed=0):
    """A drawn photograph of the real board after these actions, as JPEG."""
    game = record(*actions)
    return photograph(game.state.board, game.setup.rules.tiles, game.setup.rules.board, seed=seed)


class StandInReader:
    """Takes the place of `looking_at_upload`, so that a test can say exactly what is seen and what is in doubt."""

    def __init__(self):
        self.uploads, self.refusals = [], []
        self.sees({})

    def sees(self, board, one_play=None, doubtful=()):
        """`one_play` is the board with only the likeliest one play, if the photograph shows more than that."""
        self.board, self.with_one_play = board, board if one_play is None else one_play
        self.doubtful = tuple(map(square, doubtful))

    def __call__(self, tiles, layout, record=None):
        self.uploads.append((request.files["photo"].read(), request.form.get("corners")))
        if self.refusals:
            raise self.refusals.pop(0)
        self.record = record
        return nullcontext(self)

    def whole(self):
        return SeenBoard(self._with_known_blanks(self.board), self.doubtful, not self.doubtful)

    def one_play(self, rack_size):
        sure = not self.doubtful and self.with_one_play == self.board
        return SeenBoard({**self.with_one_play, **self.record}, self.doubtful, sure)

    def _with_known_blanks(self, board):
        blanks = {at: tile for at, tile in self.record.items() if tile.kind != "letter"}
        return {at: blanks.get(at, tile) if tile == UNNAMED_BLANK else tile for at, tile in board.items()}
