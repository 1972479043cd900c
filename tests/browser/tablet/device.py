"""A tablet: Chromium with a profile on disk, which can be killed and started again."""

import base64
import os
import signal
from contextlib import contextmanager, suppress
from pathlib import Path

from playwright.sync_api import Error, expect

from tests.browser.driving import LANDSCAPE, Table, launch_options

PATIENCE_MS = 120_000  # A first start is slow on a busy machine. Only a failing test waits so long.

# This knows the disk's layout, which every later release must go on reading.
_PUT_ON_DISK = """async ([path, encoded]) => {
    const content = Uint8Array.from(atob(encoded), (char) => char.charCodeAt(0));
    const opening = indexedDB.open(`scorekeeper-data ${location.pathname.replace("licences.txt", "")}`, 1);
    opening.onupgradeneeded = () => ["files", "blocks", "writes"].map((name) => opening.result.createObjectStore(name));
    await new Promise((resolve) => { opening.onsuccess = resolve; });
    const transaction = opening.result.transaction(["files", "blocks"], "readwrite");
    const blocks = transaction.objectStore("blocks");
    transaction.objectStore("files").put(content.length, path);
    blocks.delete(IDBKeyRange.bound([path, 0], [path, Infinity]));
    for (let at = 0; at < content.length; at += 16384) blocks.put(content.slice(at, at + 16384), [path, at / 16384]);
    await new Promise((resolve) => { transaction.oncomplete = resolve; });
}"""


class Tablet:
    """`page` is the shell, and `app` the frame in it. `faults` gathers script errors and requests to other hosts."""

    def __init__(self, chromium, profile: Path, address: str, size=LANDSCAPE) -> None:
        self.chromium, self.profile, self.address, self.size = chromium, profile, address, size
        self.faults: list[str] = []

    def switch_on(self, **options):
        viewport = {"width": self.size[0], "height": self.size[1]}
        self.context = self.chromium.launch_persistent_context(
            self.profile, viewport=viewport, has_touch=True, **launch_options(), **options
        )
        self.context.set_default_timeout(PATIENCE_MS)
        self.context.on("weberror", lambda raised: self.faults.append(raised.error.stack))
        self.context.on("console", lambda line: "Content Security" in line.text and self.faults.append(line.text))
        self.context.on("request", self._check_host)
        self.page = self.context.pages[0]
        return self

    def _check_host(self, request):
        if not request.url.startswith((self.address, "data:", "blob:")):
            self.faults.append(request.url)

    def processes(self):
        """The ids of all the browser's processes."""
        session = self.context.browser.new_browser_cdp_session()
        return [each["id"] for each in session.send("SystemInfo.getProcessInfo")["processInfo"]]

    def kill(self):
        for process in self.processes():
            with suppress(ProcessLookupError):
                os.kill(process, signal.SIGKILL)
        self.switch_off()

    def switch_off(self):
        with suppress(Error):
            self.context.close()

    def set_quota(self, size):
        """Gives the site so many bytes of storage, or with None its usual share."""
        origin = "/".join(self.address.split("/")[:3])
        limit = {} if size is None else {"quotaSize": size}
        self.quota_setter = self.context.new_cdp_session(self.page)  # The limit lasts as long as this does.
        self.quota_setter.send("Storage.overrideQuotaForOrigin", {"origin": origin, **limit})

    def visit(self, path=""):
        """Opens the site, or one of the app's pages in it, and does not wait."""
        self.page.goto("about:blank")
        self.page.goto(self.address + (path and f"#{path}"))
        return self

    def wait_for_app(self):
        """Waits for the app's page. On a first visit, that takes choosing not to install it."""
        shown = self.page.locator("iframe:visible, #failed:visible, #stay-in-browser:visible")
        shown.wait_for()
        if self.page.locator("#stay-in-browser").is_visible():
            self.page.tap("#stay-in-browser")
            return self.wait_for_app()
        assert self.page.locator("iframe").is_visible(), self.page.inner_text("#cover")
        return self

    def open(self, path=""):
        return self.visit(path).wait_for_app()

    @property
    def app(self):
        return self.page.frame("app")

    def go(self, path):
        """Shows another of the app's pages, without starting again."""
        self.app.goto(f"{self.address}app{path}")
        return self

    def press(self, name):
        """Touches a link or a button of the app, and waits for the page that it leads to."""
        with self._next_page():
            self._control(name).tap()
        return self

    @contextmanager
    def _next_page(self):
        """Waits for a new page in the frame, and lets a request that leaves the page as it is go by.

        Saving a file is such a request, and the browser may report its end only after the next touch.
        """
        with self.page.expect_event("framenavigated", lambda frame: frame.name == "app"):
            yield
        self.app.wait_for_load_state()

    def _control(self, name):
        """The first with this text: one of the page's own if there is one, else one at its head."""
        found = self.app.locator("a:visible, button:visible").filter(has_text=name)
        own = found.and_(self.app.locator("main *"))
        return (own if own.count() else found).first

    def save(self, name):
        """Touches a link or a button that gives a file, and returns the file's name and content."""
        with self.page.expect_download() as saving:
            self._control(name).tap()
        return saving.value.suggested_filename, saving.value.path().read_bytes()

    def save_backup(self, name):
        """Saves a backup as `save` does, and waits for the page, which is then drawn again."""
        with self._next_page():
            return self.save(name)

    def choose_file(self, name, content):
        file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
        self.app.set_input_files("input[type=file]", file)
        return self

    def new_game(self, *names):
        return self.go("/games/new").start_game(*names)

    def start_game(self, *names):
        for box, name in zip(self.app.locator("input[list]:visible").all(), names or ("Ann", "Ben"), strict=False):
            box.fill(name)
        return self.press("Start").table()

    def table(self):
        self.app.wait_for_selector(".board[style]", state="attached")
        return Table(self.app)

    def stored(self, path):
        """The JSON at one of the app's routes."""
        return self.app.evaluate("async (url) => (await fetch(url)).json()", f"{self.address}app{path}")

    def stored_game(self):
        """The game that is on the screen, as it is stored."""
        return self.stored(f"/api/games/{self.app.url.rpartition('/')[2]}")

    def put_on_disk(self, path, content):
        """Replaces a file of the data folder, with the app closed."""
        self.page.goto(f"{self.address}licences.txt")
        self.page.evaluate(_PUT_ON_DISK, [path, base64.b64encode(content).decode()])
        return self

    def expect_text(self, text):
        expect(self.app.locator("body")).to_contain_text(text, timeout=PATIENCE_MS)
        return self
