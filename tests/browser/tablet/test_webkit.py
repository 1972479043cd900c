"""The tablet edition in WebKit, an iPad's engine. Its driver loses a frame that navigates, so a script clicks."""

import os

import pytest

from tests.browser.webkit.running import find_browser, running_webkit
from tests.browser.webkit.webdriver import wait_for

IN_FRAME = "document.querySelector('iframe:not([hidden])')?.contentDocument"


class Shell:
    def __init__(self, window):
        self.window = window

    def open(self):
        self.window.open("licences.txt")
        self.window.open("")
        return self

    def texts(self, selector):
        """The texts of what matches in the app. While the shell shows a screen of its own, that screen's text."""
        script = f"""
            const page = {IN_FRAME};
            if (!page) return document.body.innerText;
            return [...page.querySelectorAll(arguments[0])].map((each) => each.innerText.trim());
        """
        return self.window.run(script, selector)

    def expect(self, selector, *texts):
        wait_for(lambda: self.texts(selector), list(texts), selector)
        return self

    def do(self, selector, statement="element.click()"):
        """Runs a statement on an element of the app, once its page has loaded and it is enabled."""
        script = f"""
            const page = {IN_FRAME};
            const element = page?.readyState === "complete" && page.querySelector(arguments[0]);
            if (!element || element.matches(":disabled, [aria-disabled=true]")) return document.body.innerText;
            {statement};
            return "done";
        """
        wait_for(lambda: self.window.run(script, selector), "done", selector)
        return self

    def play(self, square, keys):
        self.do(f'.board[style] [data-square="{square}"]')
        for key in keys:
            self.do(f'[data-key="{key}"]')
        return self.do("[data-commit]")


@pytest.fixture
def shell(host, tmp_path):
    if not find_browser():
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("WebKit's driver is not installed. Install it: `sudo apt install webkit2gtk-driver xvfb`.")
    with running_webkit(host.address, tmp_path / "webkit") as window:
        yield Shell(window)


def test_a_game_is_scored_reopened_with_the_host_stopped_and_printed_and_a_file_is_read(shell, host):
    window = shell.open().window
    wait_for(lambda: "Add to Home Screen" in window.run("return document.body.innerText"), True, "the guide")
    window.click("#stay-in-browser")
    shell.do("a.huge").do("[data-seat='0'] input[list]", "element.value = 'Ann'")
    shell.do("[data-seat='1'] input[list]", "element.value = 'Ben'").do("[data-start]")
    shell.play("F8", "HORN").expect(".score > b", "14", "0").play("H6", "FARM").expect(".score > b", "14", "9")

    host.stop()
    shell.open().expect(".score > b", "14", "9").play("F10", "PASTE").expect(".score > b", "39", "9")
    window.run("""
        HTMLAnchorElement.prototype.click = () => {};
        URL.createObjectURL = (file) => file.slice(0, 4).text().then((start) => { window.saved = [file.type, start]; });
    """)
    shell.do("a[href$='sheet.pdf']")
    wait_for(lambda: window.run("return window.saved"), ["application/pdf", "%PDF"], "the sheet")

    window.run("location.hash = '#/word-lists'")
    choose = """
        const chosen = new DataTransfer();
        chosen.items.add(new File(["horn\\nfarm\\n"], "club.txt"));
        element.files = chosen.files;
        element.form.requestSubmit()
    """
    shell.do("input[type=file]", choose).expect(".lead b", "2 words")
