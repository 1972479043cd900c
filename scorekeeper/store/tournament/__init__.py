"""Storing tournaments: `events` reads them, `changes` writes them, and `tables` starts their games."""
