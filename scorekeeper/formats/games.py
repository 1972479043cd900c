"""Reading a game from a file, whether it is GCG or our own game file."""

from scorekeeper.core.errors import FileError, check_file_size
from scorekeeper.core.text import decode
from scorekeeper.formats.game_file import read_game_file
from scorekeeper.formats.gcg import parsing, reading
from scorekeeper.formats.recounts import RecountedGame
from scorekeeper.game.equipment.catalogue import TILE_SETS

MAX_GAME_FILE = 8_000_000


def read_game(data: bytes, tiles: str | None = None) -> RecountedGame:
    """Return the game in a file. `tiles` names the tile set of a GCG file; a game file holds its own."""
    check_file_size(len(data), MAX_GAME_FILE)
    if tiles is not None and tiles not in TILE_SETS:
        raise FileError(f"There is no tile set called {tiles[:40]!r}. Choose from {', '.join(TILE_SETS)}.")
    text = decode(data, parsing.declared_code_page(data))
    if not text.strip():
        raise FileError("The file is empty.")
    return read_game_file(text) if text.lstrip().startswith("{") else reading.read_gcg(text, tiles)
