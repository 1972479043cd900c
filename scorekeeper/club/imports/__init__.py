"""Importing results: what was found in a file, which of its games the club has already, and who its names are."""
