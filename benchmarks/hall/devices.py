"""The devices in the hall. Each asks for what its page would ask for, and raises `FailedError` at a wrong reply."""

import gzip
import json
import re
from http.client import HTTPConnection
from typing import Any
from urllib.parse import urlencode

from hall.day import ROUND, Day, TableGame
from tests.helpers.servers import KEY, Server


class FailedError(Exception):
    """A request got a reply that its device would show as an error."""


class Device:
    """A browser that has opened a link and a page. It keeps one connection."""

    patience = 8  # For how many seconds its page waits for a reply.

    def __init__(self, server: Server, key: str, page: str) -> None:
        self.connection = HTTPConnection("127.0.0.1", server.port, timeout=self.patience)
        self.page = self.polled = page
        self.tag = ""
        self.headers = {"Accept-Encoding": "gzip, deflate"}
        self.ask(f"/?key={key}", expected=(302,))

    def ask(self, path: str, body: bytes | None = None, *, expected: tuple[int, ...] = (200,), **headers: str) -> bytes:
        """Return the reply's body as it was sent. Its headers are left in `reply`."""
        self.connection.request("GET" if body is None else "POST", path, body, self.headers | headers)
        self.reply = self.connection.getresponse()
        data = self.reply.read()
        if self.reply.status not in expected:
            raise FailedError(f"{path} gave {self.reply.status}: {data[:200]!r}")
        if cookie := self.reply.headers["Set-Cookie"]:
            self.headers["Cookie"] = cookie.partition(";")[0]
        return data

    def read(self, path: str) -> str:
        data = self.ask(path)
        return (gzip.decompress(data) if self.reply.headers["Content-Encoding"] else data).decode()

    def poll(self) -> None:
        self.ask(self.polled, None, expected=(200, 304), **{"If-None-Match": self.tag})
        self.tag = self.reply.headers["ETag"] or self.tag


def _hidden_field(page: str, name: str) -> str:
    return str(re.findall(f'name="{name}" value="([^"]+)"', page)[0])


class Tablet(Device):
    """A table's scoring screen, which enters the `actions` that its game still lacks."""

    patience = 6

    def __init__(self, server: Server, game: TableGame, actions: list[Any]) -> None:
        super().__init__(server, game.key, f"/games/{game.id}")
        self.api, self.seq, self.actions = f"/api{self.page}", game.seq, actions
        self.polled = f"{self.api}/screen"
        token = _hidden_field(self.read(self.page), "csrf_token")
        self.headers |= {"X-CSRFToken": token, "Content-Type": "application/json"}

    def preview(self) -> None:
        self.ask(f"{self.api}/preview", json.dumps({"action": self.actions[self.seq]}).encode())

    def enter(self) -> None:
        entry = {"request_id": f"turn {self.seq}", "base_seq": self.seq, "action": self.actions[self.seq]}
        screen = json.loads(
            self.ask(f"{self.api}/entries", json.dumps(entry | {"screen": True}).encode(), expected=(201,))
        )
        self.seq, self.tag = self.seq + 1, f'"{screen["tag"]}"'


class Director(Device):
    """The page where slips are typed."""

    def __init__(self, server: Server, day: Day) -> None:
        super().__init__(server, KEY, f"/events/{day.event_id}/results")
        self.shown = self.read(self.page)
        self.tables = iter(range(1, len(day.event.entrants) // 2 + 1))

    def type_slip(self) -> None:
        """Send the next table's slip, and load the page that echoes it."""
        form: dict[str, object] = {name: _hidden_field(self.shown, name) for name in ("csrf_token", "revision")}
        form |= {"do": "slip", "round": ROUND, "table": next(self.tables), "first": 412, "second": 377}
        kind = {"Content-Type": "application/x-www-form-urlencoded"}
        self.ask(self.page, urlencode(form).encode(), expected=(303,), **kind)
        self.shown = self.read(self.reply.headers["Location"])


def viewers_pages(day: Day, count: int) -> list[str]:
    """Return a page for each viewer. Half have the event's, four in ten a player's card, and the others a board."""
    event = f"/events/{day.event_id}"
    views = ("", "", "?show=pairings", "?show=names", "?show=standings")
    pages = [f"{event}/watch{views[number % len(views)]}" for number in range(count // 2)]
    pages += [f"{event}/follow/{entrant.id}" for entrant in day.event.entrants[: count * 4 // 10]]
    return pages + [f"/games/{game.id}/watch" for game in day.games[: count - len(pages)]]
