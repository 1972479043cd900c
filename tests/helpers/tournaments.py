"""A tournament in a running app, by its JSON routes and its players' names."""

import uuid

from tests.helpers.clients import Api

ROSTER = "Ada 1900\nBen 1800\nCy 1700\nDee 1600"


class Open:
    """One division. Unless it is left `unpaired`, round 1 is Ada v Cy at table 1 and Ben v Dee at table 2."""

    def __init__(self, api, roster=ROSTER, *, rounds=3, unpaired=False, **settings):
        settings = {"name": "Spring Open", "date": "2026-03-14", "word_list": "built-in"} | settings
        made = api.post("/api/events", {"settings": settings, "divisions": [{"name": "A", "plan": [{}] * rounds}]})
        assert made.status_code == 201, made.json
        self.api, self.id, self.division = api, made.json["id"], made.json["divisions"][0]["id"]
        self.url, self.page = f"/api/events/{self.id}", f"/events/{self.id}"
        self.ok("roster", text=roster, present=True)
        if not unpaired:
            self.pair()

    def post(self, path, **body):
        return self.api.post(f"{self.url}/{path}", {"request_id": uuid.uuid4().hex} | body)

    def ok(self, path, **body):
        reply = self.post(path, **body)
        assert reply.status_code in (200, 201), reply.json
        return reply.json

    @property
    def now(self):
        return self.api.get(self.url).json

    def do(self, kind, **fields):
        return self.ok("commands", command={"type": kind, "revision": self.now["revision"], **fields})

    def draft(self):
        return self.ok("pair", division=self.division, revision=self.now["revision"])

    def pair(self):
        self.do("publish", division=self.division, round=len(self.draft()["divisions"][0]["rounds"]))

    def finish(self):
        for match in self.now["divisions"][0]["rounds"][-1]["matches"]:
            if not match["slip"] and not match["recorded"]:
                self.ok("results", table=match["table"], scores=[400, 350])

    def __getitem__(self, name):
        return next(each["id"] for each in self.now["divisions"][0]["entrants"] if each["name"] == name)

    def match(self, table=1):
        return next(each for each in self.now["divisions"][0]["rounds"][-1]["matches"] if each["table"] == table)

    def table(self, table=1):
        """A client that holds a table's link, with the addresses of its match."""
        path = f"matches/{self.match(table)['id']}"
        link = self.ok(f"{path}/link")
        holder = Api(self.api.app, link["key"])
        holder.link_id, holder.url, holder.page = link["id"], f"{self.url}/{path}", f"{self.page}/{path}/table"
        return holder

    def game(self, starter="Ada", table=1):
        holder = self.table(table)
        return holder, holder.post(f"{holder.url}/game", {"starter": self[starter]}).json

    def record(self, name):
        rows = self.api.get(f"{self.url}/standings").json["divisions"][0]["players"]
        return next((row["wins"], row["losses"], row["spread"]) for row in rows if row["name"] == name)

    @property
    def log(self):
        return self.api.get(f"{self.url}/log").json["log"]
