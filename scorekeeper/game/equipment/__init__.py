"""Tiles and boards."""
