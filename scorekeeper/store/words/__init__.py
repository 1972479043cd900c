"""Stored word lists: their versions, their sources, importing one from a file, tidying up, and the word judge."""
