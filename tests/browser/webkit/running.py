"""WebKitGTK on a screen of its own, for the length of a `with`."""

import os
import shutil
import signal
import subprocess
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from tests.browser.webkit.webdriver import PATIENCE, Window, send, wait_for
from tests.helpers.postgresql import free_port

_SCREEN = "1600x1600x24"
# The browser's toolbar would keep its window wider than a phone.
_NARROW_TOOLBAR = "* { min-width: 0; padding: 0; margin: 0; border-width: 0; }"
_ENVIRONMENT = {
    "DBUS_SESSION_BUS_ADDRESS": "disabled:",  # Else a message bus is started, which outlives the browser.
    "GDK_BACKEND": "x11",
    "GIO_USE_PROXY_RESOLVER": "dummy",
    "GSETTINGS_BACKEND": "memory",
    "GTK_A11Y": "none",
    "LANG": "C.UTF-8",
    "LIBGL_ALWAYS_SOFTWARE": "1",
    "NO_AT_BRIDGE": "1",
}


def find_browser() -> Path | None:
    """The browser that comes with the driver, if it, the driver and Xvfb are all installed."""
    if not (shutil.which("WebKitWebDriver") and shutil.which("Xvfb")):
        return None
    return next(Path("/usr/lib").glob("*/webkit2gtk-4.1/MiniBrowser"), None)


@contextmanager
def _process(command: Sequence[str], log: Path, **options: Any) -> Iterator[subprocess.Popen[bytes]]:
    """A program in a process group of its own, so that whatever it starts ends with it."""
    with log.open("ab") as output:
        process = subprocess.Popen(command, stdout=output, stderr=output, start_new_session=True, **options)
    try:
        yield process
    finally:
        process.terminate()  # Xvfb removes its socket on this signal.
        with suppress(subprocess.TimeoutExpired):
            process.wait(10)
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


@contextmanager
def _screen(log: Path) -> Iterator[str]:
    """The name of a new display. Xvfb picks a free one itself, so tests in parallel cannot clash."""
    reading, writing = os.pipe()
    command = ["Xvfb", "-displayfd", str(writing), "-nolisten", "tcp", "-noreset", "-screen", "0", _SCREEN]
    with os.fdopen(reading) as answer, _process(command, log, pass_fds=[writing]):
        os.close(writing)
        number = answer.readline().strip()
        assert number, f"Xvfb did not start:\n{log.read_text()}"
        yield f":{number}"


@contextmanager
def _driver(environment: Mapping[str, str], log: Path) -> Iterator[int]:
    """The port of a driver that is ready."""
    port = free_port()
    with _process(["WebKitWebDriver", "--host=127.0.0.1", f"--port={port}"], log, env=environment) as process:

        def is_ready() -> bool:
            assert process.poll() is None, f"WebKitWebDriver did not start:\n{log.read_text()}"
            with suppress(OSError):
                return bool(send(port, "GET", "/status")["ready"])
            return False

        wait_for(is_ready, True, "the driver's readiness")
        yield port


@contextmanager
def running_webkit(site: str, home: Path) -> Iterator[Window]:
    """A new browser, which keeps its files and its log in the folder `home`.

    The loopback port of `site` is its proxy. So the site may have any host name, and no request goes anywhere else.
    """
    log, style = home / "webkit.log", home / ".config" / "gtk-3.0" / "gtk.css"
    style.parent.mkdir(parents=True)
    style.write_text(_NARROW_TOOLBAR)
    proxy = f"127.0.0.1:{urlsplit(site).port}"
    capabilities = {
        "webkitgtk:browserOptions": {"binary": str(find_browser()), "args": ["--automation"]},
        "proxy": {"proxyType": "manual", "httpProxy": proxy, "sslProxy": proxy},
        "timeouts": {"script": 1000 * PATIENCE, "pageLoad": 1000 * PATIENCE},
    }
    with _screen(log) as display:
        environment = {**_ENVIRONMENT, "PATH": os.environ["PATH"], "HOME": str(home), "DISPLAY": display}
        with _driver(environment, log) as port:
            yield Window(port, capabilities, site)
