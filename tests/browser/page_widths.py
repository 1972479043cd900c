"""Trying an ordinary page at several widths and text sizes, to find any figure that is cut off."""

from playwright.sync_api import expect

WIDTHS = (375, 390, 820, 1280)

# The narrowest windows in which the page keeps its wide layouts, where those are at their tightest.
TIGHTEST = """() => [...document.querySelectorAll("link[media*=width]")]
  .map((link) => Math.floor(16 * parseFloat(link.media.split(":")[1])) + 1)"""

CUT_OFF = r"""() => {
  const faults = document.documentElement.scrollWidth > innerWidth ? ["The page scrolls sideways"] : [];
  const within = (inner, outer) => inner.left >= outer.left - 1 && inner.right <= outer.right + 1;
  for (const table of document.querySelectorAll("table")) {
    if (!within(table.getBoundingClientRect(), table.parentElement.getBoundingClientRect())) {
      faults.push("A table is wider than its frame");
    }
  }
  for (const cell of document.querySelectorAll("tbody th, td, .headline dd, .feats b")) {
    const texts = document.createTreeWalker(cell, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
      for (const figure of texts.currentNode.data.matchAll(/(?<!\S)[-+]?\d[-–:.,%\d]*(?!\S)/g)) {
        const range = new Range();
        range.setStart(texts.currentNode, figure.index);
        range.setEnd(texts.currentNode, figure.index + figure[0].length);
        const lines = [...range.getClientRects()];
        let whole = lines.length === 1 && within(lines[0], cell.getBoundingClientRect());
        for (let frame = cell; whole && frame; frame = frame.parentElement) {
          if (getComputedStyle(frame).overflowX !== "visible") whole = within(lines[0], frame.getBoundingClientRect());
        }
        if (!whole) faults.push(figure[0]);
      }
    }
  }
  for (const field of document.querySelectorAll("td input[type=number]")) {
    if (field.scrollWidth > field.clientWidth) faults.push(field.value);
  }
  return faults;
}"""


def choose_text_size(page, size):
    page.goto("/settings")
    page.get_by_label(size, exact=True).check()
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("status")).to_have_text("Saved.")


def cut_off(page, also=()):
    """What is cut off, at each of the usual widths and `also` at these."""
    page.evaluate("document.querySelectorAll('main details:not(.menu)').forEach((each) => { each.open = true })")
    faults = []
    for width in sorted({*WIDTHS, *also, *page.evaluate(TIGHTEST)}):
        page.set_viewport_size({"width": width, "height": 720})
        faults += [(page.url, width, fault) for fault in page.evaluate(CUT_OFF)[:3]]
    return faults
