"""The forms of a tournament's pages."""
