"""What follows from a tournament's results: scorecards, standings, ratings, prizes and statistics."""
