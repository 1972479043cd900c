"""A new organiser's first three nights, and every club page in both themes."""

import random
import re

import pytest
from playwright.sync_api import expect

from scorekeeper.club.ladder import Season
from scorekeeper.game import Finish, Play
from scorekeeper.store.access import links
from scorekeeper.store.club import members as club_members
from scorekeeper.store.club import nights as club_nights
from scorekeeper.store.club import seasons as club_seasons
from scorekeeper.store.db.database import today
from tests.browser.driving import LANDSCAPE, PHONE, PORTRAIT, Table, serious_faults
from tests.helpers.club import enter, hand_in, id_of, movable_clock, note_contact, start
from tests.helpers.games import FIVE_TURNS
from tests.helpers.pdf import Paper
from tests.helpers.tournaments import Open

MEMBERS = ["Margaret Okafor", "Tom", "Priya", "Joan", "Desmond", "Siobhán", "Wei"]
MEMBERS += ["Arthur", "Lucy", "Kofi", "Helen", "Raj", "Ingrid"]


def touch(page, *names):
    """Presses the links or buttons whose names begin so."""
    for name in (re.compile(f"^{re.escape(name)}") for name in names):
        page.get_by_role("link", name=name).or_(page.get_by_role("button", name=name)).first.click()
        page.wait_for_load_state()


def take_in_scores(page, chance, leaving):
    """Types the scores of all but so many tables, and gives how many that was."""
    tables = page.locator("[data-table]").count() - leaving
    for _ in range(tables):
        page.get_by_role("link", name="Final scores").last.click()
        expect(page.get_by_label("Score 1")).to_be_focused()
        for _ in range(page.locator("form > .score-row").count()):
            page.keyboard.type(str(chance.randint(200, 450)))
            page.keyboard.press("Tab")
        touch(page, "Save the result")
        expect(page.get_by_text("Saved:")).to_be_visible()
    return tables


def test_three_nights_with_latecomers_a_guest_who_joins_and_a_misspelt_name(api, device, monkeypatch):
    move, chance, page = movable_clock(monkeypatch), random.Random(1), device()
    touch(page, "Club night", "Add your members")
    page.get_by_label("Names").fill("\n".join(MEMBERS))
    touch(page, "Check the list", "Add them")
    for night in range(3):
        move(days=7)
        touch(page, "Tonight", "Begin tonight")
        for name in MEMBERS[1:]:
            page.get_by_label(name).check()
        page.get_by_label("Someone not listed").fill("Zoe")
        touch(page, "Done", "Seat all 6 tables")

        # Margaret is late each week. On the second, her misspelt name is taken for someone new.
        page.get_by_label("Someone has arrived").fill(["Margaret", "Margret Okafor", "margaret okafor"][night])
        touch(page, "Add")
        if night < 2:
            page.get_by_label(["Yes, Margaret Okafor", "is someone new"][night]).check()
            touch(page, "Add")
        touch(page, "Mark as leaving (Tom)")
        games = take_in_scores(page, chance, leaving=4)
        touch(page, "Seat all")
        games += take_in_scores(page, chance, leaving=0)
        expect(page.locator(".people li", has_text="Tom")).to_contain_text("Gone home")
        touch(page, "Close the night", "Close and see the report")
        expect(page.get_by_text(f"14 players and {games} games.")).to_be_visible()
    assert f"14 players and {games} games." in Paper(api.get(f"/club/nights/{today()}/report.pdf").data)

    touch(page, "Players", "Same as Margaret Okafor?", "Merge", "Players", "Change Zoe")
    page.get_by_label("Member", exact=True).check()
    touch(page, "Save", "Ladder")
    expect(page.locator("tbody tr")).to_have_count(14)
    expect(page.get_by_text("guest")).to_have_count(0)
    touch(page, "Margaret Okafor")
    expect(page.locator(".headline div", has_text="Games, on 3 nights").locator("dd")).to_have_text("3")
    expect(page.locator(".chart circle").first).to_be_visible()


def test_the_organiser_sees_a_tablets_game_as_it_goes_and_ends_it_at_the_close(app, api, device):
    with app.app_context():
        club_nights.open_night()
        club_nights.mark_attendance(names=["Ann", "Ben"])
    laptop = device("/club/tonight")
    touch(laptop, "Seat them")
    laptop.get_by_label("Someone has arrived").fill("Half a na")
    tablet = device(key=api.link("scorer").key, size=PORTRAIT)
    touch(tablet, "Find your table", "Use a tablet", "Start: Ann goes first")
    Table(tablet).play("F8", "HORN").expect_scores(14, 0)
    expect(laptop.locator("[data-table]")).to_contain_text("Ann 14, Ben 0")
    expect(laptop.get_by_label("Someone has arrived")).to_have_value("Half a na")
    touch(laptop, "Close the night")
    laptop.get_by_label("End it at these scores").check()
    touch(laptop, "Close and see the report")
    expect(laptop.locator("tbody tr").first).to_contain_text("+14")


@pytest.mark.parametrize(("theme", "size"), [("light", PORTRAIT), ("dark", (360, 740))])
def test_every_page_passes_axe_and_fits_its_screen(app, api, device, monkeypatch, theme, size):
    move, page, faults = movable_clock(monkeypatch), device(size=size, color_scheme=theme), []

    def check(path=None):
        assert path is None or page.goto(path).ok, path
        assert page.evaluate("document.documentElement.scrollWidth") <= size[0], page.url
        faults.extend(serious_faults(page))

    check("/club/tonight")
    with app.app_context():
        club_members.add_members([*MEMBERS, "W" * 100])
        club_seasons.save_season(Season("", "Spring", today(), "2999-01-01", "percentage", minimum=2))
        result = hand_in(Tom=400, Margret=300, **{"W" * 100: 200}).id
        hand_in(Tom=400, Thomas=0)
        move(days=7)
        club_nights.open_night()
        club_nights.mark_attendance(names=[*MEMBERS, "W" * 100])
        game = enter(start("Tom", "Wei"), *FIVE_TURNS, Play("6H", "FROSTiNG"), Finish(confirmed=True))
        enter(start("Tom", "Raj"), *FIVE_TURNS)
        club_nights.seat_tables([[id_of("Lucy"), id_of("W" * 100)]])
        club_members.edit_player(tom := id_of("Tom"), "Tom Reilly", "member")
        note_contact(links.create_link("scorer").id, "device", "10.0.0.5")
        move(minutes=5)
        tables = [f"tonight/tables/{table.id}" for table in club_nights.tonight().playing]
    for path in (
        *("tonight", "tonight/here", *tables, f"nights/{today()}/close", f"nights/{today()}", "nights"),
        *("ladder", "records", "seasons", "players", "players/import", f"players/{tom}", f"players/{tom}/edit"),
        *("players/groups", "players/delete", "players?twice=1"),
        *(f"results/{result}", f"games/{game}"),
    ):
        check(f"/club/{path}")
    check(f"/club/players/enter/{Open(api, unpaired=True).id}")
    page.goto("/club/players/import")
    page.get_by_label("Names").fill(f"Members\nJuniors\nIngrit 1500\n{'W' * 99}\nUpdated March 2026")
    touch(page, "Check the list")
    check()
    check("/")
    check("/watch")
    for path, button in (("/club/results/new", "Save the result"), ("/games/new", "Start")):
        page.goto(path)
        page.get_by_label("Player 1", exact=True).fill("Ingrit")
        page.get_by_label("Player 2", exact=True).fill("Wei")
        touch(page, button)
        expect(page.get_by_text("Did you mean Ingrid?")).to_be_visible()
        check()
    assert faults == []


@pytest.mark.parametrize("size", [PHONE, LANDSCAPE])
def test_a_tick_box_widens_rather_than_break_a_surname(device, store, size):
    surnames = ["Christopherson", "Day", "Featherstonehaugh"]
    club_members.add_members(surnames)
    club_nights.open_night()
    names = device("/club/tonight/here", size=size).locator(".ticks bdi")
    expect(names).to_have_text(surnames)
    assert names.evaluate_all("(names) => names.map((name) => name.getClientRects().length)") == [1, 1, 1]
