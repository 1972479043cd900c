"""Games, their journals and clocks, the people who play them and the rules that a club has saved."""

from sqlalchemy import JSON, Boolean, Column, ForeignKey, Index, Integer, Text, UniqueConstraint, false, true

from scorekeeper.store.db.checksums import checksum_column
from scorekeeper.store.db.database import db
from scorekeeper.store.schema.words import version

game = db.Table(
    "game",
    Column("id", Text, primary_key=True),
    Column("request_id", Text, unique=True),
    Column("setup", JSON, nullable=False),
    Column("details", JSON, nullable=False),
    Column("date", Text, nullable=False),
    Column("created_at", Text, nullable=False),
    Column("event_id", Text, index=True),
    Column("word_list_id", ForeignKey(version.c.id), index=True),
    Column("word_list_checksum", Text),
    # What a casual game is to the club: counts, friendly, imported or set-aside.
    Column("club_use", Text, nullable=False, server_default="counts"),
    # What the table chose for itself, which a rematch keeps. Null for a game that was not started here.
    Column("own_choices", JSON),
    # The rest is written with each entry. `revision` is the last entry's id, or a random one before the first entry.
    # Once `status` is finished, `scores` and `winners` are the result. `words` holds those played, for searching.
    Column("revision", Text, nullable=False),
    Column("status", Text, nullable=False),
    Column("to_move", Integer),
    Column("scores", JSON, nullable=False),
    Column("winners", JSON, nullable=False),
    Column("signed", Boolean, nullable=False),
    Column("words", Text, nullable=False),
    checksum_column("setup", "details"),
    Index(None, "date", "created_at"),
    Index(None, "status", "date", "created_at"),
)

entry = db.Table(
    "entry",
    Column("game_id", ForeignKey(game.c.id), primary_key=True),
    Column("seq", Integer, primary_key=True),
    Column("id", Text, nullable=False),
    Column("request_id", Text, nullable=False),
    Column("action", JSON, nullable=False),
    Column("time", Text, nullable=False),
    Column("role", Text, nullable=False),
    Column("link_id", Text),
    checksum_column("action"),
    UniqueConstraint("game_id", "request_id"),
    sqlite_with_rowid=False,
)

# `number` counts a game's changes from 0 in the order of arrival, which need not be the order of `time`.
clock_change = db.Table(
    "clock_change",
    Column("game_id", ForeignKey(game.c.id), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("request_id", Text),
    Column("time", Text, nullable=False),
    Column("kind", Text, nullable=False),
    Column("seat", Integer),
    Column("seconds", Integer),
    sqlite_with_rowid=False,
)

# A merged row keeps its games, and `merged_into` is the row that stands for the person.
player = db.Table(
    "player",
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("name_key", Text, nullable=False, unique=True),
    Column("guest", Boolean, nullable=False),
    Column("retired", Boolean, nullable=False, server_default=false()),
    Column("listed", Boolean, nullable=False, server_default=true()),
    Column("merged_into", Text),
    Column("group_name", Text, nullable=False, server_default=""),
)

former_name = db.Table(
    "former_name",
    Column("name_key", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("player_id", ForeignKey(player.c.id), nullable=False, index=True),
)

# The players behind the names in a game's set-up. `member` counts from 0 within a team.
seat = db.Table(
    "seat",
    Column("game_id", ForeignKey(game.c.id), primary_key=True),
    Column("seat", Integer, primary_key=True),
    Column("member", Integer, primary_key=True),
    Column("player_id", ForeignKey(player.c.id), nullable=False),
    Index(None, "player_id", "game_id"),
)

house_rules = db.Table(
    "house_rules",
    Column("name_key", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("options", JSON, nullable=False),
    checksum_column("options"),
)

# A name that saved rules used to have, so that a game played under it can find them.
renamed_rules = db.Table(
    "renamed_rules", Column("name_key", Text, primary_key=True), Column("new_name", Text, nullable=False)
)

# Removed rules are kept until their name is used again, so that the removal can be undone.
removed_rules = db.Table(
    "removed_rules",
    Column("name_key", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("options", JSON, nullable=False),
    Column("was_default", Boolean, nullable=False),
)
