"""The switch that lets tablets in."""

import socket
import sys
from contextlib import ExitStack

import pytest

from tests.helpers.laptop import Visitor, is_listening, kept_alive, own_network_address
from tests.helpers.postgresql import free_port
from tests.helpers.servers import KEY

pytestmark = pytest.mark.slow


def restart(laptop, start, *arguments):
    start.process.kill()
    start.status()
    return laptop.serve(*arguments)


def test_tablets_are_out_until_let_in_and_either_choice_is_remembered(laptop):
    address = own_network_address()
    start = laptop.serve()
    page = laptop.director("/connect")
    assert ("Tablets are shut out" in page.text, is_listening(address, laptop.port)) == (True, False)
    assert "whenever Scorekeeper starts" in page.press("Let tablets in").text
    assert f"http://{address}:{laptop.port}" in page.text
    assert laptop.director("/", address).status == 200

    start = restart(laptop, start)
    assert is_listening(address, laptop.port)
    assert f"http://{address}:{laptop.port}" in start.output()
    assert "Tablets are shut out" in page.open("/connect").press("Shut tablets out").text
    assert not is_listening(address, laptop.port)

    restart(laptop, start)
    assert not is_listening(address, laptop.port)


def test_lan_is_for_one_run_unless_the_director_says_every_time(laptop):
    address = own_network_address()
    start = restart(laptop, laptop.serve("--lan"))
    assert not is_listening(address, laptop.port)
    start = restart(laptop, start, "--lan")
    laptop.director("/connect").press("Let them in every time")
    restart(laptop, start)
    assert is_listening(address, laptop.port)


def test_shutting_out_ends_tablets_connections_even_in_mid_request_and_keeps_the_computers_own(laptop):
    address = own_network_address()
    laptop.serve("--lan")
    with (
        kept_alive(address, laptop.port) as idle,
        kept_alive(address, laptop.port) as slow,
        kept_alive("127.0.0.1", laptop.port) as own,
    ):
        slow.sock.sendall(b"GET /api/health HTTP/1.1\r\n")
        laptop.director("/connect").press("Shut tablets out")
        assert idle.sock.recv(1) == slow.sock.recv(1) == b""
        own.request("GET", "/api/health")
        assert own.getresponse().status == 200


def test_shutting_out_asks_first_if_a_device_is_in_use(laptop):
    address = own_network_address()
    laptop.serve("--lan")
    director = laptop.director("/connect").press("Make the link", role="judge")
    Visitor(director.html.select_one("a:has(code)")["href"])
    assert "1 device was in touch" in director.open("/connect").press("Shut tablets out").text
    assert is_listening(address, laptop.port)
    assert "Tablets are shut out" in director.press("Shut them out").text


def test_a_director_on_a_tablet_is_warned_and_then_told_the_way_back(laptop):
    address = own_network_address()
    laptop.serve("--lan")
    tablet = laptop.director("/connect", address).press("Shut tablets out")
    assert "That shuts this device out too." in tablet.text
    assert is_listening(address, laptop.port)
    sent = tablet.filled("Shut them out")
    assert "go to the computer that runs it" in tablet.open(*sent).text
    assert not is_listening(address, laptop.port)

    laptop.director("/connect").press("Let tablets in")
    assert "Shut tablets out?" in tablet.open(*sent).text  # A reload asks again.


@pytest.mark.skipif(sys.platform != "linux", reason="Elsewhere the two can share the port.")
def test_if_the_network_side_of_the_port_is_taken_the_computer_is_still_served(laptop):
    laptop.serve()
    with socket.create_server((own_network_address(), laptop.port)):
        page = laptop.director("/connect").press("Let tablets in")
        assert f"Tablets cannot be let in. Port {laptop.port} is in use by another program." in page.text
        assert "Tablets are shut out" in page.text
        second = laptop.start("--lan")
        assert (second.status(), "did not let tablets in" in second.output()) == (1, True)


def test_the_switch_opens_no_second_server_and_none_behind_a_proxy(laptop):
    address = own_network_address()
    start = laptop.serve()
    laptop.director("/connect").press("Let tablets in")
    laptop.serve("--port", other_port := free_port())
    assert not is_listening(address, other_port)

    start.process.kill()
    start.status()
    laptop.start(SCOREKEEPER_PUBLIC_URL="https://club.test").link()
    page = Visitor(f"http://127.0.0.1:{laptop.port}/").open("/connect", None, {"Authorization": f"Bearer {KEY}"})
    assert ("https://club.test" in page.text, "Tablets are" in page.text) == (True, False)
    assert not is_listening(address, laptop.port)


def with_file_limit(soft, hard):
    return f"import resource; resource.setrlimit(resource.RLIMIT_NOFILE, ({soft}, {hard}))"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such limit.")
def test_a_limit_of_256_open_files_is_raised(laptop):
    laptop.serve(first=with_file_limit(256, 1024))
    with ExitStack() as held:
        for _ in range(400):
            held.enter_context(kept_alive("127.0.0.1", laptop.port))
        assert laptop.director("/connect").status == 200


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such limit.")
def test_under_a_limit_that_cannot_be_raised_idle_connections_give_way_and_pages_still_work(laptop):
    start = laptop.serve(first=with_file_limit(256, 256))
    with ExitStack() as held:
        for _ in range(300):
            held.enter_context(socket.create_connection(("127.0.0.1", laptop.port)))
        assert laptop.director("/connect").status == 200
    assert "Traceback" not in start.output()


def test_a_link_has_no_codes_to_scan_until_tablets_are_let_in(laptop):
    laptop.serve()
    page = laptop.director("/connect").press("Make the link", role="scorer")
    link_page = page.url
    assert "Scan this" not in page.text
    assert f"http://{own_network_address()}" in page.press("Let tablets in").open(link_page).text
    assert "Scan this" in page.text
