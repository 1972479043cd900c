"""How large a word list may be. The largest lists in use, the Polish ones, have about 3 million words in 50 MB."""

from scorekeeper.core.errors import FileError
from scorekeeper.game.equipment.catalogue import BOARDS

MAX_UPLOAD = 100_000_000  # bytes
MAX_UNPACKED = 100_000_000  # bytes, out of a gzip or a zip
MAX_WORDS = 5_000_000  # entries, counting repeated and skipped ones
MAX_LINES = 15_000_000  # lines of text, counting blank ones
MAX_LINE = 100_000  # characters in a line of text, or about as many in one JSON string
MAX_JSON_PARTS = 50_000  # strings, numbers and brackets in one JSON value, other than the list itself
MAX_NODES = 30_000_000  # nodes visited in a walk through a word graph
MAX_PATH = 64  # tiles on one path through a word graph

SHORTEST_WORD = 2  # tiles
LONGEST_WORD = max(board.size for board in BOARDS.values())  # tiles


def too_many_words() -> FileError:
    return FileError(f"The file has more than the limit of {MAX_WORDS:,} words.")
