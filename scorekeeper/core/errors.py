"""The two ways in which the engine refuses something. Neither changes a game."""

from collections.abc import Iterable

# Of several faults, the one that comes first here is reported.
CODES = (
    "bad-setup", "signed", "not-signed", "not-finished", "game-over", "wrong-seat", "board-unknown",
    "off-board", "gap", "square-taken", "no-new-tile", "too-short", "misses-centre", "not-connected",
    "too-many-tiles", "unknown-tile", "no-power-tile", "invalid-word", "cannot-exchange",
    "nothing-to-challenge", "own-play", "ruling-needed", "nothing-to-undo", "nothing-to-redo",
    "breaks-later-turn", "not-over", "tile-count",
)  # fmt: skip
CONFIRMABLE = frozenset({"not-over", "tile-count"})


class MalformedError(ValueError):
    """Input that cannot be understood, or is past a limit, whatever the state of the game."""

    def __init__(self, message: str, *, field: str | None = None) -> None:
        super().__init__(message)
        self.message, self.field = message, field


class RuleError(Exception):
    """Something that the rules forbid. `squares` and `field` say where the fault lies, when it has a place.

    When a correction is refused, `position` says which action is at fault, among the actions as they would be.
    """

    def __init__(
        self,
        code: str,
        message: str,
        *,
        squares: Iterable[str] = (),
        field: str | None = None,
        position: int | None = None,
    ) -> None:
        super().__init__(message)
        self.code, self.message = code, message
        self.squares, self.field, self.position = tuple(squares), field, position

    @property
    def confirmable(self) -> bool:
        """Whether the same action goes through once the scorekeeper confirms it."""
        return self.code in CONFIRMABLE


class FileError(Exception):
    """A file that cannot be used. `cause` is a whole sentence; `line` counts from 1, where a line is at fault."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(cause if line is None else f"line {line}: {cause}")
        self.cause, self.line = cause, line

    def about(self, file: str) -> str:
        """The refusal as one line that names the file."""
        return f"{file}: {self.cause}" if self.line is None else f"{file}, line {self.line}: {self.cause}"
