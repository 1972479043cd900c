"""Readers for the word list files that clubs bring."""
