"""The bound on a search. The engine reads no clock, so work is counted in steps of about two microseconds."""

from scorekeeper.core.pausing import Pause, no_pause

STEPS_BETWEEN_PAUSES = 400


class OutOfStepsError(Exception):
    """A search has used all its steps. It never leaves this package."""


class Effort:
    """Counts a search's steps, calls `pause` every so often, and ends the search at `limit`."""

    def __init__(self, limit: float, pause: Pause | None = None) -> None:
        self.limit = limit
        self.steps = 0
        self.pause = pause or no_pause  # Work that counts no steps calls this itself.
        self._next_pause = STEPS_BETWEEN_PAUSES

    def spend(self, steps: int) -> None:
        self.steps += steps
        if self.steps > self.limit:
            raise OutOfStepsError
        if self.steps >= self._next_pause:
            self._next_pause = self.steps + STEPS_BETWEEN_PAUSES
            self.pause()
