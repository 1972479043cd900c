"""A tournament's printouts. They word and lay out what `scorekeeper.tournament` works out."""
