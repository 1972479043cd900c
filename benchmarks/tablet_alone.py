"""The tablet edition's download, starts and turns: python benchmarks/tablet_alone.py; it needs Chromium and Node.js.

The tablet has a club's year, 1,000 games, and a word list of 280,000. Each reopening is in a new browser with the host
stopped, and ends when a game of 22 actions is drawn. To slow it four times, all of the browser's processes are stopped
for 60 ms in every 80: Chromium's own throttling leaves out workers, where Python runs.
"""

import os
import shutil
import signal
import statistics
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from club import fill
from playwright.sync_api import BrowserType, Frame, Page, sync_playwright
from sample import whole_game
from word_import import made_up

from building.tablet.publishing import publish
from building.tablet.staging import stage
from scorekeeper.store.backups.making import save_backup
from scorekeeper.web import create_app
from tests.browser.tablet.hosting import Host

RUNS = 5
LATE_PLAYS = (("J10", "WAIFS"), ("A1", "ADO"), ("G10", "AMULET"), ("A11", "PRICE"))
# Enters actions in a new game as the scoring screen sends them. Gives the game's id, and the time until each reply.
SEND = """async ([api, actions]) => {
    const token = document.querySelector("[name=csrf_token]").value;
    const options = { method: "POST", headers: { "Content-Type": "application/json", "X-CSRFToken": token } };
    const post = async (url, body) => (await fetch(url, { ...options, body: JSON.stringify(body) })).json();
    const seats = [{ names: ["Ann"] }, { names: ["Ben"] }];
    const { id } = await post(api, { rules: "classic", seats, word_list: null });
    const times = [];
    for (const [base_seq, action] of actions.entries()) {
        const start = performance.now();
        const reply = await post(`${api}/${id}/entries`, { request_id: `${base_seq}`, base_seq, action, screen: true });
        if (reply.error) throw new Error(reply.error.message);
        times.push(performance.now() - start);
    }
    return [id, times];
}"""
# Gives the time from the next touch of the green button until the totals have changed.
TIME_TO_TOTALS = """() => {
    const totals = () => [...document.querySelectorAll(".score > b")].map((each) => each.textContent).join();
    const before = totals();
    window.timed = new Promise((resolve) => addEventListener("click", () => {
        const start = performance.now();
        const watcher = new MutationObserver(() => totals() === before || resolve(performance.now() - start));
        watcher.observe(document.body, { childList: true, subtree: true });
    }, { capture: true, once: true }));
}"""


@contextmanager
def switched_on(chromium: BrowserType, profile: Path, *, slowed: bool = False) -> Iterator[Page]:
    program = shutil.which("chromium") or sys.exit("Install Chromium first.")
    with chromium.launch_persistent_context(
        profile,
        executable_path=program,
        args=["--disable-gpu"],
        viewport={"width": 1180, "height": 700},
        has_touch=True,
    ) as context:
        context.set_default_timeout(300_000)
        time.sleep(3)  # The browser's own start is not ours.
        assert context.browser
        processes = context.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
        done = threading.Event()
        brake = threading.Thread(target=slow_down, args=(os.getpgid(processes[0]["id"]), done))
        if slowed:
            brake.start()
        try:
            yield context.pages[0]
        finally:
            done.set()
            if slowed:
                brake.join()


def slow_down(group: int, done: threading.Event) -> None:
    """Let a group of processes run for a quarter of the time."""
    with suppress(ProcessLookupError):
        while not done.is_set():
            began = time.perf_counter()
            time.sleep(0.02)
            os.killpg(group, signal.SIGSTOP)
            time.sleep(3 * (time.perf_counter() - began))
            os.killpg(group, signal.SIGCONT)


def app_in(page: Page) -> Frame:
    page.wait_for_selector("iframe")
    return page.frame("app") or sys.exit("The shell has no frame.")


def send_file(app: Frame, address: str, name: str, content: bytes, until: str) -> float:
    app.goto(address)
    app.set_input_files("input[type=file]", {"name": name, "mimeType": "text/plain", "buffer": content})
    start = time.perf_counter()
    app.locator("form:has([type=file]) button").click(no_wait_after=True)
    app.get_by_text(until).wait_for()
    return time.perf_counter() - start


def club_backup(folder: Path) -> bytes:
    with create_app(folder).app_context():
        fill(1000)
        return save_backup(folder).read_bytes()


def set_up(page: Page, address: str, backup: bytes) -> str:
    """Visit for the first time, and move the club in. Return the id of a game that is well under way."""
    start = time.perf_counter()
    page.goto(address)
    page.tap("#stay-in-browser")
    app = app_in(page)
    print(f"the first start, from a host on this machine: {time.perf_counter() - start:.1f} s")
    seconds = send_file(app, f"{address}app/backups/restore", "club.skbackup", backup, "Restored the backup")
    print(f"restoring 1,000 games: {seconds:.1f} s")
    seconds = send_file(app, f"{address}app/word-lists", "words.txt", made_up(280_000), "280,000 words")
    print(f"importing 280,000 words: {seconds:.1f} s")
    app.get_by_role("button", name="Save as").click()
    app.get_by_text("is ready for new games").wait_for()
    print(f"storage used: {page.evaluate('navigator.storage.estimate()')['usage'] / 1e6:.0f} MB")
    game_id, _ = app.evaluate(SEND, [f"{address}app/api/games", whole_game()[:22]])
    return str(game_id)


def reopen(page: Page, address: str) -> float:
    start = time.perf_counter()
    page.goto(address)
    app_in(page).wait_for_selector(".board[style]")
    return time.perf_counter() - start


def turns_by_touch(app: Frame, address: str) -> Iterator[float]:
    app.goto(f"{address}app/games/new")
    game_id, _ = app.evaluate(SEND, [f"{address}app/api/games", whole_game()[:22]])
    app.goto(f"{address}app/games/{game_id}")
    for square, keys in LATE_PLAYS:
        for selector in (f'[data-square="{square}"]', *(f'[data-key="{key}"]' for key in keys)):
            app.tap(selector)
        app.wait_for_timeout(1000)
        app.evaluate(TIME_TO_TOTALS)
        app.tap("[data-commit]")
        yield app.evaluate("timed")


def main() -> None:
    os.environ.pop("SCOREKEEPER_DATABASE_URL", None)
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as driver:
        staged, site, profile = (Path(scratch) / name for name in ("staged", "site", "profile"))
        stage(staged)
        publish(staged, site)
        size = sum(path.stat().st_size for path in site.rglob("*") if path.is_file())
        print(f"the download, which is the whole site: {size / 1e6:.1f} MB (under 20 MB)")
        backup, host = club_backup(Path(scratch) / "laptop"), Host(site)
        with switched_on(driver.chromium, profile) as page:
            game_id = set_up(page, host.address, backup)
        host.stop()
        for slowed, speed, target in ((False, "full speed", 3), (True, "a quarter speed", 10)):
            reopenings, stored, shown = [], [], list[float]()
            for _ in range(RUNS):
                with switched_on(driver.chromium, profile, slowed=slowed) as page:
                    reopenings.append(reopen(page, f"{host.address}#/games/{game_id}"))
                    stored += app_in(page).evaluate(SEND, [f"{host.address}app/api/games", whole_game()])[1]
                    shown += turns_by_touch(app_in(page), host.address)
            middle, worst = statistics.median(reopenings), max(reopenings)
            print(f"reopening at {speed}: {middle:.1f} s, slowest {worst:.1f} s (under {target} s)")
            for what, times in (("a turn is on the disk", stored), ("a touch changes the totals", shown)):
                middle, most = statistics.median(times), statistics.quantiles(times, n=20)[-1]
                print(f"  {what}: {middle:.0f} ms, 95% within {most:.0f} ms" + ("" if slowed else " (under 100 ms)"))


if __name__ == "__main__":
    main()
