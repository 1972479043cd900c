"""A game in words: its turns, its result, its rules and its corrections."""
