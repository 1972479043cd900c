"""Links and the tablets that hold them, and this installation's settings."""

from sqlalchemy import Column, ForeignKey, Index, Integer, Text

from scorekeeper.store.db.database import db
from scorekeeper.store.schema.games import game
from scorekeeper.store.schema.tournament import event

# `store/db/settings.py` lists the names.
setting = db.Table("setting", Column("name", Text, primary_key=True), Column("value", Text, nullable=False))

link = db.Table(
    "link",
    Column("id", Text, primary_key=True),
    Column("key", Text, nullable=False, unique=True),
    Column("role", Text, nullable=False),
    Column("game_id", ForeignKey(game.c.id), index=True),
    Column("label", Text, nullable=False),
    Column("created_at", Text, nullable=False),
    Column("revoked_at", Text),
    # The link of an event's table is for one match. Its `game_id` follows the game that is recorded there.
    Column("event_id", ForeignKey(event.c.id)),
    Column("match_id", Integer),
    Index(None, "event_id", "match_id"),
)

# `misses` counts the wrong codes that anyone has typed since this one was made.
short_code = db.Table(
    "short_code",
    Column("code", Text, primary_key=True),
    Column("link_id", ForeignKey(link.c.id), nullable=False),
    Column("expires_at", Text, nullable=False),
    Column("misses", Integer, nullable=False),
)

# Wrong short codes, by the address that typed them.
guess = db.Table(
    "guess",
    Column("id", Text, primary_key=True),
    Column("address", Text, nullable=False),
    Column("time", Text, nullable=False),
)

# When each device last used a link, and from which network address.
contact = db.Table(
    "contact",
    Column("link_id", ForeignKey(link.c.id), primary_key=True),
    Column("device", Text, primary_key=True),
    Column("address", Text, nullable=False),
    Column("heard_at", Text, nullable=False),
)
