"""Storing word lists, and the word judge's log."""
