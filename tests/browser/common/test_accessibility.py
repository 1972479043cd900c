"""The pages for games, words and set-up pass axe-core in both themes."""

import pytest
from playwright.sync_api import expect

from scorekeeper.game import Challenge, Finish, Play
from tests.browser.driving import Table, serious_faults, type_in_focused_field
from tests.helpers.games import FIVE_TURNS, ROOT


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing_serious(api, device, theme):
    playing = api.new_game(
        *FIVE_TURNS[:4], Play("11E", "bI*T"), Challenge(1), rules="wespa", options={"power_tiles": True}
    )
    finished = api.new_game(Play("8F", "HORN", announced=9), Finish(("QZ", ""), confirmed=True))
    page = device(color_scheme=theme)
    paths = ["/", "/games", "/games/new", "/games/import", "/blank-sheets", "/watch", "/judge", "/words", "/judge/log"]
    paths += ["/word-lists", "/word-lists/own-words?name=built-in", "/house-rules", "/house-rules/edit", "/connect"]
    paths += [f"/connect/{api.link('viewer').link_id}", "/join", "/about", "/settings", "/nowhere"]
    paths += [f"/games/{finished['id']}{end}" for end in ("", "/history", "/recount", "/export", "/overdraw?due=2")]
    paths += [f"/games/{playing['id']}{end}" for end in ("?plain=1", "?correct=1", "/watch", "/replay", "")]
    faults = []
    for path in paths:
        page.goto(path)
        page.evaluate("document.querySelectorAll('.page details').forEach((each) => { each.open = true; })")
        faults += serious_faults(page)
    table = Table(page)
    for step in (
        lambda: table.play("A1", "C?AT"),
        lambda: table.turn(1).square("H7"),
        lambda: table.press("Cancel").press("Exchange"),
        lambda: table.press("Close").open_form("Use a star"),
        lambda: table.press("End the game now"),
        lambda: table.press("Play on").press("More").press("Record points only"),
    ):
        step()
        faults += serious_faults(page)
    page.goto("/judge")
    type_in_focused_field(page, "horn\n")
    page.wait_for_selector(".station.good")
    faults += serious_faults(page)
    page.goto("/word-lists")
    page.get_by_label("File").set_input_files(ROOT / "tests/words/samples/zyzzyva.txt")
    faults += serious_faults(page)
    table.press("Read the file").page.wait_for_selector("text=Some of them")
    faults += serious_faults(page)
    page.goto("/settings")
    page.get_by_label("Traditional").check()
    expect(table.press("Save").page.get_by_role("status")).to_have_text("Saved.")
    page.goto(f"/games/{playing['id']}/watch")
    assert faults + serious_faults(page) == []
