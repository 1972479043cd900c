"""The limits of a request and of the server's connections, tried with bare sockets."""

import http.client
import json
import re
import socket
from contextlib import ExitStack, closing, suppress
from pathlib import Path

import pytest

from scorekeeper.laptop.connections import MAX_HEADERS, MAX_UPLOADS
from tests.helpers.servers import KEY
from tests.helpers.storage import eventually
from tests.helpers.uploads import HEADERS

CHUNKED = "Transfer-Encoding: chunked"
EXPECT = "Expect: 100-continue"
GO_ON = b"HTTP/1.1 100 Continue\r\n\r\n"
HORN = json.dumps({"words": ["HORN"]}).encode()
HALF_A_REQUEST = b"GET /api/health HTTP/1.1\r\nHost: lap"


@pytest.fixture
def connect(server):
    """Opens a connection, from any of this computer's loopback addresses, and sends something."""
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 4096)), hard))
    with ExitStack() as opened:

        def open_one(sent=b"", source="127.0.0.1"):
            connection = opened.enter_context(socket.create_connection(("127.0.0.1", server.port), 60, (source, 0)))
            connection.sendall(sent)
            return connection

        yield open_one


def head(path, *headers, key=KEY):
    lines = [f"POST {path} HTTP/1.1", "Host: laptop", *([f"Authorization: Bearer {key}"] if key else []), *headers]
    return ("\r\n".join(lines) + "\r\n\r\n").encode()


def length(size):
    return f"Content-Length: {size}"


def chunk(data):
    return b"%x\r\n%b\r\n" % (len(data), data)


def reply_on(connection):
    with closing(http.client.HTTPResponse(connection)) as reply:
        reply.begin()
        return reply.status, reply.read().decode()


def is_closed(connection):
    connection.setblocking(False)
    try:
        return connection.recv(1) == b""
    except BlockingIOError:
        return False
    except ConnectionError:
        return True
    finally:
        connection.settimeout(60)


def bodies_on_disk(server):
    """Return the sizes of the server's temporary files."""
    sizes = []
    for file in Path(f"/proc/{server.process.pid}/fd").iterdir():
        with suppress(FileNotFoundError):
            if int(file.name) > 2 and str(file.readlink()).endswith("(deleted)"):
                sizes.append(file.stat().st_size)
    return sizes


def test_a_body_that_may_not_be_sent_is_refused_from_its_headers(server, connect):
    viewer, revoked = (server.call("/api/links", {"role": role})[1] for role in ("viewer", "director"))
    server.call(f"/api/links/{revoked['id']}/revoke", {})
    for path, key, status, said in [
        ("/backups/restore", None, 401, "Ask the director for a new one"),
        ("/backups/restore", revoked["key"], 401, "Ask the director for a new one"),
        ("/backups/restore", viewer["key"], 403, "does not allow that"),
        ("/nowhere", None, 404, "nothing at this address"),
        ("/join", None, 413, "limit of 16 kB"),
        ("/api/judge", KEY, 413, "limit of 65,536 bytes"),
        ("/connect", KEY, 413, "limit of 200 kB"),
        ("/backups/restore", KEY, 413, "limit of 500 MB"),
    ]:
        for more in ([], [EXPECT]):
            connection = connect(head(path, length(900_000_000), *more, key=key))
            assert connection.recv(12, socket.MSG_PEEK | socket.MSG_WAITALL) == b"HTTP/1.1 %d" % status, path
            assert said in reply_on(connection)[1]


@pytest.mark.parametrize("framing", [length(900_000_000), CHUNKED])
def test_a_refused_body_is_dropped_and_its_sender_can_still_read_why(server, connect, framing):
    connection = connect(head("/backups/restore", framing, key=None))
    for _ in range(60):
        connection.sendall(chunk(bytes(1_000_000)))
    assert bodies_on_disk(server) == []
    assert reply_on(connection)[0] == 401


def test_the_largest_body_is_let_in_and_leaves_nothing_if_it_is_given_up(server, connect):
    assert reply_on(connect(head("/backups/restore", length(500_000_001))))[0] == 413
    connection = connect(head("/backups/restore", length(500_000_000), EXPECT))
    assert connection.recv(100) == GO_ON
    connection.sendall(bytes(2_000_000))
    eventually(lambda: bodies_on_disk(server))
    connection.close()
    eventually(lambda: not bodies_on_disk(server))


def test_a_chunked_body_is_taken_up_to_its_routes_limit(connect):
    def judged(size):
        body = HORN.ljust(size)
        chunks = b"".join(chunk(body[at : at + 1000]) for at in range(0, size, 1000))
        return reply_on(connect(head("/api/judge", CHUNKED) + chunks + chunk(b"")))[0]

    assert [judged(size) for size in (100, 65_536, 65_537, 3_000_000)] == [200, 200, 413, 413]
    assert reply_on(connect(head("/api/judge", CHUNKED) + b"1" * 1_000_000))[0] == 400


@pytest.mark.parametrize("size", [0, 100, 60_000])
def test_a_sender_that_waits_to_be_told_is_answered(connect, size):
    connection = connect(head("/api/judge", length(size), EXPECT))
    if size:
        assert connection.recv(100) == GO_ON
        connection.sendall(HORN.ljust(size))
    assert reply_on(connection)[0] == (200 if size else 400)


def test_large_bodies_sent_one_behind_another_are_answered_in_order(connect):
    sizes = (100, 60_000, 30_000, 100, 900_000)
    connection = connect(b"".join(head("/api/judge", length(size)) + HORN.ljust(size) for size in sizes))
    with connection.makefile("rb") as replies:
        assert re.findall(rb"HTTP/1.1 (\d+)", replies.read()) == [b"200"] * 4 + [b"413"]


@pytest.mark.parametrize("sizes", [[500_000_000, 100_000_000], [300_000] * MAX_UPLOADS])
def test_only_so_much_is_received_at_once(server, connect, sizes):
    def begin(size):
        return connect(head("/backups/restore", length(size), EXPECT))

    let_in = [begin(size) for size in sizes]
    assert {connection.recv(100) for connection in let_in} == {GO_ON}
    status, page = reply_on(begin(200_001))
    assert (status, "100 files, or 600 MB" in page) == (503, True)
    assert server.request("/api/judge", HORN.ljust(60_000), HEADERS)[0].status == 200
    let_in[0].close()
    eventually(lambda: begin(200_001).recv(100) == GO_ON)


def test_a_body_that_the_disk_cannot_hold_is_refused_in_words(server, connect):
    import resource

    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (1_000_000, resource.RLIM_INFINITY))
    status, page = reply_on(connect(head("/backups/restore", length(5_000_000)) + bytes(5_000_000)))
    assert (status, "disk is full" in page, bodies_on_disk(server)) == (503, True, [])


def test_the_limits_of_headers_and_of_a_forms_parts(server, connect):
    def status(size):
        return reply_on(connect(head("/api/judge", length(len(HORN)), f"Padding: {'x' * size}") + HORN))[0]

    assert [status(size) for size in (MAX_HEADERS - 200, MAX_HEADERS, 5_000_000)] == [200, 431, 431]
    parts = b'--edge\r\nContent-Disposition: form-data; name="files"; filename="a"\r\n\r\nx\r\n' * 1001 + b"--edge--"
    page = server.request("/games/import", parts, HEADERS | {"Content-Type": "multipart/form-data; boundary=edge"})[1]
    assert b"limit of 1,000 files and fields" in page


@pytest.mark.parametrize(
    "sent",
    [b"", HALF_A_REQUEST, head("/join", length(9_000), key=None), head("/join", length(900_000_000), key=None)],
    ids=["nothing", "half the headers", "half the body", "a refused body"],
)
def test_one_device_cannot_take_every_connection(server, connect, sent):
    slow_tablet = connect(HALF_A_REQUEST, "127.0.0.2")
    for _ in range(1_100):
        connect(sent)
    assert server.send(server.new_game(), {"type": "pass"})[0] == 201
    slow_tablet.sendall(b"top\r\n\r\n")
    assert reply_on(slow_tablet)[0] == 200
    slow_tablet.sendall(HALF_A_REQUEST + b"top\r\n\r\n")
    assert reply_on(slow_tablet)[0] == 200


def test_the_connection_that_has_waited_longest_gives_way(server, connect):
    held = [connect(HALF_A_REQUEST) for _ in range(1_005)]
    assert server.call("/api/health")[0] == 200
    assert [is_closed(connection) for connection in held[:5] + held[10:]] == [True] * 5 + [False] * 995


def test_more_devices_than_connections_at_one_address_are_all_served(connect):
    devices = [connect(HALF_A_REQUEST + b"top\r\n\r\n") for _ in range(1_500)]
    assert [reply_on(connection)[0] for connection in devices] == [200] * 1_500
