"""The server's clock is put forward or back while devices are connected."""

from datetime import UTC, datetime, timedelta

import pytest
from itsdangerous import TimestampSigner

from scorekeeper.store.access import links, short_codes
from scorekeeper.store.db import database
from tests.helpers.clients import Pages
from tests.helpers.club import note_contact

MINUTES, HOURS, YEARS = timedelta(minutes=2), timedelta(hours=5), timedelta(days=3 * 365)


@pytest.fixture
def move_clock(monkeypatch):
    """Sets how far the server's clock is from the devices'."""

    def move(by):
        class Moved(datetime):
            @classmethod
            def now(cls, tz=None):
                return datetime.now(tz) + by

        monkeypatch.setattr(database, "datetime", Moved)
        monkeypatch.setattr("flask.sessions.datetime", Moved)
        monkeypatch.setattr(TimestampSigner, "get_timestamp", lambda _: int(Moved.now(UTC).timestamp()))

    return move


@pytest.mark.parametrize("by", [MINUTES, -MINUTES, HOURS, -HOURS, YEARS, -YEARS], ids=str)
def test_a_device_stays_in_and_its_open_form_still_saves(app, api, move_clock, by):
    game = api.new_game()
    tablet = Pages(app, api.link("table", game=game["id"]).key)
    move_clock(by)
    assert (tablet.press("Pass").status, api.game(game)["seq"]) == (200, 1)


def test_a_cookie_from_a_clock_that_is_years_slow_has_not_expired_by_the_devices(app, move_clock):
    move_clock(-YEARS)
    cookie = Pages(app).client.get_cookie(app.config["SESSION_COOKIE_NAME"])
    assert cookie.expires > datetime.now(UTC) + YEARS


@pytest.mark.parametrize("by", [MINUTES, -MINUTES], ids=str)
def test_a_short_code_outlives_a_small_correction(store, move_clock, by):
    link = links.create_link("judge")
    code = short_codes.code_for(link.id).code
    move_clock(by)
    assert short_codes.redeem(code, "a tablet") == link


@pytest.mark.parametrize("by", [HOURS, -HOURS, YEARS, -YEARS], ids=str)
def test_after_a_large_one_no_code_lockout_or_contact_lasts_on(store, move_clock, by):
    link = links.create_link("judge")
    old = short_codes.code_for(link.id).code
    note_contact(link.id, "a tablet", "an address")
    for _ in range(short_codes.TRIES_PER_ADDRESS):
        short_codes.redeem("wrong", "a tablet")
    move_clock(by)
    assert (short_codes.redeem(old, "a tablet"), links.devices_in_touch()) == (None, 0)
    assert short_codes.redeem(short_codes.code_for(link.id).code, "a tablet") == link
