"""The file that a request to import results sends."""

from flask import request

from scorekeeper.core.errors import MalformedError
from scorekeeper.formats.results.reading import RESULTS_LIMITS

MAX_BODY = RESULTS_LIMITS.size + 10_000  # With room for the other fields.


def uploaded_file() -> tuple[str, bytes]:
    """Return its name, made fit to show, and its content."""
    file = request.files.get("file")
    data = file.read() if file is not None else b""
    if file is None or not (file.filename or data):
        raise MalformedError("Choose the CSV or xlsx file that holds the results.", field="file")
    return "".join(filter(str.isprintable, file.filename or ""))[-200:] or "The file", data
