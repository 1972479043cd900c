"""How a second start finds the server that is running on the same data.

The first start holds the lock `serve` and keeps a note of where it is. A later start believes the note only while that
lock is held, and asks nothing of the port, which any program might have. Starts take turns under the lock `launch`, so
that one never reads the note of a server that was killed before its successor has replaced it.
"""

import json
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from scorekeeper.core.errors import StorageError
from scorekeeper.store.access import serving_notes
from scorekeeper.store.db.folder import ensure_writable, holding_lock

_LAUNCH_SECONDS = 600  # A start may have a large database to upgrade.
_ANSWER_SECONDS = 30
_PAUSE_SECONDS = 0.1
_IS_RUNNING = "Scorekeeper is already running on this data, but cannot be reached. Stop it, then start it again."


@dataclass(frozen=True)
class Running:
    """Where a server is. `link` is the director's, and `public_url` is a proxy's address."""

    port: int
    link: str
    is_on_lan: bool
    public_url: str | None


class Claim:
    """This process's place as the one that later starts on the same data will open."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._lock: ExitStack | None = None
        self._published: Running | None = None

    @property
    def is_held(self) -> bool:
        return self._lock is not None

    @contextmanager
    def turn_to_start(self) -> Iterator[Running | None]:
        """Give the server that is running, or else take the claim and give None. Other starts wait for the block."""
        ensure_writable(self._folder)
        with holding_lock(self._folder, "launch", wait=_LAUNCH_SECONDS, refusal="Scorekeeper is still starting."):
            yield self._take_or_find()

    def publish(self, running: Running) -> None:
        """Tell later starts where this server is, if it holds the claim."""
        is_news = self.is_held and running != self._published
        if is_news and serving_notes.write(self._folder, "running", json.dumps(asdict(running))):
            self._published = running

    @contextmanager
    def request_for_lan(self) -> Iterator[bool]:
        """Give whether a later start is waiting for tablets to be let in. It stops waiting when the block ends."""
        is_asked = self.is_held and bool(serving_notes.read(self._folder, "let-in"))
        yield is_asked
        if is_asked:
            serving_notes.write(self._folder, "let-in", "")

    def release(self) -> None:
        if self._lock:
            serving_notes.write(self._folder, "running", "")
            self._lock.close()
            self._lock = None

    def _take_or_find(self) -> Running | None:
        # A lock that is held with no note beside it belongs to a server that is just stopping.
        for _ in _tries():
            if self._take():
                return None
            if running := _read_note(self._folder):
                return running
        raise StorageError(_IS_RUNNING)

    def _take(self) -> bool:
        lock = ExitStack()
        try:
            lock.enter_context(holding_lock(self._folder, "serve", wait=0, refusal=_IS_RUNNING))
        except StorageError as error:
            if error.message != _IS_RUNNING:
                raise
            return False
        self._lock = lock
        serving_notes.write(self._folder, "running", "")
        serving_notes.write(self._folder, "let-in", "")
        return True


def ask_for_lan(folder: Path) -> Running:
    """Have the running server let tablets in, and return where it then is."""
    if serving_notes.write(folder, "let-in", "asked"):
        for _ in _tries():
            if not serving_notes.read(folder, "let-in"):
                break
        serving_notes.write(folder, "let-in", "")
    running = _read_note(folder)
    if not (running and running.is_on_lan):
        raise StorageError("Scorekeeper is already running, but did not let tablets in. See Set-up, Connect tablets.")
    return running


def _read_note(folder: Path) -> Running | None:
    with suppress(ValueError, TypeError, KeyError):
        note = json.loads(serving_notes.read(folder, "running"))
        return Running(note["port"], note["link"], note["is_on_lan"], note["public_url"])
    return None


def _tries() -> Iterator[None]:
    """Yield with short pauses, for as long as a running server may take to answer."""
    deadline = time.monotonic() + _ANSWER_SECONDS
    while time.monotonic() < deadline:
        yield
        time.sleep(_PAUSE_SECONDS)
