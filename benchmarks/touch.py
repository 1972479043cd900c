"""The scoring page's weight, its touches, and how soon a touch shows with the CPU slowed four times.

python benchmarks/touch.py; it needs Chromium on PATH. A touch is timed from the browser's click event to the first
task after the frame that draws it.
"""

import logging
import os
import shutil
import statistics
import sys
import tempfile
import threading

from playwright.sync_api import Page, expect, sync_playwright
from sample import whole_game
from waitress.server import create_server

from scorekeeper.web import create_app

FIVE_TURNS = (("F8", "HORN"), ("H6", "FAM"), ("F10", "PASTE"), ("H9", "OB"), ("E11", "BIT"))
WEIGHT = "performance.getEntries().reduce((sum, each) => sum + (each.decodedBodySize ?? 0), 0)"
STOPWATCH = """() => {
  window.delays = [];
  addEventListener("click", () => {
    const start = performance.now();
    requestAnimationFrame(() => setTimeout(() => delays.push(performance.now() - start)));
  }, true);
}"""


def touch(page: Page, *selectors: str) -> int:
    for selector in selectors:
        box = page.locator(selector).bounding_box() or sys.exit(f"{selector} is not on the screen.")
        page.wait_for_timeout(100)
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.wait_for_timeout(300)
    return len(selectors)


def type_play(page: Page, square: str, keys: str) -> int:
    return touch(page, f'[data-square="{square}"]', *(f'[data-key="{key}"]' for key in keys), "[data-commit]")


def main() -> None:
    chromium = shutil.which("chromium") or sys.exit("Install Chromium first.")
    os.environ.pop("SCOREKEEPER_DATABASE_URL", None)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    with tempfile.TemporaryDirectory() as data, sync_playwright() as driver:
        app = create_app(data)
        server = create_server(app, host="127.0.0.1", port=0)
        threading.Thread(target=server.run, daemon=True).start()
        key, client = app.config["DIRECTOR_KEY"], app.test_client()
        headers = {"Authorization": f"Bearer {key}"}
        browser = driver.chromium.launch(executable_path=chromium, args=["--disable-gpu"])

        def open_game(turns: int) -> Page:
            set_up = {"rules": "classic", "seats": [{"names": ["Ann"]}, {"names": ["Ben"]}]}
            path = client.post("/api/games", json=set_up, headers=headers).headers["Location"]
            for seq, action in enumerate(whole_game()[:turns]):
                client.post(
                    f"{path}/entries", json={"request_id": str(seq), "base_seq": seq, "action": action}, headers=headers
                )
            page = browser.new_page(viewport={"width": 1180, "height": 700}, has_touch=True)
            page.goto(f"http://127.0.0.1:{getattr(server, 'effective_port', 0)}{path.removeprefix('/api')}?key={key}")
            page.wait_for_load_state("networkidle")
            return page

        empty, late, whole = open_game(0), open_game(22), open_game(33)
        weights = [page.evaluate(WEIGHT) / 1000 for page in (empty, whole)]
        print(f"scoring page, new and finished game: {weights[0]:.1f} and {weights[1]:.1f} kB (under 150 kB)")
        touches = sum(type_play(empty, *play) for play in FIVE_TURNS)
        expect(empty.locator(".score > b")).to_have_text(["55", "25"])
        fixing = touch(empty, '[data-action="0"]') + type_play(empty, "F8", "C")
        expect(empty.locator(".score > b")).to_have_text(["53", "25"])
        print(f"touches for the five turns, and to fix a letter: {touches} and {fixing} (27 and 4)")

        late.evaluate(STOPWATCH)
        late.context.new_cdp_session(late).send("Emulation.setCPUThrottlingRate", {"rate": 4})
        for square, keys in (("J10", "WAIFS"), ("A1", "ADO"), ("G10", "AMULET"), ("A11", "PRICE")):
            type_play(late, square, keys)
        delays = late.evaluate("delays")
        middle, worst = statistics.median(delays), max(delays)
        print(
            f"a touch shows, late in a game at a quarter speed: {middle:.0f} ms, slowest {worst:.0f} ms (under 50 ms)"
        )


if __name__ == "__main__":
    main()
