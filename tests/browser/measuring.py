"""Measuring the scoring screen, in any browser. `evaluate(function, argument)` runs JavaScript in the page."""

from tests.browser.driving import PHONE, PHONE_SIDEWAYS, SHORT_PHONE

LEAST_SQUARE = {PHONE: 23, PHONE_SIDEWAYS: 23, SHORT_PHONE: 19}
# What must be in view while a word is being typed.
TYPING = "[data-square], [data-key], [data-do=back], [data-commit], [data-nudge], .score > b"

_OUT_OF_REACH = """(selector) => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => {
  document.querySelector(".tap-cover")?.remove();
  const missing = selector.split(",").filter((part) => !document.querySelector(part));
  const hidden = [...document.querySelectorAll(selector)].filter((each) => {
    const { x, y, width, height, right, bottom } = each.getBoundingClientRect();
    const inView = width > 0 && x > -1 && y > -1 && right < innerWidth + 1 && bottom < innerHeight + 1;
    return !inView || !each.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  });
  done([...missing, ...hidden.map((each) => each.outerHTML.slice(0, 80))]);
})))"""
_SMALLEST = """(selector) => Math.min(...[...document.querySelectorAll(selector)]
  .map((each) => each.getBoundingClientRect()).flatMap(({ width, height }) => [width, height]))"""
_SCREEN = """() => ({
  address: location.href,
  loading: document.readyState,
  size: [innerWidth, innerHeight],
  focus: document.activeElement?.cloneNode().outerHTML,
  "scoring screen": document.querySelector(".game")?.cloneNode().outerHTML,
  "main button": document.querySelector("[data-commit]")?.outerHTML,
  "tap cover": document.querySelector(".tap-cover")?.outerHTML,
  storage: JSON.stringify({ ...localStorage, ...sessionStorage }),
  text: document.body.innerText.replace(/\\s+/g, " "),
})"""


def describe_screen(evaluate):
    """Return the state of a page as text, for the report of a failed test."""
    return "\n".join(f"{name}: {value}" for name, value in evaluate(_SCREEN, None).items() if value)


def out_of_reach(evaluate, selector):
    """Whatever matches and is absent, hidden, covered or not wholly on the screen."""
    return evaluate(_OUT_OF_REACH, selector)


def smallest(evaluate, selector):
    return evaluate(_SMALLEST, selector)
