"""Waiting for the club's figures, when a change such as a merge has outdated years of them.

One thread works them out for everyone. Meanwhile a page that needs them shows how far that has got, and any other
request waits for them as heavy work.
"""

import threading
from collections.abc import Callable
from contextlib import suppress
from typing import cast

from flask import current_app, flash, get_flashed_messages, has_request_context, render_template, request
from flask.sansio.app import App
from flask.typing import ResponseReturnValue

from scorekeeper.core.errors import StorageError
from scorekeeper.store.club import catching_up
from scorekeeper.web.common.heavy_work import WorkQueue, heavy_work
from scorekeeper.web.common.long_work import in_the_background

_WAITING = WorkQueue("requests for the club's figures")
_REFRESH_SECONDS = 2


class _NotYetError(Exception):
    """A page needs figures that are being worked out."""


class _Catcher:
    """An app's work in the background."""

    def __init__(self) -> None:
        self.share_done = 0.0
        self.has_failed = False  # Its last run did. Then a page does the work itself, and so shows the fault.
        self.running = threading.Lock()

    def start(self) -> None:
        """Begin, unless it is running already."""
        if self.running.acquire(blocking=False):
            self.share_done = 0
            in_the_background(self._run, "The club's figures could not be worked out")

    def _run(self) -> None:
        try:
            catching_up.catch_up(self._note)
            self.has_failed = False
        except Exception:
            self.has_failed = True
            raise
        finally:
            self.running.release()

    def _note(self, share: float) -> None:
        self.share_done = max(self.share_done, share)


def init_app(app: App) -> None:
    app.extensions["club_catcher"] = _Catcher()
    catching_up.set_long_wait(app, _wait_for)
    app.register_error_handler(_NotYetError, _progress_page)


def _catcher() -> _Catcher:
    catcher: _Catcher = current_app.extensions["club_catcher"]
    return catcher


def catch_up_after_a_change() -> None:
    """Have the figures follow a change, so that the next reader need not wait. Only a little work is waited for."""
    with suppress(StorageError):  # The change itself is stored, and a reader catches up too.
        if _catcher().running.locked() or catching_up.is_far_behind():
            _catcher().start()
        else:
            catching_up.catch_up()


def _wait_for(work: Callable[[], None]) -> None:
    catcher = _catcher()
    if _asks_for_a_page() and not catcher.has_failed:
        catcher.start()
        if catcher.running.locked():
            raise _NotYetError
    with heavy_work(_WAITING):
        work()


def _asks_for_a_page() -> bool:
    """Say whether the request may be sent again, and is neither for a file nor a program's."""
    if not has_request_context():
        return False
    return request.method == "GET" and not request.path.startswith("/api/") and "." not in request.path


def _progress_page(_error: Exception) -> ResponseReturnValue:
    page = render_template("club/catching_up.html", share=_catcher().share_done)
    for category, message in cast(list[tuple[str, str]], get_flashed_messages(with_categories=True)):
        flash(message, category)  # They were meant for the page that follows.
    return page, 202, {"Refresh": str(_REFRESH_SECONDS), "Cache-Control": "no-store"}
