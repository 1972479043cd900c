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


class StorageError(Exception):
    """The data folder or the database cannot be used. The message is one line that says what to do."""
