"""What the director's pages can do to the server that they are served by."""

import secrets
import threading
from pathlib import Path
from typing import cast

from flask import Flask, current_app

from scorekeeper.laptop.server import Server
from scorekeeper.store.access import serving_notes


class Controls:
    """The switch that lets tablets in, and the stop.

    `start_command` is what starts this server again in a terminal, or "" if a double-click does.

    A confirmation must bring `stamp`, which is new at each start and each use of the switch. Without that, reloading
    the page that says "stopped" or "shut out" would send its form again, and undo the start or the letting in.
    """

    def __init__(self, server: Server, folder: Path, start_command: str) -> None:
        self.server = server
        self.start_command = start_command
        self.stamp = secrets.token_hex(4)
        self.has_made_last_copy = threading.Event()
        self._folder = folder
        self._switching = threading.Lock()

    @property
    def is_switched_on(self) -> bool:
        """Whether the next start will let tablets in by itself. `--lan` does not set this."""
        return bool(serving_notes.read(self._folder, "tablets"))

    def switch(self, *, on: bool) -> bool:
        """Let tablets in or shut them out, from a request's thread. Return whether that could be remembered."""
        with self._switching:
            self.server.ask_to_listen(lan=on)
            self.stamp = secrets.token_hex(4)
            return serving_notes.write(self._folder, "tablets", "in" if on else "")

    def stop(self) -> None:
        """Stop the server, from a request's thread. Return once the last automatic copy is made."""
        self.server.stop()
        self.has_made_last_copy.wait()

    def attach(self, app: Flask) -> None:
        """Give these controls to an app's views, and keep it told of the port at which tablets can reach it."""
        app.extensions["controls"] = self

        def note_port() -> None:
            is_direct = self.server.is_on_lan and not app.config["PUBLIC_URL"]
            app.config["LAN_PORT"] = self.server.port if is_direct else None

        app.before_request(note_port)


def current_controls() -> Controls:
    return cast(Controls, current_app.extensions["controls"])
