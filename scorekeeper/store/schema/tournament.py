"""Tournaments: each as it stands, the log of how it came to be so, the games at its tables, and rating lists."""

from sqlalchemy import JSON, Boolean, Column, ForeignKey, Integer, Text, UniqueConstraint

from scorekeeper.store.db.checksums import checksum_column
from scorekeeper.store.db.database import db
from scorekeeper.store.schema.games import game
from scorekeeper.store.schema.words import version

event = db.Table(
    "event",
    Column("id", Text, primary_key=True),
    Column("request_id", Text, unique=True),
    Column("created_at", Text, nullable=False),
    # What the director should check in a file that the event was read from.
    Column("notes", JSON, nullable=False),
    Column("put_away", Boolean, nullable=False),
    # The rest is written with each command. `tag` is new each time, so no restore can reuse it.
    Column("tag", Text, nullable=False),
    Column("word_list_id", ForeignKey(version.c.id), index=True),
    Column("name", Text, nullable=False),
    Column("date", Text),
    Column("step", Text, nullable=False),
    Column("finished", Boolean, nullable=False),
    Column("state", JSON, nullable=False),
    checksum_column("state"),
)

# Rows are only ever added. The first, the event's making, has no command. A request has a `part` for each command.
event_log = db.Table(
    "event_log",
    Column("event_id", ForeignKey(event.c.id), primary_key=True),
    Column("revision", Integer, primary_key=True),
    Column("request_id", Text, nullable=False),
    Column("part", Integer, nullable=False),
    Column("fingerprint", Text, nullable=False),
    Column("command", JSON, nullable=False),
    Column("match_id", Integer),
    Column("words", Text, nullable=False),
    Column("aftermath", JSON, nullable=False),
    Column("time", Text, nullable=False),
    Column("role", Text, nullable=False),
    Column("link_id", Text),
    checksum_column("command", "words", "aftermath"),
    UniqueConstraint("event_id", "request_id", "part"),
)

# `first` is the entrant in the game's first seat, whatever the event later says about names or starts.
event_game = db.Table(
    "event_game",
    Column("game_id", ForeignKey(game.c.id), primary_key=True),
    Column("event_id", ForeignKey(event.c.id), nullable=False),
    Column("match_id", Integer, nullable=False),
    Column("first", Integer, nullable=False),
)

# The latest list of each federation, for every event to use. `id` is new with each list that is loaded.
rating_list = db.Table(
    "rating_list",
    Column("federation", Text, primary_key=True),
    Column("id", Text, nullable=False),
    Column("file", Text, nullable=False),
    Column("loaded_at", Text, nullable=False),
    Column("size", Integer, nullable=False),  # How many players it has.
    Column("players", JSON, nullable=False),
    checksum_column("players"),
)
