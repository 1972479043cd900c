"""The server's connections: which bodies are received, and which connection gives way when there is no room for more.

Waitress by itself stores any body before the app sees the request, and stops accepting once it is full. These classes
extend its own, and rely on its internals.
"""

import socket
import sys
import threading
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple, cast
from wsgiref.types import WSGIApplication

from flask import Flask
from waitress.adjustments import Adjustments
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.server import TcpWSGIServer
from waitress.task import WSGITask
from waitress.utilities import BadRequest, InternalServerError

from scorekeeper.core.errors import BusyError
from scorekeeper.core.phrases import file_size
from scorekeeper.laptop.open_files import connection_limit
from scorekeeper.web.common.bodies import MAX_FORM, MAX_WITHOUT_A_LINK, refusal_from_headers

MAX_HEADERS = 64_000
MAX_UPLOADS = 100  # Bodies larger than a form that are in hand at once. They wait on the disk.
MAX_UPLOADS_SIZE = 600_000_000  # A little more than the largest of them, which is a backup.
SILENT_SECONDS = 120  # A connection that neither sends nor takes anything for this long is closed.

_GRACE_SECONDS = 1.0  # Even when the server is full, a connection has this long to send a request.
_SWEEP_SECONDS = 10
_LARGE_READ = 262_144
_NO_ROOM = (
    f"The server is receiving as much as it can at once: {MAX_UPLOADS} files, or {file_size(MAX_UPLOADS_SIZE)}. "
    "Try again in a minute."
)


class _Refusal(NamedTuple):
    """A reply of the app's, in the shape that waitress expects of a request's `error`."""

    status: str
    headers: list[tuple[str, str]]
    body: bytes

    def to_response(self, _ident: str) -> "_Refusal":
        return self


class _Request(HTTPRequestParser):
    """A request as it arrives. Its body may grow to `allowed` bytes before the app has to be asked."""

    body_rcv: Any
    error: Any
    path: str
    allowed = MAX_WITHOUT_A_LINK
    is_admitted = False
    room = 0  # What was set aside for it on the disk.
    disk_fault: OSError | None = None

    @property
    def size(self) -> int:
        """The length of the body: as its header states it, or else as much as has come."""
        return len(self.body_rcv) if self.chunked and self.body_rcv is not None else self.content_length

    @property
    def must_ask(self) -> bool:
        if not self.headers_finished or self.completed:
            return False
        return bool(self.size > self.allowed or self.disk_fault or (self.chunked and not self.is_admitted))

    def received(self, data: bytes) -> int:
        try:
            used = super().received(data)
        except OSError as fault:
            self.disk_fault = fault
            return len(data)
        if self.completed:
            self.expect_continue = False  # Waitress would ask for a body that is refused or empty, and wait for it.
        elif self.chunked and len(self.body_rcv.control_line) + len(self.body_rcv.trailer) > MAX_HEADERS:
            self.error, self.completed = BadRequest("A chunk's header or trailer is too long"), True
        return used

    def close(self) -> None:
        self.room = 0
        with suppress(OSError):  # On a full disk, closing fails to write what is being thrown away.
            super().close()


class Connection(HTTPChannel):
    """One connection. Once `is_ending`, it closes as soon as it has answered the request that it has in hand.

    A small body is simply received. At a larger one, reading stops and the unfinished request joins the queue, so that
    one of the threads can ask the app about it. If that is a refusal, the rest of the body is read and dropped: a
    browser looks at no reply until it has sent everything, and would otherwise report a broken connection.
    """

    parser_class = _Request
    server: "Listener"
    request: Any
    requests: list[Any]
    requests_lock: threading.Lock

    is_ending = False
    _was_refused = False
    _is_draining = False

    def __init__(self, *arguments: Any, **options: Any) -> None:
        # A byte now and then keeps a connection from being silent, but does not make it any younger.
        self.heard_at = self.waiting_since = time.monotonic()
        super().__init__(*arguments, **options)

    def writable(self) -> bool:
        if self.is_ending and not self.requests:
            self.close_when_flushed = True
        if self.total_outbufs_len:
            with self.outbuf_lock:  # Wait while a thread sends, where waitress would spin through all connections.
                pass
        return bool(self.total_outbufs_len or self.will_close or self.close_when_flushed)

    def handle_read(self) -> None:
        self.heard_at = time.monotonic()
        try:
            data = self.recv(self._read_size())  # This closes the connection if the other end has.
        except OSError:
            self.close_now()
            return
        if data and not self._is_draining:
            if self.request is not None and self.request.room:
                self.waiting_since = self.heard_at
            self.received(data)
            if self.request is not None and self.request.must_ask:
                self._queue_question()

    def handle_write(self) -> None:
        self.heard_at = self.waiting_since = time.monotonic()
        super().handle_write()

    def handle_close(self) -> None:
        has_sent_refusal = self._was_refused and self.will_close and not self.total_outbufs_len
        if has_sent_refusal and self.connected and not self.is_ending:
            self._was_refused = self.will_close = False
            self._is_draining = True
            self._shut_down(socket.SHUT_WR)
        else:
            self.close_now()

    def close_now(self) -> None:
        super().handle_close()
        if (unfinished := self.request) and unfinished not in self.requests:  # Otherwise `_read_on` closes it.
            unfinished.close()

    def close_soon(self) -> None:
        """Have the next poll close this, even if the other end is taking nothing."""
        self.is_ending = self.will_close = True
        self._shut_down(socket.SHUT_RDWR)

    def send_continue(self) -> None:
        if not self.request.must_ask:
            super().send_continue()

    def service(self) -> None:
        """Deal with the first request in the queue. This runs on one of the threads."""
        request = self.requests[0]
        if not request.completed and self._is_admitted(request):
            self._read_on(request)
            return
        self._was_refused = bool(request.error)
        # Ending a connection with its reply makes room and loses nothing. It also stops a device from piling up
        # replies that it does not read.
        if self.server.wants_room_from(self) or (self.total_outbufs_len and len(self.requests) > 1):
            request.headers["CONNECTION"] = "close"
        self.heard_at = self.waiting_since = time.monotonic()
        super().service()
        self.heard_at = self.waiting_since = time.monotonic()

    def _read_size(self) -> int:
        if self._is_draining:
            return _LARGE_READ
        if self.request is not None and self.request.room and not self.request.chunked:
            return min(_LARGE_READ, int(self.request.body_rcv.remain))
        return self.adj.recv_bytes

    def _queue_question(self) -> None:
        with self.requests_lock:
            if not (self.will_close or self.close_when_flushed):
                self.requests.append(self.request)  # Nothing is read while there is any request in the queue.
                if len(self.requests) == 1:
                    self.server.add_task(cast(Any, self))

    def _is_admitted(self, request: _Request) -> bool:
        """Ask the app about an unfinished request. If it refuses, finish the request with that reply as its error."""

        def make_room(limit: int) -> None:
            if request.disk_fault:
                raise request.disk_fault
            self.server.give_room(request, limit if request.chunked else request.size)
            request.allowed, request.is_admitted = limit, True

        size, body = request.size, request.body_rcv
        request.body_rcv = None  # The question is about the headers alone.
        environ = WSGITask(self, cast(Any, request)).get_environment()
        request.body_rcv = body
        try:
            reply = refusal_from_headers(self.server.current_app(), environ, size, make_room)
            if reply is None:
                return True
            request.error = _Refusal(reply.status, reply.headers.to_wsgi_list(), reply.get_data())
        except Exception:
            self.logger.exception("Exception while checking %s", request.path)
            request.error = InternalServerError("The server met an unexpected error")
        request.close()
        self.request = None
        return False

    def _read_on(self, request: _Request) -> None:
        self.heard_at = self.waiting_since = time.monotonic()
        with self.requests_lock:
            if request.expect_continue and self.connected:
                with suppress(OSError):  # The next poll finds that the connection is broken.
                    self.send_continue()
            self.requests.clear()
            if not self.connected:
                request.close()
        self.server.pull_trigger()

    def _shut_down(self, how: int) -> None:
        with suppress(OSError):
            cast(socket.socket, self.socket).shutdown(how)


class Listener(TcpWSGIServer):
    """Accepts connections. When it is full, each new one takes the place of one from the address that holds most.

    An address has no allowance of its own, since behind a proxy every device has the same one.
    `current_app` gives the app that is asked about large bodies, and `answer` answers requests.
    """

    channel_class = Connection
    active_channels: Any  # Each `Connection`, by its socket's number.

    def __init__(
        self,
        listening: socket.socket,
        sockets: dict[int, Any],
        threads: Any,
        answer: WSGIApplication,
        current_app: Callable[[], Flask],
    ) -> None:
        self.current_app = current_app
        self.most_connections = connection_limit()
        self._uploads: list[_Request] = []
        self._giving_room = threading.Lock()
        self._holds_most: str | None = None
        self._accept_after = self._sweep_after = 0.0
        settings = Adjustments(
            sockets=[listening],
            max_request_header_size=MAX_HEADERS,
            max_request_body_size=sys.maxsize,  # Each route has its own limit, and says it in its own words.
            ident="Scorekeeper",
            clear_untrusted_proxy_headers=False,  # The app heeds them only behind a public address.
        )
        address = (listening.family, listening.type, listening.proto, listening.getsockname())
        super().__init__(
            answer, sockets, _sock=listening, dispatcher=threads, adj=settings, sockinfo=address, bind_socket=False
        )

    @property
    def is_full(self) -> bool:
        return len(self.active_channels) >= self.most_connections

    def wants_room_from(self, connection: Connection) -> bool:
        """Return whether the server is full, and a connection is from the address that was last found to hold most."""
        return connection.addr[0] == self._holds_most and self.is_full

    def connections(self) -> list[Connection]:
        return list(self.active_channels.values())

    def readable(self) -> bool:
        """Return whether to accept connections. This is asked before every poll."""
        now = time.monotonic()
        if now >= self._sweep_after:
            self._sweep_after = now + _SWEEP_SECONDS
            for connection in self.connections():
                if not connection.requests and now - connection.heard_at > SILENT_SECONDS:
                    connection.close_soon()
        return self.accepting and (not self.is_full or now >= self._accept_after)

    def handle_accept(self) -> None:
        if not self.is_full:
            super().handle_accept()
        elif giving_way := self._next_to_give_way():
            super().handle_accept()  # First, or it would get the number of a socket that this poll may yet report on.
            giving_way.close_now()
        else:
            self._accept_after = time.monotonic() + _GRACE_SECONDS / 10

    def give_room(self, request: _Request, size: int) -> None:
        """Set room aside for a request's body until the request is closed, or raise `BusyError`."""
        if size <= MAX_FORM:
            return
        with self._giving_room:
            self._uploads = [each for each in self._uploads if each.room]
            if len(self._uploads) >= MAX_UPLOADS or sum(each.room for each in self._uploads) + size > MAX_UPLOADS_SIZE:
                raise BusyError(_NO_ROOM)
            request.room = size
            self._uploads.append(request)

    def _next_to_give_way(self) -> Connection | None:
        """Return the idle or half-finished connection that has waited longest, of the address that holds most."""
        connections = self.connections()
        held = Counter(each.addr[0] for each in connections)
        [(self._holds_most, _)] = held.most_common(1)
        waiting = (each for each in connections if not each.requests)
        first = min(waiting, key=lambda each: (-held[each.addr[0]], each.waiting_since), default=None)
        return first if first and time.monotonic() - first.waiting_since >= _GRACE_SECONDS else None
