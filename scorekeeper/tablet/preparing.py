"""Work that is done ahead, so that nobody waits for it: some when the site is built, and some at the first start."""

from pathlib import Path

from werkzeug.test import Client

from scorekeeper.core.fields import Json
from scorekeeper.store.db import settings
from scorekeeper.store.db.database import db
from scorekeeper.tablet.device import Device
from scorekeeper.web.app import shorten_pauses

_PAGES = ("/", "/games/new", "/games", "/words", "/club/tonight", "/events")
# The rehearsal's turns. They are of every kind that a table enters often.
_ACTIONS: tuple[Json, ...] = (
    {"type": "play", "at": "8F", "word": "HORN"},
    {"type": "play", "at": "H6", "word": "FARM"},
    {"type": "challenge", "by": 0},
    {"type": "undo"},
    {"type": "exchange", "count": 2},
    {"type": "pass"},
    {"type": "finish", "confirmed": True},
)


def compile_templates(device: Device) -> None:
    """Compile every template into the device's folder of compiled templates."""
    for name in device.app.jinja_env.list_templates():
        device.app.jinja_env.get_template(name)


def make_first_database(device: Device) -> Path:
    """Make the database that every tablet begins with, and return its path. Each tablet makes its own secrets."""
    _open(device)
    with device.app.app_context():
        settings.put("secret", None)
        settings.put("installation", None)
        path = Path(str(db.engine.url.database))
    device.close()
    return path


def rehearse(device: Device) -> None:
    """Score a game on data that is then thrown away, so that all that scoring needs is loaded and compiled.

    The worker keeps a snapshot of memory from just after this, and starts from that ever after.
    """
    _open(device)
    compile_templates(device)
    client = Client(device.app)
    headers = {"Authorization": f"Bearer {device.app.config['DIRECTOR_KEY']}"}

    def send(path: str, body: object = None) -> Json:
        reply = client.open(path, method="GET" if body is None else "POST", json=body, headers=headers)
        if reply.status_code >= 300:
            raise RuntimeError(f"{path} answered {reply.status} in the rehearsal: {reply.text}")
        return reply.get_json(silent=True) or {}

    game = send("/api/games", {"rules": "classic", "seats": [{"names": ["Ann"]}, {"names": ["Ben"]}]})
    api = f"/api/games/{game['id']}"
    for seq, action in enumerate(_ACTIONS):
        if action["type"] == "play":
            send(f"{api}/preview", {"action": action})
        send(f"{api}/entries", {"request_id": str(seq), "base_seq": seq, "action": action, "screen": True})
    device.close()
    _open(device)  # A game that is not in the cache is read and replayed, as it is when the tablet is reopened.
    for path in (f"/games/{game['id']}", f"{api}/screen", *_PAGES):
        send(path)
    device.close()
    shorten_pauses()


def _open(device: Device) -> None:
    if refusal := device.open():
        raise RuntimeError(refusal)
