"""Long loops take a `pause`, and call it every millisecond or so. A server lets more urgent work go first there."""

from collections.abc import Callable

Pause = Callable[[], None]


def never_pause() -> None:
    """Stand in where nothing else is waiting."""
