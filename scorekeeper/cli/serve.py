"""`scorekeeper serve`: the app, under waitress."""

import errno
import logging
import signal
import socket
import sys
import threading
import webbrowser

import click
from flask import Flask
from waitress.channel import HTTPChannel
from waitress.server import BaseWSGIServer, create_server

from scorekeeper.cli.common import data_option, one_line_errors
from scorekeeper.core.errors import ScorekeeperError
from scorekeeper.store.db.folder import database_url
from scorekeeper.store.opening import close_store
from scorekeeper.web.app import create_app, director_path, shorten_gc_pauses
from scorekeeper.web.common.addresses import lan_addresses
from scorekeeper.words.limits import MAX_UPLOAD


class _WaitingChannel(HTTPChannel):
    """A connection that waits while a thread sends its reply, where waitress would spin through all connections."""

    # Waitress has no option for this. It relies on internals, so pyproject.toml pins waitress to one minor version.
    def writable(self) -> bool:
        if self.total_outbufs_len:
            with self.outbuf_lock:
                pass
        return bool(self.total_outbufs_len or self.will_close or self.close_when_flushed)


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=7225, show_default=True, metavar="N")
@click.option("--lan", is_flag=True, help="Let tablets and phones on the same network connect.")
@data_option
@click.option("--no-browser", is_flag=True, help="Do not open the browser.")
def serve(port: int, lan: bool, data: str | None, no_browser: bool) -> None:
    """Serve the app, and print the director's link."""
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    with one_line_errors():
        listener = _listen(port, lan=lan)
        app = create_app(data)
    _, port = listener.getsockname()  # Port 0 lets the system choose.
    public_url = app.config["PUBLIC_URL"]
    app.config["LAN_PORT"] = port if lan and not public_url else None
    server = _waitress(app, listener)
    link = (public_url or f"http://127.0.0.1:{port}") + director_path(app)
    click.echo(f"Scorekeeper is ready. The director's link, which allows everything:\n\n    {link}\n")
    click.echo(_who_can_connect(public_url, port, lan=lan))
    click.echo(f"Games are kept in {'PostgreSQL' if database_url() else app.instance_path}. Press Ctrl+C to stop.")
    if not no_browser:
        threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
    try:
        shorten_gc_pauses()
        server.run()
    finally:
        close_store(app)


def _listen(port: int, *, lan: bool) -> socket.socket:
    try:
        return socket.create_server(("0.0.0.0" if lan else "127.0.0.1", port))
    except OSError as error:
        message = f"Port {port} cannot be opened. Choose another with --port."
        if error.errno == errno.EADDRINUSE:
            message = f"Port {port} is in use. Is Scorekeeper running already? If not, choose another with --port."
        raise ScorekeeperError(message) from None


def _waitress(app: Flask, listener: socket.socket) -> BaseWSGIServer:
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # It warns whenever a request waits for a thread.
    server = create_server(
        app,
        sockets=[listener],
        threads=4,  # Enough that a slow page holds up no other. Python runs one at a time, so more only add switching.
        # Waitress stalls at its default of 100, and every tablet and viewer holds a connection or more.
        connection_limit=500 if sys.platform == "win32" else 1000,
        asyncore_use_poll=True,
        max_request_body_size=10 * MAX_UPLOAD,
        ident="Scorekeeper",
        clear_untrusted_proxy_headers=False,  # The app heeds them only behind a public address.
    )
    assert isinstance(server, BaseWSGIServer)
    server.channel_class = _WaitingChannel
    return server


def _who_can_connect(public_url: str | None, port: int, *, lan: bool) -> str:
    if public_url:
        return f"It listens on port {port}, for the proxy at {public_url}."
    if not lan:
        return "Only this computer can connect. For tablets, start it with --lan."
    origins = ", ".join(f"http://{address}:{port}" for address in lan_addresses())
    return f"Tablets connect to {origins}." if origins else "This computer is on no network yet."
