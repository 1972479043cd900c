"""What the store refuses, apart from the rules."""


class NotFoundError(LookupError):
    """There is no such thing. The message says what was looked for."""


class ForbiddenError(Exception):
    """The link that asked may use the route, but not for this."""


class ConflictError(Exception):
    """Someone else got there first, or a request's id was used for something else. Nothing was changed."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code, self.message = code, message


class StorageError(RuntimeError):
    """The data folder or the database cannot be used. The message is one line that says what to do.

    gunicorn prints a RuntimeError from `--preload` without a traceback.
    """


class DamagedError(StorageError):
    """The database does not hold what was stored in it."""

    def __init__(self, place: object, cause: str) -> None:
        super().__init__(
            f"The database {place} is damaged ({cause}), and was left as it is. "
            "Bring back a backup with: scorekeeper restore FILE"
        )


def cause_of(error: BaseException) -> str:
    """The first line of what the system or the database said, without the statement or its values."""
    said = getattr(error, "strerror", None) or str(getattr(error, "orig", None) or error)
    return " ".join(said.strip().partition("\n")[0].split()).rstrip(".")
