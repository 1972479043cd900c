"""The club's results, nights, seasons and ratings."""

from sqlalchemy import JSON, Boolean, Column, ForeignKey, Index, Integer, Text

from scorekeeper.store.db.checksums import checksum_column
from scorekeeper.store.db.database import db
from scorekeeper.store.schema.games import game, player

# A result is either typed, with a `request_id` and a `history` of every version, or follows the game `game_id`.
club_result = db.Table(
    "club_result",
    Column("id", Text, primary_key=True),
    Column("request_id", Text, unique=True),
    Column("game_id", ForeignKey(game.c.id), unique=True),
    Column("date", Text, nullable=False),
    Column("created_at", Text, nullable=False, index=True),
    Column("state", Text, nullable=False),
    Column("scores", JSON, nullable=False),
    Column("tiles", Boolean, nullable=False),
    Column("history", JSON, nullable=False),
    Column("import_id", Text),  # The `club_import` that brought it. Such a result has a `history`, but no `request_id`.
    Index(None, "date", "state"),
    Index(None, "import_id", "date"),
)

# A file of results that was imported, until it is taken back. `profiles` has the ids of those that it made.
club_import = db.Table(
    "club_import",
    Column("id", Text, primary_key=True),
    Column("file_name", Text, nullable=False),
    Column("created_at", Text, nullable=False),
    Column("results", Integer, nullable=False),
    Column("first_day", Text, nullable=False),
    Column("last_day", Text, nullable=False),
    Column("profiles", JSON, nullable=False),
)

# Each player's part in a result, for as long as it counts: what ladders and statistics add up.
player_game = db.Table(
    "club_outing",
    Column("player", ForeignKey(player.c.id), primary_key=True),
    Column("date", Text, primary_key=True),
    Column("result_id", ForeignKey(club_result.c.id), primary_key=True, index=True),
    Column("created_at", Text, nullable=False),
    Column("seats", Integer, nullable=False),
    Column("score", Integer, nullable=False),
    Column("won", Integer, nullable=False),
    Column("margin", Integer, nullable=False),
    Column("rival", Text),
    Column("high_play", Integer, nullable=False),
    Column("high_bingo", Integer, nullable=False),
    Column("bingos", Integer),
    Column("handicap_margin", Integer, nullable=False, server_default="0"),
    Index(None, "date", "player", "won", "margin"),
    sqlite_with_rowid=False,
)

club_night = db.Table(
    "club_night",
    Column("date", Text, primary_key=True),
    Column("opened_at", Text, nullable=False),
    Column("closed_at", Text, index=True),
    Column("silent", JSON, nullable=False),
)

attendance = db.Table(
    "club_attendance",
    Column("date", ForeignKey(club_night.c.date), primary_key=True),
    Column("player_id", ForeignKey(player.c.id), primary_key=True, index=True),
    Column("presence", Text, nullable=False),
)

# `result_id` is the typed result that the table handed in.
club_sitting = db.Table(
    "club_table",
    Column("id", Text, primary_key=True),
    Column("date", ForeignKey(club_night.c.date), nullable=False, index=True),
    Column("number", Integer, nullable=False),
    Column("players", JSON, nullable=False),
    Column("game_id", ForeignKey(game.c.id), unique=True),
    Column("result_id", ForeignKey(club_result.c.id), unique=True),
)

club_season = db.Table(
    "club_season",
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("first_day", Text, nullable=False),
    Column("last_day", Text, nullable=False),
    Column("method", Text, nullable=False),
    Column("minimum", Integer, nullable=False),
    Column("nights", Integer, nullable=False),
)

# A rating that the organiser gave. Each one stays on record, whatever is given later.
given_rating = db.Table(
    "club_given_rating",
    Column("id", Text, primary_key=True),
    Column("player", ForeignKey(player.c.id), nullable=False, index=True),
    Column("date", Text, nullable=False),
    Column("rating", Integer, nullable=False),
    Column("games", Integer),
    Column("reason", Text, nullable=False),
    Column("given_at", Text, nullable=False),
    checksum_column("player", "date", "rating", "games"),
)

# What each day did to a person's rating. This and the next table can be worked out again from the others.
club_rating = db.Table(
    "club_rating",
    Column("player", Text, primary_key=True),
    Column("date", Text, primary_key=True, index=True),
    Column("before", Integer, nullable=False),
    Column("after", Integer, nullable=False),
    Column("games", Integer, nullable=False),
    Column("earned", JSON, nullable=False),
    sqlite_with_rowid=False,
)

# What the records need of each past month, as a `DaysSummary`.
club_month = db.Table("club_month", Column("month", Text, primary_key=True), Column("summary", JSON, nullable=False))
