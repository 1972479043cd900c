"""`scorekeeper serve`: start the server, or open the one that is running on the same data."""

import os
import signal
import socket
import sys
import threading
import webbrowser
from dataclasses import dataclass
from pathlib import Path

import click
from click.core import ParameterSource

from scorekeeper.cli import advice
from scorekeeper.cli.common import data_option, one_line_errors
from scorekeeper.cli.windowless import Windowless
from scorekeeper.core.errors import ScorekeeperError
from scorekeeper.laptop import ports
from scorekeeper.laptop.claim import Claim, Running, ask_for_lan
from scorekeeper.laptop.ports import USUAL_PORT, PortError
from scorekeeper.laptop.serving import Serving
from scorekeeper.store.db.folder import choose_folder, database_url
from scorekeeper.web.common.networks import ranked_addresses


@dataclass(frozen=True)
class _Options:
    """What was asked for. `port` is None unless one was given. `has_terminal` says whether a refusal can be read."""

    port: int | None
    lan: bool
    data: str | None
    has_terminal: bool

    @property
    def port_wanted(self) -> int:
        return USUAL_PORT if self.port is None else self.port

    def command(self, port: int | None) -> str:
        """Return what to type to start with the same options, on this port."""
        port_arguments = [] if port is None else ["--port", str(port)]
        return advice.command(*port_arguments, *(["--lan"] if self.lan else []), *advice.data_arguments(self.data))


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=USUAL_PORT, show_default=True, metavar="N")
@click.option("--lan", is_flag=True, help="Let tablets and phones on the same network connect.")
@data_option
@click.option("--no-browser", is_flag=True, help="Do not open the browser.")
@click.pass_context
def serve(context: click.Context, port: int, lan: bool, data: str | None, no_browser: bool) -> None:
    """Serve the app, and print the director's link. If it is already running on this data, just open it."""
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    folder = choose_folder(data)
    windowless = context.find_object(Windowless)
    has_terminal = not windowless or windowless.has_terminal or no_browser
    is_port_given = context.get_parameter_source("port") is not ParameterSource.DEFAULT
    options = _Options(port if is_port_given else None, lan, data, has_terminal)
    if windowless:
        windowless.log_to(folder)
    if has_terminal:
        with one_line_errors():
            running, serving = _start_or_find(folder, options)
    else:
        running, serving = _start_or_find(folder, options)  # cli/desktop.py shows a refusal in the browser.
    _announce(folder, running, is_new=bool(serving))
    if serving:
        if not no_browser:  # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=[running.link], daemon=True).start()
        serving.run()
    elif not no_browser:
        webbrowser.open(running.link)


def _start_or_find(folder: Path, options: _Options) -> tuple[Running, Serving | None]:
    """Return where the server is, and with that the server itself if this process is to run it."""
    _refuse_a_taken_port_for_new_data(folder, options)
    claim = Claim(folder)
    with claim.turn_to_start() as running:
        # Asking for another port than the running server's is asking for a second server.
        if running is None or options.port not in (None, 0, running.port):
            try:
                return _start(folder, options, claim)
            except BaseException:
                claim.release()
                raise
    return ask_for_lan(folder) if options.lan and not running.is_on_lan else running, None


def _start(folder: Path, options: _Options, claim: Claim) -> tuple[Running, Serving]:
    start_command = options.command(options.port) if options.has_terminal else ""
    serving = Serving(folder, _listen(options), claim, start_command)
    try:
        return serving.open(lan=options.lan, can_rescue=not options.has_terminal), serving
    except BaseException:
        serving.close()
        raise


def _listen(options: _Options) -> socket.socket:
    if not options.has_terminal:
        return ports.open_next_free_port(options.port_wanted)
    try:
        return ports.open_port(options.port_wanted, lan=options.lan)
    except PortError as error:
        raise _with_another_port(error, options) from None


def _refuse_a_taken_port_for_new_data(folder: Path, options: _Options) -> None:
    """Refuse before a data folder is made. A rival start makes the folder before it listens, so look for it again."""
    port = options.port_wanted
    if options.has_terminal and port and _is_missing(folder) and ports.is_answering(port) and _is_missing(folder):
        raise _with_another_port(PortError(port, in_use=True), options)


def _is_missing(folder: Path) -> bool:
    return not os.path.exists(folder)  # noqa: PTH110  (Path.exists can raise)


def _with_another_port(error: PortError, options: _Options) -> ScorekeeperError:
    another = error.port + 1 if USUAL_PORT <= error.port < 65535 else USUAL_PORT
    return ScorekeeperError(f"{error.message} To use another port, run: {options.command(another)}")


def _announce(folder: Path, running: Running, *, is_new: bool) -> None:
    state = "ready" if is_new else "already running"
    click.echo(f"Scorekeeper is {state}. The director's link, which allows everything:\n\n    {running.link}\n")
    click.echo(_who_can_connect(folder, running))
    how_to_stop = "Press Ctrl+C to stop." if is_new else "Stop it under Set-up."
    click.echo(f"Games are kept in {'PostgreSQL' if database_url() else folder}. {how_to_stop}")


def _who_can_connect(folder: Path, running: Running) -> str:
    if running.public_url:
        return f"It listens on port {running.port}, for the proxy at {running.public_url}."
    if not running.is_on_lan:
        return "Only this computer can connect. To let tablets in, open Set-up, Connect tablets."
    origins = ", ".join(f"http://{address}:{running.port}" for address in ranked_addresses(folder))
    return f"Tablets connect to {origins}." if origins else "This computer is on no network yet."
