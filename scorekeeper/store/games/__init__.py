"""Storing games, their clocks and saved house rules."""
