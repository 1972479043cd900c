"""Requests about an event that take seconds if it is large. Each is heavy work, so that no table waits for it."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from flask import request
from flask.typing import ResponseReturnValue

from scorekeeper.web.common.heavy_work import WorkQueue, heavy_work

_View = Callable[..., ResponseReturnValue]

PAIRINGS = WorkQueue("pairings")  # A whole room waits for these, so they wait for no file or printout.


def as_heavy_work(queue: WorkQueue, *, form: str | None = None) -> Callable[[_View], _View]:
    """Make a view heavy work: always, or only when the `EventPage` form of this name is sent."""

    def decorate(view: _View) -> _View:
        @wraps(view)
        def reply(**arguments: Any) -> ResponseReturnValue:
            if form and request.form.get("do") != form:
                return view(**arguments)
            with heavy_work(queue):
                return view(**arguments)

        return reply

    return decorate
