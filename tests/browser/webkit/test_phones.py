"""The phone's screen in WebKit."""

from tests.browser.measuring import LEAST_SQUARE, TYPING, out_of_reach, smallest
from tests.browser.webkit.table import Table
from tests.browser.webkit.webdriver import wait_for
from tests.helpers.games import ONE_SQUARE_OFF


def test_each_phone_has_large_squares_and_the_whole_pad_and_a_word_moves_with_its_plays(api, webkit):
    game, table = api.new_game(*ONE_SQUARE_OFF), Table(webkit)
    webkit.open(f"/games/{game['id']}")
    table.square("A1").keys("AT")
    for size, least in LEAST_SQUARE.items():
        webkit.set_viewport(*size)
        wait_for(lambda: out_of_reach(webkit.evaluate, TYPING), [], f"what is out of reach at {size}")
        assert smallest(webkit.evaluate, "[data-square]") >= least, size
    table.press("Clear").turn(0).press("→").expect_scores(55, 25).commit()
    wait_for(lambda: api.game(game)["scores"], [55, 25], "the stored scores")
