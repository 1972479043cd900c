"""`scorekeeper serve`."""

import errno
import gc
import logging
import signal
import socket
import sys
import threading
import webbrowser
from urllib.parse import quote

import click
from waitress.channel import HTTPChannel
from waitress.server import BaseWSGIServer, create_server

from scorekeeper.cli.common import data_option, one_line_errors, say
from scorekeeper.store.db.folder import database_url
from scorekeeper.store.opening import close_store
from scorekeeper.web.app import create_app, settle_for_serving
from scorekeeper.web.common.addresses import lan_addresses
from scorekeeper.words.limits import MAX_UPLOAD

DEFAULT_PORT = 7225
# Waitress stalls at its default of 100, and every tablet and viewer holds a connection or more.
CONNECTIONS = 500 if sys.platform == "win32" else 1000
# Python runs one thread at a time, and more only hand the turn back and forth. These let a slow page hold up no other.
THREADS = 4


class _Channel(HTTPChannel):
    def writable(self) -> bool:
        """Wait for a thread that is sending its reply. Waitress would spin through every connection meanwhile."""
        if self.total_outbufs_len:
            with self.outbuf_lock:
                pass
        return bool(self.total_outbufs_len or self.will_close or self.close_when_flushed)


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=DEFAULT_PORT, show_default=True, metavar="N")
@click.option("--lan", is_flag=True, help="Let tablets and phones on the same network connect.")
@data_option
@click.option("--no-browser", is_flag=True, help="Do not open the browser.")
def serve(port: int, lan: bool, data: str | None, no_browser: bool) -> None:
    """Serve the app, and print the director's link."""
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    listener = _listen(port, lan=lan)
    port = listener.getsockname()[1]
    with one_line_errors():
        app = create_app(data)
    app.config["LAN_PORT"] = port if lan and not app.config["PUBLIC_URL"] else None
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    server = create_server(
        app,
        sockets=[listener],
        threads=THREADS,
        connection_limit=CONNECTIONS,
        asyncore_use_poll=True,
        max_request_body_size=10 * MAX_UPLOAD,
        ident="Scorekeeper",
        clear_untrusted_proxy_headers=False,  # The app heeds them only behind a public address.
    )
    assert isinstance(server, BaseWSGIServer)
    server.channel_class = _Channel
    gc.freeze()  # What a start loads lasts for good, so no collection need pause to look through it.
    origin = app.config["PUBLIC_URL"] or f"http://127.0.0.1:{port}"
    link = f"{origin}/?key={quote(app.config['DIRECTOR_KEY'], safe='')}"
    say(f"Scorekeeper is ready. The director's link, which allows everything:\n\n    {link}\n")
    if app.config["PUBLIC_URL"]:
        say(f"It listens on port {port}, for the proxy at {origin}.")
    elif lan:
        found = ", ".join(f"http://{address}:{port}" for address in lan_addresses())
        say(f"Tablets connect to {found}." if found else "This computer is on no network yet.")
    else:
        say("Only this computer can connect. For tablets, start it with --lan.")
    say(f"Games are kept in {'PostgreSQL' if database_url() else app.instance_path}. Press Ctrl+C to stop.")
    if not no_browser:
        threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
    try:
        settle_for_serving()
        server.run()
    finally:
        close_store(app)


def _listen(port: int, *, lan: bool) -> socket.socket:
    try:
        return socket.create_server(("0.0.0.0" if lan else "127.0.0.1", port))
    except OSError as error:
        in_use = error.errno == errno.EADDRINUSE
        cause = "is in use. Is Scorekeeper running already? If not, choose" if in_use else "cannot be opened. Choose"
        say(f"Port {port} {cause} another with --port.", err=True)
        sys.exit(1)
