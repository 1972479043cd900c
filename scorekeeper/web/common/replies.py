"""Replies that are files."""

import io
import re
from collections.abc import Iterable, Sequence

from flask import send_file
from werkzeug import Response

from scorekeeper.formats.spreadsheet.writing import CellValue, to_csv, to_xlsx
from scorekeeper.web.common.media_types import MEDIA_TYPES

# The type of a text file for another program. Safari would add ".txt" to the name of one sent as text/plain.
KEEP_NAME = "application/octet-stream"


def file_stem(name: str) -> str:
    """Return a name that a user typed, made fit to be a file's."""
    return re.sub(r"[\W_]+", "-", name).strip("-")[:80] or "scorekeeper"


def download(data: bytes, name: str, suffix: str, *, mimetype: str | None = None) -> Response:
    """Return a file, whose `name` may be anything that a user typed. A PDF opens in the browser; others are saved."""
    stem = file_stem(name)
    mimetype = mimetype or MEDIA_TYPES["." + suffix.rpartition(".")[2]]
    # No range is sent of a file that is made afresh, since it might not fit the rest, and some replies are shared.
    return send_file(
        io.BytesIO(data), mimetype, as_attachment=suffix != ".pdf", download_name=stem + suffix, conditional=False
    )


def spreadsheet(rows: Iterable[Sequence[CellValue]], name: str, extension: str) -> Response:
    """Return the rows as a file to download. `extension` is csv or xlsx."""
    if extension == "csv":
        return download(to_csv(rows), name, ".csv")
    return download(to_xlsx(rows, name), name, ".xlsx")
