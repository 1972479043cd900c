"""A game in words, the same on screen and on paper: its lines, its corrections, its result and its rules."""
