"""A small WebDriver client: one browser window, driven through a driver on a loopback port."""

import base64
import http.client
import json
import time
from collections.abc import Callable, Mapping
from contextlib import closing
from pathlib import Path
from typing import Any, TypeVar

T = TypeVar("T")

PATIENCE = 60  # Seconds. Only a failing test waits so long.
_ELEMENT = "element-6066-11e4-a52e-4f735466cecf"  # The key under which the protocol gives an element's id.
# Errors that pass: the page was redrawn, or something covers the control for a moment.
_PASSING = {"element click intercepted", "element not interactable", "stale element reference"}
_FIND_CONTROL = """
    const [selector, text] = arguments;
    return [...document.querySelectorAll(selector)].find((each) =>
        each.getClientRects().length
        && !each.matches(":disabled, [aria-disabled]:not([aria-disabled=false])")
        && (text === null || each.innerText.trim() === text)) ?? null;
"""


class WebDriverError(Exception):
    """A command that the driver refused. `code` is the protocol's name for the cause."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(f"{code}: {message}")
        self.code = code


def send(port: int, method: str, path: str, body: object = None) -> Any:
    """One command, and the value that the driver answers with."""
    with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=2 * PATIENCE)) as connection:
        data = None if body is None else json.dumps(body).encode()
        connection.request(method, path, data, {"Content-Type": "application/json"})
        reply = connection.getresponse()
        value = json.loads(reply.read())["value"]
    if reply.status != 200:
        raise WebDriverError(value["error"], value["message"])
    return value


def wait_for(read: Callable[[], T], wanted: T, what: str) -> None:
    """Read again and again until the value is the wanted one. If it never is, fail with the last."""
    deadline = time.monotonic() + PATIENCE
    while (found := read()) != wanted:
        assert time.monotonic() < deadline, f"Waited for {what} to be {wanted!r}, and it is {found!r}."
        time.sleep(0.05)


class Window:
    """A browser's one window. Paths are opened under `site`, and elements are named by CSS selectors."""

    def __init__(self, port: int, capabilities: Mapping[str, object], site: str) -> None:
        self.port, self.site = port, site
        self.session = send(port, "POST", "/session", {"capabilities": {"alwaysMatch": capabilities}})["sessionId"]

    def _send(self, method: str, path: str, body: object = None) -> Any:
        return send(self.port, method, f"/session/{self.session}{path}", body)

    def open(self, path: str) -> None:
        """Go to a page, and wait until it has loaded. The driver often answers before the page's modules have run."""
        self._send("POST", "/url", {"url": self.site + path})
        wait_for(lambda: self.run("return document.readyState"), "complete", f"the loading of {path}")

    def run(self, script: str, *arguments: object) -> Any:
        """Run the body of a JavaScript function in the page, and give what it returns."""
        return self._send("POST", "/execute/sync", {"script": script, "args": arguments})

    def evaluate(self, function: str, argument: object = None) -> Any:
        """Call a JavaScript function in the page, as Playwright's `evaluate` does."""
        return self.run(f"return ({function})(arguments[0])", argument)

    def viewport(self) -> tuple[int, int]:
        width, height = self.run("return [innerWidth, innerHeight]")
        return width, height

    def set_viewport(self, width: int, height: int) -> None:
        """Give the page this size, whatever the browser's toolbar takes."""
        outer, inner = self._send("GET", "/window/rect"), self.viewport()
        size = {"width": width + outer["width"] - inner[0], "height": height + outer["height"] - inner[1]}
        self._send("POST", "/window/rect", size)
        wait_for(self.viewport, (width, height), "the viewport")

    def screenshot(self, file: Path) -> None:
        """Save the viewport as PNG. It can be a frame behind the page, so assert on the page itself."""
        file.write_bytes(base64.b64decode(self._send("GET", "/screenshot")))

    def texts(self, selector: str) -> list[str]:
        """The text of each element that matches, with single spaces."""
        found = self.run("return [...document.querySelectorAll(arguments[0])].map((each) => each.innerText)", selector)
        return [" ".join(text.split()) for text in found]

    def click(self, selector: str, text: str | None = None) -> None:
        """Click the first match, or the first with exactly this text, once it is shown, enabled and uncovered."""

        def attempt() -> str:
            if not (element := self.run(_FIND_CONTROL, selector, text)):
                return "absent, hidden or disabled"
            try:
                self._send("POST", f"/element/{element[_ELEMENT]}/click", {})
            except WebDriverError as error:
                if error.code not in _PASSING:
                    raise
                return error.code
            return "clicked"

        wait_for(attempt, "clicked", f"{selector} {text or ''}".strip())
