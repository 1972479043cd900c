"""A browser whose upload the laptop's server refuses from its headers still shows why."""

import socket
import threading

import pytest

from scorekeeper.laptop.server import Server
from tests.browser.driving import HOST


@pytest.fixture
def site(app):
    server = Server(socket.create_server(("127.0.0.1", 0)))
    server.app = app
    thread = threading.Thread(target=server.run, args=[lambda: None], daemon=True)
    thread.start()
    yield f"http://{HOST}:{server.port}"
    server.stop()
    thread.join()
    server.stop_listening()
    server.finish()


@pytest.mark.parametrize(
    ("size", "is_revoked", "said"),
    [
        (60_000_000, False, "more than the limit of 30 MB"),
        (25_000_000, True, "its link was revoked"),
        (1_000_000, False, "This is not text"),
    ],
)
def test_the_page_after_an_upload_says_what_became_of_it(api, device, tmp_path, size, is_revoked, said):
    link, file = api.link("scorer"), tmp_path / "game.gcg"
    with file.open("wb") as stream:
        stream.truncate(size)
    page = device("/games/import", key=link.key)
    if is_revoked:
        api.post(f"/api/links/{link.link_id}/revoke")
    page.set_input_files("[name=files]", file)
    page.click("main form button")
    page.get_by_text(said).wait_for()
