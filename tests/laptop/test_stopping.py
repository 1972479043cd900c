"""Every orderly way to stop makes the last automatic copy, and the computer stays awake until then."""

import gzip
import os
import signal
import sys

import pytest

from tests.helpers.laptop import Visitor, is_listening, newest_copy, own_network_address
from tests.helpers.servers import KEY
from tests.helpers.storage import eventually

pytestmark = pytest.mark.slow

# No copy falls due by itself, so whatever is copied was copied by the stop.
NO_COPY_IS_DUE = "from scorekeeper.store.backups import copies; copies.DELAY_SECONDS = 3600"


def with_an_uncopied_link(laptop):
    """Copies go to a stick, which does not yet hold the link "Zebedee"."""
    (stick := laptop.scratch / "stick").mkdir()
    page = laptop.director("/backups")
    page.open("/backups", f"csrf_token={page.html.select_one('[name=csrf_token]')['value']}&folder={stick}".encode())
    page.open("/connect").press("Make the link", role="scorer", label="Zebedee")
    assert not holds_the_link(stick)
    return stick


def holds_the_link(stick):
    return b"Zebedee" in gzip.decompress(newest_copy(stick).read_bytes())


def test_the_director_stops_it_from_set_up_and_the_copy_is_made_before_the_page_says_so(laptop):
    start = laptop.serve("--port", laptop.port, first=NO_COPY_IS_DUE, SCOREKEEPER_STARTED_BY="py scripts/run.py")
    stick = with_an_uncopied_link(laptop)
    page = laptop.director("/set-up")
    page.open(page.html.find("b", string="Stop Scorekeeper").parent["href"])
    assert ("Stop Scorekeeper?" in page.text, start.process.poll()) == (True, None)

    page.press("Stop Scorekeeper")
    copies = set(stick.iterdir())
    assert holds_the_link(stick)
    assert not is_listening("127.0.0.1", laptop.port)
    assert f"has stopped The automatic copy in {stick} is up to date." in page.text
    assert f"type this in its terminal: py scripts/run.py --port {laptop.port}" in page.text
    assert start.status() == 0
    assert set(stick.iterdir()) == copies
    assert "Traceback" not in start.output()


def test_reloading_the_last_page_does_not_stop_the_next_start(laptop):
    laptop.serve()
    page = laptop.director("/stop")
    sent = page.filled("Stop Scorekeeper")
    assert "has stopped" in page.open(*sent).text
    laptop.serve()
    assert "Stop Scorekeeper?" in page.open(*sent).text


def test_the_last_page_says_so_if_the_stick_has_gone(laptop):
    laptop.serve(first=NO_COPY_IS_DUE)
    stick = with_an_uncopied_link(laptop)
    stick.rename(stick.with_name("unplugged"))
    page = laptop.director("/stop").press("Stop Scorekeeper")
    assert f"The last automatic copy was not made. The folder {stick} has gone." in page.text


def test_only_the_director_may_stop_it_or_use_the_switch_and_only_from_a_page(laptop):
    start = laptop.serve()
    director = laptop.director("/connect").press("Make the link", role="scorer")
    scorer = Visitor(director.html.select_one("a:has(code)")["href"])
    token = f"csrf_token={scorer.html.select_one('[name=csrf_token]')['value']}".encode()
    assert "Stop Scorekeeper" not in scorer.open("/set-up").text
    for path in ("/stop", "/tablets/let-in", "/tablets/shut-out"):
        assert Visitor(f"http://127.0.0.1:{laptop.port}/").open(path, b"").status == 401
        assert scorer.open(path, token).status == 403
        assert director.open(path, b"").status == 403
    assert "1 device was in touch" in director.open("/stop").text
    assert start.process.poll() is None


def test_a_director_on_a_tablet_is_told_that_it_cannot_be_started_from_there(laptop):
    laptop.serve("--lan")
    warning = "You cannot start it again from this device."
    assert warning in laptop.director("/stop", own_network_address()).text
    assert warning not in laptop.director("/stop").text


def test_an_app_under_another_server_has_no_stop_and_no_switch(pages):
    assert "Stop Scorekeeper" not in pages.open("/set-up").text
    assert "Let tablets in" not in pages.open("/connect").text
    headers = {"Authorization": f"Bearer {KEY}"}
    assert [pages.client.post(path, headers=headers).status_code for path in ("/stop", "/tablets/let-in")] == [404, 404]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals.")
@pytest.mark.parametrize("name", ["SIGHUP", "SIGTERM", "SIGINT"])
def test_a_signal_makes_the_last_copy_even_if_it_comes_twice(laptop, name):
    as_in_a_terminal = f"import signal; signal.signal(signal.{name}, signal.SIG_DFL)"
    start = laptop.serve(first=f"{NO_COPY_IS_DUE}; {as_in_a_terminal}")
    stick = with_an_uncopied_link(laptop)
    start.process.send_signal(getattr(signal, name))
    eventually(lambda: not is_listening("127.0.0.1", laptop.port))
    start.process.send_signal(getattr(signal, name))
    assert start.status() in (0, -getattr(signal, name))  # The second may come when all is done.
    assert holds_the_link(stick)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals.")
def test_under_nohup_it_outlives_its_terminal(laptop):
    start = laptop.serve(first="import signal; signal.signal(signal.SIGHUP, signal.SIG_IGN)")
    start.process.send_signal(signal.SIGHUP)
    assert laptop.director("/set-up").status == 200


@pytest.mark.skipif(sys.platform == "win32", reason="Windows is asked by a call, not by a program.")
@pytest.mark.parametrize("ending", ["terminate", "kill"])
def test_sleep_is_held_off_for_just_as_long_as_it_serves(laptop, ending):
    program = laptop.scratch / ("caffeinate" if sys.platform == "darwin" else "systemd-inhibit")
    said = laptop.scratch / "said.txt"
    said.touch()
    program.write_text(f'#!/bin/sh\necho "$@" >> {said}\ncat\necho released >> {said}\n')
    program.chmod(0o755)
    start = laptop.serve(PATH=f"{laptop.scratch}{os.pathsep}{os.environ['PATH']}")
    [asked] = eventually(lambda: said.read_text().splitlines())
    assert asked.startswith("-i " if sys.platform == "darwin" else "--what=idle:sleep ")
    assert asked.endswith(" cat")
    getattr(start.process, ending)()
    eventually(lambda: "released" in said.read_text())
