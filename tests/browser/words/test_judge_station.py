"""The word judge in a browser: changes by the director, a bad network, double taps and full screen."""

import pytest
from playwright.sync_api import expect

from scorekeeper.store.words import judging
from scorekeeper.store.words import lists as word_lists
from tests.browser.driving import type_in_focused_field
from tests.helpers.word_lists import add_list

on_both_pages = pytest.mark.parametrize("path", ["/judge", "/words"])

WITHOUT_FULL_SCREEN = """
for (const name of ["fullscreenEnabled", "fullscreenElement", "exitFullscreen"]) delete Document.prototype[name];
delete Element.prototype.requestFullscreen;
"""
AS_AN_IPHONE = """
delete Document.prototype.webkitFullscreenEnabled;
navigator.standalone = false;
"""


def words(page):
    return page.locator("[name=words]")


def judge_button(page):
    return page.locator("[data-judge] button")


def ask(page, typed):
    words(page).fill(typed)
    judge_button(page).tap()
    return page.locator("[data-verdict]")


def move_on(page):
    page.get_by_role("link", name="Next challenge").tap()


@on_both_pages
def test_the_next_verdict_and_the_lists_name_follow_the_director(device, pages, store, path):
    add_list(pages, "Club")
    page = device(path)
    expect(ask(page, "cat")).to_contain_text("Word list: built-in")
    word_lists.set_default_list("Club")
    word_lists.set_own_words("Club", [], ["CAT"])
    if path == "/judge":
        move_on(page)
    expect(ask(page, "cat")).to_contain_text("Not acceptable")
    expect(page.locator("[data-verdict]")).to_contain_text("Word list: Club")
    if path == "/judge":
        move_on(page)
    expect(page.locator("option:checked")).to_have_text("Club (the default)")
    assert len(judging.latest_lookups()) == 2


def test_a_judge_that_nobody_touches_comes_to_name_the_new_default(device, pages, store):
    page = device("/judge")
    page.clock.install()
    page.reload()
    words(page).fill("half typed")
    add_list(pages, "Club")
    word_lists.set_default_list("Club")
    page.clock.fast_forward(15_000)
    expect(page.locator("option:checked")).to_have_text("Club (the default)")
    expect(words(page)).to_have_value("half typed")


def test_a_list_chosen_by_name_survives_a_reload_and_its_removal_is_told(device, pages, store):
    add_list(pages, "Club")
    page = device("/judge")
    page.get_by_label("Word list").select_option("Club")
    page.reload()
    word_lists.remove_list("Club")
    ask(page, "cat")
    expect(page.get_by_role("alert")).to_contain_text("has been removed")
    expect(page.locator("option:checked")).to_have_text("built-in (the default)")


@on_both_pages
@pytest.mark.parametrize("hangs", [False, True], ids=["refused", "hanging"])
def test_with_no_network_it_says_so_within_seconds_and_keeps_the_words(device, path, hangs):
    page, waiting = device(path), []
    page.route(f"**{path}", lambda route: waiting.append(route) if hangs else route.abort())
    ask(page, "cat dog")
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached", timeout=7000)
    expect(words(page)).to_have_value("cat dog")
    for route in waiting:
        route.abort()
    page.unroute(f"**{path}")
    judge_button(page).tap()
    expect(page.locator("[data-verdict]")).to_contain_text("Acceptable")
    expect(page.locator(".error")).to_have_count(0)


def test_trying_again_after_a_lost_reply_logs_one_look_up(device, store):
    page = device("/judge")
    page.evaluate("""() => {
      const real = fetch;
      window.fetch = async (...sent) => { window.fetch = real; await real(...sent); throw new TypeError("lost"); };
    }""")
    ask(page, "cat")
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    judge_button(page).tap()
    expect(page.get_by_role("alert")).to_have_text("Acceptable")
    assert len(judging.latest_lookups()) == 1


@pytest.mark.parametrize("scripts", [True, False], ids=["scripts", "no-scripts"])
def test_a_double_tap_logs_one_look_up_and_leaves_the_verdict(device, store, scripts):
    page = device("/judge", java_script_enabled=scripts)
    ask(page, "dog")
    link = page.get_by_role("link", name="Next challenge")
    expect(link).to_be_visible()
    next_at = link.bounding_box()
    move_on(page)
    words(page).fill("cat")
    button = judge_button(page).bounding_box()
    expect(page.locator(".tap-cover")).to_have_count(0)
    # Animations stand still, so that the second tap is in the verdict's first second however slow the machine is.
    devtools = page.context.new_cdp_session(page)
    devtools.send("Animation.enable")
    devtools.send("Animation.setPlaybackRate", {"playbackRate": 0})
    page.touchscreen.tap(button["x"] + button["width"] / 2, button["y"] + button["height"] / 2)
    expect(page.locator(".next")).to_have_css("animation-duration", "1s")
    # At worst, the second tap falls just where the way on will be.
    page.touchscreen.tap(next_at["x"] + next_at["width"] / 2, next_at["y"] + next_at["height"] / 2)
    devtools.send("Animation.setPlaybackRate", {"playbackRate": 1})
    expect(link).to_be_visible()
    expect(page.locator(".words")).to_have_text("CAT")
    assert sorted(each.words for each in judging.latest_lookups()) == [["CAT"], ["DOG"]]


def test_a_second_press_while_waiting_sends_nothing_more(device):
    page, waiting = device("/judge"), []
    page.route("**/judge", lambda route: waiting.append(route))
    with page.expect_request("**/judge"):
        type_in_focused_field(page, "cat\n\n")
    page.wait_for_timeout(300)
    assert len(waiting) == 1
    waiting[0].abort()


@pytest.mark.parametrize("older_browser", ["", WITHOUT_FULL_SCREEN], ids=["standard", "prefixed"])
def test_full_screen_lasts_through_a_verdict_and_can_be_left(device, older_browser):
    page = device("/judge")
    page.add_init_script(older_browser)
    page.reload()
    page.get_by_role("button", name="Full screen").tap()
    expect(page.locator(":root:fullscreen")).to_have_count(1)
    ask(page, "cat")
    move_on(page)
    expect(page.locator(":root:fullscreen")).to_have_count(1)
    page.get_by_role("button", name="Leave full screen").tap()
    expect(page.locator(":root:fullscreen")).to_have_count(0)


def test_an_iphone_is_told_about_the_home_screen_until_it_runs_from_there(device):
    page = device("/judge", size=(390, 720))
    advice = page.get_by_text("Full screen on an iPhone")
    expect(advice).to_be_hidden()
    page.add_init_script(WITHOUT_FULL_SCREEN + AS_AN_IPHONE)
    page.reload()
    advice.tap()
    expect(page.get_by_text("Add to Home Screen")).to_be_visible()
    expect(page.locator("[data-full-screen]")).to_be_hidden()
    page.add_init_script("navigator.standalone = true")
    page.reload()
    expect(advice).to_be_hidden()


def test_the_verdict_is_one_unbroken_word_at_every_size_with_the_largest_text(device):
    page = device("/judge")
    page.evaluate("document.documentElement.dataset.textSize = 'largest'")
    heading = ask(page, "cat").locator("h1")
    for width, height in [(375, 553), (820, 1100), (1280, 720)]:
        page.set_viewport_size({"width": width, "height": height})
        assert heading.evaluate("(each) => each.offsetHeight / parseFloat(getComputedStyle(each).fontSize)") < 2


def test_the_judges_verdict_clears_after_ten_seconds(api, device):
    page = device(key=api.link("judge").key)
    page.clock.install()
    page.reload()
    type_in_focused_field(page, "horn hron\n")
    expect(page.get_by_role("alert")).to_have_text("Not acceptable")
    page.clock.fast_forward(10_000)
    expect(page.get_by_label("The challenger types")).to_have_value("")
