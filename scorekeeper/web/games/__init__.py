"""The pages and JSON routes of a game."""
