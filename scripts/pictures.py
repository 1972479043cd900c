"""Make the README's pictures and the home-screen icons, from the running app. Needs Chromium on PATH."""

import os
import shutil
import sys
import tempfile
import threading
from pathlib import Path

from environment import PYTHON, ROOT, hand_over, install

# A whole game: each play as it would be typed, and then Ben's unplayed tiles.
PLAYS = """
    8B REPAINT, H4 HERETO, -, C8 ENVIOUS, 13C UNBELIEF, 4G SHDOEO, ?0, 12I bINARY, 4G SHOOED, K4 EXITED, ?1, E7 GAUZE,
    3F EAT, 6G GROWING, -, 2D JAB, M9 HAIRDO, -, 15K RIsKY, N7 LOAM, B3 FITTER, D2 JIVES, J10 WAIFS, -, A1 ADO,
    G10 AMULET, 11A PRICE, A11 PULL
"""
BEING_TYPED = "M9 HAIRDO"


def main() -> None:
    import pypdfium2
    from playwright.sync_api import expect, sync_playwright
    from waitress.server import create_server

    from scorekeeper.game import Challenge, Exchange, Finish, Play, Seat
    from scorekeeper.game.actions import Action
    from scorekeeper.game.previews import known_racks
    from scorekeeper.store.access.links import create_link
    from scorekeeper.store.games.creating import plan_game, start_game
    from scorekeeper.store.games.entries import append_entry
    from scorekeeper.store.games.loading import get_game
    from scorekeeper.store.tournament.sample import add_sample_event
    from scorekeeper.web import create_app

    chromium = shutil.which("chromium") or sys.exit("Install Chromium first.")
    os.environ.pop("SCOREKEEPER_DATABASE_URL", None)
    with tempfile.TemporaryDirectory() as data, (app := create_app(data)).app_context(), sync_playwright() as driver:
        server = create_server(app, host="127.0.0.1", port=0)
        threading.Thread(target=server.run, daemon=True).start()
        site = f"http://127.0.0.1:{getattr(server, 'effective_port', 0)}"
        link = create_link("scorer")
        game_id = start_game(plan_game("classic", [Seat(("Ann",)), Seat(("Ben",))], {}))
        browser = driver.chromium.launch(executable_path=chromium)
        page = browser.new_page(viewport={"width": 1180, "height": 700})

        def record(action: Action) -> None:
            seq = get_game(game_id).game.seq
            append_entry(game_id, str(seq), seq, action, link)

        for turn in map(str.strip, PLAYS.split(",")):
            if turn == BEING_TYPED:
                page.goto(f"{site}/games/{game_id}?key={link.key}")
                page.click('[data-square="M9"]')
                page.keyboard.type("hairdo")
                expect(page.locator("[data-commit]")).to_have_text("Ben: HAIRDO 28")
                page.locator("[data-board]").blur()
                page.screenshot(path=ROOT / "docs" / "scoring.png")
            at, _, word = turn.partition(" ")
            record(Play(at, word) if word else Exchange(3) if at == "-" else Challenge(int(at[1])))
        record(Finish(tuple(known_racks(get_game(game_id).game.state))))
        sheet = page.request.get(f"{site}/api/games/{game_id}/sheet.pdf").body()
        pypdfium2.PdfDocument(sheet)[0].render(scale=1.5).to_pil().convert("L").save(ROOT / "docs" / "sheet.png")

        director = create_link("director")
        page.goto(f"{site}/events/{add_sample_event(director)}/standings?key={director.key}")
        page.screenshot(path=ROOT / "docs" / "tournament.png")

        icons = ROOT / "static" / "icons"
        # A home screen rounds the corners itself.
        square = (icons / "icon.svg").read_text().replace(' rx="12"', "")
        for size in (180, 192, 512):
            icon = browser.new_page(viewport={"width": size, "height": size})
            icon.set_content(f'<body style="margin: 0; line-height: 0">{square}</body>')
            icon.screenshot(path=icons / f"icon-{size}.png")


if __name__ == "__main__":
    if Path(sys.prefix).resolve() != PYTHON.parent.parent.resolve():
        install("test")
        hand_over(__file__)
    main()
