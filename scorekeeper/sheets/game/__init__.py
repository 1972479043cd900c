"""A game on paper: the score sheet of a game that was played, and a blank sheet for a pencil.

Start with `score_sheet`, which stacks a heading, the `turn_table` and the `review` band on the page.
"""
