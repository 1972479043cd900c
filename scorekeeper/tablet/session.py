"""The session of the one device. A service worker can neither read nor set a cookie, so it is a file in the data."""

from pathlib import Path

from flask import Flask, Request, Response
from flask.sessions import SecureCookieSession, SessionInterface, SessionMixin, session_json_serializer

from scorekeeper.web.common.access import cookie_id, director_link


class SessionInAFile(SessionInterface):
    """Keeps the device's settings, its CSRF token and any waiting messages. Whoever holds it is the director."""

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession:
        path = _path(app)
        kept = session_json_serializer.loads(path.read_text("utf-8")) if path.exists() else {}
        return SecureCookieSession(kept | {"links": [cookie_id(director_link())]})

    def save_session(self, app: Flask, session: SessionMixin, response: Response) -> None:
        if session.modified:
            _path(app).write_text(session_json_serializer.dumps(dict(session)), "utf-8")


def _path(app: Flask) -> Path:
    return Path(app.instance_path) / "session.json"
