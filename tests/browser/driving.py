"""Driving Chromium: starting it, checking a page, and touching the scoring screen as a scorekeeper does."""

import shutil

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from scorekeeper.game import Exchange
from scorekeeper.game.engine.lines import ChallengeLine, LostTurn, PlayLine
from scorekeeper.game.equipment.board import square_name

HOST = "club.test"
LANDSCAPE, PORTRAIT = (1180, 700), (820, 1080)
PHONE, SHORT_PHONE, PHONE_SIDEWAYS = (390, 720), (375, 553), (844, 390)

# Chromium loads its address bar's two pop-ups for every new window, which takes longer than loading our page.
_ADDRESS_BAR_POPUPS = ("WebUIOmniboxPopup", "WebUIOmniboxAimPopup")
# Chromium reads only the last --disable-features, so ours has to repeat Playwright's.
_DISABLED_BY_PLAYWRIGHT = (
    *("AimEnabled", "AvoidCorsURLLoaderRestartOnRedirect", "AvoidUnnecessaryBeforeUnloadCheckSync"),
    *("DestroyProfileOnBrowserClose", "HttpsFirstBalancedModeAutoEnable", "HttpsUpgrades", "LensOverlay"),
    *("MediaRouter", "NetworkTimeServiceQuerying", "OptimizationHints", "PaintHolding", "PreconnectToSearch"),
    *("SuppressFullscreenFromUnfocusedView", "ThirdPartyStoragePartitioning"),
)

expect.set_options(timeout=20_000)


def find_chromium():
    return next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)


def launch_options():
    rules = f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    features = "--disable-features=" + ",".join(_ADDRESS_BAR_POPUPS + _DISABLED_BY_PLAYWRIGHT)
    return {"executable_path": find_chromium(), "args": [rules, features, "--no-proxy-server", "--disable-gpu"]}


def launch(playwright):
    return playwright.chromium.launch(**launch_options())


def serious_faults(page):
    """What axe-core finds serious or critical on the page as it stands."""
    found = Axe().run(page).response["violations"]
    return [
        (page.url, fault["id"], node["html"], node["failureSummary"])
        for fault in found
        if fault["impact"] in ("serious", "critical")
        for node in fault["nodes"][:2]
    ]


def type_in_focused_field(page, text):
    """Type once a field has the focus. Autofocus comes with the first frame, which can be after the page has loaded."""
    expect(page.locator("input:focus")).to_have_count(1)
    page.keyboard.type(text)


def cut_off(table, pattern="**/api/**"):
    table.page.route(pattern, lambda route: route.abort())
    return table


def reload_cut_off(table):
    """Reloads a page that is cut off. A request that is still being held when its page goes may reach the server.

    So the page first stops sending, and one last request, which fails after any before it, is waited for.
    """
    table.page.evaluate("""async () => {
        const send = fetch;
        window.fetch = () => Promise.reject(new TypeError("cut off"));
        await send("/api/health").catch(() => {});
    }""")
    table.page.reload()


def reconnect(table):
    table.page.unroute_all(behavior="wait")
    table.page.evaluate("dispatchEvent(new Event('online'))")
    return table


class Table:
    """The scoring screen, by touch. It counts the touches."""

    def __init__(self, page):
        self.page, self.touches = page, 0
        self.notice, self.button = page.locator(".notice"), page.locator("[data-commit]")

    def _tap(self, target):
        self.touches += 1
        target.tap()
        return self

    def square(self, name):
        return self._tap(self.page.locator(f'[data-square="{name}"]'))

    def keys(self, keys):
        for key in keys:
            self._tap(self.page.locator(f'[data-key="{key}"]'))
        return self

    def digits(self, number):
        for digit in str(number):
            self._tap(self.page.locator(f'[data-digit="{digit}"]'))
        return self

    def commit(self):
        return self._tap(self.button)

    def turn(self, index):
        return self._tap(self.page.locator(f'[data-action="{index}"]'))

    def press(self, name):
        within = self.page.locator(".dialog") if self.page.locator(".dialog").count() else self.page
        return self._tap(within.get_by_role("button", name=name, exact=True))

    def show(self, panel):
        """Brings up the turns, the keys or the notes on a phone. A tablet has them all in view."""
        control = self.page.locator(f'[data-show="{panel}"]')
        return self._tap(control) if control.is_visible() else self

    def set_text_size(self, size):
        self.page.evaluate("(size) => { document.documentElement.dataset.textSize = size; }", size)
        return self

    def open_form(self, title):
        self.press("More")
        return self._tap(self.page.locator(".dialog summary", has_text=title))

    def play(self, square, keys):
        return self.square(square).keys(keys).commit()

    def lay(self, line):
        """Types the play of an engine's line: its whole word, turned if the screen guessed the other way."""
        word = line.scored.main
        self.square(square_name(word.tiles[0].square))
        for each in word.tiles:
            self.keys({"blank": ["?"], "power": ["*"]}.get(each.tile.kind, []) if each.new else [])
            self.keys([each.tile.letter])
        if ("Down" in self.page.locator("[data-do=flip]").inner_text()) != bool(word.step[0]):
            self._tap(self.page.locator("[data-do=flip]"))
        return self

    def enter(self, game):
        """Records the turns and challenges of an engine's game, with the table ruling on each challenge."""
        for line in (line for line in game.lines if not isinstance(line.action, LostTurn)):
            if isinstance(line, PlayLine):
                self.lay(line).commit()
            elif isinstance(line, ChallengeLine):
                self.press("Challenge")
                if len(game.setup.seats) > 2:
                    self.press(game.setup.name(line.action.by))
                self.press("Acceptable" if line.stands else "Not acceptable")
            elif isinstance(line.action, Exchange):
                self.press("Exchange").press(str(line.action.count))
            else:
                self.press("Pass")
            self.expect_turns(line.index + 1)
        return self

    def expect_scores(self, *scores):
        expect(self.page.locator(".score > b")).to_have_text([str(score).replace("-", "−") for score in scores])
        return self

    def expect_stored(self, entries):
        """Waits until the game has so many entries and the screen knows it, and gives the game as stored."""
        for _ in range(200):
            if self.game()["seq"] >= entries:
                break
            self.page.wait_for_timeout(100)
        expect(self.page.locator(".lines").get_by_text("waiting", exact=True)).to_have_count(0)
        game = self.game()
        assert game["seq"] == entries
        return game

    def expect_turns(self, count):
        expect(self.page.locator(".lines [data-action]")).to_have_count(count)
        return self
