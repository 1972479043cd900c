"""A tablet whose table hands in its final scores."""

from playwright.sync_api import expect

from scorekeeper.game import Finish
from scorekeeper.store.club import nights
from tests.helpers.club import hand_in
from tests.helpers.games import FIVE_TURNS


def test_the_open_scoring_page_says_what_counts_and_leads_back_to_tonight(app, api, table_at):
    with app.app_context():
        nights.open_night()
    table = table_at(*FIVE_TURNS)
    page = table.page
    with app.app_context():
        hand_in(table=nights.tonight().playing[0].id, Ann=300, Ben=400)
    told = page.get_by_text("Handed-in scores stand in place of this game: Ben 400, Ann 300")
    expect(told).to_be_in_viewport(timeout=15_000)
    api.record(table.game(), Finish(confirmed=True))
    expect(page.locator(".result")).to_contain_text("Handed-in scores stand", timeout=15_000)
    expect(told).to_be_in_viewport()
    page.get_by_role("link", name="Back to Tonight").click()
    page.wait_for_url("**/club/tonight")
