"""The tablet edition of the app: the server's own pages, less those that need a second device."""

import os

from flask import Flask
from jinja2 import FileSystemBytecodeCache

from scorekeeper.tablet import reminder
from scorekeeper.tablet.session import SessionInAFile
from scorekeeper.web.app import build_app
from scorekeeper.web.common.edition import Edition

TABLET = Edition(
    withheld=(
        "camera.",
        "connect.",
        "events.table.links",
        "events.table.show_link",
        "events.api.link",
        "events.reports.watch",
        "events.follow.",
        "watching.index",
        "backups.choose_folder",
        "backups.stop",
    ),
    templates="tablet",
    frame_ancestors="'self'",  # The shell shows each page in a frame.
    run_long_work=lambda work: work(),  # A browser's Python cannot start a thread.
)


def build_tablet_app(data: str | os.PathLike[str], compiled_templates: str | None = None) -> Flask:
    """Return the app, with its data not yet opened. Templates are compiled into the folder `compiled_templates`."""
    app = build_app(data, TABLET)
    app.session_interface = SessionInAFile()
    if compiled_templates:
        app.jinja_env.bytecode_cache = FileSystemBytecodeCache(compiled_templates)
    reminder.init_app(app)
    return app
