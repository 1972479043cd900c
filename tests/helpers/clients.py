"""Two ways to use an app in a test: as a program does, and as a browser without JavaScript does."""

import uuid
from urllib.parse import urljoin

from bs4 import BeautifulSoup
from werkzeug.datastructures import MultiDict

from scorekeeper.game.serialization import entry_to_json

KEY = "the-directors-key"


class Api:
    def __init__(self, app, key=KEY):
        self.app, self.key, self.client = app, key, app.test_client(use_cookies=False)
        self.headers = {"Authorization": f"Bearer {key}"} if key else {}

    def get(self, path, **headers):
        return self.client.get(path, headers=self.headers | headers)

    def post(self, path, body=None, **more):
        return self.client.post(path, json=body, headers=self.headers, **more)

    def new_game(self, *actions, seats=("Ann", "Ben"), rules="classic", **more):
        reply = self.post("/api/games", {"rules": rules, "seats": [{"names": [name]} for name in seats], **more})
        assert reply.status_code == 201, reply.json
        return self.record(reply.json, *actions)

    def send(self, game, action, request_id=None):
        action = action if isinstance(action, dict) else entry_to_json(action)
        entry = {"request_id": request_id or uuid.uuid4().hex, "base_seq": game["seq"], "action": action}
        return self.post(f"/api/games/{game['id']}/entries", entry)

    def record(self, game, *actions):
        for action in actions:
            reply = self.send(game, action)
            assert reply.status_code == 201, reply.json
            game = reply.json
        return game

    def game(self, game):
        return self.get(f"/api/games/{game if isinstance(game, str) else game['id']}").json

    def link(self, role, **more):
        """A client that holds a new link, with the link's id."""
        made = self.post("/api/links", {"role": role, **more}).json
        holder = Api(self.app, made["key"])
        holder.link_id = made["id"]
        return holder


class Pages:
    def __init__(self, app, key=KEY):
        self.client, self.url = app.test_client(), "/"
        self.open(f"/?key={key}" if key else "/")

    def _show(self, reply):
        self.reply, self.status = reply, reply.status_code
        self.url = reply.request.full_path.removesuffix("?")
        self.html = BeautifulSoup(reply.text if reply.mimetype == "text/html" else "", "html.parser")
        self.text = " ".join((self.html.body or self.html).get_text().split())
        return self

    def open(self, path):
        return self._show(self.client.get(urljoin(self.url, path), follow_redirects=True))

    def follow(self, text):
        """Opens the first link with this text: one of the page's own, if there is one, else one at its head."""
        links = self.html.select("main a:not(.menu a)") + self.html.select(".tabs a") + self.html.select("a")
        return self.open(next(link for link in links if text in link.get_text())["href"])

    def value(self, name, within=""):
        return self.html.select_one(f'{within} [name="{name}"]').get("value")

    def filled(self, button, **typed):
        """The method, address and fields that pressing `button` would send. None unticks a box."""
        named = (each for each in self.html.select("form button") if each.get_text().strip() == button)
        pressed = next(named, None) if isinstance(button, str) else button
        assert pressed, f"There is no button '{button}' in: {self.text}"
        form, fields = pressed.find_parent("form"), MultiDict()
        for field in form.select("input[name], select[name], textarea[name]"):
            if field.name == "select":
                for chosen in (field.select("option[selected]") or field.select("option"))[:1]:
                    fields.add(field["name"], chosen.get("value", chosen.get_text()))
            elif field.name == "textarea":
                fields.add(field["name"], field.get_text())
            elif field.get("type") not in ("radio", "checkbox", "file") or field.has_attr("checked"):
                fields.add(field["name"], field.get("value", "on" if field.has_attr("checked") else ""))
        for name, value in typed.items():
            assert form.select_one(f'[name="{name}"]'), f"The form has no field '{name}'."
            fields.setlist(name, value if isinstance(value, list) else [] if value is None else [value])
        if pressed.get("name"):
            fields[pressed["name"]] = pressed.get("value", "")
        action = pressed.get("formaction") or form.get("action") or ""
        address = self.url.partition("?")[0] if action == "?" else urljoin(self.url, action)
        return form.get("method", "get"), address, fields

    def send(self, method, address, fields):
        if method == "get":
            return self._show(self.client.get(address.partition("?")[0], query_string=fields))
        return self._show(self.client.post(address, data=fields, follow_redirects=True))

    def press(self, button, **typed):
        return self.send(*self.filled(button, **typed))
