"""No request to any route gives a 500: every page is found by its links, and every form and body is sent damaged."""

import copy
import io
import itertools
from urllib.parse import parse_qsl, urljoin, urlsplit

import pytest
from werkzeug.exceptions import HTTPException

from tests.helpers.full_installation import fill
from tests.helpers.storage import with_few_words

ODD_TEXT = ["", "\x00", "-1", "9" * 30, "٣²", "<b>'\"%_\\", "x" * 600, "0001-01-01", "9999-12-31"]
ODD_JSON = [None, True, -1, 10**30, 1.5, "", "\x00", "\ud800", "x" * 600, [], [[]], {}, {"type": None}]
SLOW = ("backups.download", "backups.verify")


@pytest.fixture
def crawled(app, pages):
    """One address for each kind of link, and one of each form, found by following links from the home page."""
    fill(with_few_words(app))
    routes, queue, links, forms = app.url_map.bind(""), ["/"], {}, {}

    def kind(address, method="GET"):
        parts = urlsplit(address)
        try:
            return routes.match(parts.path, method)[0], *sorted(name for name, _ in parse_qsl(parts.query))
        except HTTPException:
            pytest.fail(f"{pages.url} leads to {method} {address}, which is no route.")

    for address in queue:
        assert pages.open(address).status < 500, address
        for link in pages.html.select("a[href]"):
            target = urljoin(pages.url, link["href"]).partition("#")[0]
            if not target.startswith("http") and len(links.setdefault(kind(target), set())) < 3:
                queue += [] if target in links[kind(target)] or kind(target)[0] in SLOW else [target]
                links[kind(target)].add(target)
        for button in pages.html.select("form button:not([type=button])"):
            method, target, fields = pages.filled(button)
            forms.setdefault(
                (kind(target, method.upper()), *sorted(fields), fields.get("type")), (method, target, fields)
            )
    return [min(found) for key, found in links.items() if key[0] not in SLOW], list(forms.values())


def test_every_link_with_odd_parts_and_every_form_with_odd_fields(app, pages, crawled):
    links, forms = crawled
    assert (len(links) > 60, len(forms) > 50) == (True, True)
    odd = itertools.cycle(ODD_TEXT)
    for address in links:
        path, query = urlsplit(address).path, dict(parse_qsl(urlsplit(address).query))
        parts = path.split("/")
        for place, part in enumerate(parts):
            for value in ("\x00", "9" * 30, "0") if any(map(str.isdigit, part)) else ():
                assert pages.client.get("/".join([*parts[:place], value, *parts[place + 1 :]])).status_code < 500
        for name, value in itertools.product(query, ODD_TEXT):
            assert pages.client.get(path, query_string=query | {name: value}).status_code < 500
    for method, address, fields in (form for form in forms if "/backups" not in form[1]):
        names = [name for name in fields if name != "csrf_token"]
        # A long form has many fields of a kind, so each meets only some of the odd values.
        for name in [*names * max(1, min(len(ODD_TEXT), 40 // max(1, len(names)))), "file", "files"]:
            damaged = fields.copy()
            damaged[name] = (io.BytesIO(b"\xff\x00PK"), "\x01.txt") if name.startswith("file") else next(odd)
            sent = {"query_string": damaged} if method == "get" else {"data": damaged}
            target = address.partition("?")[0] if method == "get" else address
            assert pages.client.open(target, method=method.upper(), **sent).status_code < 500
    assert [address for address in links if pages.open(address).status >= 500] == []


def damaged_copies(body):
    """The body with each of its values, at every depth, replaced by each odd one."""
    yield from ODD_JSON
    for key in list(body) if isinstance(body, dict) else range(len(body)) if isinstance(body, list) else ():
        for value in damaged_copies(body[key]):
            changed = copy.copy(body)
            changed[key] = value
            yield changed


@pytest.mark.slow
def test_every_json_route_with_each_value_damaged(app, api):
    fill(with_few_words(app))
    game, event = api.new_game(), api.get("/api/events").json["events"][0]["id"]
    timed = api.new_game(rules="wespa")
    match = api.get(f"/api/events/{event}").json["divisions"][0]["rounds"][-1]["matches"][0]["id"]
    play = {"type": "play", "at": "8F", "word": "HORN", "announced": 1, "rack": "A", "seat": 0}
    correction = {"type": "correct", "from": 0, "to": 0, "with": [play, {"type": "challenge", "by": 1, "words": ["A"]}]}
    seats = [{"names": ["A"], "level": "expert"}, {"names": ["B"]}]
    change = {"request_id": "r", "revision": 1}
    bodies = {
        "/api/games": {
            "rules": "classic",
            "options": {"rack_size": 7, "tiles": "dutch"},
            "word_list": "x",
            "seats": seats,
        },
        f"/api/games/{game['id']}/entries": {"request_id": "r", "base_seq": 0, "action": correction},
        f"/api/games/{game['id']}/preview": {"action": correction, "earlier": [correction], "allowed": [0]},
        f"/api/games/{timed['id']}/clock": {"request_id": "r", "kind": "set", "seat": 0, "seconds": 1, "age_ms": 1},
        f"/api/games/{timed['id']}/entries": {"request_id": "r", "base_seq": 0, "action": play, "age_ms": 1},
        "/api/rebuild": {
            "rules": "wespa",
            "options": {"tiles": "dutch"},
            "word_list": "built-in",
            "seats": 2,
            "board": ["." * 15] * 7 + [".....HOR?......"] + ["." * 15] * 7,
            "turns": [{"score": 14, "word": "HORN"}],
        },
        "/api/judge": {"words": ["A"], "word_list": "built-in"},
        "/api/links": {"role": "table", "game": game["id"], "label": "A"},
        "/api/results": {
            "request_id": "r",
            "date": "2025-03-04",
            "players": [{"name": "A", "score": 1}, {"name": "B", "score": 2}],
        },
        "/api/events": {
            "settings": {"name": "A", "word_list": "built-in"},
            "divisions": [{"name": "A", "plan": [{"system": "swiss"}]}],
        },
        f"/api/events/{event}/commands": change
        | {"command": {"type": "add-entrants", "division": 1, "entries": [{"name": "A", "rating": 1}]}},
        f"/api/events/{event}/roster": change | {"text": "Ada 1650", "division": 1, "present": True},
        f"/api/events/{event}/pair": change
        | {"division": 1, "round": 9, "system": "koth", "repeats": 0, "after": 1, "seed": 1},
        f"/api/events/{event}/results": change | {"table": 1, "round": 1, "scores": [412, 377]},
        f"/api/events/{event}/put-away": {"put_away": False},
        f"/api/events/{event}/matches/{match}/slip": change | {"scores": [412, 377]},
        f"/api/events/{event}/matches/{match}/game": {"starter": 1, "by_points": True},
    }
    for path, body in bodies.items():
        for number, damaged in enumerate(damaged_copies(body)):
            if isinstance(damaged, dict) and damaged.get("request_id") == "r":
                damaged["request_id"] = f"{path}{number}"[-100:]
            reply = api.post(path, damaged)
            assert reply.status_code < 300 or (reply.status_code < 500 and reply.json["error"]["message"]), damaged


@pytest.mark.slow
def test_every_route_with_nothing_or_nonsense_in_its_place(app, api):
    for rule, value in itertools.product(app.url_map.iter_rules(), ("1", "9" * 30, "%00", "2025-02-30")):
        path = "/".join(value if "<" in part else part for part in rule.rule.split("/"))
        for method in rule.methods - {"HEAD", "OPTIONS"} if rule.endpoint not in SLOW else ():
            query = dict.fromkeys(
                ("name", "like", "from", "after", "round", "division", "page", "season"), value.replace("%00", "\x00")
            )
            for sent in ({}, {"query_string": query}):
                assert api.client.open(path, method=method, headers=api.headers, **sent).status_code < 500
