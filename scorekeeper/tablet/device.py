"""What the browser's worker calls. It passes only text and bytes, so nothing here needs Pyodide."""

import io
import json
import random
from pathlib import Path
from urllib.parse import urlsplit

from werkzeug import Response
from werkzeug.http import parse_options_header
from werkzeug.test import EnvironBuilder

from scorekeeper.core.errors import ScorekeeperError
from scorekeeper.core.once import forget_everything
from scorekeeper.store.backups import making, restoring
from scorekeeper.store.opening import close_store, existing_data, unchecked_data
from scorekeeper.tablet.app import build_tablet_app
from scorekeeper.web.app import open_data


class Device:
    """The app and its data folder. The worker may replace the folder's files, but only between `close` and `open`."""

    def __init__(self, data: str, compiled_templates: str | None = None) -> None:
        self.data = data
        self.app = build_tablet_app(Path(data), compiled_templates)

    def open(self) -> str:
        """Open the data, and upgrade it if need be. Return why it cannot be opened, or "" if it is open."""
        random.seed()  # Every start from one snapshot of memory would otherwise draw the same numbers.
        try:
            open_data(self.app)
        except ScorekeeperError as error:
            return error.message
        return ""

    def close(self) -> None:
        close_store(self.app)
        forget_everything()

    def respond(self, head: str, body: memoryview) -> tuple[str, bytes]:
        """Answer a request, and return the reply's head and body.

        A request's head is JSON with `root`, the address of the home page without its last slash, and `method`, `url`
        and `headers`. A reply's has `status` and `headers`, and a `fileName` if the body is a file to save.
        """
        sent = json.loads(head)
        address = urlsplit(sent["url"].removeprefix(sent["root"]))
        request = EnvironBuilder(
            path=address.path,
            base_url=sent["root"],
            query_string=address.query,
            method=sent["method"],
            headers=sent["headers"],
            input_stream=io.BytesIO(body),
        )
        reply = Response.from_app(self.app, request.get_environ(), buffered=True)
        _, disposition = parse_options_header(reply.headers.get("Content-Disposition"))
        answer = {"status": reply.status_code, "headers": list(reply.headers), "fileName": disposition.get("filename")}
        return json.dumps(answer), reply.get_data()

    def back_up(self) -> tuple[str, bytes]:
        """Back up data that would not open. Return a file's name and content, or why that failed and no content."""
        file = io.BytesIO()
        try:
            with existing_data(self.data):
                making.write_backup(file)
        except ScorekeeperError as error:
            return error.message, b""
        return making.dated_name(), file.getvalue()

    def restore(self, backup: memoryview) -> str:
        """Put a backup in the place of data that would not open. Return why it was refused, or "" if it was not."""
        try:
            with unchecked_data(self.data):
                restoring.restore_stopped(io.BytesIO(backup))
        except ScorekeeperError as error:
            return error.message
        return ""
