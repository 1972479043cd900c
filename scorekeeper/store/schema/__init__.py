"""The tables. Times are ISO 8601 text in UTC, and days are YYYY-MM-DD. Nothing cascades."""
