"""Stored games: creating, loading and searching them, their journals and clocks, and the club's saved house rules."""
