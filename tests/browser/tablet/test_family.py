"""A family's first game, from the link to the printed sheet, and their files on a laptop."""

from io import BytesIO

from playwright.sync_api import expect

from tests.browser.driving import HOST, serious_faults
from tests.helpers.clients import Api, Pages
from tests.helpers.games import FIVE_TURNS, case_actions, record
from tests.helpers.pdf import Paper


def test_a_whole_game_outlives_a_killed_browser_with_the_host_stopped_and_moves_to_a_laptop(tablet, host, app):
    game = record(*case_actions("Whole game, two seats: exchanges")[:-1], seats=["Zoë", "Łukasz"])
    tablet.open().go("/games/new")
    tablet.app.select_option("#word_list", label="Our paper dictionary")
    table = tablet.start_game("Zoë", "Łukasz").enter(game)
    game_id = tablet.stored_game()["id"]
    tablet.kill()
    host.stop()

    table = tablet.switch_on().open("/").press("Zoë").table()
    table.expect_turns(len(game.actions)).commit().expect_scores(350, 201).press("Sign")
    expect(tablet.app.locator(".status")).to_have_text("Signed")
    name, sheet = tablet.save("Sheet")
    assert name.endswith("-Zoë-Łukasz.pdf")
    assert all(text in Paper(sheet) for text in ("Łukasz", "350", "201"))
    expect(tablet.page.locator("#bar")).to_contain_text(name)

    as_stored = tablet.stored_game()
    _, backup = tablet.go("/").expect_text("is only on this device").save_backup("Save a backup")
    laptop = Pages(app).open("/backups/restore").press("Restore", file=(BytesIO(backup), "tablet.skbackup"))
    assert "Restored the backup" in laptop.text
    assert Api(app).game(game_id) == as_stored


def test_backups_and_game_files_move_both_ways(tablet, api, pages):
    first = api.new_game(*FIVE_TURNS)
    backup = pages.open("/backups").press("Download a backup").reply.data
    second = api.new_game(*FIVE_TURNS[:2], seats=["Cy", "Dee"])
    game_file = pages.open(f"/games/{second['id']}/export").follow("Save the game file").reply.data

    tablet.open().open().press("Restore a backup").choose_file("laptop.skbackup", backup).press("Restore")
    tablet.expect_text("Restored the backup").go("/games/import").choose_file("game.json", game_file).press("Import")
    tablet.expect_text("1 game imported").open()
    assert tablet.stored(f"/api/games/{first['id']}") == api.game(first)
    assert tablet.stored(f"/api/games/{second['id']}")["scores"] == [14, 9]

    tablet.new_game("Eve", "Fay").play("H8", "QUIZ").expect_scores(44, 0)
    third = tablet.stored_game()
    name, game_file = tablet.go(f"/games/{third['id']}/export").save("Save the game file")
    pages.open("/games/import").press("Import", files=(BytesIO(game_file), name))
    assert api.game(third)["scores"] == [44, 0]


def test_back_sends_no_form_again_and_a_link_to_a_sheet_opens_the_app_too(tablet):
    tablet.open().go("/games/new").app.get_by_label("Player 1", exact=True).fill("Cat")
    tablet.app.get_by_label("Player 2", exact=True).fill("Cat")
    tablet.press("Start").expect_text("The game cannot start yet")
    tablet.app.get_by_label("Player 2", exact=True).fill("Dog")
    tablet.press("Start").table().play("F8", "HORN").expect_scores(14, 0)
    game_id = tablet.stored_game()["id"]
    tablet.page.evaluate("history.back()")
    expect(tablet.page).to_have_url(f"{tablet.address}#/games/new")
    expect(tablet.app.get_by_text("The game cannot start yet")).to_have_count(0)

    tablet.go("/settings").app.get_by_label("Dark", exact=True).check()
    tablet.press("Save").page.goto("about:blank")
    with tablet.page.expect_download():
        tablet.page.goto(f"{tablet.address}app/api/games/{game_id}/sheet.pdf")
    tablet.wait_for_app().expect_text("Being played")
    expect(tablet.page.locator("#bar")).to_contain_text("Cat-Dog.pdf")
    expect(tablet.page.locator("html")).to_have_css("color-scheme", "dark")
    tablet.page.get_by_role("button", name="Close").tap()
    assert tablet.app.evaluate("document.hasFocus()")


def test_a_first_visit_guides_installing_shows_progress_and_goes_on_after_a_broken_download(tablet, host, built):
    parts = sorted((built / "site" / "parts").iterdir(), key=lambda path: path.stat().st_size)
    assert sum(path.stat().st_size for path in (built / "site").rglob("*") if path.is_file()) < 20_000_000
    host.refuses = lambda path: path.endswith(parts[-1].name)
    page = tablet.visit().page
    expect(page.locator("#failure")).to_contain_text("needs a network this once")

    host.refuses = lambda _path: False
    page.add_init_script("""
        window.said = [];
        if (navigator.storage) navigator.storage.persist = async () => said.push("persist");
        const note = () => said.push(document.querySelector("#progress label")?.textContent);
        new MutationObserver(note).observe(document, { childList: true, subtree: true });
    """)
    page.get_by_role("button", name="Try again").tap()
    expect(page.get_by_text("First, put it on your home screen")).to_be_visible()
    expect(page.locator("#progress")).to_contain_text("Downloaded")
    assert serious_faults(page) == []
    assert page.context.new_cdp_session(page).send("Page.getInstallabilityErrors") == {"installabilityErrors": []}
    tablet.wait_for_app().go("/backups").expect_text("has agreed not to erase")
    said = page.evaluate("said")
    assert {"persist", "Getting ready, this once: step 1 of 4", "Getting ready, this once: step 4 of 4"} <= set(said)

    # The icon on a home screen opens the bare address. It goes back to the last page, and starts from the snapshot.
    tablet.visit()
    tablet.page.locator("iframe:visible").wait_for()
    assert tablet.app.url.endswith("/app/backups")
    assert not any("Getting ready" in (text or "") for text in page.evaluate("said"))


def test_a_browser_that_is_too_old_is_told_so_and_downloads_nothing(browser, host):
    old_chrome = "Mozilla/5.0 (Linux; Android 7.0) AppleWebKit/537.36 Chrome/111.0.0.0 Safari/537.36"
    for options, script in [({"user_agent": old_chrome}, ""), ({}, "delete window.DecompressionStream")]:
        with browser.new_context(**options) as context:
            context.add_init_script(script)
            page = context.new_page()
            page.goto(host.address)
            expect(page.get_by_text("This browser is too old")).to_be_visible()
    assert not any("parts/" in path or "main.js" in path for path in host.asked)


def test_plain_http_is_refused_with_the_reason(browser, host):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(host.address.replace("127.0.0.1", HOST))
        expect(page.get_by_text("This address must begin with https")).to_be_visible()
