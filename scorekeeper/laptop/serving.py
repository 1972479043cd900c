"""One server's life, from opening its data to the last automatic copy."""

import logging
import socket
from collections.abc import Callable
from functools import partial
from pathlib import Path

from flask import Flask

from scorekeeper.core.errors import DamagedError
from scorekeeper.laptop import stop_views, switch_views
from scorekeeper.laptop.awake import staying_awake
from scorekeeper.laptop.claim import Claim, Running
from scorekeeper.laptop.controls import Controls
from scorekeeper.laptop.ports import LOOPBACK, PortError
from scorekeeper.laptop.rescue import Rescue
from scorekeeper.laptop.server import Server
from scorekeeper.laptop.signals import stopping_on_signals
from scorekeeper.store.opening import close_store
from scorekeeper.web.app import create_app, director_path, shorten_pauses

_log = logging.getLogger(__name__)
_Listen = Callable[..., None]  # `Server.listen` on the server's own thread, and `Server.ask_to_listen` on any other.


class Serving:
    """A server on `listener` for the data in `folder`. Call `open`, then `run`."""

    def __init__(self, folder: Path, listener: socket.socket, claim: Claim, start_command: str) -> None:
        self._folder, self._claim = folder, claim
        self._server = Server(listener)
        self._controls = Controls(self._server, folder, start_command)
        self._app: Flask | None = None
        self._rescue_path = ""
        self._asked_for_lan = False

    def open(self, *, lan: bool, can_rescue: bool) -> Running:
        """Open the data, and say where the server is. With `can_rescue`, a damaged database gets a page of its own."""
        self._asked_for_lan = lan
        try:
            self._open_app(self._server.listen)
        except DamagedError as damage:
            if not can_rescue:
                raise
            _log.error(damage.message)
            go_on = partial(self._open_app, self._server.ask_to_listen)  # It runs on a request's thread.
            rescue = Rescue(self._folder, damage, go_on, self._server.stop)
            self._server.app, self._rescue_path = rescue.app, rescue.path
        self._tick()
        return self._running()

    def run(self) -> None:
        """Serve until the director or the system says to stop."""
        with stopping_on_signals(self._server.stop), staying_awake():
            try:
                shorten_pauses()
                self._server.run(self._tick)
            finally:
                self.close()

    def close(self) -> None:
        self._server.stop_listening()
        self._claim.release()
        if self._app:
            self._app.extensions["copier"].close()
        self._controls.has_made_last_copy.set()
        self._server.finish()
        if self._app:
            close_store(self._app)  # This also copies whatever the last requests stored.

    def _open_app(self, listen: _Listen) -> str:
        """Serve the app from now on, and return the director's link."""
        app = create_app(self._folder)
        self._controls.attach(app)
        app.register_blueprint(stop_views.blueprint)
        is_direct = not app.config["PUBLIC_URL"]  # Behind a proxy, every device comes in by the proxy.
        if is_direct:
            app.register_blueprint(switch_views.blueprint)
        self._server.app = self._app = app
        if self._asked_for_lan or (is_direct and self._claim.is_held and self._controls.is_switched_on):
            _let_tablets_in(listen)
        return self._running().link

    def _tick(self) -> None:
        """Let tablets in if a later start asks for that, and keep the note for later starts true."""
        with self._claim.request_for_lan() as is_asked:
            if is_asked and self._app:
                _let_tablets_in(self._server.listen)
            self._claim.publish(self._running())

    def _running(self) -> Running:
        public_url = self._app.config["PUBLIC_URL"] if self._app else None
        origin = public_url or f"http://{LOOPBACK}:{self._server.port}"
        path = director_path(self._app) if self._app else self._rescue_path
        return Running(self._server.port, origin + path, self._server.is_on_lan, public_url)


def _let_tablets_in(listen: _Listen) -> None:
    try:
        listen(lan=True)
    except PortError as error:
        _log.error("Tablets cannot be let in. %s", error.message)
