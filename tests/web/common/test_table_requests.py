"""The requests that go first are the scoring page's, and no others."""

import re

from scorekeeper.core.priority import Priority
from scorekeeper.web.common.table_requests import priority_of


def test_which_of_the_apps_routes_have_a_tables_priority(app):
    first = {
        (method, rule.rule)
        for rule in app.url_map.iter_rules()
        for method in rule.methods & {"GET", "POST"}
        if priority_of(method, re.sub("<[^>]+>", "a1", rule.rule)) is Priority.TABLE
    }
    assert first == {
        ("GET", "/games/<game_id>"),
        ("POST", "/games/<game_id>"),
        ("GET", "/api/games/<game_id>/screen"),
        ("POST", "/api/games/<game_id>/entries"),
        ("POST", "/api/games/<game_id>/preview"),
        ("POST", "/api/games/<game_id>/clock"),
    }
