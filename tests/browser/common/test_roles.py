"""Each role's cookie, in a real browser, against every route."""

import pytest

from tests.helpers.rights import allowed, requests_to

TRY_EACH = """async (requests) => {
  const headers = { "X-CSRFToken": document.querySelector("[name=csrf_token]").value };
  const statuses = [];
  for (const [, method, path] of requests) statuses.push((await fetch(path, { method, headers })).status);
  return statuses;
}"""


@pytest.mark.parametrize("role", ["director", "scorer", "table", "judge", "viewer"])
def test_each_role_against_every_route(app, api, device, role):
    game = api.new_game()
    page = device("/settings", key=api.link(role, **({"game": game["id"]} if role == "table" else {})).key)
    assert ("key=" in page.url, page.evaluate("document.cookie")) == (False, "")
    requests = list(requests_to(app, game["id"]))
    statuses = page.evaluate(TRY_EACH, requests)
    let_in = {request: status != 403 for request, status in zip(requests, statuses, strict=True)}
    assert let_in == {request: allowed(role, request[0]) for request in requests}
