"""Pairing a division's next round.

next_round.py turns an event into a Pool (pool.py), hands it to one of the systems (systems.py), and returns the draw
as a command. What is stored therefore never depends on pairing again. A system sees only the pool, never the event.
"""
