"""Waitress, with a listener that can be opened to the network and shut again while it runs.

Waitress has no options for this. It relies on its internals, so pyproject.toml pins waitress to one minor version.
"""

import socket
import time
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from queue import SimpleQueue
from typing import Any, cast
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask
from waitress import wasyncore

from scorekeeper.laptop.connections import Connection, Listener
from scorekeeper.laptop.one_core import CoreKeeper
from scorekeeper.laptop.ports import EVERY_ADDRESS, PortError, open_port
from scorekeeper.laptop.socket_poller import SocketPoller
from scorekeeper.laptop.threads import Threads
from scorekeeper.web.common.addresses import is_loopback
from scorekeeper.web.common.heavy_work import SPARE_THREAD
from scorekeeper.web.common.polling import QUEUED_AT

_TICK_SECONDS = 0.5
_FINISH_SECONDS = 5  # How long a server that is stopping waits for the replies that it has begun.


class Server:
    """Serves `app`, which may be replaced meanwhile, on one port.

    Sockets belong to the thread that calls `run`. Other threads may call only `ask_to_listen` and `stop`.
    """

    app: Flask

    def __init__(self, listener: socket.socket) -> None:
        host, port = listener.getsockname()
        self.port: int = port
        self.is_on_lan: bool = host == EVERY_ADDRESS
        self._is_stopping = False
        self._asked: SimpleQueue[tuple[bool, Future[None]]] = SimpleQueue()
        self._sockets: dict[int, Any] = {}
        self._poller = SocketPoller(self._sockets)
        self._threads = Threads()
        self._waitress = cast(Any, Listener(listener, self._sockets, self._threads, self._call_app, lambda: self.app))

    def run(self, tick: Callable[[], None]) -> None:
        """Serve until `stop`, and call `tick` about twice a second."""
        next_tick, core_keeper = 0.0, CoreKeeper()
        while not self._is_stopping:
            self._poll()
            if time.monotonic() >= next_tick:
                tick()
                core_keeper.follow(len(self._channels()))
                next_tick = time.monotonic() + _TICK_SECONDS

    def stop(self) -> None:
        """Make `run` return. A signal handler may call this."""
        if not self._is_stopping:
            self._is_stopping = True
            self._waitress.pull_trigger()

    def ask_to_listen(self, *, lan: bool) -> None:
        """Have the server's own thread do `listen`, and wait until it has."""
        done: Future[None] = Future()
        self._asked.put((lan, done))
        self._waitress.pull_trigger()
        done.result()

    def listen(self, *, lan: bool) -> None:
        """Listen for the whole network, or for this computer alone, which also ends other devices' connections."""
        if lan == self.is_on_lan or self._is_stopping:
            return
        self._close_listener()
        try:
            self._open_listener(lan=lan)
        except PortError:
            self._open_listener(lan=False)
            raise
        finally:
            if self._waitress.socket is None:
                self.stop()  # Another program has taken the port. Ending lets the next start find a free one.
            if not self.is_on_lan:
                self._end(channel for channel in self._channels() if not is_loopback(channel.addr[0]))

    def stop_listening(self) -> None:
        """Give up the port, and take no further request on any connection."""
        self._is_stopping = True
        self._close_listener()
        self._end(self._channels())

    def finish(self) -> None:
        """After `stop_listening`, send the replies that were begun, and close everything."""
        deadline = time.monotonic() + _FINISH_SECONDS
        while self._channels() and time.monotonic() < deadline:
            self._poll()
        self._threads.shutdown()
        wasyncore.close_all(self._sockets)

    def _call_app(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        environ[SPARE_THREAD] = self._threads.spare_thread
        environ[QUEUED_AT] = self._threads.queued_at()
        return self.app(environ, start_response)

    def _poll(self) -> None:
        self._poller.poll(_TICK_SECONDS)
        while not self._asked.empty():
            lan, done = self._asked.get()
            try:
                self.listen(lan=lan)
                done.set_result(None)
            except PortError as error:
                done.set_exception(error)

    def _open_listener(self, *, lan: bool) -> None:
        listener = open_port(self.port, lan=lan)
        listener.setblocking(False)
        self._waitress.set_socket(listener)
        self._waitress.accept_connections()
        self.is_on_lan = lan

    def _close_listener(self) -> None:
        self.is_on_lan = False
        if self._waitress.socket is not None:
            wasyncore.dispatcher.close(self._waitress)  # Its own `close` would close the trigger too.

    def _channels(self) -> list[Connection]:
        return list(self._waitress.active_channels.values())

    def _end(self, channels: Iterable[Connection]) -> None:
        for channel in channels:
            channel.is_ending = True
        self._poller.look_at_all()
