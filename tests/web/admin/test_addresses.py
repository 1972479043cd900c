"""Which of the computer's addresses goes in QR codes, and bringing tablets back when it has changed."""

from ipaddress import IPv4Interface
from unittest.mock import Mock

import pytest

from scorekeeper.store.access import serving_notes
from scorekeeper.store.access.links import Link
from scorekeeper.web.admin.connect import _qr_code
from scorekeeper.web.common import networks
from scorekeeper.web.common.addresses import link_address
from tests.helpers.clients import Pages

WIFI = {"wlan0": "10.0.0.5/24"}


@pytest.fixture
def on_networks(app, monkeypatch):
    """Gives the computer these adapters, each as a name and an address."""
    app.config["LAN_PORT"] = 7225

    def put_on(named):
        found = [networks.Adapter(name, IPv4Interface(address)) for name, address in named.items()]
        monkeypatch.setattr(networks, "adapters", lambda: found)

    return put_on


def visit(app, link, at, sender="10.0.0.77"):
    """A tablet opens a link at this address of the computer."""
    tablet = app.test_client()
    tablet.environ_base["REMOTE_ADDR"] = sender
    return tablet.get(f"/?key={link.key}", base_url=f"http://{at}:7225", follow_redirects=True)


def address_in_codes(api):
    return api.post("/api/links", {"role": "viewer"}).json["url"].removeprefix("http://").partition(":")[0]


@pytest.mark.parametrize(
    "other",
    [
        {"vboxnet0": "192.168.56.1/24"},
        {"Ethernet 2": "192.168.56.1/24"},
        {"VMware Virtual Ethernet Adapter for VMnet8": "192.168.44.1/24"},
        {"Microsoft Wi-Fi Direct Virtual Adapter #2": "192.168.137.1/24"},
        {"bridge100": "192.168.2.1/24"},
        {"utun4": "10.0.0.2/32"},
        {"docker0": "172.17.0.1/16"},
    ],
    ids=lambda other: next(iter(other)),
)
def test_a_real_adapter_outranks_a_virtual_one(api, on_networks, other):
    on_networks(other | {"en0": "172.20.10.4/28"})
    assert address_in_codes(api) == "172.20.10.4"


def test_the_adapters_are_listed_once_for_all_the_links_of_a_request(app, on_networks, monkeypatch):
    on_networks(WIFI)
    listed = Mock(wraps=networks.adapters)
    monkeypatch.setattr(networks, "adapters", listed)
    with app.test_request_context():
        found = {link_address(Link("id", "key", "viewer")) for _ in range(500)}
    assert (found, listed.call_count) == ({"http://10.0.0.5:7225/watch?key=key"}, 1)


def test_an_address_that_a_device_has_used_leads_and_so_does_its_successor_on_that_network(app, api, on_networks):
    on_networks(WIFI | {"eth0": "192.168.1.5/24"})
    assert address_in_codes(api) == "192.168.1.5"
    visit(app, api.link("scorer"), "10.0.0.5")
    assert address_in_codes(api) == "10.0.0.5"
    on_networks({"wlan0": "10.0.0.9/24", "eth0": "192.168.1.5/24"})
    assert address_in_codes(api) == "10.0.0.9"


def test_only_another_device_with_a_link_at_a_real_address_counts_as_use(app, api, on_networks, data):
    on_networks(WIFI)
    link = api.link("scorer")
    visit(app, link, "10.0.0.5", sender="10.0.0.5")
    visit(app, link, "10.9.9.9")
    link.key = "wrong"
    visit(app, link, "10.0.0.5")
    assert networks.used_origins(data) == []


def test_the_directors_choice_outranks_use_and_is_remembered(app, api, pages, on_networks, home, open_app):
    on_networks(WIFI | {"eth0": "192.168.1.5/24"})
    link = api.link("scorer")
    visit(app, link, "192.168.1.5")
    pages.open(f"/connect/{link.link_id}").press("http://10.0.0.5:7225")
    assert f"http://10.0.0.5:7225/?key={link.key}" in pages.text
    next_week = open_app(home)
    next_week.config["LAN_PORT"] = 7225
    assert "Tablets find this computer at http://10.0.0.5:7225," in Pages(next_week).open("/connect").text


def test_an_address_that_the_computer_lacks_cannot_be_chosen(api, pages, on_networks):
    on_networks(WIFI | {"eth0": "192.168.1.5/24"})
    pages.open("/connect").press("http://10.0.0.5:7225", origin="http://elsewhere.test:7225")
    assert "no longer has that address" in pages.text
    assert address_in_codes(api) == "192.168.1.5"


def test_damaged_notes_are_ignored(api, pages, on_networks, data):
    on_networks(WIFI)
    serving_notes.write(data, "chosen", "\x00[")
    serving_notes.write(data, "used", "http://[\n\x00")
    assert address_in_codes(api) == "10.0.0.5"
    assert "has changed" not in pages.open("/connect").text


def test_after_a_change_of_address_one_press_shows_the_codes_of_the_same_links(app, api, pages, on_networks):
    on_networks(WIFI)
    blue, director, revoked = api.link("scorer", label="Blue"), api.link("director"), api.link("judge")
    api.link("viewer", label="Never used")
    for link in (blue, director, revoked):
        visit(app, link, "10.0.0.5")
    api.post(f"/api/links/{revoked.link_id}/revoke")
    assert "has changed" not in pages.open("/set-up").text

    on_networks({"wlan0": "10.0.0.9/24"})
    assert "address has changed. Tablets that used http://10.0.0.5:7225" in pages.open("/set-up").text
    pages.follow("Bring tablets back")
    assert [title.get_text() for title in pages.html.select(".cards h2")] == ["Director", "Scorer: Blue"]
    assert len(pages.html.select(".qr")) == 1
    assert _qr_code(f"http://10.0.0.9:7225/?key={blue.key}") in pages.reply.text
    assert ("unsent turns" in pages.text, "home screen" in pages.text) == (True, True)

    assert "New game" in visit(app, blue, "10.0.0.9").text
    assert "has changed" not in pages.open("/set-up").text
    pages.open("/connect").follow("Bring tablets back").press("They are all back")
    assert "has changed" not in pages.text


def test_a_change_of_port_is_a_change_of_address_but_being_shut_out_is_not(app, api, pages, on_networks):
    on_networks(WIFI)
    scorer = api.link("scorer")
    visit(app, scorer, "10.0.0.5")
    app.config["LAN_PORT"] = None
    assert "has changed" not in pages.open("/connect").text
    app.config["LAN_PORT"] = 7226
    assert "has changed" in pages.open("/connect").text
    assert "has changed" not in Pages(app, scorer.key).open("/set-up").text


def test_a_home_screen_icon_with_no_cookie_takes_a_short_code_where_it_opens(app, api, pages):
    code = pages.open(f"/connect/{api.link('judge').link_id}").html.select_one("[data-short-code]").get_text()
    icon = Pages(app, key=None)
    assert (icon.status, "icon on the home screen" in icon.text) == (401, True)
    assert (icon.press("Connect", code=code).status, icon.url) == (200, "/judge")
    assert icon.open("/connect").status == 403
    assert icon.html.select_one("main a[href='/join']")


def test_connect_tablets_leads_to_the_codes_in_use_even_if_the_address_has_not_changed(app, api, pages, on_networks):
    on_networks(WIFI)
    visit(app, blue := api.link("scorer"), "10.0.0.5")
    pages.open("/connect").follow("Bring back a tablet")
    assert _qr_code(f"http://10.0.0.5:7225/?key={blue.key}") in pages.reply.text
