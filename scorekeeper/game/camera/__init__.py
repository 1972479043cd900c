"""What the board in a photograph means for a game: the turns that it proposes, or a correction of the record.

Nothing here reads a picture, consults a word list or stores anything. `differences.py` compares two boards, `turns.py`
proposes new turns, `fitting.py` fits the recorded plays to the real board, and `mending.py` makes that a correction.
"""
