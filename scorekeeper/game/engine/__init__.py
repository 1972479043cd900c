"""Playing an action: scores, challenges, turn order and the ending."""
