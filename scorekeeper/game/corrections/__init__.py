"""Changing earlier turns: putting a correction together, checking it, and what it does to the later turns."""
