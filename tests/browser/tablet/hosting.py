"""A static host for the tablet edition, which serves it under a path and can be stopped."""

import threading
from collections.abc import Callable
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

PATH = "/clubs/our%20club/"


class _Handler(SimpleHTTPRequestHandler):
    def __init__(self, host: "Host", *arguments: Any) -> None:
        self.host = host
        super().__init__(*arguments, directory=str(host.site))

    def do_GET(self) -> None:
        path = urlsplit(self.path).path  # WebKit has this host as its proxy, and sends whole addresses.
        self.host.asked.append(path)
        if not path.startswith(PATH) or self.host.refuses(path):
            return self.send_error(404)
        self.path = path.replace(PATH, "/", 1)
        del self.headers["If-Modified-Since"]  # Two releases may be built within one second.
        return super().do_GET()

    def log_message(self, *_: Any) -> None:
        pass


class Host:
    """Loopback is as secure an origin to a browser as https is. Setting `site` publishes another release."""

    def __init__(self, site: Path) -> None:
        self.site = site
        self.asked: list[str] = []
        self.refuses: Callable[[str], bool] = lambda _path: False
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, self))
        self.address = f"http://127.0.0.1:{self._server.server_port}{PATH}"
        threading.Thread(target=self._server.serve_forever, daemon=True).start()

    def stop(self) -> None:
        self._server.shutdown()
        self._server.server_close()
