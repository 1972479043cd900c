"""A page that is whole in itself, for when the server will not be there to send its styles."""

import base64
import hashlib
from pathlib import Path
from typing import Any

from flask import Response, current_app, render_template, session
from markupsafe import Markup
from rcssmin import cssmin

from scorekeeper.web.common.content_policy import content_policy


class LastPage(Response):
    """A reply with its styles inside. Its content security policy allows those, and loads nothing."""

    def __init__(self) -> None:
        self._styles = _styles()
        digest = base64.b64encode(hashlib.sha256(self._styles.encode()).digest()).decode()
        policy = content_policy(f"default-src 'none'; style-src 'sha256-{digest}'; img-src data:")
        headers = {"Cache-Control": "no-store", "Content-Security-Policy": policy, "Referrer-Policy": "same-origin"}
        super().__init__(mimetype="text/html", headers=headers)

    def render(self, template: str, **values: Any) -> str:
        """Return the HTML of a template that extends `admin/laptop/last_page.html`."""
        return render_template(template, inline_styles=Markup(self._styles), **values)

    @classmethod
    def of(cls, template: str, **values: Any) -> "LastPage":
        page = cls()
        page.set_data(page.render(template, **values))
        return page


def _styles() -> str:
    def read(name: str) -> str:
        return Path(str(current_app.static_folder), "css", "common", f"{name}.css").read_text("utf-8")

    sheets = [read(name) for name in ("colours", "base", "forms", "pages")]
    if session.get("theme") != "light":
        media = "all" if session.get("theme") == "dark" else "(prefers-color-scheme: dark)"
        sheets.append(f"@media {media} {{ {read('dark')} }}")
    return str(cssmin("\n".join(sheets)))
