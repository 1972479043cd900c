"""A set-up as it is stored: with its own tile values, premiums and targets, so no upgrade can change them."""

from dataclasses import replace

from scorekeeper.game import fields as read
from scorekeeper.game.board import PREMIUMS, Layout
from scorekeeper.game.errors import MalformedError
from scorekeeper.game.fields import Json
from scorekeeper.game.rules import Rules
from scorekeeper.game.setup import DEFAULT_LEVEL, MAX_TEAM, Seat, Setup
from scorekeeper.game.tiles import Letter, TileSet

_copies = read.number(0, 100)


def setup_to_json(setup: Setup) -> Json:
    tiles, board = setup.rules.tiles, setup.rules.board
    equipment = {
        "tiles": {"name": tiles.name, "letters": [list(letter) for letter in tiles.letters], "blanks": tiles.blanks},
        "board": {"name": board.name, "rows": list(board.rows)},
    }
    return {
        "preset": setup.preset,
        "rules": setup.rules.options | equipment,
        "seats": [{"names": list(seat.names), "level": seat.level, "target": seat.target} for seat in setup.seats],
        "word_list": setup.word_list,
        "by_points": setup.by_points,
    }


def setup_from_json(value: object) -> Setup:
    """A stored set-up. Only its shape is checked: whether it could be played was settled when it was made."""
    data = read.mapping(value, "setup")
    options = dict(read.required(data, "rules", read.mapping))
    tiles, board = read.required(options, "tiles", _tile_set), read.required(options, "board", _layout)
    del options["tiles"], options["board"]
    seats = read.required(data, "seats", read.listing(_stored_seat, 4))
    if len(seats) < 2:
        raise MalformedError("'seats' must list two to four seats.", field="seats")
    return Setup(
        preset=read.required(data, "preset", read.short_text),
        rules=Rules(tiles=tiles, board=board).with_options(options),
        seats=seats,
        word_list=read.optional(data, "word_list", read.short_text),
        by_points=bool(read.optional(data, "by_points", read.flag)),
    )


def read_seat(value: object, name: str) -> Seat:
    """A seat as a client describes it."""
    data = read.mapping(value, name)
    level = read.optional(data, "level", read.short_text)
    names = read.required(data, "names", read.listing(read.short_text, MAX_TEAM))
    return Seat(names, DEFAULT_LEVEL if level is None else level)


def _stored_seat(value: object, name: str) -> Seat:
    seat = read_seat(value, name)
    if not seat.names or not all(map(str.strip, seat.names)):
        raise MalformedError("Every seat must have a name.", field=name)
    return replace(seat, target=read.optional(read.mapping(value, name), "target", read.points))


def _letter(value: object, name: str) -> Letter:
    match value:
        case [str(letter), copies, points] if 0 < len(letter) <= 3 and letter.replace("·", "").isalpha():
            return Letter(letter, _copies(copies, name), _copies(points, name))
    raise MalformedError(f"'{name}' must list each letter with its copies and its value.", field=name)


def _tile_set(value: object, name: str) -> TileSet:
    data = read.mapping(value, name)
    letters = read.required(data, "letters", read.listing(_letter, 64))
    return TileSet(read.required(data, "name", read.short_text), letters, read.required(data, "blanks", _copies))


def _layout(value: object, name: str) -> Layout:
    data = read.mapping(value, name)
    rows = read.required(data, "rows", read.listing(read.short_text, 26))
    if not rows or any(len(row) != len(rows) or set(row) - PREMIUMS.keys() for row in rows):
        raise MalformedError("'rows' must describe a square board.", field=name)
    return Layout(read.required(data, "name", read.short_text), rows)
