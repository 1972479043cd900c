"""A tournament in words: the log, the director's guidance, prizes, and the phrases of its pages and printouts."""
