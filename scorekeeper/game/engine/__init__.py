"""What actions do to a game: its state, its score lines, the scorer, challenges and the ending.

Start at `apply.py`. Nothing here refuses an action: `game.checks` does that before the action is applied.
"""
