"""Recounts at the desk: what is typed for one, the game that it is saved as, and the result that it may correct.

A recount's game never counts by itself. Its figures reach a ladder or the standings only through `applying.py`, which
changes the one result that the recount is attached to.
"""
