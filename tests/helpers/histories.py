"""Results sent as a program sends them, and a history with every kind of game."""

import io
import uuid

from scorekeeper.game import Finish, Points, Resign, Seat
from scorekeeper.game.game import GameDetails, GameRecord
from scorekeeper.game.setup import with_handicaps
from scorekeeper.store.club import members, recorded_games
from scorekeeper.store.db.database import today, writing
from scorekeeper.store.games import creating
from tests.helpers.clients import Api, Pages
from tests.helpers.club import DIRECTOR, enter, id_of, start
from tests.helpers.games import FIVE_TURNS, record

END = Finish(confirmed=True)
UNDATED_GCG = b"#player1 Out Out Sider\n#player2 Far Far Away\n>Out: AHNOPRT 8F HORN +14 14\n"


def result_body(*players, date=None, **more):
    """Each player is a name and a score, and perhaps a dictionary of details."""
    sent = [{"name": name, "score": score, **dict(*details)} for name, score, *details in players]
    return {"request_id": uuid.uuid4().hex, "date": date or today(), "players": sent, **more}


def send_result(api, *players, **more):
    reply = api.post("/api/results", result_body(*players, **more))
    assert reply.status_code == 201, reply.json
    return reply.json


def varied_history(app):
    """Nine games that count, two friendlies, and five that are off the ladder, each for another reason."""
    api = Api(app)
    details = {"handicap": 40, "bingos": 2, "best_word": "quixotic", "best_word_points": 131}
    send_result(api, ("Ann", 420, details), ("Ben", 400, {"bingos": 0}), date="2025-03-04")
    send_result(api, ("Ann", 350), ("Bne", 350), date="2025-03-04")
    send_result(api, ("Ann", 350), ("Ben", 350), date="2025-03-04")
    send_result(api, ("=SUM(A1)", 300), ("Łukasz", 250), ("'+Cy", 250), date="2025-04-03")
    send_result(api, ("Ann", 200), ("Ben", 170), ("Łukasz", 170), ("Lee, Dee & Co", -5), date="2025-04-03")
    send_result(api, ("Łukasz", 444), ("Ann", 333), date="2025-05-06")
    send_result(api, ("Ann", 500), ("Łukasz", 100), date="2025-05-06", friendly=True)
    api.post(f"/api/results/{send_result(api, ('Ben', 600), ('Ann', 100))['id']}/take-back")
    Pages(app).open("/games/import").press("Import", files=(io.BytesIO(UNDATED_GCG), "a.gcg"))
    with app.app_context():
        members.merge_players(id_of("Bne"), id_of("Ben"))
        enter(start("Ann", "Ben"), *FIVE_TURNS, END)
        enter(start("Łukasz", "Ben"), Points(90), Points(10), Resign(0))
        setup = creating.plan_game("classic", [Seat(("Ann",)), Seat(("Łukasz",))], {})
        enter(creating.start_game(with_handicaps(setup, [0, 25])), Points(30), Points(10), END)
        recorded_games.mark_game(enter(start("Ben", "Ann"), Points(7), END), DIRECTOR, friendly=True)
        enter(start("Ann+Ben", "Łukasz"), Points(50), END)
        enter(start("Ann", "Ben"), Points(12))
        with writing() as connection:
            played = GameRecord(record(), GameDetails(today(), "The Open"))
            creating.add_game(connection, played, None, None, event_id="an-event")
