"""The club in words, for its pages and its sheets."""
