"""The tables. Times are ISO 8601 text in UTC, and days are YYYY-MM-DD. Nothing cascades."""

from scorekeeper.store.schema import access, club, games, tournament, words  # noqa: F401  (defines the tables)
