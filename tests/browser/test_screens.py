"""Every size fits, every page passes axe-core, and the pages that update by themselves do."""

import pytest
from playwright.sync_api import expect

from scorekeeper.game import Challenge, Finish, Play
from tests.browser.driving import LANDSCAPE, PORTRAIT, Table, serious_faults
from tests.support import FIVE_TURNS, ROOT, case_actions

HORN, FARM, *_ = FIVE_TURNS
SIZES = [LANDSCAPE, PORTRAIT, (1024, 660), (768, 920), (1366, 630), (390, 750)]
LONG_NAMES = ("Zoë <b>Łuk " * 9, "Борис & Co", "Cy", "Dee")

MEASURE = """() => {
  const boxes = (selector) => [...document.querySelectorAll(selector)].filter((each) => each.offsetParent)
    .map((each) => [each, each.getBoundingClientRect()]);
  const least = (selector) => Math.min(...boxes(selector).flatMap(([, box]) => [box.width, box.height]));
  const wanted = "[data-square], [data-key], [data-commit], .tools button, .score > b, .status, .lines li:first-child";
  const hidden = boxes(wanted).filter(([each, box]) => box.right > innerWidth || box.bottom > innerHeight
    || !each.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2)));
  const root = document.documentElement;
  return { scrolls: root.scrollHeight > innerHeight || root.scrollWidth > innerWidth,
    hidden: hidden.map(([each]) => each.outerHTML), square: least("[data-square]"), key: least("[data-key]") };
}"""


@pytest.mark.parametrize(
    "set_up",
    [
        {},
        {"seats": LONG_NAMES, "rules": "power-tiles", "options": {"finish_line": True, "clock_minutes": 20}},
        {"rules": "wespa", "options": {"tiles": "norwegian"}},
        {"options": {"board": "super", "tiles": "english-super"}},
    ],
    ids=["classic", "crowded", "many-keys", "super"],
)
def test_the_scoring_screen_fits_every_size(table_at, set_up):
    big_board = "board" in set_up.get("options", {})
    table = table_at(Play("11I" if big_board else "8F", "HORN"), Challenge(1, ruling="valid"), **set_up)
    for size in SIZES:
        table.page.set_viewport_size({"width": size[0], "height": size[1]})
        table.page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
        found = table.page.evaluate(MEASURE)
        assert (size, found["scrolls"], found["hidden"]) == (size, False, [])
        if size in (LANDSCAPE, PORTRAIT):
            assert found["key"] >= 44, size
            assert big_board or found["square"] >= 44, size


def test_an_upright_tablet_shows_each_turns_total_and_whole_name(table_at):
    page = table_at(*FIVE_TURNS, seats=("Margaret Atwood", "Christopher"), device={"size": (820, 1100)}).page
    expect(page.locator('[data-action="4"] .total')).to_be_in_viewport(ratio=1)
    cut = "all => all.filter((one) => one.scrollWidth > one.clientWidth || one.scrollHeight > one.clientHeight + 1)"
    assert page.locator(".who, .score .name").evaluate_all(cut) == []


def test_the_boards_coordinates_grow_with_the_text_size(table_at):
    table, sizes = table_at(), []
    for text_size in ("", "large", "largest"):
        heading = table.set_text_size(text_size).page.locator(".board th").last
        sizes.append(heading.evaluate("(each) => parseFloat(getComputedStyle(each).fontSize)"))
    assert 13 <= sizes[0] < sizes[1] < sizes[2]


def test_the_scoring_page_of_a_whole_game_weighs_under_150_kb(table_at):
    page = table_at(*case_actions("Whole game, two seats: exchanges")).page
    page.wait_for_load_state("networkidle")
    weight = "performance.getEntries().reduce((sum, each) => sum + (each.decodedBodySize ?? 0), 0)"
    assert 50_000 < page.evaluate(weight) < 150_000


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
        lambda: (page.goto("/judge") and page.keyboard.type("horn\n")) or page.wait_for_selector(".station.good"),
        lambda: (
            page.goto("/word-lists")
            and page.get_by_label("File").set_input_files(ROOT / "tests/words/samples/zyzzyva.txt")
        ),
        lambda: table.press("Read the file") and page.wait_for_selector("text=Some of them"),
    ):
        step()
        faults += serious_faults(page)
    page.goto("/settings")
    page.get_by_label("Traditional").check()
    expect(table.press("Save").page.get_by_role("status")).to_have_text("Saved.")
    page.goto(f"/games/{playing['id']}/watch")
    assert faults + serious_faults(page) == []


def test_a_game_starts_from_recent_names_and_the_draw(api, device):
    api.new_game(seats=("Ann", "Ben", "Cy"))
    table = Table(device("/games/new")).press("Ann").press("Ben").press("Cy")
    page = table.page
    page.get_by_label("Draw tiles").check()
    for seat, tile in enumerate("TEE"):
        page.get_by_label("Tile drawn").nth(seat).fill(tile)
    expect(page.locator("[data-draw-news]")).to_contain_text("Ben and Cy tie")
    page.get_by_label("Tile drawn").nth(1).fill("EX")
    page.get_by_label("Tile drawn").nth(2).fill("EB")
    page.get_by_text("More ways to play").tap()
    page.get_by_label("Language").select_option("spanish")
    expect(page.locator("[data-rules]")).to_contain_text("Spanish tiles")
    expect(page.get_by_label("Word list")).to_have_value("")
    table.press("Start: Cy goes first").play("H8", ["CH", "A", "LL", "A"]).expect_scores(30, 0, 0)


def test_without_javascript_the_plain_form_records_a_game(api, device):
    page = device(f"/games/{api.new_game()['id']}", java_script_enabled=False)
    page.get_by_label("First square").fill("F8")
    page.get_by_label("Word", exact=True).fill("HORN")
    Table(page).press("Record the play").expect_scores(14, 0)
    expect(page.locator(".pad")).to_be_hidden()


def test_a_viewer_sees_the_game_move_by_itself(api, device):
    game = api.new_game(HORN)
    page = device(key=api.link("viewer").key, size=(390, 750))
    page.get_by_role("link", name="Ann 14").tap()
    Table(page).expect_scores(14, 0)
    api.record(game, FARM)
    Table(page).expect_scores(14, 9)


def test_a_finished_game_steps_by_the_arrow_keys(api, device):
    table = Table(device(f"/games/{api.new_game(*FIVE_TURNS, Finish(confirmed=True))['id']}/replay"))
    table.expect_scores(14, 0).page.keyboard.press("ArrowRight")
    table.expect_scores(14, 9)


def test_the_judges_verdict_clears_after_ten_seconds(api, device):
    page = device(key=api.link("judge").key)
    page.clock.install()
    page.reload()
    page.keyboard.type("horn hron\n")
    expect(page.get_by_role("alert")).to_have_text("Not acceptable")
    page.clock.fast_forward(10_000)
    expect(page.get_by_label("The challenger types")).to_have_value("")


def test_the_manifest_and_its_icons_are_served(api):
    icons = api.get("/static/manifest.json").json["icons"]
    assert [api.get(f"/static/{icon['src']}").mimetype for icon in icons] == ["image/png"] * 2
