"""Starting Scorekeeper when it, or something else, is already there."""

import socket

import pytest

from scorekeeper.laptop import ports
from scorekeeper.store.access import serving_notes
from tests.helpers.laptop import Laptop, Visitor, is_listening, own_network_address, port_of
from tests.helpers.postgresql import free_port
from tests.helpers.storage import eventually

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("port", [None, 0, "the same"])
def test_a_second_start_prints_and_opens_the_first_ones_link(laptop, port):
    first = laptop.serve()
    arguments = [] if port is None else ["--port", laptop.port if port else 0]
    second = laptop.start(*arguments, SCOREKEEPER_KEY="")
    assert (second.status(), second.link()) == (0, first.link())
    assert "already running" in second.output()
    assert laptop.opened(2) == [first.link()] * 2
    assert first.process.poll() is None


def test_of_three_first_starts_at_once_one_serves_and_all_open_its_page(tmp_path):
    with Laptop(tmp_path / "new", tmp_path) as laptop:
        starts = [laptop.start(SCOREKEEPER_KEY=""), *(laptop.double_click(SCOREKEEPER_KEY="") for _ in range(2))]
        [link] = set(laptop.opened(3))
        eventually(lambda: [start.process.poll() for start in starts].count(0) == 2)
        assert (port_of(link), Visitor(link).status) == (laptop.port, 200)


def test_a_second_start_with_lan_has_the_first_let_tablets_in_for_this_run(laptop):
    address = own_network_address()
    first = laptop.serve()
    second = laptop.start("--lan")
    assert second.status() == 0
    assert f"http://{address}:{laptop.port}" in second.output()
    assert "Tablets are let in until Scorekeeper stops" in laptop.director("/connect", address).text
    assert first.process.poll() is None


def test_a_second_start_on_another_port_is_a_second_server_and_leaves_the_first_to_be_found(laptop):
    first = laptop.serve()
    other_port = free_port()
    second = laptop.serve("--port", other_port)
    assert port_of(second.link()) == other_port
    second.process.terminate()
    second.status()
    assert laptop.start().link() == first.link()


def test_the_link_that_a_second_start_opens_follows_a_change_of_key(laptop):
    first = laptop.serve(SCOREKEEPER_KEY="")
    (laptop.folder / "director.key").write_text("from-a-backup")
    assert Visitor(first.link()).status == 401
    eventually(lambda: "from-a-backup" in serving_notes.read(laptop.folder, "running"))
    assert Visitor(laptop.start().link()).status == 200


def test_whatever_has_taken_a_killed_servers_port_is_sent_nothing_and_not_opened(laptop):
    killed = laptop.serve("--no-browser")
    killed.process.kill()
    killed.status()
    with socket.create_server(("127.0.0.1", laptop.port)) as stranger:
        second = laptop.start(SCOREKEEPER_STARTED_BY="make")
        assert second.status() == 1
        advice = f"To use another port, run: make run ARGS='--port {laptop.port + 1}'"
        assert second.output() == f"Port {laptop.port} is in use by another program. {advice}\n"

        laptop.double_click()
        [link] = laptop.opened(1)
        assert laptop.port < port_of(link) < laptop.port + 20
        assert Visitor(link).status == 200
        stranger.setblocking(False)
        with pytest.raises(BlockingIOError):
            stranger.accept()


def test_a_start_straight_after_a_stop_serves(laptop):
    laptop.serve()
    laptop.director("/stop").press("Stop Scorekeeper")
    assert "is ready" in laptop.serve().output()


@pytest.mark.parametrize(("held", "lan"), [(ports.LOOPBACK, True), (ports.EVERY_ADDRESS, False)])
def test_a_port_is_not_shared_where_the_system_would_allow_it(monkeypatch, held, lan):
    with socket.create_server((held, 0)) as stranger:
        monkeypatch.setattr(ports, "_PORTS_CAN_BE_SHARED", True)
        monkeypatch.setattr(socket, "create_server", lambda _: "a shared port")
        with pytest.raises(ports.PortError, match="is in use"):
            ports.open_port(stranger.getsockname()[1], lan=lan)


def test_looking_for_a_sharer_does_not_stand_in_the_way_of_a_free_port(monkeypatch):
    monkeypatch.setattr(ports, "_PORTS_CAN_BE_SHARED", True)
    with ports.open_port(port := free_port(), lan=False):
        assert is_listening("127.0.0.1", port)
