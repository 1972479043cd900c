"""Pairing a division's next round.

next_round.py turns an event into a Pool (pool.py), hands it to one of the systems (systems.py), and returns the draw
as a command. What is stored therefore never depends on pairing again. A system sees only the pool, never the event.

By the standings: swiss.py, by_rank.py and chew.py, with race.py for who can catch whom.
By a schedule: round_robin.py, team_round_robin.py and quads.py, which share seats.py. schedule.py looks ahead.
By a bracket: seeding.py works out the stage, and knockout.py seats it.
"""
