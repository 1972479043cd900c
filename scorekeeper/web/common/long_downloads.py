"""Replies that can take long to make, such as a round's printouts or a backup.

A program waits for one as for any reply. A browser waits a moment, and is then sent to a page that shows the progress.
"""

import secrets
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any

from flask import (
    Blueprint,
    copy_current_request_context,
    g,
    make_response,
    redirect,
    render_template,
    request,
    session,
    url_for,
)
from flask.typing import ResponseReturnValue
from werkzeug import Response

from scorekeeper.core.errors import NotFoundError
from scorekeeper.core.priority import Priority, at_priority
from scorekeeper.core.progress import watched_by
from scorekeeper.store.access.links import ROLES
from scorekeeper.web.common.access import allow
from scorekeeper.web.common.content_policy import content_policy
from scorekeeper.web.common.edition import current_edition
from scorekeeper.web.common.heavy_work import DOWNLOADS, WorkQueue, heavy_work, on_a_spare_thread
from scorekeeper.web.common.requests import is_from_a_browser

_View = Callable[..., ResponseReturnValue]

KEPT_SECONDS = 600  # For how long a finished reply waits to be fetched.
MAX_KEPT = 12

blueprint = Blueprint("downloads", __name__, url_prefix="/downloads")


@dataclass
class _Download:
    device: str
    method: str
    address: str
    is_joined: bool = False  # A second tap has asked for it, so the browser has given up on the first.
    share: float | None = None  # How much is done. None while it waits for its turn.
    finished_at: float | None = None
    outcome: Response | Exception | None = None  # None again once it has been fetched.


_downloads: dict[str, _Download] = {}
_lock = threading.Lock()


def long_download(view: _View, queue: WorkQueue = DOWNLOADS) -> _View:
    """Mark a view whose reply can take long. It runs as heavy work, and says how far it is with `report_progress`."""

    @wraps(view)
    def reply(**arguments: Any) -> ResponseReturnValue:
        if not _can_show_progress():
            with heavy_work(queue):
                return view(**arguments)
        with on_a_spare_thread():
            download_id, download, is_new = _download_asked_for()
            if is_new:
                current_edition().run_long_work(_work_for(download, queue, lambda: view(**arguments)))
        if download.outcome is not None and not download.is_joined:
            return _hand_over(download)
        return redirect(url_for("downloads.page", download_id=download_id), 303)

    return reply


@blueprint.get("/<download_id>")
@allow(*ROLES)
def page(download_id: str) -> ResponseReturnValue:
    """Show the progress, and then the reply. A file that is saved and not shown leaves a page that says so."""
    download = _own_download(download_id)
    outcome = download.outcome
    is_saved = isinstance(outcome, Response) and "attachment" in outcome.headers.get("Content-Disposition", "")
    if download.finished_at is not None and not is_saved:
        return file(download_id)
    html = render_template("common/download.html", download_id=download_id, share=download.share, is_ready=is_saved)
    return html, {"Content-Security-Policy": content_policy(framed_by="'self'")}  # In place of a PDF, it is framed.


@blueprint.get("/<download_id>/file")
@allow(*ROLES)
def file(download_id: str) -> ResponseReturnValue:
    download = _own_download(download_id)
    if download.finished_at is None:
        return redirect(url_for(".page", download_id=download_id))
    return _hand_over(download)


def _can_show_progress() -> bool:
    """Return whether a browser has gone to this address, and its next request will come to this same process."""
    return is_from_a_browser() and "device" in session and not request.environ.get("wsgi.multiprocess")


def _download_asked_for() -> tuple[str, _Download, bool]:
    """Return the id of the request's download, the download, and whether it is new. A second tap joins the first."""
    asked = session["device"], request.method, request.script_root + request.full_path.removesuffix("?")
    with _lock:
        _forget_old()
        for download_id, download in _downloads.items():
            if download.finished_at is None and (download.device, download.method, download.address) == asked:
                download.is_joined = True
                return download_id, download, False
        download_id = secrets.token_hex(16)
        _downloads[download_id] = _Download(*asked)
        return download_id, _downloads[download_id], True


def _forget_old() -> None:
    finished = sorted((each.finished_at, id_) for id_, each in _downloads.items() if each.finished_at is not None)
    for later, (finished_at, download_id) in enumerate(reversed(finished)):
        if later >= MAX_KEPT or time.monotonic() - finished_at > KEPT_SECONDS:
            del _downloads[download_id]


def _work_for(download: _Download, queue: WorkQueue, view: Callable[[], ResponseReturnValue]) -> Callable[[], None]:
    """Return the work of making the reply, which can run on another thread after this request has ended."""
    known = dict(vars(g))

    def note(share: float) -> None:
        download.share = share

    @copy_current_request_context
    def make_reply() -> Response:
        vars(g).update(known)
        with at_priority(Priority.HEAVY), heavy_work(queue), watched_by(note):
            note(0)
            return make_response(view())

    def work() -> None:
        try:
            download.outcome = make_reply()
        except Exception as error:  # It is raised again for the request that fetches it.
            download.outcome = error
        download.finished_at = time.monotonic()

    return work


def _own_download(download_id: str) -> _Download:
    download = _downloads.get(download_id)
    if download is None or download.device != session.get("device"):
        raise NotFoundError("That file is no longer waiting here. Go back, and ask for it again.")
    return download


def _hand_over(download: _Download) -> ResponseReturnValue:
    """Give the reply, which can be read only once. Whoever asks again has it made again."""
    with _lock:
        outcome, download.outcome = download.outcome, None
    if isinstance(outcome, Exception):
        raise outcome
    if outcome is None and download.method != "GET":
        raise NotFoundError("That file has been saved already. For another copy, go back and ask again.")
    return outcome or redirect(download.address)
