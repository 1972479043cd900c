"""The adjudicator's desk: recounting a game from its paper sheets and its final board.

`papers.py` holds what was typed, exactly as it was typed. `figures.py`, `final_board.py` and `ending.py` read its three
parts. `solving.py` has `game.rebuild` find the plays and asks what only the players know, `assembling.py` makes an
ordinary game of them, and `findings.py` compares that game with the sheets. `recorded.py` is for a game that was
scored by points alone.
"""
