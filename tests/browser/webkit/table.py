"""The scoring screen in WebKit, used as a scorekeeper uses it."""

from collections.abc import Iterable
from typing import Self

from tests.browser.webkit.webdriver import Window, wait_for


class Table:
    def __init__(self, window: Window) -> None:
        self.window = window

    def _click(self, selector: str, text: str | None = None) -> Self:
        self.window.click(selector, text)
        return self

    def square(self, name: str) -> Self:
        return self._click(f'[data-square="{name}"]')

    def keys(self, keys: Iterable[str]) -> Self:
        for key in keys:
            self._click(f'[data-key="{key}"]')
        return self

    def commit(self) -> Self:
        return self._click("[data-commit]")

    def play(self, square: str, keys: str) -> Self:
        return self.square(square).keys(keys).commit()

    def turn(self, index: int) -> Self:
        return self._click(f'[data-action="{index}"]')

    def do(self, control: str) -> Self:
        """`control` is challenge, pass, exchange or undo."""
        return self._click(f"[data-do={control}]")

    def answer(self, text: str) -> Self:
        """Press a button of the dialog that has opened."""
        return self._click(".dialog button", text)

    def press(self, text: str) -> Self:
        return self._click("button", text)

    def expect_scores(self, *scores: int) -> Self:
        wait_for(lambda: self.window.texts(".score > b"), [str(score) for score in scores], "the scores")
        return self

    def expect_action(self, index: int) -> Self:
        """Wait until the turns include this action, which is once the server has stored it."""
        wait_for(lambda: bool(self.window.texts(f'[data-action="{index}"]')), True, f"action {index} being listed")
        return self
