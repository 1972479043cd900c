"""What a game's scoring page is told about its place at a club night."""

import zlib
from typing import NamedTuple

from sqlalchemy import bindparam, select

from scorekeeper.store.club.result_rows import result_from
from scorekeeper.store.db.database import quick_read
from scorekeeper.store.schema.club import club_night, club_result, club_sitting
from scorekeeper.store.schema.games import game
from scorekeeper.wording.club.results import overruled_game, result_summary

_NIGHT_IS_OPEN = club_night.c.date.is_not(None) & club_night.c.closed_at.is_(None)
_NOTE = (
    select(club_result, game.c.club_use, _NIGHT_IS_OPEN.label("tonight"))
    .select_from(game)
    .outerjoin(club_sitting, club_sitting.c.game_id == game.c.id)
    .outerjoin(club_night, club_night.c.date == club_sitting.c.date)
    .outerjoin(club_result, (club_result.c.id == club_sitting.c.result_id) & (club_result.c.state != "taken-back"))
    .where(game.c.id == bindparam("game_id"), game.c.event_id.is_(None))
)


class GameNote(NamedTuple):
    """What the club has made of a casual game. All of it can change without an entry in the game."""

    tonight: bool = False  # The game is at a table of the night that is open.
    set_aside: bool = False
    handed_in: str = ""  # The final scores that its table handed in, in words. They stand in place of the game.

    @property
    def warning(self) -> str:
        """Why the game's own result does not count, or nothing if the club has not overruled it."""
        return overruled_game(self.handed_in) if self.handed_in or self.set_aside else ""

    @property
    def version(self) -> str:
        """What to add to the game's own version, so that a page which polls sees a change. Usually nothing."""
        return f".{zlib.crc32(repr(self).encode()):x}" if any(self) else ""


def game_note(game_id: str) -> GameNote:
    """Return a game's note, in one statement: every poll of a scoring page asks for it."""
    for row in quick_read(_NOTE, game_id=game_id):
        handed_in = result_summary(result_from(row)) if row.id else ""
        return GameNote(bool(row.tonight), row.club_use == "set-aside", handed_in)
    return GameNote()
