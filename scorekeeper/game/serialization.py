"""Entries and set-ups as JSON. The API, the database and the game file share these names, so none may change."""

from functools import lru_cache
from typing import Annotated, Any, cast

from scorekeeper.core import fields
from scorekeeper.core.codec import from_json, optional, required, to_json
from scorekeeper.core.errors import MalformedError
from scorekeeper.core.fields import Json
from scorekeeper.game import actions
from scorekeeper.game.actions import Action, Correct, Entry, Play
from scorekeeper.game.checks.room import MAX_WITH_ENDING
from scorekeeper.game.engine.copying import replace
from scorekeeper.game.equipment.board import PREMIUMS, BoardLayout, Square, read_position, square_name
from scorekeeper.game.equipment.tiles import Letter, Tile, TileSet, read_word
from scorekeeper.game.rules import Rules
from scorekeeper.game.setup import DEFAULT_LEVEL, Handicap, Seat, SeatNames, Setup

ENTRY_TYPES: dict[str, type[Entry]] = {
    "play": actions.Play,
    "points": actions.Points,
    "exchange": actions.Exchange,
    "pass": actions.Pass,
    "challenge": actions.Challenge,
    "finish": actions.Finish,
    "adjust": actions.Adjust,
    "overtime": actions.Overtime,
    "tiles-left": actions.TilesLeft,
    "star": actions.Star,
    "resign": actions.Resign,
    "correct": actions.Correct,
    "undo": actions.Undo,
    "redo": actions.Redo,
    "sign": actions.Sign,
    "reopen": actions.Reopen,
}
ENTRY_TYPE_NAMES: dict[type, str] = {kind: name for name, kind in ENTRY_TYPES.items()}
_CORRECTION_KEYS = {"start": "from", "stop": "to", "replacement": "with"}
_FACTS = frozenset({"laid", "verdict", "confirms"})

_TypeName = Annotated[Any, fields.one_of(tuple(ENTRY_TYPES))]
_Position = Annotated[fields.Integer, fields.between(0, MAX_WITH_ENDING)]
_Positions = Annotated[tuple[_Position, ...], fields.max_items(fields.MAX_ENTRIES)]
_Replacement = Annotated[list[Json], fields.max_items(fields.MAX_ENTRIES)]
_Laid = Annotated[list[fields.ShortText], fields.max_items(fields.MAX_WORD)]

_Seats = Annotated[list[Json], fields.max_items(4)]
_Rows = Annotated[tuple[fields.ShortText, ...], fields.max_items(26)]
_Figure = Annotated[fields.Integer, fields.between(0, 100)]
_A_LETTER = fields.must_be("letters", lambda text: len(text) <= 3 and text.replace("·", "").isalpha())
_Letters = Annotated[list[tuple[Annotated[fields.String, _A_LETTER], _Figure, _Figure]], fields.max_items(64)]


def entry_from_json(data: object, *, facts: bool = False) -> Entry:
    """Return the entry that `data` describes. Ask for `facts` only from a stored journal, never from a client."""
    if not isinstance(data, dict):
        raise MalformedError("'action' must be an object.", field="action")
    kind = _entry_type(data)
    given = {key: value for key, value in data.items() if value is not None and (facts or key not in _FACTS)}
    if kind is Correct:
        return Correct(
            start=required(given, "from", _Position),
            stop=required(given, "to", _Position),
            replacement=tuple(_replacement_from_json(each, facts) for each in required(given, "with", _Replacement)),
            confirmed=optional(given, "confirmed", fields.Flag),
            confirms=optional(given, "confirms", _Positions) or (),
        )
    laid = given.pop("laid", None)
    entry = from_json(kind, given, "action", ignore_unknown=True)
    if isinstance(entry, Play) and laid is not None:
        return replace(entry, laid=tuple(map(_laid_tile, from_json(_Laid, laid, "laid"))))
    return entry


def _entry_type(data: Json) -> type[Entry]:
    name = data.get("type")
    known = isinstance(name, str) and name in ENTRY_TYPES
    return ENTRY_TYPES[data["type"] if known else required(data, "type", _TypeName)]  # The codec words the refusal.


def _replacement_from_json(data: Json, facts: bool) -> Action:
    # The type is checked first, so that corrections inside corrections are never followed down.
    if not issubclass(_entry_type(data), Action):
        raise MalformedError(f"A correction cannot hold '{data['type']}'.", field="with")
    return cast(Action, entry_from_json(data, facts=facts))


@lru_cache(maxsize=8192)
def _laid_tile(text: str) -> tuple[Square, Tile]:
    position, _, letter = text.partition(" ")
    match read_word(letter):
        case [Tile() as tile]:
            return read_position(position)[0], tile
    raise MalformedError("'laid' must list squares with their tiles, such as 'H8 A'.", field="laid")


def entry_to_json(entry: Entry, *, facts: bool = False) -> Json:
    """Return an entry as it was sent, or with `facts`, as it is stored."""
    data: Json = {"type": ENTRY_TYPE_NAMES[type(entry)]}
    for name, value in vars(entry).items():
        if value is None or (name in _FACTS and not (facts and value)):
            continue
        if name == "laid":
            value = [f"{square_name(square)} {tile}" for square, tile in value]
        elif name == "replacement":
            value = [entry_to_json(action, facts=facts) for action in value]
        data[_CORRECTION_KEYS.get(name, name)] = list(value) if isinstance(value, tuple) else value
    return data


def setup_to_json(setup: Setup) -> Json:
    """Return a set-up as it is stored: with its own tile values, premiums and targets, which no upgrade can change."""
    equipment = {"tiles": to_json(setup.rules.tiles), "board": to_json(setup.rules.board)}
    return {
        "preset": setup.preset,
        "rules": setup.rules.options | equipment,
        "seats": [_seat_to_json(seat) for seat in setup.seats],
        "word_list": setup.word_list,
        "by_points": setup.by_points,
    }


def _seat_to_json(seat: Seat) -> Json:
    """Return a seat as it is stored. A handicap of 0 is left out, so that releases without handicaps can read it."""
    return {name: value for name, value in to_json(seat).items() if name != "handicap" or value}


def setup_from_json(value: object) -> Setup:
    """Return a stored set-up. Only its shape is checked: whether it could be played was settled when it was made."""
    data = from_json(Json, value, "setup")
    rules = required(data, "rules", Json)
    equipped = Rules(tiles=_tile_set(required(rules, "tiles", Json)), board=_board(required(rules, "board", Json)))
    options = {name: option for name, option in rules.items() if name not in ("tiles", "board")}
    seats = tuple(map(_stored_seat, required(data, "seats", _Seats)))
    if len(seats) < 2:
        raise MalformedError("'seats' must list two to four seats.", field="seats")
    return Setup(
        preset=required(data, "preset", fields.ShortText),
        rules=equipped.with_options(options),
        seats=seats,
        word_list=optional(data, "word_list", fields.ShortText),
        by_points=bool(optional(data, "by_points", fields.Flag)),
    )


def read_seat(value: object, name: str) -> Seat:
    """Return a seat as a client describes it, which is without a target."""
    data = from_json(Json, value, name)
    level = optional(data, "level", fields.ShortText)
    handicap = optional(data, "handicap", Handicap) or 0
    return Seat(required(data, "names", SeatNames), DEFAULT_LEVEL if level is None else level, handicap=handicap)


def _stored_seat(data: Json) -> Seat:
    seat = read_seat(data, "seats")
    if not seat.names or not all(map(str.strip, seat.names)):
        raise MalformedError("Every seat must have a name.", field="seats")
    return replace(seat, target=optional(data, "target", fields.Score))


def _tile_set(data: Json) -> TileSet:
    letters = tuple(Letter(*each) for each in required(data, "letters", _Letters))
    return TileSet(required(data, "name", fields.ShortText), letters, required(data, "blanks", _Figure))


def _board(data: Json) -> BoardLayout:
    rows = required(data, "rows", _Rows)
    if not rows or any(len(row) != len(rows) or set(row) - PREMIUMS.keys() for row in rows):
        raise MalformedError("'rows' must describe a square board.", field="board")
    return BoardLayout(required(data, "name", fields.ShortText), rows)
