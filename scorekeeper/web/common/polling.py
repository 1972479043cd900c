"""Replies that devices poll for: a 304 while nothing has changed, and after a change one reply for all."""

import gzip
import time
from collections.abc import Callable
from hashlib import sha256
from typing import NamedTuple

from flask import Flask, current_app, make_response, request, session
from flask.typing import ResponseReturnValue
from werkzeug import Response

from scorekeeper.core.once import OncePerVersion
from scorekeeper.web.common.access import current_link
from scorekeeper.web.common.navigation import navigation_key

# A server may put under this key of a request's environment when it joined the queue, by `time.perf_counter`.
QUEUED_AT = "scorekeeper.queued_at"

_LOOK_UPS_KEPT = 100
_ROOM = 8_000_000  # How many bytes of shared replies each process keeps.
_OVERHEAD = 1_000  # About what keeping a reply costs beside its body.


class _SharedReply(NamedTuple):
    status: int
    headers: list[tuple[str, str]]
    gzipped: bytes


class _LookUp(NamedTuple):
    began_at: float
    version: str


def init_app(app: Flask) -> None:
    app.extensions["look_ups"] = OncePerVersion[_LookUp](_LOOK_UPS_KEPT)
    app.extensions["shared_replies"] = OncePerVersion[_SharedReply](_ROOM, lambda reply: len(reply.gzipped) + _OVERHEAD)


def shared_version(key: str, look_up: Callable[[], str]) -> str:
    """Return the version of some data that many poll for. Requests that waited in the queue together get the same.

    A look-up that began after a request came in has seen every change that its sender can know of. Sharing it keeps a
    server that has fallen behind from building a page again at each change, and so from falling further behind.
    """
    look_ups: OncePerVersion[_LookUp] = current_app.extensions["look_ups"]
    now, last = time.perf_counter(), look_ups.latest(key)
    if last is None or last.began_at <= request.environ.get(QUEUED_AT, now):
        last = _LookUp(now, look_up())
        look_ups.keep(key, last.version, last)
    return last.version


def etag_for(version: str) -> str:
    """Return the ETag of a version of some data. A page also depends on who asks, and on their device's settings."""
    return "-".join([version, *_audience()])


def _audience() -> tuple[str, ...]:
    settings = [session.get(name) for name in ("theme", "palette", "text_size")]
    return tuple(filter(None, [current_link().role, navigation_key(), *settings]))


def unless_unchanged(version: str, build: Callable[[], ResponseReturnValue], *, shared: bool = False) -> Response:
    """Return the reply that `build` makes, or a 304 without calling it if the poller has this version already.

    A `shared` reply is built once for all who have the same ETag and address. So it must hold nothing that is one
    device's own, such as a form's token or a flashed message.
    """
    etag = etag_for(version)
    if request.if_none_match.contains_weak(etag):
        response = Response(status=304)
    else:
        response = _shared_response(version, build) if shared else make_response(build())
    response.set_etag(etag)
    response.headers["Cache-Control"] = "private, no-cache"
    return response


def _shared_response(version: str, build: Callable[[], ResponseReturnValue]) -> Response:
    replies: OncePerVersion[_SharedReply] = current_app.extensions["shared_replies"]
    # The address is kept as its hash, since it may be far longer than the reply.
    key = sha256((request.script_root + request.full_path).encode(errors="replace")).digest(), _audience()
    reply = replies.get(key, version, lambda: _packed(make_response(build())))
    response = Response(status=reply.status, headers=reply.headers)
    response.vary.add("Accept-Encoding")
    if request.accept_encodings["gzip"]:  # A large event's page shrinks to a tenth, which spares the hall's Wi-Fi.
        response.content_encoding = "gzip"
        response.set_data(reply.gzipped)
    else:
        response.set_data(gzip.decompress(reply.gzipped))
    return response


def _packed(response: Response) -> _SharedReply:
    body = b"".join(response.iter_encoded())
    return _SharedReply(response.status_code, response.headers.to_wsgi_list(), gzip.compress(body, compresslevel=4))
