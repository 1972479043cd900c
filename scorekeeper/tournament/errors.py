"""The kinds of RuleError that a caller treats differently. None changes an event."""

from scorekeeper.core.errors import RuleError


class QuestionError(RuleError):
    """Something unusual, which goes through when it is sent again with `confirmed`."""

    @property
    def confirmable(self) -> bool:
        return True


class ConflictError(RuleError):
    """Someone else has changed the same thing since the sender last saw it."""

    def __init__(self, what: str) -> None:
        super().__init__("conflict", f"Someone else has just changed {what}. Look at it again, then try once more.")


class NoPairingError(RuleError):
    """No legal pairing exists. `repeats` is the lowest limit under which `division` has one, if that is the way out."""

    def __init__(self, message: str, repeats: int | None = None, division: int | None = None) -> None:
        super().__init__("no-pairing", message, field="system" if repeats is None else "repeats")
        self.repeats, self.division = repeats, division
