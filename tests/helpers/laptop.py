"""An organiser's laptop: Scorekeeper started as a process, with a stand-in browser, and its pages over real HTTP."""

import http.client
import os
import re
import socket
import subprocess
import sys
from contextlib import ExitStack, closing
from http.cookiejar import CookieJar
from urllib.error import HTTPError
from urllib.parse import urlencode, urljoin, urlsplit
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

import pytest
from bs4 import BeautifulSoup

from scorekeeper.store.backups.archive import SUFFIX
from scorekeeper.web.common.networks import adapters
from tests.helpers.postgresql import free_port
from tests.helpers.servers import KEY, environment
from tests.helpers.storage import eventually

AS_COMMAND = "from scorekeeper.cli import main; main()"
AS_DOUBLE_CLICK = "import sys; sys.stdout = sys.stderr = None; from scorekeeper.cli.desktop import main; main()"


class Start:
    """One start of Scorekeeper."""

    def __init__(self, command, variables, output):
        self._output = output
        with output.open("wb") as file:
            self.process = subprocess.Popen(command, env=variables, stdout=file, stderr=file, start_new_session=True)

    def output(self):
        return self._output.read_text()

    def link(self):
        """The link that it prints, once it has printed all that it will."""
        eventually(lambda: self.process.poll() is not None or "Games are kept" in self.output())
        found = re.search(r"http\S+key=\S+", self.output())
        assert found, self.output()
        return found[0]

    def status(self):
        return self.process.wait(120)


class Laptop(ExitStack):
    """Starts Scorekeeper on one data folder. `port` stands in for the usual port, and no real browser opens."""

    def __init__(self, folder, scratch):
        super().__init__()
        self.folder, self.scratch, self.port, self._starts = folder, scratch, free_port(), 0
        self._opened = scratch / "opened.txt"
        self._opened.touch()

    def start(self, *arguments, entry=AS_COMMAND, first="", **variables):
        """Start it with these arguments. `first` is Python to run before that."""
        self._starts += 1
        setting_up = f"""
import webbrowser
from scorekeeper.cli import serve
serve.USUAL_PORT = {self.port}
def note(link):
    with open({str(self._opened)!r}, "a") as file:
        print(link, file=file)
webbrowser.open = note
"""
        command = [sys.executable, "-c", f"{setting_up}\n{first}\n{entry}", *map(str, arguments)]
        start = Start(command, environment(self.folder, **variables), self.scratch / f"output-{self._starts}.txt")
        self.callback(start.process.wait)
        self.callback(start.process.kill)
        return start

    def serve(self, *arguments, **more):
        """Start it, and wait until it answers."""
        start = self.start(*arguments, **more)
        Visitor(urljoin(start.link(), "/about"))
        return start

    def double_click(self, **more):
        return self.start(entry=AS_DOUBLE_CLICK, **more)

    def opened(self, count):
        """The links that the browser was given, once there are this many."""
        eventually(lambda: self._opened.read_text().count("\n") >= count)
        return self._opened.read_text().splitlines()

    def director(self, path="/", host="127.0.0.1"):
        return Visitor(f"http://{host}:{self.port}{path}?key={KEY}")


class Visitor:
    """A browser without JavaScript."""

    def __init__(self, link):
        self._opener, self.url = build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar())), link
        self.open(link)

    def open(self, address, body=None, headers=None):
        try:
            reply = self._opener.open(Request(urljoin(self.url, address), body, headers or {}), timeout=120)
        except HTTPError as refusal:
            reply = refusal
        with reply:
            self.status, self.url, self.html = reply.status, reply.url, BeautifulSoup(reply.read(), "html.parser")
        self.text = " ".join(self.html.get_text(" ").split())
        return self

    def press(self, label, /, **typed):
        return self.open(*self.filled(label, **typed))

    def filled(self, label, /, **typed):
        """The address and the body that pressing a button would send."""
        button = next((each for each in self.html.select("form button") if each.get_text().strip() == label), None)
        assert button, f"There is no button '{label}' in: {self.text}"
        form = button.find_parent("form")
        fields = {each["name"]: each["value"] for each in (*form.select("[type=hidden]"), button) if each.get("name")}
        return form.get("action", ""), urlencode(fields | typed).encode()

    def upload(self, content):
        """Send the page's one form that takes a file."""
        head = b'--edge\r\nContent-Disposition: form-data; name="file"; filename="backup"\r\n\r\n'
        action = self.html.select_one("form[enctype]")["action"]
        headers = {"Content-Type": "multipart/form-data; boundary=edge"}
        return self.open(action, head + content + b"\r\n--edge--\r\n", headers)


def own_network_address():
    """An address of this computer that is not loopback. A connection to it arrives as a tablet's would."""
    if not (found := adapters()):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("This computer is on no network.")
    return str(found[0].interface.ip)


def is_listening(host, port):
    with socket.socket() as probe:
        return probe.connect_ex((host, port)) == 0


def kept_alive(host, port):
    """A connection that has had one reply, and stays open."""
    connection = http.client.HTTPConnection(host, port, timeout=60)
    connection.request("GET", "/api/health")
    assert connection.getresponse().read()
    return closing(connection)


def port_of(link):
    return urlsplit(link).port


def newest_copy(folder):
    return max(folder.glob(f"*{SUFFIX}"), key=lambda path: path.stat().st_mtime_ns)
