"""GCG, the text format in which Scrabble programs exchange games."""
