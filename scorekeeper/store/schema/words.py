"""Word lists. A version never changes: it is a source's words, with the club's own added and banned."""

from sqlalchemy import JSON, Column, Float, ForeignKey, Integer, Text

from scorekeeper.store.db.checksums import checksum_column
from scorekeeper.store.db.database import db

# The words of one file. `state` goes from reading to failed or ready, and from ready to saved.
source = db.Table(
    "word_source",
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("name", Text, nullable=False),
    Column("file_name", Text, nullable=False),
    Column("tiles", Text, nullable=False),
    Column("state", Text, nullable=False),
    Column("progress", Float, nullable=False),
    Column("size", Integer, nullable=False),
    Column("checksum", Text),
    Column("report", JSON, nullable=False),
    Column("updated_at", Text, nullable=False),
)

word = db.Table(
    "word",
    Column("source_id", ForeignKey(source.c.id), primary_key=True),
    Column("spelling", Text().with_variant(Text(collation="C"), "postgresql"), primary_key=True),
    Column("definition", Text),
    sqlite_with_rowid=False,
)

# `current_key` is the name, folded, on the version that new games get; older versions have none.
version = db.Table(
    "word_list",
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("current_key", Text, unique=True),
    Column("tiles", Text, nullable=False),
    Column("source_id", ForeignKey(source.c.id), nullable=False),
    Column("added", JSON, nullable=False),
    Column("banned", JSON, nullable=False),
    Column("size", Integer, nullable=False),
    Column("checksum", Text, nullable=False),
    Column("created_at", Text, nullable=False),
    # Only on a built-in list: a second source, whose words are good if the first lacks them and bad if it has them.
    Column("differences_id", Integer),
    checksum_column("added", "banned"),
)

# The log of the word judge.
lookup = db.Table(
    "lookup",
    Column("id", Text, primary_key=True),
    Column("time", Text, nullable=False, index=True),
    Column("words", JSON, nullable=False),
    Column("word_list", Text, nullable=False),
    Column("verdict", Text, nullable=False),
    Column("role", Text, nullable=False),
    Column("link_id", Text),
)
