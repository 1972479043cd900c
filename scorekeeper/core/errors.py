"""The one family of errors by which Scorekeeper refuses something. Whatever raises one has changed nothing."""

from collections.abc import Iterable

from scorekeeper.core.phrases import file_size


class ScorekeeperError(Exception):
    """A refusal.

    `code` is for programs, and docs/api.md lists its values. `message` tells a person what is wrong and what to do.
    `field` names the input at fault, if there is one.
    """

    code: str

    def __init__(self, message: str, *, field: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.field = field


class MalformedError(ScorekeeperError, ValueError):
    """Input that cannot be understood, or is past a limit, whatever the state of the game or the event."""

    code = "malformed"


class FileError(ScorekeeperError):
    """A file that cannot be read or written. `cause` is a whole sentence, and `line` counts from 1."""

    code = "bad-file"

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(cause if line is None else f"line {line}: {cause}")
        self.cause = cause
        self.line = line

    def about(self, file: str) -> str:
        return f"{file}: {self.cause}" if self.line is None else f"{file}, line {self.line}: {self.cause}"


class RuleError(ScorekeeperError):
    """Something that the rules of the game, the event or the club forbid, with any `squares` that are at fault."""

    confirmable = False

    def __init__(
        self,
        code: str,
        message: str,
        *,
        squares: Iterable[str] = (),
        field: str | None = None,
        position: int | None = None,
    ) -> None:
        super().__init__(message, field=field)
        self.code = code
        self.squares = tuple(squares)
        self.position = position  # For a refused correction: the action at fault, among the actions as they would be.


class QuestionError(RuleError):
    """Something that is unusual but possible. It goes through when it is sent again with `confirmed`."""

    confirmable = True


class ConflictError(ScorekeeperError):
    """Someone else changed the same thing first, or a request's id was already used for something else."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


class NotFoundError(ScorekeeperError):
    """There is no such thing. The message says what was looked for."""

    code = "not-found"


class ForbiddenError(ScorekeeperError):
    """The link that asked may use the route, but not for this."""

    code = "forbidden"


class BusyError(ScorekeeperError):
    """The server has too much of some work in hand. The same request may go through a little later."""

    code = "busy"


class StorageError(ScorekeeperError, RuntimeError):  # `gunicorn --preload` prints a RuntimeError without a traceback.
    """The data folder or the database cannot be used. The message is one line that says what to do."""

    code = "storage"


class DataFolderError(StorageError):
    """The data folder cannot be written, or holds no data. Whoever shows this says how to choose another."""


class DatabaseError(StorageError):
    """The database failed. `cause` is in its own words. `perhaps_saved` says that the connection broke in a commit."""

    def __init__(self, message: str, cause: str, *, perhaps_saved: bool = False) -> None:
        super().__init__(message)
        self.cause = cause
        self.perhaps_saved = perhaps_saved


class DamagedError(DatabaseError):
    """The database does not hold what was stored in it."""

    def __init__(self, place: object, cause: str) -> None:
        super().__init__(f"The database {place} is damaged ({cause}), and was left as it is. Restore a backup.", cause)


def check_file_size(size: int, limit: int) -> None:
    if size > limit:
        raise FileError(f"The file is larger than {file_size(limit)}, which is the limit.")


def cause_of(error: BaseException) -> str:
    """Return the first line of what the system or the database said, without the statement or its values."""
    said = getattr(error, "strerror", None) or str(getattr(error, "orig", None) or error)
    return " ".join(said.strip().partition("\n")[0].split()).rstrip(".")
