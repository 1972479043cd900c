"""Waiting for the server's sockets.

Before each wait, waitress asks every connection what it is waiting for. With 300 devices in the hall, that takes longer
than answering their requests. This asks only the connections that are doing something.
"""

import selectors
from typing import Any

from waitress import wasyncore

from scorekeeper.laptop.connections import Connection

# These two keep nothing in the kernel, so a socket that is closed and reopened under one number needs no care.
_Selector = getattr(selectors, "PollSelector", selectors.SelectSelector)


class SocketPoller:
    """Serves the dispatchers in waitress's map `sockets`, which is by each one's file number."""

    def __init__(self, sockets: dict[int, Any]) -> None:
        self._sockets = sockets
        self._selector = _Selector()
        self._known: dict[int, Any] = {}  # The map as it was at the last wait.
        self._events: dict[int, int] = {}  # What the selector is watching each socket for.
        self._busy: set[int] = set()

    def look_at_all(self) -> None:
        """Ask every connection again at the next wait. Call this after changing an idle one."""
        self._busy.update(self._known)

    def poll(self, timeout: float) -> None:
        """Wait until a socket is ready or the time is up, and serve those that are ready."""
        if self._known != self._sockets:
            self._follow_the_map()
        self._busy = {number for number in self._busy if not self._watch(number)}
        for key, events in self._selector.select(timeout):
            self._busy.add(key.fd)
            for event, serve in ((selectors.EVENT_READ, wasyncore.read), (selectors.EVENT_WRITE, wasyncore.write)):
                if events & event and self._sockets.get(key.fd) is self._known[key.fd]:  # It may have just closed.
                    serve(self._known[key.fd])

    def _follow_the_map(self) -> None:
        """Forget the sockets that have closed, and take in new ones. A new one may have an old one's number."""
        now = dict(self._sockets)
        for number, dispatcher in self._known.items():
            if now.get(number) is not dispatcher:
                self._register(number, 0)
                self._busy.discard(number)
        self._busy.update(number for number, dispatcher in now.items() if self._known.get(number) is not dispatcher)
        self._known = now

    def _watch(self, number: int) -> bool:
        """Watch for what a dispatcher wants now. Return whether it is idle, so that only its socket can change that."""
        dispatcher = self._known[number]
        is_connection = isinstance(dispatcher, Connection)
        if is_connection and dispatcher.requests and not (dispatcher.total_outbufs_len or dispatcher.will_close):
            events = 0  # It is waiting for a thread, as hundreds may be.
        else:
            events = selectors.EVENT_READ if dispatcher.readable() else 0
            events |= selectors.EVENT_WRITE if dispatcher.writable() and not dispatcher.accepting else 0
        if events != self._events.get(number, 0):
            self._register(number, events)
        return is_connection and events == selectors.EVENT_READ

    def _register(self, number: int, events: int) -> None:
        if self._events.pop(number, 0):
            self._selector.unregister(number)
        if events:
            self._selector.register(number, events)
            self._events[number] = events
