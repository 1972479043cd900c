"""The app behind a proxy, and not behind one."""

import pytest

from scorekeeper.core.errors import StorageError
from tests.helpers.clients import KEY, Api
from tests.helpers.storage import sql

FORWARDED = {"X-Forwarded-For": "192.0.2.1, 192.0.2.2", "X-Forwarded-Host": "evil.test", "X-Forwarded-Proto": "https"}


def seen_by(app):
    """A link's address, the cookie, and where a wrong short code is thought to come from."""
    api = Api(app)
    api.headers |= FORWARDED
    url = api.post("/api/links", {"role": "viewer"}).json["url"]
    api.post("/join", data={"code": "1"})
    cookie = api.client.get(f"/?key={KEY}", headers=FORWARDED).headers["Set-Cookie"]
    return url.partition("?")[0], "; Secure" in cookie, sql(app, "SELECT address FROM guess")[0][0]


def test_forwarded_headers_count_for_nothing_unless_asked_for(app):
    assert seen_by(app) == ("http://localhost/watch", False, "127.0.0.1")


def test_a_public_address_gives_the_links_secure_cookies_and_the_nearest_proxys_word(home, open_app, monkeypatch):
    monkeypatch.setenv("SCOREKEEPER_PUBLIC_URL", "https://Scores.test/")
    assert seen_by(open_app(home)) == ("https://scores.test/watch", True, "192.0.2.2")


@pytest.mark.parametrize("url", ["scores.test", "https://scores.test/club", "ftp://scores.test", "https://a:b@c.test"])
def test_a_public_address_that_cannot_work_is_refused(new_home, monkeypatch, url):
    monkeypatch.setenv("SCOREKEEPER_PUBLIC_URL", url)
    with pytest.raises(StorageError, match="must look like https://"):
        new_home("sqlite", started=False).open()
