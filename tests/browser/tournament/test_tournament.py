"""A tournament in Chromium, as a new director runs it."""

import pytest
from playwright.sync_api import expect

from scorekeeper.game import Finish
from tests.browser.driving import PORTRAIT, Table, serious_faults, type_in_focused_field
from tests.helpers.tournaments import Open

PHONE = (390, 800)
STILL_OUT = "[data-out] [data-table]"


def press(page, name):
    page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).first.click()
    page.wait_for_load_state()


def tab(page, name):
    page.locator(".tabs").get_by_text(name).click()
    expect(page.locator(".tabs [aria-current]")).to_have_text(name)
    page.wait_for_load_state()


def type_slips(page, round_number):
    tab(page, "Results")
    for number in [row.get_attribute("data-table") for row in page.locator(STILL_OUT).all()]:
        type_in_focused_field(page, f"{number}\n{400 + int(number)}\n{350 - round_number}\n")
    expect(page.locator(STILL_OUT)).to_have_count(0)
    expect(page.locator("[data-answers] > *")).to_have_count(1)


def score_on_a_tablet(page, device, api):
    tab(page, "Overview")
    press(page, "Tables' links")
    press(page, "Show codes")
    tablet = device("/join", key=None, size=PORTRAIT)
    tablet.fill("#code", page.locator("[data-short-code]").inner_text())
    press(tablet, "Connect")
    tablet.get_by_role("radio", name="Open 7").check()
    press(tablet, "Start the game")
    Table(tablet).play("F8", "HORN").expect_scores(14, 0)
    api.record(api.game(tablet.url.rpartition("/")[2]), Finish(confirmed=True))
    press(page, "All tables")


def test_twenty_one_players_in_two_divisions_over_six_rounds(device, api):
    page = device("/events/new")
    page.fill("#name", "Winter Open")
    page.select_option("#word_list", "built-in")
    page.check("#koth")
    press(page, "Go on to the players")
    rows = [
        f"{name} {n}\t{top - n}\t{name}"
        for name, top, size in [("Open", 1900, 12), ("Novice", 1200, 9)]
        for n in range(1, size + 1)
    ]
    page.fill("#text", "\n".join(["Name\tRating\tDivision", *rows]))
    press(page, "Add the players")
    press(page, "Everyone is here")
    for number in range(1, 7):
        press(page, f"Pair round {number}")
        press(page, f"Publish round {number}")
        if number == 1:
            score_on_a_tablet(page, device, api)
        if number == 2:
            tab(page, "Players")
            page.get_by_text("A latecomer arrives").click()
            page.fill("#late-name", "Vic")
            page.select_option("#late-division", label="Novice")
            page.check("#late-play_bye")
            press(page, "Add the latecomer")
        if number == 4:
            tab(page, "Players")
            press(page, "Open 12")
            page.get_by_text("Withdraw from the tournament").click()
            page.get_by_label("Open 12 forfeits round 4").check()
            press(page, "Withdraw")
        type_slips(page, number)
        if number == 3:
            page.locator(".tables a").last.click()
            page.fill("#second", "500")
            page.fill("#reason", "Misread")
            press(page, "Save the correction")
            expect(page.locator("[data-answer]")).to_contain_text("Ranks that moved")
            tab(page, "Overview")
    expect(page.locator(".step")).to_contain_text("Every round is played")
    event = api.get("/api/events").json["events"][0]["id"]
    divisions = api.get(f"/api/events/{event}/standings").json["divisions"]
    players = {row["name"]: row for each in divisions for row in each["players"]}
    assert [len(each["players"]) for each in divisions] == [12, 10]
    assert {row["wins"] + row["losses"] for row in players.values()} == {6}
    assert (players["Vic"]["games"], players["Open 12"]["games"]) == (5, 3)
    tab(page, "Print")
    offered = [card.get_attribute("href") for card in page.locator("a.card").all()]
    assert [api.get(address).status_code for address in offered] == [200] * 17


def test_a_question_waits_while_the_next_slip_is_typed_and_nothing_is_lost_offline(device, api):
    event = Open(api)
    page = device(f"{event.page}/results")
    type_in_focused_field(page, "1 ")
    expect(page.locator("#slip .field label")).to_have_text(["Table", "Ada", "Cy"])
    type_in_focused_field(page, "40 350\n2\n388\n412+\n")
    expect(page.locator(".echo")).to_contain_text("Dee wins by 24")
    assert (event.match(1)["slip"], event.match(2)["starter"], serious_faults(page)) == (None, event["Dee"], [])
    page.context.set_offline(True)
    press(page, "Yes, that is right")
    expect(page.locator("[data-answer=unsent]")).to_contain_text("Table 1: 40, 350")
    page.context.set_offline(False)
    press(page, "Send it again")
    expect(page.locator(".step")).to_contain_text("Pair round 2")
    assert event.record("Ada") == (0, 1, -310)


def test_unsent_slips_are_offered_again_after_the_page_is_closed_without_warning(device, api):
    event = Open(api)
    page = device(f"{event.page}/results")
    address = page.url
    page.context.set_offline(True)
    type_in_focused_field(page, "1 410 350\n2 388 412\n")
    expect(page.locator("[data-answer=unsent]")).to_have_count(2)
    again = page.context.new_page()
    page.close(run_before_unload=False)
    again.context.set_offline(False)
    again.goto(address)
    expect(again.locator("[data-answer=unsent] b")).to_have_text(["Table 1: 410, 350", "Table 2: 388, 412"])
    press(again, "Send it again")
    expect(again.locator(".echo")).to_contain_text("Ada wins by 60")
    press(again, "Drop this slip")
    again.reload()
    expect(again.locator("[data-answer]")).to_have_count(0)
    assert (event.record("Ada"), event.match(2)["slip"]) == ((1, 0, 60), None)


def test_a_slip_typed_again_takes_away_the_question_about_its_typo(device, api):
    event = Open(api)
    page = device(f"{event.page}/results")
    type_in_focused_field(page, "1 42 350\n2 39 380\n1 420 350\n")
    expect(page.locator(".echo")).to_contain_text("Ada wins by 70")
    expect(page.locator(".question b")).to_have_text(["Table 2: 39, 380"])
    press(page, "Drop this slip")
    expect(page.locator(".question")).to_have_count(0)
    assert event.match(2)["slip"] is None


def test_on_a_phone_a_round_shows_its_systems_options_and_takes_its_usual_repeats(device, api):
    event = Open(api, unpaired=True)
    page = device(f"{event.page}/divisions/{event.division}", size=PHONE)
    page.get_by_text("Set each round yourself").click()
    second, last = (page.get_by_role("group", name=f"Round {number}") for number in (2, 3))
    expect(last.get_by_label("Players who qualify")).to_be_hidden()
    page.select_option("#system", "chew")
    expect(second.get_by_label("Repeats allowed")).to_have_value("")
    second.get_by_label("Repeats allowed").fill("0")
    last.get_by_label("Paired by").select_option("australian")
    last.get_by_label("Repeats count from round").fill("0")  # A fault in a field that is then hidden stops nothing.
    last.get_by_label("Paired by").select_option("knockout")
    last.get_by_label("Players who qualify").fill("2")
    assert (serious_faults(page), page.evaluate("document.documentElement.scrollWidth")) == ([], PHONE[0])
    press(page, "Save the rounds")
    expect(page.locator("[data-answer=done]")).to_be_visible()
    plan = [(each["system"], each["repeats"], each["cut"]) for each in event.now["divisions"][0]["plan"]]
    assert plan == [("chew", None, None), ("chew", 0, None), ("knockout", 0, 2)]


def test_typing_that_is_not_saved_draws_a_question_before_another_form_or_a_link_takes_it_away(device, api):
    event = Open(api, unpaired=True)
    page = device(f"{event.page}/divisions/{event.division}")
    questions = []
    page.on("dialog", lambda dialog: (questions.append(dialog.message), dialog.dismiss()))
    page.get_by_text("Set each round yourself").click()
    cap = page.get_by_role("group", name="Round 1").get_by_label("Spread cap")
    cap.fill("150")
    page.get_by_role("button", name="Use this plan").click()
    page.get_by_role("link", name="Set the prizes").click()
    expect(cap).to_have_value("150")
    press(page, "Save the rounds")
    expect(page.locator("[data-answer=done]")).to_be_visible()
    assert (len(questions), event.now["divisions"][0]["plan"][0]["cap"]) == (2, 150)


def test_a_viewer_sees_results_and_new_pairings_arrive(device, api):
    event = Open(api)
    viewer = device("/watch", key=api.link("viewer").key, size=PHONE)
    press(viewer, "Spring Open")
    event.finish()
    event.draft()
    expect(viewer.locator("main")).to_contain_text("400–350")
    expect(viewer.locator("h2").first).to_have_text("Round 1")
    event.do("publish", division=event.division, round=2)
    expect(viewer.locator("h2").first).to_have_text("Round 2")


@pytest.mark.parametrize(("scheme", "size"), [("light", PORTRAIT), ("dark", PHONE)])
def test_every_page_passes_axe_and_fits_the_screen(device, api, scheme, size):
    event = Open(api, "Ada 1900\nBen 1800\nCy 1700\nDee 1600\nEli 1500")
    event.do("change-division", division=event.division, prizes=[{"value": 10}])
    event.finish()
    played = event.match()["id"]
    event.do("dispute", match=played, note="Recount")
    event.pair()
    own = ["", "/players", f"/players/{event['Ada']}", "/pairings", "/results", "/standings", "/prizes", "/print"]
    own += ["/setup", "/log", "/tables", "/watch", "/watch?show=names", "/divisions/1", "/divisions/1/rounds/2"]
    own += ["/divisions/1/prizes", "/add-rounds"]
    own += ["/divisions/1/rounds/3/paper", f"/matches/{played}", f"/matches/{event.match()['id']}/table"]
    page = device("/", size=size, color_scheme=scheme)
    for path in ["/events", "/events/new", *(event.page + each for each in own)]:
        assert page.goto(path).ok
        page.evaluate("document.querySelectorAll('details').forEach((each) => { each.open = true })")
        assert serious_faults(page) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= size[0], path
