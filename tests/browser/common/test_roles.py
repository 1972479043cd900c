"""Each role's cookie, in a real browser, against every route."""

import pytest

from tests.helpers.rights import LET_IN, ROLES, allowed, make_views_idle, requests_to

TRY_EACH = """async (requests) => {
  const headers = { "X-CSRFToken": document.querySelector("[name=csrf_token]").value };
  const statuses = [];
  for (const [, method, path] of requests) statuses.push((await fetch(path, { method, headers })).status);
  return statuses;
}"""


@pytest.mark.parametrize("role", ROLES)
def test_each_role_against_every_route(app, api, device, role):
    game = api.new_game()
    page = device("/settings", key=api.link(role, **({"game": game["id"]} if role == "table" else {})).key)
    assert ("key=" in page.url, page.evaluate("document.cookie")) == (False, "")
    make_views_idle(app)
    requests = [each for each in requests_to(app, game_id=game["id"]) if each[1] != "HEAD"]
    statuses = page.evaluate(TRY_EACH, requests)
    for (endpoint, method, path), status in zip(requests, statuses, strict=True):
        is_anothers_match = role == "table" and "/matches/" in path
        assert status == (LET_IN if allowed(role, endpoint) and not is_anothers_match else 403), (method, path)
