"""Reading a game from a file of either form."""

from scorekeeper.core.errors import FileError
from scorekeeper.core.text import encoding_of
from scorekeeper.formats.game_file import read_game_file
from scorekeeper.formats.gcg.reading import read_gcg
from scorekeeper.formats.recounts import RecountedGame
from scorekeeper.game.equipment.catalogue import TILE_SETS

MAX_GAME_FILE = 8_000_000


def read_game(data: bytes, tiles: str | None = None) -> RecountedGame:
    """The game in a GCG or a game file. `tiles` names the set of a GCG; a game file holds its own."""
    if len(data) > MAX_GAME_FILE:
        raise FileError(f"The file is larger than {MAX_GAME_FILE // 1_000_000} MB, which is too large for one game.")
    if tiles is not None and tiles not in TILE_SETS:
        raise FileError(f"There is no tile set called {tiles[:40]!r}. Choose from {', '.join(TILE_SETS)}.")
    start = data.decode(encoding_of(data), errors="replace").lstrip()[:1]
    if not start:
        raise FileError("The file is empty.")
    return read_game_file(data) if start == "{" else read_gcg(data, tiles)
