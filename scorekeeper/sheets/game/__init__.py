"""A game on paper: the score sheet of a game that was played, and a blank sheet for a pencil.

`content.py` and `rows.py` hold what a score sheet says. `score_sheet.py` lays it out from the other parts.
"""
