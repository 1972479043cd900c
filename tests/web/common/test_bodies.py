"""A body that is too large is told the limit that the manual gives."""

import re

import pytest

from tests.helpers.paths import ROOT
from tests.helpers.rights import requests_to

# The size that each route's refusal names, and how its row in docs/limits.md begins.
UPLOADS = {
    "backups.restore": ("500 MB", "A backup uploaded"),
    "word_lists.index": ("100 MB", "The file, and"),
    "club.importing.page club.importing.api.import_results": ("50 MB", "A file of results"),
    "game_files.import_games": ("30 MB", "One upload"),
    "camera.photo photo_api.read_board desk.board.page": ("20 MB", "A picture"),
    "club.members.import_list club.members.save_list events.api.roster events.players.roster": ("5 MB", "A roster"),
    "events.api.take_over events.start.index": ("5 MB", "A roster"),
    "events.rating.api.load_list events.rating.rating_list": ("5 MB", "A federation's rating list"),
    "events.rating.page events.rounds.paper events.takeover.page": ("1 MB", "A form with a row for each player"),
}
FORM, JSON = ("200 kB", "A form"), ("65,536 bytes", "A JSON body")


@pytest.mark.slow
def test_every_route_names_its_limit_as_the_manual_does(app, pages):
    limits = {endpoint: limit for endpoints, limit in UPLOADS.items() for endpoint in endpoints.split()}
    manual = (ROOT / "docs" / "limits.md").read_text("utf-8")
    for size, row in {*limits.values(), FORM, JSON}:
        assert re.search(rf"^\| {row}.* {size}", manual, re.MULTILINE), row
    said, wanted = {}, {}
    for endpoint, method, path in requests_to(app):
        if method == "POST" and endpoint != "connect.join":
            sent = {"CONTENT_LENGTH": "900000000", "CONTENT_TYPE": "multipart/form-data; boundary=edge"}
            reply = pages.client.post(path, environ_overrides=sent)
            said[endpoint] = reply.status_code, re.findall("more than the limit of (.*), so", reply.text)
            wanted[endpoint] = 413, [limits.get(endpoint, JSON if path.startswith("/api/") else FORM)[0]]
    assert said == wanted
