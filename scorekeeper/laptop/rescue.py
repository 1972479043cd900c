"""The page that stands in for the app while its database is damaged, where someone with no terminal can restore it."""

import hmac
import os
import secrets
import threading
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import IO, NamedTuple

from flask import Flask, abort, redirect, request
from flask.typing import ResponseReturnValue

from scorekeeper.core.errors import DamagedError, FileError, ScorekeeperError, cause_of
from scorekeeper.core.progress import watched_by
from scorekeeper.laptop.last_page import LastPage
from scorekeeper.store.backups import notes, restoring
from scorekeeper.store.backups.archive import SUFFIX
from scorekeeper.store.db.folder import CHECKOUT
from scorekeeper.store.opening import unchecked_data
from scorekeeper.web import app as web_app
from scorekeeper.web.admin.backups import MAX_UPLOAD, take_upload
from scorekeeper.web.common.requests import is_from_a_browser
from scorekeeper.wording.backups import restore_report
from scorekeeper.wording.dates import moment

_BACKUPS_OFFERED = 5
_WAIT_SECONDS = 1.5  # A short restore is waited for, and shows no progress.


class FoundBackup(NamedTuple):
    path: Path
    written_at: str


class _RestoreThread(threading.Thread):
    """Restores a backup, and leaves its report for the director's first page."""

    def __init__(self, folder: Path, file: IO[bytes]) -> None:
        super().__init__(daemon=True)
        self._folder, self._file = folder, file
        self.share = 0.0
        self.error: Exception | None = None

    def run(self) -> None:
        try:
            with self._file, unchecked_data(os.fspath(self._folder)), watched_by(self._note_share):
                restored = restoring.restore_stopped(self._file)
                notes.write_best_effort("report", restore_report(restored.made_at, restored.about_links))
        except Exception as error:  # The request that asks next raises it.
            self.error = error

    def _note_share(self, share: float) -> None:
        self.share = share


class Rescue:
    """A small app of its own, since the real one cannot open. Serve it on loopback only.

    It has its own key, which every request must bring. `go_on` opens the real app in its place and returns the
    director's link, and `stop` ends the server.
    """

    def __init__(self, folder: Path, damage: DamagedError, go_on: Callable[[], str], stop: Callable[[], None]) -> None:
        self._folder, self._damage, self._go_on, self._stop = folder, damage, go_on, stop
        self._key = secrets.token_urlsafe(18)
        self._one_request = threading.Lock()
        self._restore: _RestoreThread | None = None
        self._director_link = ""
        self.path = f"/?key={self._key}"
        self.app = Flask(__name__, root_path=os.fspath(CHECKOUT or Path(web_app.__file__).parent))
        self.app.config["MAX_CONTENT_LENGTH"] = MAX_UPLOAD
        self.app.add_template_filter(moment)
        self.app.before_request(self._guard)
        self.app.add_url_rule("/", "page", self._show_state)
        self.app.add_url_rule("/", "restore", self._begin_restore, methods=["POST"])
        self.app.add_url_rule("/stop", "stop", self._stop_and_say_so, methods=["POST"])

    def _guard(self) -> None:
        if not hmac.compare_digest(request.args.get("key", "").encode(errors="replace"), self._key.encode()):
            abort(401, "Scorekeeper's data needs attention. Start Scorekeeper again, and it opens the right page.")

    def _page(self, refusal: str = "") -> ResponseReturnValue:
        values = {"key": self._key, "folder": self._folder, "damage": self._damage, "found": self._backups()}
        return LastPage.of("admin/laptop/rescue.html", refusal=refusal, **values), 422 if refusal else 200

    def _begin_restore(self) -> ResponseReturnValue:
        with self._one_request:
            if self._restore is None:  # A button that is pressed twice restores once.
                try:
                    self._restore = _RestoreThread(self._folder, self._chosen_backup())
                except FileError as error:
                    return self._page(error.message)
                self._restore.start()
            restore = self._restore
        restore.join(_WAIT_SECONDS if is_from_a_browser() else None)
        return redirect(self.path, 303) if restore.is_alive() else self._show_state()

    def _show_state(self) -> ResponseReturnValue:
        """Offer the backups, or show how far a restore has got, or go on from one that has ended."""
        with self._one_request:
            if (restore := self._restore) is None:
                return self._page()
            if restore.is_alive():
                page = LastPage.of("admin/laptop/rescuing.html", share=restore.share)
                page.headers["Refresh"] = "1"
                return page
            try:
                if restore.error:
                    raise restore.error
                self._director_link = self._director_link or self._go_on()
            except Exception as error:
                self._restore = None
                if isinstance(error, ScorekeeperError):
                    return self._page(error.message)
                raise
        return redirect(self._director_link, 303)

    def _stop_and_say_so(self) -> ResponseReturnValue:
        self._stop()
        return LastPage.of("admin/laptop/stopped.html", start_command="", backups=None)

    def _chosen_backup(self) -> IO[bytes]:
        if upload := take_upload():
            return upload
        for backup in self._backups():
            if str(backup.path) == request.form.get("found"):
                try:
                    return backup.path.open("rb")
                except OSError as error:
                    raise FileError(f"The file cannot be opened: {cause_of(error)}.") from None
        raise FileError("Choose a backup file first.")

    def _backups(self) -> list[FoundBackup]:
        """Return the newest of the automatic copies and of the backups in the data folder."""
        with unchecked_data(os.fspath(self._folder)):
            places = [Path(place) for place in (notes.backups_folder(), notes.read("folder")) if place]
        found = []
        for place in places:
            with suppress(OSError):
                for path in place.glob(f"[!.]*{SUFFIX}"):
                    found.append(FoundBackup(path, datetime.fromtimestamp(path.stat().st_mtime, UTC).isoformat()))
        return sorted(found, key=lambda backup: backup.written_at, reverse=True)[:_BACKUPS_OFFERED]
