"""Stored word lists: their versions, importing one from a file, and the word judge."""
