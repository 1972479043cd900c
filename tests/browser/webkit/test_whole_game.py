"""A whole game on the scoring screen in WebKit, at the size of an iPad."""

from scorekeeper.game import Exchange
from scorekeeper.game.engine.lines import ChallengeLine, LostTurn, PlayLine
from scorekeeper.game.equipment.board import square_name
from scorekeeper.store.games.loading import get_game
from tests.browser.driving import LANDSCAPE
from tests.browser.webkit.table import Table
from tests.browser.webkit.webdriver import wait_for
from tests.helpers.games import case_actions, record

# Two phonies come off, two good plays are challenged, and Ann goes out with Ben holding N and Q.
*TURNS, FINISH = case_actions("Whole game, two seats: exchanges")
JAB = TURNS.index({"type": "play", "at": "2D", "word": "JAB"})


def enter(table, line):
    """Record one line of an engine's game. A play is typed as its whole word, and the word list judges a challenge."""
    if isinstance(line, PlayLine):
        squares = line.scored.main.tiles
        keys = ["?" * (each.new and each.tile.kind == "blank") + each.tile.letter for each in squares]
        table.play(square_name(squares[0].square), "".join(keys))
    elif isinstance(line, ChallengeLine):
        table.do("challenge")
    elif isinstance(line.action, Exchange):
        table.do("exchange").answer(str(line.action.count))
    else:
        table.do("pass")
    table.expect_action(line.index)


def test_a_whole_game_with_challenges_a_correction_the_ending_and_sign(app, api, webkit):
    mistyped = record(*TURNS[:JAB], TURNS[JAB] | {"word": "JAM"}, *TURNS[JAB + 1 : JAB + 3])
    true = record(*TURNS, FINISH)
    game, table = api.new_game(), Table(webkit)
    webkit.set_viewport(*LANDSCAPE)
    webkit.open(f"/games/{game['id']}")
    assert webkit.run("return isSecureContext") is False

    for line in mistyped.lines:
        if not isinstance(line.action, LostTurn):
            enter(table, line)
            table.expect_scores(*mistyped.state_after(line.index + 1).points)

    table.turn(JAB).square("F2").keys("B").commit()
    wait_for(lambda: "JAB" in "".join(webkit.texts(f'[data-action="{JAB}"]')), True, "JAB being listed")

    for line in true.lines:
        if len(mistyped.actions) <= line.index < len(TURNS) and not isinstance(line.action, LostTurn):
            enter(table, line)
            table.expect_scores(*true.state_after(line.index + 1).points)

    table.commit().expect_scores(350, 201)
    wait_for(lambda: "Ann wins 350" in "".join(webkit.texts(".result")), True, "the result being shown")
    table.press("Sign")
    wait_for(lambda: api.game(game)["signed"], True, "the game being signed")
    wait_for(lambda: "Sign" in webkit.texts("button"), False, "the Sign button being offered")

    stored = api.game(game)
    assert (stored["status"], stored["scores"]) == ("finished", [350, 201])
    assert [action["type"] for action in stored["actions"]] == [action["type"] for action in (*TURNS, FINISH)]
    assert (stored["actions"][-1]["racks"], stored["seq"]) == (["", "NQ"], len(true.actions) + 2)
    with app.app_context():
        assert get_game(game["id"]).game.state.board == true.state.board
