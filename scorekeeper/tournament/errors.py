"""The refusals that only an event gives."""

from scorekeeper.core.errors import ConflictError, RuleError


def changed_meanwhile(what: str) -> ConflictError:
    """Return the refusal for a sender who has not seen the latest change to `what`."""
    return ConflictError("conflict", f"Someone else has just changed {what}. Look at it again, then try once more.")


class NoPairingError(RuleError):
    """No legal pairing exists. `repeats` is the lowest limit under which `division` has one, if that is the way out."""

    def __init__(self, message: str, repeats: int | None = None, division: int | None = None) -> None:
        super().__init__("no-pairing", message, field="system" if repeats is None else "repeats")
        self.repeats = repeats
        self.division = division
