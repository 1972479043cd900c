"""The forms that start a game, record its actions and set its house rules."""
