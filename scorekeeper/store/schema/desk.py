"""Recounts from paper, and the photographs that are kept with them."""

from sqlalchemy import JSON, Column, ForeignKey, Integer, Text, UniqueConstraint

from scorekeeper.store.db.database import db
from scorekeeper.store.schema.club import club_result
from scorekeeper.store.schema.games import game
from scorekeeper.store.schema.tournament import event

recount = db.Table(
    "recount",
    Column("id", Text, primary_key=True),
    Column("request_id", Text, unique=True),
    Column("created_at", Text, nullable=False, index=True),
    Column("setup", JSON, nullable=False),
    Column("details", JSON, nullable=False),
    Column("papers", JSON, nullable=False),
    # The game that it was saved as. `game_seq` is that game's `seq` then, and is null while the recount is being typed.
    Column("game_id", ForeignKey(game.c.id), unique=True),
    Column("game_seq", Integer),
    # What it is a recount of, each of which has one at most. `entrants` has the match's entrant for each player.
    Column("event_id", ForeignKey(event.c.id)),
    Column("match_id", Integer),
    Column("entrants", JSON, nullable=False),
    Column("result_id", ForeignKey(club_result.c.id), unique=True),
    Column("points_game_id", ForeignKey(game.c.id), unique=True),
    UniqueConstraint("event_id", "match_id"),
)

# `jpeg` is in base 64, since a backup is JSON.
recount_photo = db.Table(
    "recount_photo",
    Column("recount_id", ForeignKey(recount.c.id), primary_key=True),
    Column("jpeg", Text, nullable=False),
)
