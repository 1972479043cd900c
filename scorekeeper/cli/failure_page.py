"""Telling someone who has no terminal why Scorekeeper did not start.

It uses only the standard library, since the fault may be that the app cannot be loaded. The page is served rather than
saved, because there may be nowhere to write, and a sandboxed browser cannot open other programs' files.
"""

import html
import secrets
import threading
import webbrowser
from collections.abc import Sequence
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer

WAIT_SECONDS = 300  # For the browser to open.

_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Scorekeeper could not start</title>
<link rel="icon" href="data:,">
<style>
  :root {{ color-scheme: light dark; }}
  body {{ max-width: 37rem; margin: 0 auto; padding: 20px; font: 1.125rem/1.4 system-ui, sans-serif; }}
  p {{ overflow-wrap: anywhere; }}
</style>
<main><h1>Scorekeeper could not start</h1>{paragraphs}</main>
</html>
"""


def show_failure(paragraphs: Sequence[str]) -> None:
    """Open the browser on a page with these paragraphs, and return once it has been fetched."""
    body = _PAGE.format(paragraphs="".join(f"<p>{html.escape(each)}</p>" for each in paragraphs))
    path = f"/{secrets.token_urlsafe(18)}"
    was_fetched = threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            if self.path != path:
                self.send_error(404)
                return
            self.send_response(200)
            self.send_header("Content-Type", "text/html; charset=utf-8")
            self.end_headers()
            self.wfile.write(body.encode(errors="replace"))
            was_fetched.set()

        def log_message(self, *_: object) -> None:
            """Log no request."""

    with ThreadingTCPServer(("127.0.0.1", 0), Handler) as server:
        server.daemon_threads = True  # A browser opens spare connections, and sends nothing on them.
        link = f"http://127.0.0.1:{server.server_address[1]}{path}"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
        was_fetched.wait(WAIT_SECONDS)
        server.shutdown()
