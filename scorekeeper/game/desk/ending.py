"""The end of a paper game: the unplayed tiles, any time over, and the final scores that the table agreed."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from scorekeeper.core.errors import MalformedError
from scorekeeper.game.desk.figures import SheetTurns, read_points
from scorekeeper.game.desk.final_board import tiles_off_the_board
from scorekeeper.game.desk.papers import Papers, TypedEnding
from scorekeeper.game.equipment.board import Board
from scorekeeper.game.equipment.tiles import read_rack, spell
from scorekeeper.game.setup import Setup


@dataclass(frozen=True)
class SeatEnding:
    """How the game ended for one seat."""

    rack: tuple[str, ...]
    seconds_over: int
    final: int | None
    resigned: bool


def read_endings(setup: Setup, papers: Papers) -> list[SeatEnding]:
    """Return each seat's ending, in playing order. A refusal's `field` is the part and the player, as `rack-1`."""
    if len(papers.endings) != len(setup.seats):
        raise MalformedError("Say which tiles were left unplayed.")
    players = papers.players_by_seat(len(setup.seats))
    endings = [_read_ending(setup, player, papers.endings[player]) for player in players]
    if all(ending.resigned for ending in endings):
        raise MalformedError("Someone must be left in the game, so not everyone can have resigned.")
    return endings


def racks_match_board(setup: Setup, board: Board, endings: Sequence[SeatEnding]) -> bool:
    """Return whether the racks hold exactly the tiles of the set that are not on the board."""
    return Counter(face for ending in endings for face in ending.rack) == tiles_off_the_board(setup.rules.tiles, board)


def likely_racks(setup: Setup, papers: Papers, board: Board, sheets: Sequence[SheetTurns]) -> dict[int, str]:
    """Return the racks by player, if the papers tell them. When one of two went out, the other holds the rest."""
    left = list(tiles_off_the_board(setup.rules.tiles, board).elements())
    last = max(index for sheet in sheets for index in sheet)
    ends_with_a_play = any(sheet[last].score for sheet in sheets if last in sheet)
    if len(setup.seats) != 2 or not ends_with_a_play or not 0 < len(left) <= setup.rules.rack_size:
        return {}
    out = papers.players_by_seat(2)[last % 2]
    return {out: "", 1 - out: spell(left)}


def _read_ending(setup: Setup, player: int, typed: TypedEnding) -> SeatEnding:
    name = setup.name(player)
    rules = setup.rules
    rack = read_rack(typed.rack)
    if unknown := [face for face in rack if face not in rules.tiles.values]:
        message = f"{name}'s tiles: there is no '{unknown[0]}' in the {rules.tiles.title} tiles. Type a blank as ?."
        raise MalformedError(message, field=f"rack-{player}")
    if len(rack) > rules.rack_size:
        message = f"{name}'s tiles: that is {len(rack)}, and a rack holds only {rules.rack_size}."
        raise MalformedError(message, field=f"rack-{player}")
    over = re.fullmatch(r"([0-9]{1,3})(?:[:.,]([0-5][0-9]))?", typed.overtime or "0")
    if over is None:
        message = f"{name}'s time over must be minutes, or minutes and seconds as 1:30, not '{typed.overtime}'."
        raise MalformedError(message, field=f"overtime-{player}")
    final = read_points(typed.final, f"{name}'s final score", f"final-{player}")
    return SeatEnding(rack, 60 * int(over[1]) + int(over[2] or 0), final, typed.resigned)
