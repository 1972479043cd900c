"""The scorekeeper and adjudicator for Scrabble played on a real board."""
