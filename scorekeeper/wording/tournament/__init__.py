"""A tournament in words: its labels, the director's guidance, the log, prizes and results."""
