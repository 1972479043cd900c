"""Watching a game as it goes, and stepping through a finished one."""

from scorekeeper.game import Finish
from tests.browser.driving import Table
from tests.helpers.games import FIVE_TURNS

HORN, FARM, *_ = FIVE_TURNS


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
