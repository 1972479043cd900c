"""Recording a turn, beside a bare Flask POST that commits one row as durably: python benchmarks/turn.py"""

import os
import sqlite3
import statistics
import tempfile
import time
from pathlib import Path
from typing import Any

from flask import Flask, request
from flask.testing import FlaskClient
from flask_sqlalchemy import SQLAlchemy
from sample import whole_game
from sqlalchemy import Column, Integer, Table, Text, event, insert

from scorekeeper.web import create_app

GAMES = 30


def bare_app(folder: Path) -> Flask:
    app = Flask("bare")
    app.config["SQLALCHEMY_DATABASE_URI"] = f"sqlite:///{folder / 'bare.sqlite3'}"
    db = SQLAlchemy(app)
    rows = Table("row", db.metadata, Column("id", Integer, primary_key=True), Column("body", Text))

    def durable(connection: sqlite3.Connection, _: object) -> None:
        connection.execute("PRAGMA journal_mode=WAL")
        connection.execute("PRAGMA synchronous=FULL")

    with app.app_context():
        event.listen(db.engine, "connect", durable)
        db.create_all()

    @app.post("/rows")
    def add() -> tuple[dict[str, bool], int]:
        db.session.execute(insert(rows), {"body": str(request.json)})
        db.session.commit()
        return {"stored": True}, 201

    return app


def timed(client: FlaskClient, path: str, body: Any, headers: dict[str, str]) -> float:
    start = time.perf_counter()
    reply = client.post(path, json=body, headers=headers)
    took = time.perf_counter() - start
    assert reply.status_code == 201, reply.text
    return took


def main() -> None:
    os.environ.pop("SCOREKEEPER_DATABASE_URL", None)
    with tempfile.TemporaryDirectory() as folder:
        app = create_app(folder)
        ours, bare = app.test_client(), bare_app(Path(folder)).test_client()
        headers = {"Authorization": f"Bearer {app.config['DIRECTOR_KEY']}"}
        set_up = {"rules": "classic", "seats": [{"names": ["Ann"]}, {"names": ["Ben"]}]}
        floor: list[float] = []
        games: dict[bool, list[list[float]]] = {False: [], True: []}
        for screen in [False, True] * GAMES:
            path = ours.post("/api/games", json=set_up, headers=headers).headers["Location"] + "/entries"
            games[screen].append([])
            for seq, action in enumerate(whole_game()):
                body = {"request_id": str(seq), "base_seq": seq, "action": action, "screen": screen}
                games[screen][-1].append(timed(ours, path, body, headers))
                floor.append(timed(bare, "/rows", body, headers))
    unit = statistics.median(floor)

    def said(times: list[list[float]], last: int = 0) -> str:
        mean = statistics.median(statistics.mean(game[-last:]) for game in times)
        return f"{mean * 1000:.2f} ms, {mean / unit:.1f} times the bare POST"

    print(f"bare POST that commits one row: {unit * 1000:.2f} ms (no target)")
    print(f"a turn of a whole game: {said(games[False])} (at most 2 times)")
    print(f"its last five turns: {said(games[False], 5)} (at most 3 times)")
    print(f"a turn with the touch screen's redrawn parts in the reply: {said(games[True])} (no target)")


if __name__ == "__main__":
    main()
