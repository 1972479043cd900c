"""Storing the links that give devices their rights."""
