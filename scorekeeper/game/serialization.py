"""Actions to JSON and back."""

from dataclasses import MISSING, fields, replace
from typing import Any

from scorekeeper.core import fields as read
from scorekeeper.core.errors import MalformedError
from scorekeeper.core.fields import Json, Reader
from scorekeeper.game.actions import (
    Action,
    Adjust,
    Challenge,
    Correct,
    Entry,
    Exchange,
    Finish,
    Overtime,
    Pass,
    Play,
    Points,
    Redo,
    Reopen,
    Resign,
    Sign,
    Star,
    TilesLeft,
    Undo,
)
from scorekeeper.game.equipment.board import PREMIUMS, BoardLayout, Square, read_position, square_name
from scorekeeper.game.equipment.tiles import Letter, Tile, TileSet, read_word
from scorekeeper.game.rules import Rules
from scorekeeper.game.setup import DEFAULT_LEVEL, MAX_TEAM, Seat, Setup

# The `type` of each action in the API and in stored journals. These never change, whatever a class is called.
ENTRY_TYPE_NAMES: dict[type, str] = {
    Play: "play",
    Points: "points",
    Exchange: "exchange",
    Pass: "pass",
    Challenge: "challenge",
    Finish: "finish",
    Adjust: "adjust",
    Overtime: "overtime",
    TilesLeft: "tiles-left",
    Star: "star",
    Resign: "resign",
    Correct: "correct",
    Undo: "undo",
    Redo: "redo",
    Sign: "sign",
    Reopen: "reopen",
}
_TYPES = {name: kind for kind, name in ENTRY_TYPE_NAMES.items()}
_KEYS = {"start": "from", "stop": "to", "replacement": "with"}
_FACTS = frozenset({"laid", "verdict", "confirms"})
_MAX_TILES = 1_000


def _laid_tile(value: object, name: str) -> tuple[Square, Tile]:
    square, _, written = read.short_text(value, name).partition(" ")
    match read_word(written):
        case [Tile() as tile]:
            return read_position(square)[0], tile
    raise MalformedError(f"'{name}' must list squares with their tiles, such as 'H8 A'.", field=name)


_index = read.number(0, read.MAX_ENTRIES)
_verdict = read.choice(("valid", "invalid"))
_tiles = read.text(read.MAX_WORD)
_READERS: dict[str | tuple[type, str], Reader[Any]] = {
    "announced": read.points,
    "at": read.short_text,
    "by": read.integer,
    "confirmed": read.flag,
    "confirms": read.listing(_index, read.MAX_ENTRIES),
    "count": read.number(1, _MAX_TILES),
    "extra_turn": read.flag,
    "kind": read.choice(("challenge", "time", "rack")),
    "laid": read.listing(_laid_tile, read.MAX_WORD),
    "note": read.note,
    "points": read.points,
    "pouch": read.number(0, _MAX_TILES),
    "power_blank": read.flag,
    "rack": _tiles,
    "ruling": _verdict,
    "seat": read.integer,
    "seconds": read.number(0, read.MAX_SECONDS),
    "start": _index,
    "stop": _index,
    "tiles": _tiles,
    "verdict": _verdict,
    "word": read.word,
    "words": read.listing(read.word, 50),
    (Finish, "racks"): read.listing(_tiles, 4),
    (TilesLeft, "racks"): read.listing(read.number(0, _MAX_TILES), 4),
}


def entry_from_json(data: object, *, facts: bool = False) -> Entry:
    """The action that `data` describes. Facts are read only from a stored journal, never from a client."""
    data = read.mapping(data, "action")
    kind = _TYPES[read.required(data, "type", read.choice(_TYPES))]
    values = {}
    for field in fields(kind):
        key = _KEYS.get(field.name, field.name)
        if field.default is MISSING or (data.get(key) is not None and (facts or key not in _FACTS)):
            values[field.name] = read.required(data, key, _reader(kind, field.name, facts))
    entry: Entry = kind(**values)
    return entry


def _reader(kind: type, name: str, facts: bool) -> Reader[Any]:
    def replacement(value: object, key: str) -> Entry:
        named = read.required(read.mapping(value, key), "type", read.choice(_TYPES))
        if not issubclass(_TYPES[named], Action):
            raise MalformedError(f"A correction cannot hold '{named}'.", field=key)
        return entry_from_json(value, facts=facts)

    if name == "replacement":
        return read.listing(replacement, read.MAX_ENTRIES)
    return _READERS.get(name) or _READERS[kind, name]


def entry_to_json(entry: Entry, *, facts: bool = False) -> Json:
    """The action as it was sent; with `facts`, as it is stored."""
    data: Json = {"type": ENTRY_TYPE_NAMES[type(entry)]}
    for name, value in vars(entry).items():
        if value is None or (name in _FACTS and not (facts and value)):
            continue
        if name == "laid":
            value = [f"{square_name(square)} {tile}" for square, tile in value]
        elif isinstance(entry, Correct) and name == "replacement":
            value = [entry_to_json(action, facts=facts) for action in value]
        data[_KEYS.get(name, name)] = list(value) if isinstance(value, tuple) else value
    return data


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


def _layout(value: object, name: str) -> BoardLayout:
    data = read.mapping(value, name)
    rows = read.required(data, "rows", read.listing(read.short_text, 26))
    if not rows or any(len(row) != len(rows) or set(row) - PREMIUMS.keys() for row in rows):
        raise MalformedError("'rows' must describe a square board.", field=name)
    return BoardLayout(read.required(data, "name", read.short_text), rows)
